package orchestrator

import (
	"encoding/json"
	"fmt"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// query asks an agent for one valid answer: a step's output, or a decision of a team's lead.
// It may take several calls, because of tools, repairs and fallbacks.
type query struct {
	agent         *pipeline.Agent
	span          *spanNode
	attempt       int
	schema        pipeline.Output
	sections      []section         // what the agent is shown after its reads
	remarkSchemas codec.RawObject   // the remarks that the model must put beside its output
	openable      map[string]string // the whole results behind the summaries that it is shown, by reference
	handoffs      []Handoff
	edit          json.RawMessage // a person's change to the output
	// compute answers in place of a model. It is nil if the agent has no expression for that.
	compute func() (json.RawMessage, error)
	// assume gives the answer that a dry run assumes where compute gives none. It may be nil.
	assume func() (json.RawMessage, error)

	// The fields below are filled in while the query is asked.
	reads       []json.RawMessage // the values of agent.Reads
	calls       int
	wasRepaired bool // the last reply came from another version of the program, which asked for a repair of it
	alwaysCode  bool // the pipeline itself chose builtin, so the agent would use no tokens whatever the run's model
}

// queryResult is an agent's output, with its remarks.
type queryResult struct {
	output *expr.Datum
	remarks
}

func (k kindWalker) AskAgent() (*expr.Datum, error) {
	q := k.walker.outputQuery(k.attempt, k.scope)
	q.span, q.attempt = k.attempt.span, k.attempt.number
	result, err := k.walker.ask(&q, k.scope)
	if err != nil {
		return nil, err
	}
	k.scope.setChallenges(k.attempt.Step, result.Challenges)
	return result.output, nil
}

// outputQuery returns the query for the output of an agent step, or of a team.
func (w *walker) outputQuery(a attempt, sc *scope) query {
	q := query{agent: a.Agent, schema: a.Agent.Output, sections: a.contextSections(), edit: w.in.Edits[a.Name]}
	if a.Agent.Computed != nil {
		q.compute = func() (json.RawMessage, error) {
			datum, err := a.Agent.Computed.Datum(sc.values)
			return datum.JSON(), err
		}
	}
	if task := a.at.task; task != nil {
		q.openable, q.handoffs = task.openable, slices.Clone(task.handoffs)
		q.remarkSchemas = append(q.remarkSchemas, selfCheckRemark)
		if w.pipeline.SummarizeOver > 0 {
			q.remarkSchemas = append(q.remarkSchemas, summaryRemark)
		}
	}
	if a.Agent.Challenges {
		q.remarkSchemas = append(q.remarkSchemas, challengesRemark)
	}
	return q
}

// ask chooses the model, gets its answer, applies any edit, and records all that on the query's span.
// The observer sees those records with the span's next update.
func (w *walker) ask(q *query, sc *scope) (queryResult, error) {
	ownModel, rules, err := chooseModel(q.agent, sc)
	if err != nil {
		return queryResult{}, err
	}
	q.alwaysCode = ownModel == model.Builtin
	request, err := w.request(q, sc)
	if err != nil {
		return queryResult{}, err
	}
	q.span.ModelRules, q.span.Handoffs = rules, q.handoffs
	result, err := w.withFallbacks(q, model.Resolve(ownModel, w.in.Model), request, sc)
	if err != nil {
		return queryResult{}, err
	}
	if q.edit != nil {
		result.output, err = applyEdit(q.schema, result.output.JSON(), q.edit)
		if err != nil {
			return queryResult{}, err
		}
		q.span.Edited = true
		result.Summary = "" // it describes the output from before the edit
	}
	q.span.Challenges, q.span.SelfCheck, q.span.Summary = result.Challenges, result.SelfCheck, result.Summary
	return result, nil
}

// chooseModel returns the agent's own model, or "" if it uses the run's. It also returns the rules that it evaluated.
func chooseModel(agent *pipeline.Agent, sc *scope) (string, []Rule, error) {
	var rules []Rule
	for _, choice := range agent.Models {
		if choice.When == nil {
			return choice.Use, rules, nil
		}
		rule, err := evaluate(choice.When, choice.Use, sc)
		if err != nil {
			return "", nil, fmt.Errorf("model: %w", err)
		}
		rules = append(rules, rule)
		if rule.holds() {
			return choice.Use, rules, nil
		}
	}
	return "", rules, nil
}

// request builds a query's first request. The caller sets its model.
func (w *walker) request(q *query, sc *scope) (model.Request, error) {
	sections, err := q.readSections(sc)
	if err != nil {
		return model.Request{}, err
	}
	return model.Request{
		System:      SystemPrompt(q.agent, w.in.Date),
		Messages:    []model.Message{{Role: model.FromUser, Parts: partsOf(append(sections, q.sections...))}},
		Schema:      q.replySchema(),
		Tools:       q.tools(),
		Temperature: q.agent.Temperature,
		Thinking:    q.agent.Thinking,
		MaxTokens:   q.agent.MaxTokens,
	}, nil
}

// computed answers a query with code. The output must fit the same schema as a model's.
func (w *walker) computed(q *query, request model.Request, sc *scope) (queryResult, error) {
	if q.compute == nil {
		return queryResult{}, needsModel(q.agent, "computed")
	}
	encoded, err := q.compute()
	if err != nil {
		return queryResult{}, fmt.Errorf("computed: %w", err)
	}
	if encoded == nil {
		return queryResult{}, fault.New(fault.Failed, "computed gave no output, because something that it needs is unknown")
	}
	result, err := q.accept(encoded)
	if err != nil {
		return queryResult{}, fault.New(fault.Failed, "the computed output %w", err)
	}
	if q.agent.ComputedChallenges != nil && q.remarkSchemas.Has(challengesRemark.Name) {
		result.Challenges, err = computedChallenges(q.agent.ComputedChallenges, sc)
		if err != nil {
			return queryResult{}, err
		}
	}
	if !q.alwaysCode {
		q.span.EstimatedTokens += model.EstimateTokens(request.Bytes() + len(result.output.JSON()))
	}
	return result, nil
}

func computedChallenges(expression *expr.Expression, sc *scope) ([]Challenge, error) {
	datum, err := expression.Datum(sc.values)
	if err != nil || datum == nil {
		return nil, err
	}
	var challenges []Challenge
	err = json.Unmarshal(datum.JSON(), &challenges)
	if err != nil || slices.ContainsFunc(challenges, func(c Challenge) bool { return c.Premise == "" }) {
		return nil, fault.New(fault.Failed, "computed_challenges must give a list of {premise, reason}, not %.200s",
			datum.JSON())
	}
	return challenges, nil
}

package orchestrator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// job is one validated answer to get from an agent: a step's output, or a lead's decision.
type job struct {
	agent    *pipeline.Agent
	span     *record
	attempt  int
	schema   pipeline.Output
	sections []section         // after the reads
	extras   codec.RawObject   // the schemas of what a model adds around its output
	stored   map[string]string // the results that it may open, by reference
	handoffs []Handoff
	edit     json.RawMessage
	// compute answers in place of a model; it is nil where the agent cannot.
	compute func() (json.RawMessage, error)
	// assume gives the answer that a dry run assumes where compute gives none. It may be nil.
	assume func() (json.RawMessage, error)

	reads      []json.RawMessage // in step with the agent's
	calls      int
	refused    bool // another version asked for a repair of the last reply
	alwaysCode bool // its pipeline chose builtin, so it takes no tokens under any run's model
}

// answer is an agent's output, with what it said beside it.
type answer struct {
	output
	remarks
}

func (w *walker) agent(a attempt, sc *scope) (output, error) {
	j := w.jobFor(a, sc)
	j.span, j.attempt = a.span, a.number
	got, err := w.ask(&j, sc)
	if err != nil {
		return output{}, err
	}
	sc.takeChallenges(a.Step, got.Challenges)
	return got.output, nil
}

// jobFor asks for the output of an agent step, or of a team.
func (w *walker) jobFor(a attempt, sc *scope) job {
	j := job{agent: a.Agent, schema: a.Agent.Output, sections: a.circumstances(), edit: w.in.Edits[a.Name]}
	if a.Agent.Computed != nil {
		j.compute = func() (json.RawMessage, error) {
			datum, err := a.Agent.Computed.Datum(sc.values)
			return datum.JSON(), err
		}
	}
	if task := a.at.task; task != nil {
		j.stored, j.handoffs, j.extras = task.stored, slices.Clone(task.handoffs), codec.RawObject{selfCheckField}
		if w.pipeline.SummarizeOver > 0 {
			j.extras = append(j.extras, summaryField)
		}
	}
	if a.Agent.Challenges {
		j.extras = append(j.extras, challengesField)
	}
	return j
}

func (w *walker) ask(j *job, sc *scope) (answer, error) {
	own, rules, err := chooseModel(j.agent, sc)
	if err != nil {
		return answer{}, err
	}
	j.alwaysCode = own == model.Builtin
	request, err := w.request(j, sc)
	if err != nil {
		return answer{}, err
	}
	j.span.ModelRules, j.span.Handoffs = rules, j.handoffs // the observer sees them with the span's next change
	got, err := w.withFallbacks(j, cmp.Or(own, w.in.Model), request, sc)
	if err != nil {
		return answer{}, err
	}
	if j.edit != nil {
		if got.output, err = edited(j.schema, got.JSON(), j.edit); err != nil {
			return answer{}, err
		}
		j.span.Edited, got.Summary = true, ""
	}
	j.span.Challenges, j.span.SelfCheck, j.span.Summary = got.Challenges, got.SelfCheck, got.Summary
	return got, nil
}

// chooseModel gives the agent's own model, or "" if it leaves that to the run.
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
		if rules = append(rules, rule); rule.holds() {
			return choice.Use, rules, nil
		}
	}
	return "", rules, nil
}

// request lacks only its model.
func (w *walker) request(j *job, sc *scope) (model.Request, error) {
	sections, err := j.read(sc)
	if err != nil {
		return model.Request{}, err
	}
	return model.Request{
		System:      j.agent.System(w.in.Date),
		Messages:    []model.Message{{Role: model.FromUser, Parts: partsOf(append(sections, j.sections...))}},
		Schema:      j.replySchema(),
		Tools:       j.tools(),
		Temperature: j.agent.Temperature,
		Thinking:    j.agent.Thinking,
		MaxTokens:   j.agent.MaxTokens,
	}, nil
}

// computed answers with code, and is held to the same schema as a model.
func (w *walker) computed(j *job, request model.Request, sc *scope) (answer, error) {
	if j.compute == nil {
		return answer{}, needsModel(j.agent, "computed")
	}
	encoded, err := j.compute()
	if err != nil {
		return answer{}, fmt.Errorf("computed: %w", err)
	}
	if encoded == nil {
		return answer{}, fault.New(fault.Failed, "computed gave no output, because something that it needs is unknown")
	}
	got, err := j.accept(encoded)
	if err != nil {
		return answer{}, fault.New(fault.Failed, "the computed output %w", err)
	}
	if j.agent.ComputedChallenges != nil &&
		j.extras.Has(challengesField.Name) {
		if got.Challenges, err = computedChallenges(j.agent.ComputedChallenges, sc); err != nil {
			return answer{}, err
		}
	}
	if !j.alwaysCode {
		j.span.EstimatedTokens += model.EstimateTokens(request.Bytes() + len(got.JSON()))
	}
	return got, nil
}

func computedChallenges(expression *expr.Expression, sc *scope) ([]Challenge, error) {
	datum, err := expression.Datum(sc.values)
	if err != nil || datum == nil {
		return nil, err
	}
	var challenges []Challenge
	if json.Unmarshal(datum.JSON(), &challenges) != nil ||
		slices.ContainsFunc(challenges, func(c Challenge) bool { return c.Premise == "" }) {
		return nil, fault.New(fault.Failed, "computed_challenges must give a list of {premise, reason}, not %.200s",
			datum.JSON())
	}
	return challenges, nil
}

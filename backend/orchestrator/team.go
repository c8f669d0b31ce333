package orchestrator

import (
	"fmt"
	"maps"
	"slices"

	"turnout/backend/pipeline"
)

// team is one attempt at a team step: the lead picks, the tasks run, and the lead sums up.
type team struct {
	*walker
	attempt
	goal    string
	roster  []member // those whom no rule keeps out, and then the lead's own specialists
	tasks   []*task
	planned float64 // when the tasks were set
}

type member struct {
	*pipeline.Step
	decision *Decision
	role     string // of a specialist, in its lead's words
}

func (w *walker) team(a attempt, sc *scope) (output, error) {
	t := &team{walker: w, attempt: a}
	goal, err := a.Team.Goal.Fill(sc.values)
	if err != nil {
		return output{}, err
	}
	t.goal = goal
	sc.replaceChallenges(namesIn(a.Step), nil)
	lead := sc.fork()
	defer func() {
		sc.clock = lead.clock
		sc.values[pipeline.ChallengesVariable] = lead.challenges()
	}()
	if a.at.task == nil {
		lead.values[pipeline.TaskVariable] = map[string]any{
			"id": a.Name, "member": a.Name, "goal": goal, "criteria": []any{}, "inputs": map[string]any{},
		}
	} else if goal != "" { // a model is told both, so expressions read both
		given := maps.Clone(lead.values[pipeline.TaskVariable].(map[string]any))
		given["goal"] = fmt.Sprintf("%s\n\n%s", given["goal"], goal)
		lead.values[pipeline.TaskVariable] = given
	}
	if err := t.muster(lead); err != nil {
		return output{}, err
	}
	if err := t.pick(lead); err != nil {
		return output{}, err
	}
	if err := t.work(lead); err != nil {
		return output{}, err
	}
	return t.sumUp(lead)
}

// muster applies the members' own rules, before the lead sees them.
func (t *team) muster(sc *scope) error {
	listed := []any{}
	for _, step := range t.Steps {
		decision, err := t.decide(step, sc)
		if err != nil {
			return fmt.Errorf("%s: %w", step.Name, err)
		}
		if !decision.Called {
			t.skip(t.spanOf(step, t.inner()), decision, sc)
			continue
		}
		t.roster = append(t.roster, member{Step: step, decision: decision})
		listed = append(listed, map[string]any{"name": step.Name, "description": step.Agent.Description})
	}
	sc.values[pipeline.MembersVariable] = listed
	return nil
}

// brief is what the lead is told each time that it is asked.
func (t *team) brief(more ...section) []section {
	sections := t.circumstances()
	if t.goal != "" {
		sections = append(sections, section{heading: "Your team's goal", body: t.goal})
	}
	return append(sections, more...)
}

// askLead runs one of the lead's jobs under a span of its own.
func (t *team) askLead(j job, role string, at place, sc *scope) (answer, error) {
	name := t.Name + "." + role
	r := t.trace.add(at.parent, Span{
		ID: name + at.suffix, Kind: pipeline.AgentStep, Name: name, Agent: t.Agent.Name, Role: role,
		Status: Running, Start: sc.clock,
	})
	var got answer
	var err error
	if earlier := t.recallLead(j, r, sc); earlier != nil {
		got, err = t.restore(r, earlier, sc)
	} else {
		err = t.retry(r, 1+t.in.Retried, func(number int) (err error) {
			try := j
			try.agent, try.span, try.attempt, try.handoffs = t.Agent, r, number, slices.Clone(j.handoffs)
			got, err = t.ask(&try, sc)
			return err
		})
	}
	r.Output = got.JSON()
	t.trace.end(r, sc, err)
	sc.raise(t.Name, got.Challenges)
	return got, err
}

func (t *team) sumUp(sc *scope) (output, error) {
	j := t.jobFor(t.attempt, sc)
	shown := t.newDelivery()
	results := []any{}
	for _, task := range t.tasks {
		results = append(results, task.value())
		shown.add(task, sc)
		if task.result.Known() {
			sc.set(task.Member, task.result)
		}
	}
	sc.values[pipeline.ResultsVariable] = results
	instruction := "Join your members' results into your own answer. Where they conflict, say so and settle it. " +
		"Build on no premise that was rightly challenged."
	if len(t.tasks) == 0 {
		instruction = "You set no tasks. Give the answer yourself."
	}
	j.sections = t.brief(append(shown.sections, section{heading: "Now sum up", note: instruction})...)
	j.stored, j.handoffs = shown.stored, append(j.handoffs, shown.handoffs...)
	got, err := t.askLead(j, SummingUp, t.inner(), sc)
	if err == nil {
		summing := t.span.children[len(t.span.children)-1]
		t.trace.update(t.span, func(s *Span) {
			s.Model, s.Computed, s.Edited, s.SelfCheck, s.Summary = summing.Model, summing.Computed, summing.Edited, got.SelfCheck, got.Summary
		})
	}
	return got.output, err
}

package orchestrator

import (
	"fmt"
	"maps"
	"slices"

	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// team is one attempt at a team step. The lead picks the tasks (pick.go), the members do them (task.go), the lead
// checks each result (verdict.go), and then it sums up.
type team struct {
	*walker
	attempt
	goal     string
	members  []member // those that no rule skips, and then any specialists
	tasks    []*runningTask
	pickedAt float64 // the clock's time when the tasks were set
}

type member struct {
	*pipeline.Step
	decision *Decision
	role     string // for a specialist, the instructions that its lead wrote
}

func (k kindWalker) LeadTeam() (*expr.Datum, error) {
	sc := k.scope
	goal, err := k.attempt.Team.Goal.Fill(sc.values)
	if err != nil {
		return nil, err
	}
	t := &team{walker: k.walker, attempt: k.attempt, goal: goal}
	sc.replaceChallenges(namesIn(t.Step), nil)

	// The lead has a scope of its own, so that later steps cannot see its members' results.
	lead := sc.branch()
	defer func() {
		sc.clock = lead.clock
		sc.values[pipeline.ChallengesVariable] = lead.challenges()
	}()
	t.setLeadsTask(lead)
	if err := t.listMembers(lead); err != nil {
		return nil, err
	}
	if err := t.pick(lead); err != nil {
		return nil, err
	}
	if err := t.runTasks(lead); err != nil {
		return nil, err
	}
	return t.sumUp(lead)
}

// setLeadsTask sets the task that the lead's expressions read. A team that is a member of another has been given
// a task already. A model would be told both that task's goal and the team's own, so expressions get both too.
func (t *team) setLeadsTask(sc *scope) {
	if t.at.task == nil {
		sc.values[pipeline.TaskVariable] = map[string]any{
			"id": t.Name, "member": t.Name, "goal": t.goal, "criteria": []any{}, "inputs": map[string]any{},
		}
	} else if t.goal != "" {
		given := maps.Clone(sc.values[pipeline.TaskVariable].(map[string]any))
		given["goal"] = fmt.Sprintf("%s\n\n%s", given["goal"], t.goal)
		sc.values[pipeline.TaskVariable] = given
	}
}

// listMembers applies each member's skip_if. The lead is never told of a member that is skipped.
func (t *team) listMembers(sc *scope) error {
	listed := []any{}
	for _, step := range t.Steps {
		decision, err := t.decide(step, sc)
		if err != nil {
			return &StepError{Step: step.Name, Cause: err}
		}
		if !decision.Called {
			t.skip(t.spanOf(step, t.inner()), decision, sc)
			continue
		}
		t.members = append(t.members, member{Step: step, decision: decision})
		listed = append(listed, map[string]any{"name": step.Name, "description": step.Agent.Description})
	}
	sc.values[pipeline.MembersVariable] = listed
	return nil
}

// leadSections returns what the lead is told in every query, followed by what it is told in this one.
func (t *team) leadSections(more ...section) []section {
	sections := t.contextSections()
	if t.goal != "" {
		sections = append(sections, section{heading: teamGoalHeading, body: t.goal})
	}
	return append(sections, more...)
}

// askLead asks the lead one query, under a span of its own.
func (t *team) askLead(q query, role string, at place, sc *scope) (queryResult, error) {
	name := t.Name + "." + role
	q.agent = t.Agent
	q.span = t.trace.add(at.parent, Span{
		ID: name + at.suffix, Kind: pipeline.AgentStep, Name: name, Agent: t.Agent.Name, Role: role,
		Status: Running, Start: sc.clock,
	})
	var result queryResult
	var err error
	if old := t.findOldLeadStep(q, sc); old != nil {
		result, err = t.restore(q.span, old, sc)
	} else {
		err = t.retry(q.span, 1+t.in.Retried, func(number int) (err error) {
			fresh := q
			fresh.attempt, fresh.handoffs = number, slices.Clone(q.handoffs)
			result, err = t.ask(&fresh, sc)
			return err
		})
	}
	q.span.Output = result.output.JSON()
	t.trace.end(q.span, sc, err)
	sc.addChallenges(t.Name, result.Challenges)
	return result, err
}

// sumUp asks the lead for the team's output.
func (t *team) sumUp(sc *scope) (*expr.Datum, error) {
	q := t.outputQuery(t.attempt, sc)
	shown := t.newLeadInput()
	results := []any{}
	for _, task := range t.tasks {
		results = append(results, task.value())
		shown.addResult(task, sc)
		if task.result.Known() {
			sc.set(task.Member, task.result)
		}
	}
	sc.values[pipeline.ResultsVariable] = results
	instruction := sumUpInstruction
	if len(t.tasks) == 0 {
		instruction = sumUpNoTasksInstruction
	}
	q.sections = t.leadSections(append(shown.sections, section{heading: sumUpHeading, note: instruction})...)
	q.openable = shown.openable
	q.handoffs = append(q.handoffs, shown.handoffs...)
	result, err := t.askLead(q, SummingUp, t.inner(), sc)
	if err != nil {
		return nil, err
	}
	summing := t.span.children[len(t.span.children)-1]
	t.trace.update(t.span, func(s *Span) {
		s.Model, s.Computed, s.Edited = summing.Model, summing.Computed, summing.Edited
		s.SelfCheck, s.Summary = result.SelfCheck, result.Summary
	})
	return result.output, nil
}

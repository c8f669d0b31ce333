package orchestrator

import (
	"fmt"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// How a task can end.
const (
	taskAccepted    = "accepted"
	taskNotAccepted = "not_accepted" // the lead did not accept it, and had no send-backs left
	taskRejected    = "rejected"     // a person rejected it
	taskFailed      = "failed"       // its member failed, and is optional
)

// runningTask is a Task with its progress. Only its own goroutine may use the fields after done, until that is closed.
type runningTask struct {
	Task
	number    int
	reference string // names the task in span ids, and its result for open_result
	member    member
	span      *spanNode
	done      chan struct{}

	status     string // empty while it is unfinished
	comment    string // the latest comment of the lead, or of a person
	inputs     map[string]any
	result     *expr.Datum
	summary    string
	selfCheck  string
	challenges []any
	readyAt    float64 // the clock's time when the member gave its result
	endedAt    float64 // the clock's time when that result had been checked
}

// value returns the task as expressions read it.
func (t *runningTask) value() map[string]any {
	criteria := make([]any, len(t.Criteria))
	for i, criterion := range t.Criteria {
		criteria[i] = criterion
	}
	return map[string]any{
		"id": t.ID, "member": t.Member, "goal": t.Goal, "criteria": criteria, "inputs": t.inputs, "comment": t.comment,
		"status": t.status, "result": t.result.Value(), "challenges": append([]any{}, t.challenges...),
	}
}

func (t *runningTask) conclude(status, note string) { t.status, t.span.Note = status, note }

// runTasks runs each task as soon as those that it needs have ended.
func (t *team) runTasks(lead *scope) error {
	err := concurrently(len(t.tasks), func(i int) error { return t.runTask(t.tasks[i], lead.branch()) })
	for _, task := range t.tasks {
		lead.clock = max(lead.clock, task.endedAt)
		lead.values[pipeline.ChallengesVariable] = append(slices.Clip(lead.challenges()), task.challenges...)
	}
	return err
}

func (t *team) runTask(task *runningTask, sc *scope) error {
	defer close(task.done)
	needed, ok := t.waitForInputs(task, sc)
	if !ok {
		return nil // the task that it waited for reports the error
	}
	t.trace.begin(task.span, sc)
	err := t.workAndCheck(task, needed, sc)
	task.endedAt = sc.clock
	if err == nil && task.status != taskAccepted { // the task counts as failed, but the team goes on
		t.trace.end(task.span, sc, fault.New(fault.Failed, "%s", task.span.Note))
	} else {
		t.trace.end(task.span, sc, err)
	}
	return err
}

// waitForInputs waits for the tasks that one needs, and returns them. It returns false if one could not finish.
func (t *team) waitForInputs(task *runningTask, sc *scope) (needed []*runningTask, ok bool) {
	task.inputs = map[string]any{}
	for _, other := range t.tasks[:task.number-1] {
		if !slices.Contains(task.After, other.ID) {
			continue
		}
		<-other.done
		if other.status == "" {
			return nil, false
		}
		needed = append(needed, other)
		task.inputs[other.ID] = other.result.Value()
		sc.clock = max(sc.clock, other.endedAt)
	}
	return needed, true
}

// workAndCheck has the member work and the lead check the result, until the lead no longer sends it back.
func (t *team) workAndCheck(task *runningTask, needed []*runningTask, sc *scope) error {
	givenAt := t.pickedAt
	for pass := 1; task.status == ""; pass++ {
		at := t.inner().under(task.span, ":"+task.reference)
		if pass > 1 {
			at.suffix += fmt.Sprintf(".%d", pass)
			givenAt = sc.clock
		}
		at.comments = nil // a person's comment goes to the lead, who decides what to pass on
		at.task = t.memberInput(task, needed, sc.clock-givenAt, sc)
		if err := t.runMember(task, at, sc); err != nil {
			return err
		}
		if !task.result.Known() && !t.assumesSuccess() {
			task.conclude(taskFailed, "Its member failed, and is optional")
			break
		}
		if err := t.checkResult(task, pass, at, sc); err != nil {
			return err
		}
	}
	return nil
}

// memberInput returns what a member is told about its task.
func (t *team) memberInput(task *runningTask, needed []*runningTask, waited float64, sc *scope) *teamInput {
	in := t.newInput()
	if task.member.role != "" {
		in.sections = append(in.sections, section{heading: roleHeading, body: task.member.role})
	}
	for _, other := range needed {
		in.addResult(other, sc)
	}
	described := string(codec.Join(codec.RawObject{
		codec.Field("goal", literal(task.Goal)), codec.Field("criteria", literal(task.Criteria)),
	}))
	in.sections = append(in.sections, section{ownTaskHeading, ownTaskNote, described})
	if task.result.Known() {
		in.sections = append(in.sections,
			section{heading: lastResultHeading, body: task.result.Text()},
			section{leadsCommentHeading, leadsCommentNote, task.comment})
	}
	in.handoffs = append(in.handoffs, Handoff{From: t.Name, Bytes: len(described) + len(task.comment), Seconds: waited})
	return in
}

// runMember performs the member's step, and keeps what came of it on the task.
func (t *team) runMember(task *runningTask, at place, sc *scope) error {
	own := sc.branch()
	own.values[pipeline.TaskVariable] = task.value()
	span := t.spanOf(task.member.Step, at)
	err := t.perform(task.member.Step, span, task.member.decision, at, own)
	sc.clock = own.clock
	task.result, task.readyAt = own.get(task.Member), sc.clock
	task.summary, task.selfCheck = span.Summary, span.SelfCheck
	task.challenges = own.challengesBy(namesIn(task.member.Step))
	if t.pipeline.Step(task.Member) == nil { // a specialist is not in the pipeline, so its challenges count as its team's
		own.replaceChallenges([]string{t.Name}, nil)
		own.addChallenges(t.Name, span.Challenges)
		task.challenges = own.challengesBy([]string{t.Name})
	}
	return err
}

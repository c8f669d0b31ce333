package orchestrator

import (
	"fmt"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// What can become of a task.
const (
	accepted    = "accepted"
	notAccepted = "not_accepted" // its send-backs ran out
	rejected    = "rejected"     // by a person
	failed      = "failed"       // its member did, and is optional
)

// task is a Task at work. Its goroutine owns it until done is closed.
type task struct {
	Task
	number    int
	reference string
	member    member
	span      *record
	done      chan struct{}

	status     string // empty while it is unfinished
	comment    string // the lead's or a person's last
	inputs     map[string]any
	result     output
	summary    string
	selfCheck  string
	challenges []any
	ready      float64 // when its result was
	clock      float64 // when it ended
}

// value is the task as expressions see it.
func (t *task) value() map[string]any {
	criteria := make([]any, len(t.Criteria))
	for i, criterion := range t.Criteria {
		criteria[i] = criterion
	}
	return map[string]any{
		"id": t.ID, "member": t.Member, "goal": t.Goal, "criteria": criteria, "inputs": t.inputs, "comment": t.comment,
		"status": t.status, "result": t.result.Value(), "challenges": append([]any{}, t.challenges...),
	}
}

// work runs each task as soon as those that it needs have ended.
func (t *team) work(lead *scope) error {
	err := together(len(t.tasks), func(i int) error {
		task, sc := t.tasks[i], lead.fork()
		defer close(task.done)
		needed, ok := t.await(task, sc)
		if !ok {
			return nil // the task that it waited for has the error
		}
		t.trace.begin(task.span, sc)
		err := t.carryOut(task, needed, sc)
		task.clock = sc.clock
		if err == nil && task.status != accepted {
			t.trace.end(task.span, sc, fault.New(fault.Failed, "%s", task.span.Note))
		} else {
			t.trace.end(task.span, sc, err)
		}
		return err
	})
	for _, task := range t.tasks {
		lead.clock = max(lead.clock, task.clock)
		lead.values[pipeline.ChallengesVariable] = append(slices.Clip(lead.challenges()), task.challenges...)
	}
	return err
}

func (t *team) await(waiting *task, sc *scope) (needed []*task, ok bool) {
	waiting.inputs = map[string]any{}
	for _, other := range t.tasks[:waiting.number-1] {
		if !slices.Contains(waiting.After, other.ID) {
			continue
		}
		if <-other.done; other.status == "" {
			return nil, false
		}
		needed, waiting.inputs[other.ID], sc.clock = append(needed, other), other.result.Value(), max(sc.clock, other.clock)
	}
	return needed, true
}

// carryOut has the member work and the lead check, until the result stands.
func (t *team) carryOut(task *task, needed []*task, sc *scope) error {
	handed := t.planned
	for pass := 1; task.status == ""; pass++ {
		at := t.inner().under(task.span, ":"+task.reference)
		if pass > 1 {
			at.suffix += fmt.Sprintf(".%d", pass)
			handed = sc.clock
		}
		at.comments = nil // a person's comment is for the lead to pass on
		at.task = t.assignment(task, needed, sc.clock-handed, sc)
		if err := t.delegate(task, at, sc); err != nil {
			return err
		}
		if !task.result.Known() && !t.assumesSuccess() {
			t.conclude(task, failed, "Its member failed, and is optional")
			break
		}
		if err := t.judge(task, pass, at, sc); err != nil {
			return err
		}
	}
	return nil
}

func (t *team) conclude(task *task, status, note string) {
	task.status, task.span.Note = status, note
}

// assignment is what a member is told of its task.
func (t *team) assignment(task *task, needed []*task, delay float64, sc *scope) *delivery {
	a := &delivery{limit: t.pipeline.SummarizeOver, stored: map[string]string{}}
	if task.member.role != "" {
		a.sections = append(a.sections, section{heading: "Your role", body: task.member.role})
	}
	for _, other := range needed {
		a.add(other, sc)
	}
	brief := string(codec.Join(codec.RawObject{codec.Field("goal", literal(task.Goal)), codec.Field("criteria", literal(task.Criteria))}))
	a.sections = append(a.sections,
		section{"Your task", "Before you answer, check your work against each criterion.", brief})
	if task.result.Known() {
		a.sections = append(a.sections,
			section{heading: "Your last result", body: task.result.Text()},
			section{"It was sent back", "Mend what the comment names.", task.comment})
	}
	a.handoffs = append(a.handoffs, Handoff{t.Name, len(brief) + len(task.comment), delay})
	return a
}

func (t *team) delegate(task *task, at place, sc *scope) error {
	own := sc.fork()
	own.values[pipeline.TaskVariable] = task.value()
	r := t.spanOf(task.member.Step, at)
	err := t.perform(task.member.Step, r, task.member.decision, at, own)
	sc.clock = own.clock
	task.result, task.summary, task.selfCheck, task.ready = own.get(task.Member), r.Summary, r.SelfCheck, sc.clock
	task.challenges = own.challengesBy(namesIn(task.member.Step))
	if t.pipeline.Step(task.Member) == nil { // a specialist is no step, so its challenges are its team's
		own.replaceChallenges([]string{t.Name}, nil)
		own.raise(t.Name, r.Challenges)
		task.challenges = own.challengesBy([]string{t.Name})
	}
	return err
}

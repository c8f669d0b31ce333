package orchestrator

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// Task is what a lead asks of one member.
type Task struct {
	ID       string   `json:"id"`
	Member   string   `json:"member"`
	Goal     string   `json:"goal"`
	Criteria []string `json:"criteria" nullable:"false" doc:"What the lead will accept it by"`
	After    []string `json:"after" nullable:"false" doc:"The tasks whose results it needs"`
}

// picks is a lead's first answer, which says who is to do what.
type picks struct {
	Specialists []specialist `json:"specialists,omitempty"`
	Tasks       []Task       `json:"tasks"`
	LeftOut     []leftOut    `json:"left_out"`
}

// specialist is a member that a lead defines during the run.
type specialist struct {
	Name         string `json:"name"`
	Instructions string `json:"instructions"`
}

type leftOut struct {
	Member string `json:"member"`
	Reason string `json:"reason"`
}

// pick asks the lead to set the tasks.
func (t *team) pick(sc *scope) error {
	instruction := fmt.Sprintf(pickInstruction, t.Team.MaxTasks)
	if t.Team.Specialists > 0 {
		instruction += pickSpecialistsInstruction
	}
	var descriptions codec.RawObject
	for _, m := range t.members {
		descriptions = append(descriptions, codec.Field(m.Name, literal(m.Agent.Description)))
	}
	q := query{
		schema: pipeline.Output{JSON: t.picksSchema(), Finish: t.checkPicks},
		sections: t.leadSections(
			section{heading: membersHeading, body: string(codec.Join(descriptions))},
			section{heading: pickHeading, note: instruction},
		),
		openable: t.newLeadInput().openable,
		assume:   t.oneTaskEach,
	}
	if t.at.task != nil {
		q.handoffs = t.at.task.handoffs
	}
	if t.Agent.ComputedTasks != nil {
		q.compute = func() (json.RawMessage, error) { return t.computePicks(sc) }
	}
	result, err := t.askLead(q, Picking, t.inner(), sc)
	if err != nil {
		return err
	}
	var p picks
	if err := json.Unmarshal(result.output.JSON(), &p); err != nil {
		return err
	}
	t.pickedAt = sc.clock
	t.skipLeftOut(p, sc)
	for _, s := range p.Specialists {
		t.addSpecialist(s)
	}
	for _, task := range p.Tasks {
		t.addTask(task)
	}
	return nil
}

// oneTaskEach is the pick that a dry run assumes of a lead that has no computed_tasks.
func (t *team) oneTaskEach() (json.RawMessage, error) {
	p := picks{Tasks: []Task{}, LeftOut: []leftOut{}}
	for i, m := range t.members[:min(len(t.members), t.Team.MaxTasks)] {
		p.Tasks = append(p.Tasks, Task{
			ID: strconv.Itoa(i + 1), Member: m.Name, Goal: m.Agent.Description, Criteria: []string{}, After: []string{},
		})
	}
	return codec.Marshal(p)
}

// memberIndex returns the index of the member with this name, or -1 if the lead has none.
func (t *team) memberIndex(name string) int {
	return slices.IndexFunc(t.members, func(m member) bool { return m.Name == name })
}

func (t *team) picksSchema() json.RawMessage {
	var names []string
	for _, m := range t.members {
		names = append(names, m.Name)
	}
	memberName := textSchema(memberNameHelp)
	if names != nil && t.Team.Specialists == 0 {
		memberName = choiceSchema(memberNameHelp, names)
	}

	var properties codec.RawObject
	if t.Team.Specialists > 0 {
		specialistSchema := objectSchema(codec.RawObject{
			codec.Field("name", textSchema(specialistNameHelp)),
			codec.Field("instructions", textSchema(specialistRoleHelp)),
		})
		properties.Set("specialists", listSchema(specialistsHelp, t.Team.Specialists, specialistSchema))
	}
	taskSchema := objectSchema(codec.RawObject{
		codec.Field("id", textSchema(taskIDHelp)),
		codec.Field("member", memberName),
		codec.Field("goal", textSchema(taskGoalHelp)),
		codec.Field("criteria", listSchema(taskCriteriaHelp, 0, anyTextSchema)),
		codec.Field("after", listSchema(taskAfterHelp, 0, anyTextSchema)),
	})
	properties.Set("tasks", listSchema(tasksHelp, t.Team.MaxTasks, taskSchema))
	leftOutSchema := objectSchema(codec.RawObject{
		codec.Field("member", memberName),
		codec.Field("reason", textSchema(leftOutReasonHelp)),
	})
	properties.Set("left_out", listSchema(leftOutHelp, 0, leftOutSchema))
	return objectSchema(properties, "specialists")
}

// checkPicks finds the mistakes that the schema cannot. A task may wait only for earlier ones, which rules out cycles.
func (t *team) checkPicks(encoded json.RawMessage) (json.RawMessage, error) {
	var p picks
	if err := json.Unmarshal(encoded, &p); err != nil {
		return nil, err
	}
	var defined, ids []string
	for i, s := range p.Specialists {
		if !pipeline.IsFreeName(s.Name) || t.pipeline.Step(s.Name) != nil || slices.Contains(defined, s.Name) {
			return nil, fmt.Errorf(badSpecialistName, i, s.Name)
		}
		defined = append(defined, s.Name)
	}
	for i, task := range p.Tasks {
		if t.memberIndex(task.Member) < 0 && !slices.Contains(defined, task.Member) {
			return nil, fmt.Errorf(unknownMember, i, task.Member)
		}
		for _, id := range task.After {
			if !slices.Contains(ids, id) {
				return nil, fmt.Errorf(unknownTaskID, i, id)
			}
		}
		if slices.Contains(ids, task.ID) {
			return nil, fmt.Errorf(repeatedTaskID, i, task.ID)
		}
		ids = append(ids, task.ID)
	}
	return encoded, nil
}

// computePicks evaluates computed_tasks. It fills in the fields that the expression may leave out, and drops
// whatever it says about a member that skip_if has skipped.
func (t *team) computePicks(sc *scope) (json.RawMessage, error) {
	tasks, err := t.Agent.ComputedTasks.Datum(sc.values)
	if err != nil || tasks == nil {
		return nil, err
	}
	encoded := tasks.JSON()
	if encoded[0] == '[' {
		encoded = codec.Join(codec.RawObject{codec.Field("tasks", encoded)})
	}
	var given picks
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&given); err != nil {
		return nil, fault.New(fault.Failed,
			"computed_tasks must give a list of {member, goal}, or {tasks, left_out}: %w", err)
	}

	p := picks{Tasks: []Task{}, LeftOut: []leftOut{}}
	for _, l := range given.LeftOut {
		if !t.isSkipped(l.Member) {
			p.LeftOut = append(p.LeftOut, l)
		}
	}
	var dropped []string
	isDropped := func(id string) bool { return slices.Contains(dropped, id) }
	for i, task := range given.Tasks {
		task.ID = cmp.Or(task.ID, strconv.Itoa(i+1))
		if t.isSkipped(task.Member) {
			dropped = append(dropped, task.ID)
			continue
		}
		task.Criteria = append([]string{}, task.Criteria...) // the schema does not allow null
		task.After = slices.DeleteFunc(append([]string{}, task.After...), isDropped)
		p.Tasks = append(p.Tasks, task)
	}
	return codec.Marshal(p)
}

// isSkipped reports whether a name is that of a member whom the lead was not offered.
func (t *team) isSkipped(name string) bool {
	return t.memberIndex(name) < 0 && slices.ContainsFunc(t.Steps, func(s *pipeline.Step) bool { return s.Name == name })
}

// skipLeftOut records a decision for each member that got no task, with the lead's reason.
func (t *team) skipLeftOut(p picks, sc *scope) {
	for _, m := range t.members {
		if slices.ContainsFunc(p.Tasks, func(task Task) bool { return task.Member == m.Name }) {
			continue
		}
		decision := &Decision{Reason: "Its lead gave it no task, and no reason", Rules: m.decision.Rules}
		if i := slices.IndexFunc(p.LeftOut, func(l leftOut) bool { return l.Member == m.Name && l.Reason != "" }); i >= 0 {
			decision.Reason = p.LeftOut[i].Reason
		}
		t.skip(t.spanOf(m.Step, t.inner()), decision, sc)
	}
}

// addSpecialist adds a member with the lead's reads, models, tools and constraints. It answers in free text.
func (t *team) addSpecialist(s specialist) {
	agent := *t.Agent
	agent.Name, agent.Description, agent.Output = s.Name, "", pipeline.Output{}
	agent.Computed, agent.ComputedTasks, agent.ComputedCheck, agent.ComputedChallenges = nil, nil, nil, nil
	agent.Fallbacks = slices.DeleteFunc(slices.Clone(agent.Fallbacks), func(name string) bool { return name == model.Builtin })
	agent.Prompt = pipeline.Prompt{
		Text: pipeline.JoinParagraphs(agent.Prompt.Shared, specialistRole), Constraints: agent.Prompt.Constraints,
	}
	t.members = append(t.members, member{
		Step:     pipeline.NewAgentStep(&agent),
		decision: &Decision{Called: true, Reason: "Its lead defined it for this run"},
		role:     s.Instructions,
	})
}

func (t *team) addTask(task Task) {
	number := len(t.tasks) + 1
	reference := fmt.Sprintf("%s.%d", t.Name, number)
	span := Span{ID: reference + t.inner().suffix, Kind: TaskSpan, Name: reference, Status: NotReached, Task: &task}
	t.tasks = append(t.tasks, &runningTask{
		Task: task, number: number, reference: reference, member: t.members[t.memberIndex(task.Member)],
		span: t.trace.add(t.span, span), done: make(chan struct{}),
	})
}

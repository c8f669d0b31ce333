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

// picks is a lead's first answer.
type picks struct {
	Specialists []specialist `json:"specialists,omitempty"`
	Tasks       []Task       `json:"tasks"`
	LeftOut     []leftOut    `json:"left_out"`
}

type specialist struct {
	Name         string `json:"name"`
	Instructions string `json:"instructions"`
}

type leftOut struct {
	Member string `json:"member"`
	Reason string `json:"reason"`
}

func (t *team) pick(sc *scope) error {
	instruction := fmt.Sprintf("Split the work into at most %d tasks, for the members who are needed, and give a "+
		"reason for each member that you leave out. "+
		"Tasks run at once, unless one comes after another. "+
		"If the work is simple, set no tasks and you will answer it yourself.", t.Team.MaxTasks)
	if t.Team.Specialists > 0 {
		instruction += " Where no member fits, you may define a specialist and give it tasks."
	}
	j := job{
		schema: pipeline.Output{JSON: t.picksSchema(), Finish: t.checkPicks},
		sections: t.brief(
			section{heading: "Your members", body: string(literal(t.listing()))},
			section{heading: "Now pick", note: instruction},
		),
		stored: t.newDelivery().stored,
		assume: t.oneTaskEach,
	}
	if t.at.task != nil {
		j.handoffs = t.at.task.handoffs
	}
	if t.Agent.ComputedTasks != nil {
		j.compute = func() (json.RawMessage, error) { return t.computePicks(sc) }
	}
	got, err := t.askLead(j, Picking, t.inner(), sc)
	if err != nil {
		return err
	}
	var p picks
	if err := json.Unmarshal(got.JSON(), &p); err != nil {
		return err
	}
	t.planned = sc.clock
	t.assign(p, sc)
	return nil
}

// oneTaskEach is the pick that a dry run assumes of a lead that has no computed_tasks.
func (t *team) oneTaskEach() (json.RawMessage, error) {
	p := picks{Tasks: []Task{}, LeftOut: []leftOut{}}
	for i, m := range t.roster[:min(len(t.roster), t.Team.MaxTasks)] {
		p.Tasks = append(p.Tasks, Task{
			ID: strconv.Itoa(i + 1), Member: m.Name, Goal: m.Agent.Description, Criteria: []string{}, After: []string{},
		})
	}
	return codec.Marshal(p)
}

func (t *team) listing() json.RawMessage {
	var members codec.RawObject
	for _, m := range t.roster {
		members = append(members, codec.Field(m.Name, literal(m.Agent.Description)))
	}
	return codec.Join(members)
}

func (t *team) memberNamed(name string) int {
	return slices.IndexFunc(t.roster, func(m member) bool { return m.Name == name })
}

func (t *team) picksSchema() json.RawMessage {
	words := func(description string) json.RawMessage {
		return codec.Join(codec.RawObject{codec.Field("type", literal("string")), codec.Field("description", literal(description))})
	}
	list := func(most int, description string, items json.RawMessage) json.RawMessage {
		keywords := codec.RawObject{codec.Field("type", literal("array")), codec.Field("description", literal(description)), codec.Field("items", items)}
		if most > 0 {
			keywords = append(keywords, codec.Field("maxItems", literal(most)))
		}
		return codec.Join(keywords)
	}
	var names []string
	for _, m := range t.roster {
		names = append(names, m.Name)
	}
	name := words("A member's name")
	if names != nil && t.Team.Specialists == 0 {
		name = choiceSchema("A member's name", names)
	}
	var properties codec.RawObject
	if t.Team.Specialists > 0 {
		properties = append(properties,
			codec.Field("specialists", list(t.Team.Specialists, "New members; usually none", objectSchema(codec.RawObject{
				codec.Field("name", words("Letters and _ only")), codec.Field("instructions", words("Its role")),
			}, nil))))
	}
	return objectSchema(append(properties,
		codec.Field("tasks", list(t.Team.MaxTasks, "Each after those that it needs", objectSchema(codec.RawObject{
			codec.Field("id", words("Short and unique")), codec.Field("member", name),
			codec.Field("goal", words("What to do; state no fact that you were not given")),
			codec.Field("criteria", list(0, "What you will accept it by", json.RawMessage(`{"type":"string"}`))),
			codec.Field(
				"after", list(0, "The ids of earlier tasks whose results it needs; usually none",
					json.RawMessage(`{"type":"string"}`)),
			),
		}, nil))),
		codec.Field(
			"left_out", list(0, "Each member without a task",
				objectSchema(codec.RawObject{codec.Field("member", name), codec.Field("reason", words("Why it is not needed"))}, nil)),
		),
	), []string{"specialists"})
}

// checkPicks finds what the schema cannot. Tasks wait only for earlier ones, so none can hang.
func (t *team) checkPicks(encoded json.RawMessage) (json.RawMessage, error) {
	var p picks
	if err := json.Unmarshal(encoded, &p); err != nil {
		return nil, err
	}
	var defined, ids []string
	for i, s := range p.Specialists {
		if !pipeline.IsFreeName(s.Name) || t.pipeline.Step(s.Name) != nil || slices.Contains(defined, s.Name) {
			return nil, fmt.Errorf("at /specialists/%d/name, %.80q is taken, or is not made of letters and _", i, s.Name)
		}
		defined = append(defined, s.Name)
	}
	for i, task := range p.Tasks {
		if t.memberNamed(task.Member) < 0 && !slices.Contains(defined, task.Member) {
			return nil, fmt.Errorf("at /tasks/%d/member, %.80q is none of your members", i, task.Member)
		}
		for _, id := range task.After {
			if !slices.Contains(ids, id) {
				return nil, fmt.Errorf("at /tasks/%d/after, %.80q is not the id of an earlier task", i, id)
			}
		}
		if slices.Contains(ids, task.ID) {
			return nil, fmt.Errorf("at /tasks/%d/id, %.80q is there twice", i, task.ID)
		}
		ids = append(ids, task.ID)
	}
	return encoded, nil
}

// computePicks fills in what computed_tasks may leave out, and drops what rules have made void.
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
	keptOut := func(name string) bool {
		return t.memberNamed(name) < 0 &&
			slices.ContainsFunc(t.Steps, func(s *pipeline.Step) bool { return s.Name == name })
	}
	p := picks{
		Tasks: []Task{}, LeftOut: slices.DeleteFunc(append([]leftOut{}, given.LeftOut...), func(l leftOut) bool {
			return keptOut(l.Member)
		}),
	}
	var dropped []string
	for i, task := range given.Tasks {
		if task.ID = cmp.Or(task.ID, strconv.Itoa(i+1)); keptOut(task.Member) {
			dropped = append(dropped, task.ID)
			continue
		}
		task.Criteria = append([]string{}, task.Criteria...)
		task.After = slices.DeleteFunc(append([]string{}, task.After...), func(id string) bool {
			return slices.Contains(dropped, id)
		})
		p.Tasks = append(p.Tasks, task)
	}
	return codec.Marshal(p)
}

// assign records who is left out and why, and announces the tasks.
func (t *team) assign(p picks, sc *scope) {
	for _, m := range t.roster {
		if slices.ContainsFunc(p.Tasks, func(task Task) bool { return task.Member == m.Name }) {
			continue
		}
		decision := &Decision{Reason: "Its lead gave it no task, and no reason", Rules: m.decision.Rules}
		if i := slices.IndexFunc(p.LeftOut, func(l leftOut) bool { return l.Member == m.Name && l.Reason != "" }); i >= 0 {
			decision.Reason = p.LeftOut[i].Reason
		}
		t.skip(t.spanOf(m.Step, t.inner()), decision, sc)
	}
	for _, s := range p.Specialists {
		step := &pipeline.Step{Name: s.Name, Kind: pipeline.AgentStep, Agent: t.Agent.Specialist(s.Name)}
		t.roster = append(t.roster,
			member{step, &Decision{Called: true, Reason: "Its lead defined it for this run"}, s.Instructions})
	}
	at := t.inner()
	for i, given := range p.Tasks {
		reference := fmt.Sprintf("%s.%d", t.Name, i+1)
		t.tasks = append(t.tasks, &task{
			Task: given, number: i + 1, reference: reference, member: t.roster[t.memberNamed(given.Member)],
			done: make(chan struct{}),
			span: t.trace.add(t.span,
				Span{ID: reference + at.suffix, Kind: TaskSpan, Name: reference, Status: NotReached, Task: &given}),
		})
	}
}

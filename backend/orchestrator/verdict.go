package orchestrator

import (
	"encoding/json"
	"fmt"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
)

// verdict is a lead's on one result.
type verdict struct {
	Comment string `json:"comment"`
	Verdict string `json:"verdict"`
}

const (
	accept   = "accept"
	escalate = "escalate"
)

// judge concludes the task, or leaves it with a comment for another pass.
func (t *team) judge(task *task, pass int, at place, sc *scope) error {
	task.comment = ""
	v, err := t.askVerdict(task, at, sc)
	if err != nil {
		return err
	}
	task.comment = v.Comment
	switch {
	case v.Verdict == accept:
		t.conclude(task, accepted, "")
	case v.Verdict == SendBack && pass <= t.Team.SendBacks:
	case t.Team.Escalate:
		return t.escalate(task, at, sc)
	default:
		t.conclude(task, notAccepted, "Its lead did not accept it, and could not send it back again: "+v.Comment)
	}
	return nil
}

func (t *team) askVerdict(task *task, at place, sc *scope) (verdict, error) {
	choices := []string{accept, SendBack}
	instruction := "Accept the result if it meets the task's criteria, or rightly challenges a premise. " +
		"If not, send it back and say what to mend."
	if t.Team.Escalate {
		choices, instruction = append(choices, escalate), instruction+" Escalate what only a person can decide."
	}
	shown := t.newDelivery()
	shown.add(task, sc)
	sc.values[pipeline.TaskVariable] = task.value()
	got, err := t.askLead(job{
		schema: pipeline.Output{JSON: objectSchema(codec.RawObject{
			codec.Field("comment", json.RawMessage(`{"type":"string"}`)),
			codec.Field("verdict", choiceSchema("What happens to the result", choices)),
		}, nil)},
		sections: t.brief(append(shown.sections, section{heading: "Now check", note: instruction})...),
		stored:   shown.stored, handoffs: shown.handoffs,
		compute: func() (json.RawMessage, error) { return t.computeVerdict(task, sc) },
	}, Checking, at, sc)
	var v verdict
	if err == nil {
		err = json.Unmarshal(got.JSON(), &v)
	}
	return v, err
}

func (t *team) computeVerdict(task *task, sc *scope) (json.RawMessage, error) {
	check := t.Agent.ComputedCheck
	if check == nil || !task.result.Known() { // only a dry run checks a result that is unknown
		return codec.Marshal(verdict{
			"The lead has no computed_check; the result of " + task.Member + " fits its schema", accept,
		})
	}
	value, err := check.Value(sc.values)
	switch {
	case err != nil:
		return nil, err
	case value == true:
		value = verdict{"This holds: " + check.String(), accept}
	case value == false || value == nil:
		value = verdict{"This is not known to hold: " + check.String(), SendBack}
	}
	return codec.Marshal(value)
}

func (t *team) escalate(task *task, at place, sc *scope) error {
	name := t.Name + "." + escalate
	r := t.trace.add(task.span,
		Span{ID: name + at.suffix, Kind: pipeline.ApprovalStep, Name: name, Status: Running, Start: sc.clock})
	answer, err := t.askPerson(r, Question{
		Text: fmt.Sprintf("%s asks you to judge the work of %s on %q: %s",
			t.Name, task.Member, task.Goal, task.comment),
		CanSendBack: true,
	})
	t.trace.end(r, sc, err)
	if err != nil {
		return err
	}
	switch task.comment = answer.Comment; answer.Decision {
	case Approve:
		t.conclude(task, accepted, "A person approved it")
	case Reject:
		task.result = output{}
		t.conclude(task, rejected, rejection(answer).Error())
	}
	return nil
}

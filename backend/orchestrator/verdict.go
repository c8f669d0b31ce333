package orchestrator

import (
	"encoding/json"
	"fmt"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
)

// verdict is what a lead decides about one result.
type verdict struct {
	Comment string `json:"comment"`
	Verdict string `json:"verdict"`
}

// A lead's verdict is one of these, or SendBack.
const (
	accept   = "accept"
	escalate = "escalate"
)

// checkResult asks the lead about a task's result. It concludes the task, unless the result is sent back.
func (t *team) checkResult(task *runningTask, pass int, at place, sc *scope) error {
	task.comment = ""
	v, err := t.askVerdict(task, at, sc)
	if err != nil {
		return err
	}
	task.comment = v.Comment
	switch {
	case v.Verdict == accept:
		task.conclude(taskAccepted, "")
	case v.Verdict == SendBack && pass <= t.Team.SendBacks:
	case t.Team.Escalate:
		return t.escalate(task, at, sc)
	default:
		task.conclude(taskNotAccepted, "Its lead did not accept it, and could not send it back again: "+v.Comment)
	}
	return nil
}

func (t *team) askVerdict(task *runningTask, at place, sc *scope) (verdict, error) {
	choices, instruction := []string{accept, SendBack}, checkInstruction
	if t.Team.Escalate {
		choices = append(choices, escalate)
		instruction += checkEscalateInstruction
	}
	shown := t.newLeadInput()
	shown.addResult(task, sc)
	sc.values[pipeline.TaskVariable] = task.value()
	q := query{
		schema: pipeline.Output{JSON: objectSchema(codec.RawObject{
			codec.Field("comment", anyTextSchema),
			codec.Field("verdict", choiceSchema(verdictHelp, choices)),
		})},
		sections: t.leadSections(append(shown.sections, section{heading: checkHeading, note: instruction})...),
		openable: shown.openable,
		handoffs: shown.handoffs,
		compute:  func() (json.RawMessage, error) { return t.computeVerdict(task, sc) },
	}
	result, err := t.askLead(q, Checking, at, sc)
	if err != nil {
		return verdict{}, err
	}
	var v verdict
	err = json.Unmarshal(result.output.JSON(), &v)
	return v, err
}

// computeVerdict evaluates computed_check, which may give a whole verdict, or only true or false.
func (t *team) computeVerdict(task *runningTask, sc *scope) (json.RawMessage, error) {
	check := t.Agent.ComputedCheck
	if check == nil || !task.result.Known() { // only a dry run checks a result that is unknown
		return codec.Marshal(verdict{fmt.Sprintf(commentNoCheck, task.Member), accept})
	}
	value, err := check.Value(sc.values)
	switch {
	case err != nil:
		return nil, err
	case value == true:
		value = verdict{fmt.Sprintf(commentCheckHolds, check), accept}
	case value == false || value == nil:
		value = verdict{fmt.Sprintf(commentCheckFailed, check), SendBack}
	}
	return codec.Marshal(value)
}

// escalate asks a person about a result. She too may send it back.
func (t *team) escalate(task *runningTask, at place, sc *scope) error {
	name := t.Name + "." + escalate
	span := t.trace.add(task.span,
		Span{ID: name + at.suffix, Kind: pipeline.ApprovalStep, Name: name, Status: Running, Start: sc.clock})
	question := fmt.Sprintf("%s asks you to judge the work of %s on %q: %s", t.Name, task.Member, task.Goal, task.comment)
	answer, err := t.askPerson(span, ApprovalRequest{Text: question, CanSendBack: true})
	t.trace.end(span, sc, err)
	if err != nil {
		return err
	}
	task.comment = answer.Comment
	switch answer.Decision {
	case Approve:
		task.conclude(taskAccepted, "A person approved it")
	case Reject:
		task.result = nil
		task.conclude(taskRejected, describeRejection(answer))
	}
	return nil
}

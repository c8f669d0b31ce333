package pipeline

import (
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// ApprovalStep is the kind of step that asks a person to approve the work so far.
const ApprovalStep = "approval"

var approvalKind = Kind{
	Name: ApprovalStep,
	Keys: []Key{
		{ApprovalStep, textValue, "A question that a person answers before the run goes on"},
		{"back_to", textValue, "The earlier step that gets the comment when the work is sent back"},
	},
	AsksPerson: true,
	ifNested: `"approval" is the question, as in "approval: Is this plan sound?"; ` +
		`put it in quotes if it starts with a bracket`,
	read: readApproval,
}

// Approval is a question for a person.
type Approval struct {
	Question Template `json:"question"`
	BackTo   string   `json:"back_to,omitempty" doc:"The step that gets the comment when the work is sent back; absent if the work cannot be sent back"`
}

var approvalShape = expr.ObjectOf(map[string]*expr.Shape{"approved": expr.Bool, "comment": expr.Text})

func readApproval(_ *loader, s *parsedStep) behavior {
	s.Approval = &Approval{}
	s.Shape = approvalShape
	return s.Approval
}

func (a *Approval) compile(l *loader, s *parsedStep) {
	question := l.require(s.node, "an approval, for its question,", ApprovalStep)
	a.Question = l.template(question, ApprovalStep, s.at(beforeStep))

	earlier := l.stepsToGoBackTo(s.Step)
	if at := s.node.Get("back_to"); at != nil {
		a.BackTo = l.text(at, "back_to")
		if !slices.Contains(earlier, a.BackTo) {
			l.problem(at, "back_to names %q, which is no earlier step of the same list%s",
				a.BackTo, fault.Hint(a.BackTo, earlier))
		}
	} else if len(earlier) > 0 {
		a.BackTo = earlier[len(earlier)-1]
	}
	if s.Retries > 0 {
		l.problem(s.node.Get("retries"), "an approval takes no retries; a person's answer stands")
	}
}

// stepsToGoBackTo names the steps before an approval in its own list, if that list runs in order.
func (l *loader) stepsToGoBackTo(approval *Step) []string {
	siblings := l.Pipeline.Steps
	if parent := approval.parent; parent != nil {
		if !parent.Flow().Sequential() {
			return nil
		}
		siblings = parent.Steps
	}
	var names []string
	for _, sibling := range siblings[:approval.index] {
		names = append(names, sibling.Name)
	}
	return names
}

func (a *Approval) walk(w Walker, _ *Step) (*expr.Datum, error) {
	question, err := a.Question.Fill(w.Values())
	if err != nil {
		return nil, err
	}
	approved, comment, err := w.AskPerson(question, a.BackTo)
	if err != nil {
		return nil, err
	}
	return encodeOutput(map[string]any{"approved": approved, "comment": comment})
}

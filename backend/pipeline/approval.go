package pipeline

import (
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// Approval is a question for a person.
type Approval struct {
	Question Template `json:"question"`
	BackTo   string   `json:"back_to,omitempty" doc:"The step that gets the comment when the work is sent back; absent if it cannot be"`
}

var approvalShape = expr.ObjectOf(map[string]*expr.Shape{"approved": expr.Bool, "comment": expr.Text})

func (l *loader) compileApproval(step *Step, d *draft) {
	siblings := l.pipeline.Steps
	if step.parent != nil {
		siblings = step.parent.Steps
	}
	var earlier []string
	for _, sibling := range siblings[:step.index] {
		if step.parent == nil || step.parent.Kind != ParallelStep {
			earlier = append(earlier, sibling.Name)
		}
	}
	a := &Approval{
		Question: l.template(l.need(d.node, "an approval, for its question,", ApprovalStep), ApprovalStep,
			l.resolver(view{from: step})),
	}
	if at := d.node.get("back_to"); at != nil {
		if a.BackTo = l.text(at, "back_to"); !slices.Contains(earlier, a.BackTo) {
			l.problem(at, "back_to names %q, which is no earlier step of the same list%s", a.BackTo, fault.Hint(a.BackTo, earlier))
		}
	} else if len(earlier) > 0 {
		a.BackTo = earlier[len(earlier)-1]
	}
	if step.Retries > 0 {
		l.problem(d.node.get("retries"), "an approval takes no retries; a person's answer stands")
	}
	step.Approval = a
}

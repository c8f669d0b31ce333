package pipeline

import "turnout/backend/pipeline/expr"

// Loop says when a loop ends.
type Loop struct {
	Until *expr.Expression `json:"until,omitempty"`
	Max   int              `json:"max"`
}

var loopShape = expr.ObjectOf(map[string]*expr.Shape{
	"rounds": expr.Number, "met": expr.Bool, "stopped": {Kind: expr.TextKind, Choices: []string{"until", "max", "no_progress"}},
})

func (l *loader) readLoop(step *Step, d *draft) {
	step.Loop = &Loop{Max: l.whole(d.node, "max", 3, 1, 100)}
	step.Steps, d.output = l.steps(d.node, LoopStep, step), loopShape
}

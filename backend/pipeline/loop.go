package pipeline

// Loop says when a loop ends.
type Loop struct {
	Until *Expression `json:"until,omitempty"`
	Max   int         `json:"max"`
}

var loopShape = objectOf(map[string]*shape{
	"rounds": number, "met": flag, "stopped": {kind: textKind, choices: []string{"until", "max", "no_progress"}},
})

func (l *loader) readLoop(step *Step, d *draft) {
	step.Loop = &Loop{Max: l.whole(d.node, "max", 3, 1, 100)}
	step.Steps, d.output = l.steps(d.node, LoopStep, step), loopShape
}

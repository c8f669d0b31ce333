package pipeline

import (
	"bytes"
	"fmt"
	"slices"

	"turnout/backend/pipeline/expr"
)

var loopKind = Kind{
	Name: "loop",
	Keys: []Key{
		{"loop", stepsValue, "Repeats its steps"},
		{"until", scalarValue, "The loop ends when this holds after a round"},
		{"max", integerValue, "The most rounds"},
	},
	Flow:     InRounds,
	ifNested: `"loop" needs a list of steps, each starting with "- "; put until and max beside it, not under it`,
	read:     readLoop,
}

// Loop says when a loop ends.
type Loop struct {
	Until *expr.Expression `json:"until,omitempty"`
	Max   int              `json:"max"`
}

// loopOutput says how a loop ended.
type loopOutput struct {
	Rounds  int    `json:"rounds"`
	Met     bool   `json:"met"`
	Stopped string `json:"stopped"`
}

var loopShape = expr.ObjectOf(map[string]*expr.Shape{
	"rounds":  expr.Number,
	"met":     expr.Bool,
	"stopped": {Kind: expr.TextKind, Choices: []string{"until", "max", "no_progress"}},
})

func readLoop(l *loader, s *parsedStep) behavior {
	s.Loop = &Loop{Max: l.integer(s.node, "max", 3, 1, 100)}
	s.Steps = l.steps(s.node, "loop", s.Step)
	s.Shape = loopShape
	return s.Loop
}

func (loop *Loop) compile(l *loader, s *parsedStep) {
	at := s.node.Get("until")
	loop.Until = l.condition(at, "until", s.at(afterRound))
	if loop.Until != nil && l.Source.Strict {
		l.checkUntil(at, loop)
	}
}

func (loop *Loop) walk(w Walker, s *Step) (*expr.Datum, error) {
	var before [][]byte
	for round := 1; ; round++ {
		met, err := w.Round(round, loop.Until)
		if err != nil {
			return nil, err
		}
		after := outputsInside(w, s)
		out := loopOutput{Rounds: round, Met: met}
		switch {
		case met:
			out.Stopped = "until"
			w.Note(fmt.Sprintf("Ended in round %d, when %s held", round, loop.Until))
		case slices.EqualFunc(before, after, bytes.Equal):
			out.Stopped = "no_progress"
			w.Note(fmt.Sprintf("Stopped because round %d changed nothing", round))
		case round == loop.Max:
			out.Stopped = "max"
			w.Note(fmt.Sprintf("Stopped after round %d, its last", round))
		default:
			before = after
			continue
		}
		return encodeOutput(out)
	}
}

// outputsInside lists the latest output of every step inside a loop.
func outputsInside(w Walker, loop *Step) [][]byte {
	var outputs [][]byte
	for inner := range loop.All() {
		if inner != loop {
			outputs = append(outputs, latestOutput(w, inner).JSON())
		}
	}
	return outputs
}

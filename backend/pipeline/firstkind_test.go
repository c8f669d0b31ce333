package pipeline

import "turnout/backend/pipeline/expr"

// This file adds a kind of step that exists only in this package's tests. See newkind_test.go.

func init() { kinds = append(kinds, &firstKind) }

var firstKind = Kind{
	Name: "first",
	Keys: []Key{
		{"first", stepsValue, "Runs its steps in order until one succeeds"},
		{"tries", integerValue, "The most steps to try"},
	},
	Flow: AsNeeded,
	read: readFirst,
}

type first struct{ tries int }

func readFirst(l *loader, s *parsedStep) behavior {
	s.Steps = l.steps(s.node, "first", s.Step)
	s.Shape = expr.ObjectOf(map[string]*expr.Shape{"step": expr.Text, "output": expr.Any})
	return first{tries: l.integer(s.node, "tries", len(s.Steps), 1, len(s.Steps))}
}

func (first) compile(*loader, *parsedStep) {}

func (f first) walk(w Walker, s *Step) (*expr.Datum, error) {
	var err error
	for _, step := range s.Steps[:f.tries] {
		err = w.InOrder(step)
		if err != nil && !Recoverable(err) {
			return nil, err
		}
		if output := latestOutput(w, step); output != nil {
			return encodeOutput(map[string]any{"step": step.Name, "output": output.JSON()})
		}
	}
	return nil, err
}

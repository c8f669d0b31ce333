package pipeline

import "turnout/backend/pipeline/expr"

var sequenceKind = Kind{
	Name: "sequence",
	Keys: []Key{{"sequence", stepsValue, "Groups steps, to skip or retry them together"}},
	Flow: InOrder,
	read: readSequence,
}

type sequence struct{}

func readSequence(l *loader, s *parsedStep) behavior {
	s.Steps = l.steps(s.node, "sequence", s.Step)
	s.Shape = noOutput
	return sequence{}
}

func (sequence) compile(*loader, *parsedStep) {}

func (sequence) walk(w Walker, s *Step) (*expr.Datum, error) { return nil, w.InOrder(s.Steps...) }

package pipeline

import (
	"encoding/json"

	"turnout/backend/pipeline/expr"
)

// ToolStep is the kind of step that evaluates an expression.
const ToolStep = "tool"

var toolKind = Kind{
	Name:         ToolStep,
	Keys:         []Key{{ToolStep, scalarValue, "Evaluates an expression, with no model"}},
	namedByValue: true,
	read:         func(*loader, *parsedStep) behavior { return toolStep{} },
}

type toolStep struct{}

func (toolStep) compile(l *loader, s *parsedStep) {
	s.Tool = l.expression(l.require(s.node, "a tool step", ToolStep), ToolStep, s.at(beforeStep))
	if s.Tool == nil {
		return
	}
	s.Shape = s.Tool.Shape()
	s.Schema = l.Pipeline.Toolbox.SchemaName(s.Shape)
	s.OutputType = l.Pipeline.Toolbox.Schemas[s.Schema].asOutput(s.Schema)
	s.OutputType.JSON = json.RawMessage(s.Shape.Schema)
}

func (toolStep) walk(w Walker, s *Step) (*expr.Datum, error) {
	value, err := s.Tool.Datum(w.Values())
	if err != nil {
		return nil, err
	}
	return w.Finish(value)
}

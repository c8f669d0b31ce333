package pipeline

import (
	"encoding/json"
	"errors"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
	"turnout/backend/pipeline/yamltree"
)

const maxSchemaBytes = 64 << 10

// Output is the type of what an agent gives.
type Output struct {
	Name string          `json:"name,omitempty" doc:"Its built-in schema, if it has one"`
	JSON json.RawMessage `json:"schema,omitempty" doc:"Absent for free text"`

	// These are set only for a built-in schema. See Schema.
	Asked   json.RawMessage                                                             `json:"-"`
	Read    func(reply json.RawMessage, persona, today string) (json.RawMessage, error) `json:"-"`
	Finish  func(output json.RawMessage) (json.RawMessage, error)                       `json:"-"`
	Correct func(output, edit json.RawMessage) (json.RawMessage, error)                 `json:"-"`
}

// Sent returns the schema that a model is sent, or nil for free text.
func (o Output) Sent() json.RawMessage {
	if o.Asked != nil {
		return o.Asked
	}
	return o.JSON
}

// Check returns well-formed JSON as a datum, and an error that says where it breaks the schema, if it does.
func (o Output) Check(encoded json.RawMessage) (*expr.Datum, error) {
	if o.JSON != nil {
		return expr.Trust(encoded), schema.Check(o.JSON, encoded)
	}
	datum, err := expr.Decode(encoded)
	if err != nil {
		return datum, err
	}
	return datum, o.Validate(datum.Value())
}

// Validate says where a decoded value breaks the schema.
func (o Output) Validate(value any) error {
	if o.JSON != nil {
		return schema.Validate(o.JSON, value)
	}
	if _, isText := value.(string); !isText {
		return errors.New("it is not a text")
	}
	return nil
}

// Describes reports whether the schema has a place for a top-level field.
func (o Output) Describes(field string) bool {
	s := expr.ShapeOf(o.JSON)
	return s.Fields[field] != nil || s.Item != nil
}

// Fits reports whether the output is the kind of object that a tool's parameter takes.
func (o Output) Fits(parameter expr.Parameter) bool {
	return expr.Alike(expr.ShapeOf(o.JSON), expr.ShapeOf(parameter.Schema))
}

// output reads an agent's output key. Without that key, the output is free text.
func (l *loader) output(n *yamltree.Node) (Output, *expr.Shape) {
	switch {
	case n == nil:
		return Output{}, expr.Text
	case n.Kind == expr.ObjectKind:
		return l.inlineOutput(n)
	}
	name := l.text(n, "output")
	builtIn, ok := l.Pipeline.Toolbox.Schemas[name]
	if !ok && name == findingsName {
		builtIn, ok = Schema{JSON: json.RawMessage(findingsSchema)}, true
	}
	if !ok {
		l.problem(n, "output names %q, which is no built-in schema%s", name, fault.Hint(name, l.Pipeline.Toolbox.SchemaNames()))
		return Output{}, expr.Any
	}
	return builtIn.asOutput(name), expr.ShapeOf(builtIn.JSON)
}

func (l *loader) inlineOutput(n *yamltree.Node) (Output, *expr.Shape) {
	if n.Bytes > maxSchemaBytes || expandedSize(n, n, map[*yamltree.Node]int{}) > maxSchemaBytes {
		l.problem(n, "output is larger than %d KB, with its references expanded", maxSchemaBytes>>10)
		return Output{}, expr.Any
	}
	if !l.checkSchema(n) {
		return Output{}, expr.Any
	}
	encoded := n.JSON()
	if err := schema.Verify(encoded); err != nil {
		l.problem(n, "output is not a valid JSON Schema: %v", err)
		return Output{}, expr.Any
	}
	return Output{JSON: encoded}, expr.ShapeOf(encoded)
}

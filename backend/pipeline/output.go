package pipeline

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

const maxSchema = 64 << 10

// Output is the type of what an agent gives.
type Output struct {
	Name string          `json:"name,omitempty" doc:"Its built-in schema, if it has one"`
	JSON json.RawMessage `json:"schema,omitempty" doc:"Absent for free text"`

	// These are a built-in Schema's.
	Asked   json.RawMessage                                                             `json:"-"`
	Read    func(reply json.RawMessage, persona, today string) (json.RawMessage, error) `json:"-"`
	Finish  func(output json.RawMessage) (json.RawMessage, error)                       `json:"-"`
	Correct func(output, edit json.RawMessage) (json.RawMessage, error)                 `json:"-"`
}

// Sent gives the schema that a model is sent; nil for free text.
func (o Output) Sent() json.RawMessage {
	if o.Asked != nil {
		return o.Asked
	}
	return o.JSON
}

// Check makes a datum of well-formed JSON, or says where that breaks the schema.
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

func (l *loader) output(n *node) (Output, *expr.Shape) {
	switch {
	case n == nil:
		return Output{}, expr.Text
	case n.kind == expr.ObjectKind:
		return l.inlineOutput(n)
	}
	name := l.text(n, "output")
	schema, ok := l.toolbox.Schemas[name]
	if !ok && name == findingsName {
		schema, ok = Schema{JSON: json.RawMessage(findingsSchema)}, true
	}
	if !ok {
		l.problem(n, "output names %q, which is no built-in schema%s",
			name, fault.Hint(name, append(slices.Sorted(maps.Keys(l.toolbox.Schemas)), findingsName)))
		return Output{}, expr.Any
	}
	return schema.named(name), expr.ShapeOf(schema.JSON)
}

func (l *loader) inlineOutput(n *node) (Output, *expr.Shape) {
	if n.bytes > maxSchema || expandedSize(n, n, map[*node]int{}) > maxSchema {
		l.problem(n, "output is larger than %d KB, with its references expanded", maxSchema>>10)
		return Output{}, expr.Any
	}
	if !l.checkSchema(n) {
		return Output{}, expr.Any
	}
	encoded := n.appendJSON(nil)
	if err := schema.Verify(encoded); err != nil {
		l.problem(n, "output is not a valid JSON Schema: %v", err)
		return Output{}, expr.Any
	}
	return Output{JSON: encoded}, expr.ShapeOf(encoded)
}

// schemaName gives the built-in schema that a value is known to have.
func (l *loader) schemaName(s *expr.Shape) string {
	for _, name := range slices.Sorted(maps.Keys(l.toolbox.Schemas)) {
		if s.Schema == string(l.toolbox.Schemas[name].JSON) {
			return name
		}
	}
	return ""
}

// Fits reports whether the output is the kind of object that a parameter takes.
func (o Output) Fits(parameter expr.Parameter) bool {
	return expr.Alike(expr.ShapeOf(o.JSON), expr.ShapeOf(parameter.Schema))
}

package pipeline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	violation "github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"turnout/backend/memo"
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

// Check makes a datum of valid JSON, or says where that breaks the schema.
func (o Output) Check(encoded json.RawMessage) (*Datum, error) {
	if o.JSON != nil && plainOf(o.JSON).passes(encoded) {
		return Trust(encoded), nil
	}
	datum, err := Decode(encoded)
	if err == nil {
		err = o.Validate(datum.Value())
	}
	return datum, err
}

// Validate says where a decoded value breaks the schema.
func (o Output) Validate(value any) error {
	if o.JSON == nil {
		if _, isText := value.(string); !isText {
			return errors.New("it is not a text")
		}
		return nil
	}
	v := validatorOf(o.JSON)
	if v.err != nil {
		return v.err
	}
	return explain(v.meter.validate(v.schema, value))
}

// MissingKeys lists the path of each key that the schema requires and a decoded value lacks.
func (o Output) MissingKeys(value any) (paths [][]string) {
	v := validatorOf(o.JSON)
	if v.err != nil {
		return nil
	}
	for _, broken := range violationsIn(v.meter.validate(v.schema, value)) {
		if required, ok := broken.ErrorKind.(*violation.Required); ok {
			for _, key := range required.Missing {
				paths = append(paths, append(slices.Clip(broken.InstanceLocation), key))
			}
		}
	}
	return paths
}

// Describes reports whether the schema has a place for a top-level field.
func (o Output) Describes(field string) bool {
	s := shapeOf(o.JSON)
	return s.fields[field] != nil || s.item != nil
}

type validator struct {
	schema *jsonschema.Schema
	meter  *meter
	err    error
}

var validators memo.Memo[validator]

func validatorOf(schema json.RawMessage) validator {
	return memo.Get(&validators, schema, func(string) validator {
		const address = "turnout:///output"
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
		if err != nil {
			return validator{err: err}
		}
		compiler := jsonschema.NewCompiler()
		compiler.UseLoader(jsonschema.SchemeURLLoader{}) // no scheme, so no file and no URL
		meter := attachMeter(compiler, schema)
		if err := compiler.AddResource(address, document); err != nil {
			return validator{err: err}
		}
		compiled, err := compiler.Compile(address)
		if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
			err = explain(invalid.Err)
		}
		return validator{compiled, meter, err}
	})
}

// violationsIn gives the innermost causes of a validator's error, and nil for any other error.
func violationsIn(err error) (innermost []*jsonschema.ValidationError) {
	root, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return nil
	}
	for open := []*jsonschema.ValidationError{root}; len(open) > 0; open = open[1:] {
		if len(open[0].Causes) == 0 {
			innermost = append(innermost, open[0])
		}
		open = append(open, open[0].Causes...)
	}
	return innermost
}

// explain lists the first few places, in an order that never varies: a repair's request holds it.
func explain(err error) error {
	const mostPlaces, longestPlace = 8, 300
	violations := violationsIn(err)
	if violations == nil {
		return err
	}
	printer := message.NewPrinter(language.English)
	var places []string
	for _, e := range violations {
		if extra, ok := e.ErrorKind.(*violation.AdditionalProperties); ok {
			slices.Sort(extra.Properties)
		}
		places = append(places, fmt.Sprintf("%.*s",
			longestPlace, "at /"+strings.Join(e.InstanceLocation, "/")+", "+e.ErrorKind.LocalizedString(printer)))
	}
	slices.Sort(places)
	if places = slices.Compact(places); len(places) > mostPlaces {
		places = append(places[:mostPlaces], fmt.Sprintf("and %d more", len(places)-mostPlaces))
	}
	return errors.New(strings.Join(places, "; "))
}

func (l *loader) output(n *node) (Output, *shape) {
	switch {
	case n == nil:
		return Output{}, text
	case n.kind == objectKind:
		return l.inlineOutput(n)
	}
	name := l.text(n, "output")
	schema, ok := l.toolbox.Schemas[name]
	if !ok && name == findingsName {
		schema, ok = Schema{JSON: json.RawMessage(findingsSchema)}, true
	}
	if !ok {
		l.problem(n, "output names %q, which is no built-in schema%s",
			name, hint(name, append(slices.Sorted(maps.Keys(l.toolbox.Schemas)), findingsName)))
		return Output{}, anything
	}
	return schema.named(name), shapeOf(schema.JSON)
}

func (l *loader) inlineOutput(n *node) (Output, *shape) {
	if n.bytes > maxSchema || expandedSize(n, n, map[*node]int{}) > maxSchema {
		l.problem(n, "output is larger than %d KB, with its references expanded", maxSchema>>10)
		return Output{}, anything
	}
	if !l.checkSchema(n) {
		return Output{}, anything
	}
	schema := n.appendJSON(nil)
	if err := validatorOf(schema).err; err != nil {
		l.problem(n, "output is not a valid JSON Schema: %v", err)
		return Output{}, anything
	}
	return Output{JSON: schema}, shapeOf(schema)
}

// schemaName gives the built-in schema that a value is known to have.
func (l *loader) schemaName(s *shape) string {
	for _, name := range slices.Sorted(maps.Keys(l.toolbox.Schemas)) {
		if s.schema == string(l.toolbox.Schemas[name].JSON) {
			return name
		}
	}
	return ""
}

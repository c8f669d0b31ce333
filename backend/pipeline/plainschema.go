package pipeline

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"

	"turnout/backend/memo"
)

// plainSchema is a JSON Schema that uses only the few keywords of structured
// output. It passes a valid reply ten times faster than the general validator,
// which stays the judge of every value that it does not pass.
type plainSchema struct {
	Type                 typeNames
	Description          string
	Enum                 []any
	Minimum, Maximum     *float64
	Items                *plainSchema
	Properties           map[string]*plainSchema
	Required             []string
	AdditionalProperties *bool
}

type typeNames []string

func (t *typeNames) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[]string)(t))
	}
	*t = typeNames{""}
	return json.Unmarshal(text, &(*t)[0])
}

var plainSchemas memo.Memo[*plainSchema]

// plainOf gives nil, which passes nothing, for a schema with any other keyword.
func plainOf(schema json.RawMessage) *plainSchema {
	return memo.Get(&plainSchemas, schema, func(string) (plain *plainSchema) {
		decoder := json.NewDecoder(bytes.NewReader(schema))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&plain) != nil {
			return nil
		}
		return plain
	})
}

func (s *plainSchema) allows(typeName string) bool { return slices.Contains(s.Type, typeName) }

func (s *plainSchema) passes(value any) bool {
	if s == nil {
		return false
	}
	switch value := value.(type) {
	case nil:
		return s.allows("null") && s.lists(nil)
	case bool:
		return s.allows("boolean") && s.lists(value)
	case string:
		return s.allows("string") && s.lists(value)
	case float64:
		return (s.allows("number") || s.allows("integer") && value == math.Trunc(value)) && s.Enum == nil &&
			(s.Minimum == nil || value >= *s.Minimum) && (s.Maximum == nil || value <= *s.Maximum)
	case []any:
		return s.allows("array") && s.Enum == nil && !slices.ContainsFunc(value, func(item any) bool { return !s.Items.passes(item) })
	case map[string]any:
		return s.allows("object") && s.Enum == nil && s.passesFields(value)
	}
	return false
}

func (s *plainSchema) lists(scalar any) bool { return s.Enum == nil || slices.Contains(s.Enum, scalar) }

func (s *plainSchema) passesFields(object map[string]any) bool {
	for _, name := range s.Required {
		if _, present := object[name]; !present {
			return false
		}
	}
	for name, field := range object {
		if !s.Properties[name].passes(field) {
			return false
		}
	}
	return true
}

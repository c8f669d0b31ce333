package schema

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"turnout/backend/memo"
)

// plainSchema is a JSON Schema that uses only the few keywords of structured output. It can accept a valid reply in
// one pass over its bytes, without decoding it, which is several times faster than the library (see BenchmarkCheck).
// It never rejects: whatever it does not accept goes on to the library, which decides and words the error.
type plainSchema struct {
	Type                 typeSet                 `json:"type"`
	Description          string                  `json:"description"`
	MostItems            int                     `json:"x-mostItems"` // only a hint for the model's server
	Enum                 []any                   `json:"enum"`
	Minimum              *float64                `json:"minimum"`
	Maximum              *float64                `json:"maximum"`
	Items                *plainSchema            `json:"items"`
	Properties           map[string]*plainSchema `json:"properties"`
	Required             []string                `json:"required"`
	AdditionalProperties *bool                   `json:"additionalProperties"`

	// These two are set where the schema is a property of an object's schema.
	required bool
	index    int // differs for each property of that object
}

// typeSet has a bit for each type that a schema allows.
type typeSet uint8

const (
	nullType typeSet = 1 << iota
	booleanType
	stringType
	numberType
	integerType
	arrayType
	objectType
)

// UnmarshalJSON reads one type's name, or a list of them.
func (k *typeSet) UnmarshalJSON(text []byte) error {
	for i, name := range []string{`"null"`, `"boolean"`, `"string"`, `"number"`, `"integer"`, `"array"`, `"object"`} {
		if bytes.Contains(text, []byte(name)) {
			*k |= 1 << i
		}
	}
	return nil
}

// plainSchemas caches parsed schemas. Parsing one takes longer than checking a reply against it (BenchmarkCheck).
var plainSchemas memo.Memo[*plainSchema]

func plainOf(schema json.RawMessage) *plainSchema {
	return memo.Get(&plainSchemas, schema, func(string) *plainSchema { return parsePlain(schema) })
}

// parsePlain returns nil, which accepts nothing, if the schema uses a keyword that plainSchema lacks.
func parsePlain(schema json.RawMessage) *plainSchema {
	var plain *plainSchema
	if err := jsonv2.Unmarshal(schema, &plain, jsonv2.RejectUnknownMembers(true)); err != nil {
		return nil
	}
	plain.indexProperties()
	return plain
}

func (s *plainSchema) indexProperties() {
	if s == nil {
		return
	}
	s.Items.indexProperties()
	index := 0
	for name, property := range s.Properties {
		if property == nil {
			continue
		}
		property.index = index
		property.required = slices.Contains(s.Required, name)
		property.indexProperties()
		index++
	}
}

// accepts reports whether well-formed JSON is certain to fit the schema.
func (s *plainSchema) accepts(encoded []byte) bool {
	return s.acceptsNext(jsontext.NewDecoder(bytes.NewBuffer(encoded), jsontext.AllowDuplicateNames(true)))
}

func (s *plainSchema) acceptsNext(tokens *jsontext.Decoder) bool {
	token, err := tokens.ReadToken()
	if s == nil || err != nil {
		return false
	}
	switch token.Kind() {
	case 'n':
		return s.Type&nullType != 0 && (s.Enum == nil || slices.Contains(s.Enum, nil))
	case 't', 'f':
		return s.Type&booleanType != 0 && (s.Enum == nil || slices.Contains(s.Enum, any(token.Bool())))
	case '"':
		return s.Type&stringType != 0 && (s.Enum == nil || slices.Contains(s.Enum, any(token.String())))
	case '0':
		value, err := token.Float()
		return err == nil && s.acceptsNumber(value)
	case '[':
		return s.Type&arrayType != 0 && s.Enum == nil && s.acceptsItems(tokens)
	}
	return s.Type&objectType != 0 && s.Enum == nil && s.acceptsFields(tokens)
}

func (s *plainSchema) acceptsNumber(value float64) bool {
	hasType := s.Type&numberType != 0 || s.Type&integerType != 0 && value == math.Trunc(value)
	inRange := (s.Minimum == nil || value >= *s.Minimum) && (s.Maximum == nil || value <= *s.Maximum)
	return hasType && inRange && s.Enum == nil
}

func (s *plainSchema) acceptsItems(tokens *jsontext.Decoder) bool {
	for tokens.PeekKind() != ']' {
		if !s.Items.acceptsNext(tokens) {
			return false
		}
	}
	_, err := tokens.ReadToken()
	return err == nil
}

// acceptsFields does not accept a name that is repeated or has an escape in it. It tracks the names in a 64-bit set,
// so it does not accept a property with an index of 64 or more either.
func (s *plainSchema) acceptsFields(tokens *jsontext.Decoder) bool {
	seen, required := uint64(0), 0
	for tokens.PeekKind() != '}' {
		name, err := tokens.ReadValue()
		if err != nil || bytes.IndexByte(name, '\\') >= 0 {
			return false
		}
		property := s.Properties[string(name[1:len(name)-1])]
		if !property.acceptsNext(tokens) {
			return false
		}
		bit := uint64(1) << property.index
		if bit == 0 || seen&bit != 0 {
			return false
		}
		seen |= bit
		if property.required {
			required++
		}
	}
	_, err := tokens.ReadToken()
	return err == nil && required == len(s.Required)
}

package schema

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"turnout/backend/memo"
)

// plainSchema is a JSON Schema that uses only the few keywords of structured
// output. It passes a valid reply in one reading, and builds nothing. The general
// validator, which is far slower, stays the judge of every value that it does not pass.
type plainSchema struct {
	Type                 typeSet                 `json:"type"`
	Description          string                  `json:"description"`
	MostItems            int                     `json:"x-mostItems"` // a hint to a server, which no value can break
	Enum                 []any                   `json:"enum"`
	Minimum              *float64                `json:"minimum"`
	Maximum              *float64                `json:"maximum"`
	Items                *plainSchema            `json:"items"`
	Properties           map[string]*plainSchema `json:"properties"`
	Required             []string                `json:"required"`
	AdditionalProperties *bool                   `json:"additionalProperties"`

	required bool // by the object that it is a property of
	place    int  // among that object's properties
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

func (k *typeSet) UnmarshalJSON(text []byte) error {
	for i, name := range []string{`"null"`, `"boolean"`, `"string"`, `"number"`, `"integer"`, `"array"`, `"object"`} {
		if bytes.Contains(text, []byte(name)) {
			*k |= 1 << i
		}
	}
	return nil
}

var plainSchemas memo.Memo[*plainSchema]

// plainOf gives nil, which passes nothing, for a schema with any other keyword.
func plainOf(schema json.RawMessage) *plainSchema {
	return memo.Get(&plainSchemas, schema, func(string) (plain *plainSchema) {
		if jsonv2.Unmarshal(schema, &plain, jsonv2.RejectUnknownMembers(true)) != nil {
			return nil
		}
		plain.placeProperties()
		return plain
	})
}

func (s *plainSchema) placeProperties() {
	if s == nil {
		return
	}
	s.Items.placeProperties()
	place := 0
	for name, property := range s.Properties {
		if property != nil {
			property.place, property.required = place, slices.Contains(s.Required, name)
			property.placeProperties()
			place++
		}
	}
}

// passes takes valid JSON.
func (s *plainSchema) passes(encoded []byte) bool {
	tokens := tokenizers.Get().(*jsontext.Decoder)
	defer tokenizers.Put(tokens)
	tokens.Reset(bytes.NewBuffer(encoded), jsontext.AllowDuplicateNames(true))
	return s.passesNext(tokens)
}

var tokenizers = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

func (s *plainSchema) passesNext(tokens *jsontext.Decoder) bool {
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
		return err == nil && (s.Type&numberType != 0 || s.Type&integerType != 0 && value == math.Trunc(value)) &&
			s.Enum == nil &&
			(s.Minimum == nil || value >= *s.Minimum) && (s.Maximum == nil || value <= *s.Maximum)
	case '[':
		return s.Type&arrayType != 0 && s.Enum == nil && s.passesItems(tokens)
	}
	return s.Type&objectType != 0 && s.Enum == nil && s.passesFields(tokens)
}

func (s *plainSchema) passesItems(tokens *jsontext.Decoder) bool {
	for tokens.PeekKind() != ']' {
		if !s.Items.passesNext(tokens) {
			return false
		}
	}
	_, err := tokens.ReadToken()
	return err == nil
}

// passesFields leaves to the general validator a name that is repeated, escaped, or the 65th.
func (s *plainSchema) passesFields(tokens *jsontext.Decoder) bool {
	seen, required := uint64(0), 0
	for tokens.PeekKind() != '}' {
		name, err := tokens.ReadValue()
		if err != nil || bytes.IndexByte(name, '\\') >= 0 {
			return false
		}
		property := s.Properties[string(name[1:len(name)-1])]
		if !property.passesNext(tokens) || ^seen&(1<<property.place) == 0 {
			return false
		}
		if seen |= 1 << property.place; property.required {
			required++
		}
	}
	_, err := tokens.ReadToken()
	return err == nil && required == len(s.Required)
}

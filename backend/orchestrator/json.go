package orchestrator

import (
	"bytes"
	"encoding/json"

	"turnout/backend/codec"
	"turnout/backend/pipeline/schema"
)

// field is one member of a JSON object whose order matters.
type field struct {
	name  string
	value json.RawMessage
}

// fieldsOf takes valid JSON, and is false unless that is an object.
func fieldsOf(object json.RawMessage) ([]field, bool) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, false
	}
	var fields []field
	for decoder.More() {
		name, _ := decoder.Token()
		var f field
		if f.name, _ = name.(string); decoder.Decode(&f.value) != nil {
			return nil, false
		}
		fields = append(fields, f)
	}
	return fields, true
}

func objectOf(fields []field) json.RawMessage {
	object := json.RawMessage("{")
	for i, f := range fields {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(append(append(object, literal(f.name)...), ':'), f.value...)
	}
	return append(object, '}')
}

// literal encodes what always can be: texts, lists of them, and decoded JSON.
func literal(value any) json.RawMessage {
	encoded, _ := codec.Marshal(value)
	return encoded
}

func compact[T ~string | ~[]byte](text T) (json.RawMessage, error) {
	encoded, err := codec.Compact(text)
	return schema.WholeNumbers(encoded), err
}

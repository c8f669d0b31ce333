package orchestrator

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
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
	encoded, _ := pipeline.Encode(value)
	return encoded
}

func compact(text []byte) (json.RawMessage, error) {
	var buffer bytes.Buffer
	err := json.Compact(&buffer, text)
	return buffer.Bytes(), err
}

// overlay replaces an object's top-level fields, or the whole of any other value.
func overlay(original, edit json.RawMessage) (json.RawMessage, error) {
	edit, err := compact(edit)
	if err != nil {
		return nil, err
	}
	fields, isObject := fieldsOf(original)
	if !isObject {
		return edit, nil
	}
	changes, isObject := fieldsOf(edit)
	if !isObject {
		return nil, errors.New("it must be an object of the fields to change")
	}
	for _, change := range changes {
		found := false
		for i := range fields {
			if fields[i].name == change.name {
				fields[i], found = change, true
			}
		}
		if !found {
			fields = append(fields, change)
		}
	}
	return objectOf(fields), nil
}

// edited applies a person's edit to an answer. Fields that the schema has no place for are Finish's to judge.
func edited(schema pipeline.Output, unfinished, edit json.RawMessage) (output, error) {
	encoded, err := overlay(unfinished, edit)
	var out output
	if err == nil {
		out, err = decoded(encoded)
	}
	if err == nil {
		described := out.value
		if object, isObject := described.(map[string]any); isObject && schema.Finish != nil {
			object = maps.Clone(object)
			maps.DeleteFunc(object, func(name string, _ any) bool { return !schema.Describes(name) })
			described = object
		}
		err = schema.Validate(described)
	}
	if err == nil {
		out, err = finished(schema, out)
	}
	if err != nil {
		return output{}, fault.New(fault.Invalid, "the edit does not fit the output: %w", err)
	}
	return out, nil
}

func finished(schema pipeline.Output, valid output) (output, error) {
	if schema.Finish == nil {
		return valid, nil
	}
	encoded, err := schema.Finish(valid.encoded)
	if err != nil || slices.Equal(encoded, valid.encoded) {
		return valid, err
	}
	return decoded(encoded)
}

package orchestrator

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// overlaid replaces an object's top-level fields, or the whole of any other value.
func overlaid(original, edit json.RawMessage) (output, error) {
	edit, err := compact(edit)
	if err != nil {
		return output{}, err
	}
	fields, isObject := fieldsOf(original)
	if !isObject {
		return decoded(edit)
	}
	changes, isObject := fieldsOf(edit)
	if !isObject {
		return output{}, errors.New("it must be an object of the fields to change")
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
	return decoded(objectOf(fields))
}

func unfitEdit(cause error) error {
	return fault.New(fault.Invalid, "the edit does not fit the output: %w", cause)
}

// edited applies a person's edit to an answer. Fields that the schema has no place for are Finish's to judge.
func edited(schema pipeline.Output, unfinished, edit json.RawMessage) (output, error) {
	out, err := overlaid(unfinished, edit)
	if err == nil {
		described := out.Value()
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
		return output{}, unfitEdit(err)
	}
	return out, nil
}

func finished(schema pipeline.Output, valid output) (output, error) {
	if schema.Finish == nil {
		return valid, nil
	}
	encoded, err := schema.Finish(valid.JSON())
	if err != nil || slices.Equal(encoded, valid.JSON()) {
		return valid, err
	}
	return output{pipeline.Trust(encoded)}, nil
}

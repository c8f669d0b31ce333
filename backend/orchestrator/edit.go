package orchestrator

import (
	"encoding/json"
	"errors"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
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

// edited applies a person's edit to an output.
func edited(schema pipeline.Output, original, edit json.RawMessage) (output, error) {
	if schema.Correct != nil {
		return correct(schema, original, edit)
	}
	out, err := replaceFields(schema, original, edit)
	if err != nil {
		return output{}, unfitEdit(err)
	}
	return out, nil
}

func correct(schema pipeline.Output, original, edit json.RawMessage) (output, error) {
	edit, err := compact(edit)
	if err != nil {
		return output{}, unfitEdit(err)
	}
	corrected, err := schema.Correct(original, edit)
	if err != nil {
		return output{}, fault.New(fault.Invalid, "the correction is refused: %w", err)
	}
	return output{expr.Trust(corrected)}, nil
}

func replaceFields(schema pipeline.Output, original, edit json.RawMessage) (output, error) {
	out, err := overlaid(original, edit)
	if err != nil {
		return output{}, err
	}
	if err := schema.Validate(out.Value()); err != nil {
		return output{}, err
	}
	return finished(schema, out)
}

func finished(schema pipeline.Output, valid output) (output, error) {
	if schema.Finish == nil {
		return valid, nil
	}
	encoded, err := schema.Finish(valid.JSON())
	if err != nil || slices.Equal(encoded, valid.JSON()) {
		return valid, err
	}
	return output{expr.Trust(encoded)}, nil
}

package orchestrator

import (
	"encoding/json"
	"errors"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

// overlaid replaces an object's top-level fields, or the whole of any other value.
func overlaid(original, edit json.RawMessage) (output, error) {
	edit, err := compact(edit)
	if err != nil {
		return output{}, err
	}
	fields, isObject := codec.ParseObject(original)
	if !isObject {
		return decoded(edit)
	}
	changes, isObject := codec.ParseObject(edit)
	if !isObject {
		return output{}, errors.New("it must be an object of the fields to change")
	}
	for _, change := range changes {
		fields.Set(change.Name, change.Value)
	}
	return decoded(codec.Join(fields))
}

func unfitEdit(cause error) error {
	return fault.New(fault.Invalid, "the edit does not fit the output: %w", cause)
}

// edited applies a person's edit to an output.
func edited(outputType pipeline.Output, original, edit json.RawMessage) (output, error) {
	if outputType.Correct != nil {
		return correct(outputType, original, edit)
	}
	out, err := replaceFields(outputType, original, edit)
	if err != nil {
		return output{}, unfitEdit(err)
	}
	return out, nil
}

func correct(outputType pipeline.Output, original, edit json.RawMessage) (output, error) {
	edit, err := compact(edit)
	if err != nil {
		return output{}, unfitEdit(err)
	}
	corrected, err := outputType.Correct(original, edit)
	if err != nil {
		return output{}, fault.New(fault.Invalid, "the correction is refused: %w", err)
	}
	return output{expr.Trust(corrected)}, nil
}

func replaceFields(outputType pipeline.Output, original, edit json.RawMessage) (output, error) {
	out, err := overlaid(original, edit)
	if err != nil {
		return output{}, err
	}
	if err := outputType.Validate(out.Value()); err != nil {
		return output{}, schema.ForPeople(err)
	}
	return finished(outputType, out)
}

func finished(outputType pipeline.Output, valid output) (output, error) {
	if outputType.Finish == nil {
		return valid, nil
	}
	encoded, err := outputType.Finish(valid.JSON())
	if err != nil || slices.Equal(encoded, valid.JSON()) {
		return valid, err
	}
	return output{expr.Trust(encoded)}, nil
}

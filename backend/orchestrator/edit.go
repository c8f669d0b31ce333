package orchestrator

import (
	"bytes"
	"encoding/json"
	"errors"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

// applyEdit applies a person's edit to an output. The result must still fit the output's type.
func applyEdit(outputType pipeline.Output, original, edit json.RawMessage) (*expr.Datum, error) {
	if outputType.Correct != nil {
		return applyCorrection(outputType, original, edit)
	}
	output, err := overlay(original, edit)
	if err != nil {
		return nil, unfitEdit(err)
	}
	if err := outputType.Validate(output.Value()); err != nil {
		return nil, unfitEdit(schema.ForPeople(err))
	}
	output, err = finishOutput(outputType, output)
	if err != nil {
		return nil, unfitEdit(err)
	}
	return output, nil
}

// applyCorrection applies an edit to an output whose built-in schema has its own way of doing so.
func applyCorrection(outputType pipeline.Output, original, edit json.RawMessage) (*expr.Datum, error) {
	edit, err := compact(edit)
	if err != nil {
		return nil, unfitEdit(err)
	}
	corrected, err := outputType.Correct(original, edit)
	if err != nil {
		return nil, fault.New(fault.Invalid, "the correction is refused: %w", err)
	}
	return expr.Trust(corrected), nil
}

// overlay replaces an object's top-level fields with those of an edit. It replaces any other value as a whole.
func overlay(original, edit json.RawMessage) (*expr.Datum, error) {
	edit, err := compact(edit)
	if err != nil {
		return nil, err
	}
	fields, isObject := codec.ParseObject(original)
	if !isObject {
		return expr.Decode(edit)
	}
	changes, isObject := codec.ParseObject(edit)
	if !isObject {
		return nil, errors.New("it must be an object of the fields to change")
	}
	for _, change := range changes {
		fields.Set(change.Name, change.Value)
	}
	return expr.Decode(codec.Join(fields))
}

func unfitEdit(cause error) error {
	return fault.New(fault.Invalid, "the edit does not fit the output: %w", cause)
}

// finishOutput lets a built-in schema add what it can derive to a valid output.
func finishOutput(outputType pipeline.Output, valid *expr.Datum) (*expr.Datum, error) {
	if outputType.Finish == nil {
		return valid, nil
	}
	encoded, err := outputType.Finish(valid.JSON())
	if err != nil || bytes.Equal(encoded, valid.JSON()) {
		return valid, err
	}
	return expr.Trust(encoded), nil
}

package run

import (
	"context"
	"encoding/json"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// checkEdits tries a fork's edits in a dry run, so that a bad edit is refused before anything is stored or paid for.
func (f *plannedFork) checkEdits(ctx context.Context, change Change) error {
	if len(f.Edits) == 0 {
		return nil
	}
	prediction := f.predict(ctx)
	if fault.CodeOf(prediction.Err) == fault.Invalid {
		return prediction.Err
	}
	return f.checkConfirmation(change, prediction.Spans, prediction.NewCalls())
}

// lastOutput returns the last span in which a step gave an output, or an empty span.
func (r *Run) lastOutput(step string) orchestrator.Span {
	for _, span := range slices.Backward(r.Steps) {
		if span.Name == step && span.Output != nil && span.Status == orchestrator.Succeeded {
			return span
		}
	}
	return orchestrator.Span{}
}

// mergeEdits joins a parent's edits with its fork's. A field that both of them edit gets the fork's value.
func (r *Run) mergeEdits(
	schemas map[string]pipeline.Schema, earlier, later map[string]json.RawMessage,
) map[string]json.RawMessage {
	merged := mergeMaps(earlier, later)
	for step := range later {
		span := r.lastOutput(step)
		if merge := schemas[span.Schema].MergeEdits; merge != nil && earlier[step] != nil {
			if both := merge(span.Output, earlier[step], later[step]); both != nil {
				merged[step] = both
				continue
			}
		}
		var earlierFields, laterFields map[string]json.RawMessage
		if json.Unmarshal(earlier[step], &earlierFields) == nil && json.Unmarshal(later[step], &laterFields) == nil {
			merged[step], _ = codec.MarshalEscaped(mergeMaps(earlierFields, laterFields)) // valid JSON always encodes
		}
	}
	return merged
}

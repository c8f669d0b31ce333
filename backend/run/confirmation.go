package run

import (
	"encoding/json"
	"maps"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// confirmedField is the edit by which a person says that the facts in an output are right.
// It has that meaning only for an output whose schema has the hook FactsShown.
const confirmedField = "confirmed"

// editedFields returns the fields of an edit, or nil if the edit is not a JSON object.
func editedFields(edit json.RawMessage) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal(edit, &fields)
	return fields
}

// inheritedEdits returns the edits that a fork takes over from its parent. A person confirmed the facts that
// she saw, so a fork that may read the persona again does not inherit her confirmation.
func (r *Run) inheritedEdits(schemas map[string]pipeline.Schema, change Change) map[string]json.RawMessage {
	edits := maps.Clone(r.Edits)
	for step, edit := range r.Edits {
		_, overridden := change.Overrides[step]
		mayReadAgain := overridden || change.Source != nil || change.Model != ""
		fields := editedFields(edit)
		if !mayReadAgain || fields[confirmedField] == nil || schemas[r.lastOutput(step).Schema].FactsShown == nil {
			continue
		}
		delete(fields, confirmedField)
		edits[step], _ = codec.MarshalEscaped(fields) // valid JSON always encodes
		if len(fields) == 0 {
			delete(edits, step)
		}
	}
	return edits
}

// checkConfirmation refuses a fork that only confirms an output, if the fork would call a model or would hold
// other facts than its parent shows. Either can happen where an earlier version of Turnout made the parent.
func (f *plannedFork) checkConfirmation(change Change, predicted []orchestrator.Span, newCalls int) error {
	fork := &Run{WalkOutput: WalkOutput{Steps: predicted}}
	for step, edit := range change.Edits {
		seen := f.parent.lastOutput(step)
		factsShown := f.Pinned.Pipeline.Toolbox.Schemas[seen.Schema].FactsShown
		fields := editedFields(edit)
		if factsShown == nil || len(fields) != 1 || string(fields[confirmedField]) != "true" {
			continue
		}
		if newCalls > 0 {
			return fault.New(fault.Conflict, "confirming these facts would call a model again; "+
				"fork the run or run its persona anew, and confirm that run")
		}
		text := f.parent.Persona.Text
		if !slices.Equal(factsShown(seen.Output, text), factsShown(fork.lastOutput(step).Output, text)) {
			return fault.New(fault.Conflict, "the persona is now read differently, so these facts cannot be confirmed; "+
				"run it anew or correct a fact, and confirm that run")
		}
	}
	return nil
}

package run

import (
	"encoding/json"
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/finance/toolbox"
	"turnout/backend/orchestrator"
)

// confirmedField is the edit of a profile by which a person says that its facts are right.
const confirmedField = "confirmed"

// editedFields gives no fields for an edit that is no object.
func editedFields(edit json.RawMessage) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal(edit, &fields)
	return fields
}

// editsHandedDown returns the edits that a fork inherits. A person confirmed the facts that she saw,
// so a fork that may read the persona anew does not inherit her confirmation.
func (r *Run) editsHandedDown(change Change) map[string]json.RawMessage {
	step := r.lastOutput(toolbox.ProfileSchema).Name
	_, overridden := change.Overrides[step]
	fields := editedFields(r.Edits[step])
	if fields[confirmedField] == nil || change.Source == nil && change.Model == "" && !overridden {
		return r.Edits
	}
	edits := maps.Clone(r.Edits)
	delete(fields, confirmedField)
	edits[step], _ = json.Marshal(fields) // valid JSON always encodes
	if len(fields) == 0 {
		delete(edits, step)
	}
	return edits
}

// checkConfirmation refuses a bare confirmation that would call a model, or hold other facts than its parent
// shows. Either can happen where an earlier version of Turnout made the parent.
func (f *plannedFork) checkConfirmation(change Change, foreseen []orchestrator.Span, newCalls int) error {
	fields := editedFields(change.Edits[f.parent.lastOutput(toolbox.ProfileSchema).Name])
	if len(fields) != 1 || string(fields[confirmedField]) != "true" {
		return nil
	}
	if newCalls > 0 {
		return fault.New(fault.Conflict, "confirming these facts would call a model again; "+
			"fork the run or run its persona anew, and confirm that run")
	}
	fork := Run{Summary: f.Run.Summary, WalkOutput: WalkOutput{Steps: foreseen}}
	if slices.Equal(f.parent.factsShown(), fork.factsShown()) {
		return nil
	}
	return fault.New(fault.Conflict, "the persona is now read differently, so these facts cannot be confirmed; "+
		"run it anew or correct a fact, and confirm that run")
}

func (r *Run) factsShown() (texts []string) {
	summary, _ := r.Understood() // a profile that cannot be read shows no facts
	for _, topic := range summary.Topics {
		for _, fact := range topic.Facts {
			texts = append(texts, fact.Text)
		}
	}
	return texts
}

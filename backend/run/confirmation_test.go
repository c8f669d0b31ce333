package run_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance/domain"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// withStoredProfile gives a run a profile that today's reader would not give.
func withStoredProfile(profile, edit string) func(*run.Run) {
	return func(stored *run.Run) {
		stored.Steps = []orchestrator.Span{{
			ID: "persona_profiler", Name: "persona_profiler", Schema: "profile", Status: orchestrator.Succeeded,
			Computed: true, Edited: edit != "", Output: json.RawMessage(profile),
		}}
		if edit != "" {
			stored.Edits = map[string]json.RawMessage{"persona_profiler": json.RawMessage(edit)}
		}
	}
}

func TestFactsThatAForkWouldReadDifferentlyAreNotConfirmed(t *testing.T) {
	r := newRig(t)
	pinned, err := r.runner.Pin(t.Context(), r.pinned["sequential"].Source, model.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	id := r.add(pinned, withStoredProfile(`{"age": 119}`, ""))
	confirm := run.Change{Edits: map[string]json.RawMessage{"persona_profiler": json.RawMessage(`{"confirmed": true}`)}}
	if _, err := r.runner.Fork(t.Context(), id, confirm); err == nil ||
		!strings.Contains(err.Error(), "read differently") {
		t.Errorf("got %v", err)
	}
}

func TestAStoredCorrectionThatCodeOverruledIsNotShownAsOne(t *testing.T) {
	var stored run.Run
	withStoredProfile(`{"age": 45, "workplace_plan": true}`, `{"age": 45, "workplace_plan": false}`)(&stored)
	summary, err := domain.OutputsOf(&stored, run.Setting{}).Understood()
	var corrected []string
	for _, topic := range summary.Topics {
		for _, fact := range topic.Facts {
			if fact.Corrected {
				corrected = append(corrected, fact.Text)
			}
		}
	}
	if err != nil || !slices.Equal(corrected, []string{"Age 45"}) {
		t.Errorf("corrected: %q, %v", corrected, err)
	}
}

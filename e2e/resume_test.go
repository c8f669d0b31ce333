package e2e

import (
	"strings"
	"testing"

	"turnout/backend/run"
)

func TestResumingWhatHasEndedIsNoError(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for pipeline, status := range map[string]run.Status{"hierarchical": run.Succeeded, "review-panel": run.Waiting} {
		id := u.run(0, "--pipeline", pipeline, "--text", nurse).ID
		if again := parse[printedRun](t, u.exits(0, "resume", id, "--json").stdout); again.ID != id ||
			again.Status != status {
			t.Errorf("%s: run %s is %s", pipeline, again.ID, again.Status)
		}
		mustContain(t, u.exits(2, "resume", id, "--measure", "n=1").stderr, "for an experiment")
	}
	batch := parseLines[printedRun](t, u.exits(0, "run", "--personas", u.households(2, 1), "--json").stdout)[0].Experiment
	if out := u.exits(0, "resume", batch, "--json"); out.stdout != "" ||
		!strings.Contains(out.stderr, "Nothing is left") {
		t.Errorf("%+v", out)
	}
}

func TestPipelinesWithNoPlanGetNoVerdictOnQuality(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	reader := u.file("reader.yaml", "steps: [persona_profiler]")
	if report := u.exits(0, "compare", reader, reader, "--personas", u.households(2, 1)).stdout; strings.Contains(report,
		"margin") {
		t.Error(report)
	}
}

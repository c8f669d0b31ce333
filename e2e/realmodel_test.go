//go:build realmodel

package e2e

import (
	"os"
	"strings"
	"testing"

	"turnout/backend/model"
)

// A model this small writes poor plans, often with numbers outside the schema's bounds, which llama.cpp does not enforce.
// Whatever it does, the schemas, the usage and the failure messages must hold.
// The pipelines run as one experiment, whose shared calls save minutes.
func TestRealModelRunsEachPipeline(t *testing.T) {
	address := os.Getenv("OLLAMA_HOST")
	if address == "" {
		t.Fatal("no model server; run `make test-model`")
	}
	u := newUser(t, "OLLAMA_HOST="+address)
	out, code := u.try("compare", "sequential", "hierarchical", "model-routed", "--model", "ollama/small", "--personas", u.file("persona.txt", nurse))
	runs, failed := u.stored(), 0
	for _, r := range runs {
		t.Logf("%s: %s after %d calls and %.0f s; skipped %v. %s", r.Pipeline, r.Status, r.Usage.Calls, r.Seconds, r.Skipped, r.Error)
		checkRealUsage(t, r)
		if r.Outputs["persona_profiler"] == nil {
			t.Errorf("%s got no valid profile from the server", r.Pipeline)
		}
		switch r.Status {
		case "succeeded":
			t.Logf("  audit: %v, with %d findings", *r.Audit.Score, len(r.Audit.Findings))
			u.stdin = `{"profile":` + string(r.Outputs["persona_profiler"]) + `,"plan":` + string(r.Outputs["goal_optimizer"]) + `}`
			u.exits(0, "tool", "audit") // it checks both against their schemas
			if r.Outputs["quality_control"] == nil {
				t.Errorf("%s succeeded without quality_control", r.Pipeline)
			}
		case "failed":
			failed++
			if step, why, _ := strings.Cut(r.Error, ": "); !r.RoutingDecisions[step].Called || r.Outputs[step] != nil || why == "" {
				t.Errorf("%s does not say which step failed, and why: %s", r.Pipeline, r.Error)
			}
			mustContain(t, out.stderr, "--retry-failed")
		default:
			t.Errorf("%s is %s: %s", r.Pipeline, r.Status, r.Error)
		}
	}
	if len(runs) != 3 || code != min(failed, 1) {
		t.Errorf("%d of %d runs failed, with exit %d: %s", failed, len(runs), code, out.stderr)
	}
}

func checkRealUsage(t *testing.T, r printedRun) {
	t.Helper()
	sum := model.NoUsage()
	for _, call := range r.calls() {
		if sum = sum.Plus(call.Usage); call.Reply != nil {
			t.Logf("  %d in, %d out: %.200s", *call.Usage.Input, *call.Usage.Output, strings.Join(strings.Fields(call.Reply.Text), " "))
		}
	}
	if r.Usage.Calls == 0 || *r.Usage.Input == 0 || *r.Usage.Total != *sum.Input+*sum.Output+*sum.Thinking || *r.Usage.CostUSD != 0 {
		t.Errorf("%s: the usage is %+v", r.Pipeline, r.Usage)
	}
}

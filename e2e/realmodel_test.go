//go:build realmodel

package e2e

import (
	"os"
	"strings"
	"testing"

	"turnout/backend/model"
)

// A model this small writes poor plans, and may ramble until it is cut off.
// Whatever it does, the schemas, the usage and the failure messages must hold.
func TestRealModelRunsEachPipeline(t *testing.T) {
	address := os.Getenv("OPENAI_BASE_URL")
	if address == "" {
		t.Fatal("no model server; run `make test-model`")
	}
	succeeded := 0
	for _, pipeline := range []string{"hierarchical", "sequential", "model-routed"} {
		u := newUser(t, "OPENAI_BASE_URL="+address)
		out, code := u.try("run", "--json", "--pipeline", pipeline, "--model", "openai/small", "--text", nurse)
		r := parse[printedRun](t, out.stdout)
		t.Logf("%s: %s after %d calls and %.0f s; skipped %v. %s", pipeline, r.Status, r.Usage.Calls, r.Seconds, r.Skipped, r.Error)

		sum := model.NoUsage()
		for _, call := range r.calls() {
			if sum = sum.Plus(call.Usage); call.Reply != nil {
				t.Logf("  %d in, %d out: %.200s", *call.Usage.Input, *call.Usage.Output, strings.Join(strings.Fields(call.Reply.Text), " "))
			}
		}
		if r.Usage.Calls == 0 || *r.Usage.Input == 0 || *r.Usage.Total != *sum.Input+*sum.Output+*sum.Thinking || r.Usage.CostUSD != nil {
			t.Errorf("%s: the usage is %+v; the cost of a model with no price is unknown", pipeline, r.Usage)
		}
		switch {
		case code == 0 && r.Status == "succeeded":
			succeeded++
			t.Logf("  audit: %v", *r.Audit.Score)
			u.stdin = `{"profile":` + string(r.Outputs["persona_profiler"]) + `,"plan":` + string(r.Outputs["goal_optimizer"]) + `}`
			u.exits(0, "tool", "audit") // it checks both against their schemas
			if r.Outputs["quality_control"] == nil {
				t.Errorf("%s succeeded without quality_control", pipeline)
			}
		case code == 1 && r.Status == "failed":
			last := r.Steps[0]
			for _, span := range r.Steps {
				if span.Kind == "agent" && span.Status == "failed" {
					last = span
				}
			}
			if last.Error == "" || r.Outputs[last.Name] != nil {
				t.Errorf("%s failed, but %s does not say why", pipeline, last.Name)
			}
			mustContain(t, out.stderr, last.Name, "turnout resume "+r.ID)
		default:
			t.Errorf("%s is %s with exit %d: %s", pipeline, r.Status, code, out.stderr)
		}
	}
	if succeeded == 0 {
		t.Error("no pipeline got to its end")
	}
}

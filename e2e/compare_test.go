package e2e

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"strings"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

// households writes a personas file in which the first few have a FIRE goal.
func (u *user) households(count, fire int) string {
	var lines strings.Builder
	for i := range count {
		text := nurse
		if i < fire {
			text = saver
		}
		fmt.Fprintf(&lines, "{\"id\": \"p%d\", \"text\": \"%s Household %d.%s\"}\n",
			i, text, i, strings.Repeat(" Thanks.", i%7))
	}
	return u.file("households.jsonl", lines.String())
}

func (u *user) compare(code int, args ...string) comparison.Comparison {
	u.Helper()
	return parse[comparison.Comparison](u.T, u.exits(code, append([]string{"compare", "--json"}, args...)...).stdout)
}

// planning is a script that gives each request a different plan, as a model would.
func planning(request modeltest.Request) modeltest.Response {
	if asks(request, "goal optimizer") {
		return replyWith(request, map[string]any{
			"summary": fmt.Sprint("Plan ", crc32.ChecksumIEEE([]byte(request.User)), " baseline:",
				!strings.Contains(request.User, "Not available.")),
		})
	}
	if asks(request, "heuristic strategist") {
		return replyWith(request,
			map[string]any{"rules": []string{strings.Repeat("Save. ", int(crc32.ChecksumIEEE([]byte(request.User))%50))}})
	}
	if asks(request, "persona profiler") && strings.Contains(request.User, "Household 1.") {
		return listing(fact{"96k salary", "wages", 96000, "year"}, fact{Quote: "FIRE", Kind: "goal_fire"})
	}
	return profiling(request)
}

func mustMatchTheProvider(t *testing.T, c comparison.Comparison, server *modeltest.Server) {
	t.Helper()
	billed, delivered := c.Billed.Plus(c.JudgeBilled), server.Delivered()
	if billed.Calls != delivered.Replies || *billed.Input != delivered.InputTokens ||
		*billed.Output != delivered.OutputTokens {
		t.Errorf("billed %d calls, %d in and %d out; the provider delivered %+v",
			billed.Calls, *billed.Input, *billed.Output, delivered)
	}
}

func TestUnskippedPersonaIsBilledFourCallsAndASkippedOneSix(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, planning)
	c := u.compare(0, "sequential", "hierarchical", "--personas", u.households(12, 5), "--model", paid)
	if c.Billed.Calls != 7*4+5*6 {
		t.Errorf("%d calls were billed", c.Billed.Calls)
	}
	mustMatchTheProvider(t, c, server)
	mustContain(t, c.Sentence, "hierarchical skipped a step for 5 of 12 personas. For those it used",
		"with the 7 routed alike")

	// Compute the interval again from the exported runs, with the textbook t value for 4 degrees of freedom.
	diffs := map[string]float64{}
	for _, r := range u.stored() {
		diffs[r.Persona.ID] += map[string]float64{"sequential": -1, "hierarchical": 1}[r.Pipeline] * float64(*r.Usage.Total)
	}
	var sum, squares float64
	for _, diff := range diffs {
		sum, squares = sum+diff, squares+diff*diff
	}
	d := c.Difference("hierarchical", "total_tokens", "routed_differently")
	half := 2.776445 * math.Sqrt((squares-sum*sum/5)/4/5)
	if high := *d.Mean + half; d.Personas != 5 || math.Abs(*d.Mean-sum/5) > 1e-9 || math.Abs(*d.CIHigh-high) > 1e-4 {
		t.Errorf("the difference is %+v; the runs give %v ± %v", d, sum/5, half)
	}
	if all := c.Difference("hierarchical", "calls", "all"); all.Personas != 12 || math.Abs(*all.Mean+5.0/12) > 1e-12 {
		t.Errorf("over all, calls differ by %+v", all)
	}
	if rule := c.Rules[0]; rule.Held != 5 || rule.Against != "sequential" || math.Abs(*rule.NetSaved+sum) > 1e-6 {
		t.Errorf("the FIRE rule is %+v; the runs saved %v", rule, -sum)
	}
}

func TestRepeatsAndIndependentRunsShareNothing(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, planning)
	args := []string{"sequential", "sequential", "--personas", u.households(3, 0), "--model", paid, "--repeats", "2"}
	shared, apart := u.compare(0, args...), u.compare(0, append(args, "--independent")...)
	if shared.Billed.Calls != 3*2*4 || apart.Billed.Calls != 3*2*8 {
		t.Errorf("billed %d shared and %d independent calls", shared.Billed.Calls, apart.Billed.Calls)
	}
	if d := shared.Difference("sequential#2", "total_tokens", "all"); d.Personas != 3 || *d.Mean != 0 || d.P != nil {
		t.Errorf("a pipeline differs from itself by %+v", d)
	}
}

func TestUnreportedTokensLeaveTheMeasureAndOtherVersionsAreFlagged(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		response := planning(request)
		response.NoUsage = strings.Contains(request.User, "Household 0.")
		if strings.Contains(request.User, "Household 1.") && strings.Contains(request.User, "Not available.") {
			response.Served = "newer"
		}
		return response
	})
	c := u.compare(0, "sequential", "hierarchical", "--personas", u.households(5, 3), "--model", paid)
	if d := c.Difference("hierarchical", "total_tokens", "routed_differently"); d.Personas != 2 || d.Unknown != 1 ||
		c.Billed.Total != nil {
		t.Errorf("unknown tokens were counted: %+v", d)
	}
	if c.Difference("hierarchical", "calls", "routed_differently").Personas != 3 || c.Contrasts[0].MixedVersions != 1 {
		t.Errorf("the contrast is %+v", c.Contrasts[0])
	}
	mustContain(t, c.Sentence, "unknown for 1 persona")
}

func TestDryRunCallsNothingStoresNothingAndCountsSharedCalls(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, nil)
	e := parse[experiment.Estimate](t, u.exits(0, "compare", "sequential", "hierarchical", "always-skip", "model-routed",
		"--personas", u.households(10, 4), "--model", paid, "--repeats", "3", "--dry-run", "--daily-quota",
		"100", "--json").stdout)
	// Each persona needs sequential's four calls, two more for the route without a baseline, and one for the router.
	if e.Calls != 10*3*7 || e.Quotas[0].Days != 3 || *e.CostUSD <= 0 || e.Pipelines[1].Calls != 3*(6*4+4*3) {
		t.Errorf("the estimate is %+v", e)
	}
	if len(server.Requests()) > 0 || strings.TrimSpace(u.serve().send(200, "GET /api/experiments", "")) != "[]" {
		t.Error("a dry run called a model, or stored an experiment")
	}
	mustContain(t, u.exits(0, "compare", "sequential", "hierarchical@openai/unlisted", "--set", "starter",
		"--dry-run").stdout, "Cost: unknown", "no known price")
}

func TestJudgeSeesPlansBlindInBothOrdersAndIsBilledApart(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if !asks(request, "judge") {
			return planning(request)
		}
		if strings.Contains(request.User, "deviations") || strings.Contains(request.User, "sequential") {
			t.Errorf("the judge can tell the plans apart: %s", request.User)
		}
		better := "first" // one judge always prefers the first plan, and the other reads the plans
		if strings.Contains(request.System, "thorough") &&
			strings.Index(request.User, "baseline:true") > strings.Index(request.User, "baseline:false") {
			better = "second"
		}
		return replyWith(request, map[string]any{"better": better})
	})
	c := u.compare(0, "sequential", "hierarchical", "--personas", u.households(5, 2), "--model", paid, "--judge",
		"depth=Prefer the more thorough plan.")
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--judge", "biased=Any will do.", "--measure",
		"used=heuristic_strategist != nil", "--json").stdout)
	for measure, want := range map[string]float64{"depth": -1, "biased": 0, "used": -1} {
		if d := c.Difference("hierarchical", measure, "routed_differently"); d.Personas != 2 || *d.Mean != want {
			t.Errorf("%s differs by %+v, not %v", measure, d, want)
		}
	}
	if c.Billed.Calls != 3*4+2*6 || c.JudgeBilled.Calls != 2*2*2 {
		t.Errorf("billed %d calls, and %d for judges", c.Billed.Calls, c.JudgeBilled.Calls)
	}
	mustMatchTheProvider(t, c, server)

	spent := fmt.Sprint(*c.Billed.CostUSD + *c.JudgeBilled.CostUSD)
	mustContain(t, u.exits(1, "resume", c.ID, "--judge", "third=Be fair.", "--budget", spent).stderr, "paused", "budget")
	mustMatchTheProvider(t, c, server)
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--budget", "5", "--json").stdout)
	if c.JudgeBilled.Calls != 3*2*2 {
		t.Errorf("%d calls were billed for judges", c.JudgeBilled.Calls)
	}
}

func TestExperimentOverHTTP(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, planning)
	api := u.serve()
	order, _ := json.Marshal(map[string]any{
		"pipelines": []string{"sequential@" + paid, "sequential@" + openAI},
		"personas":  []any{map[string]any{"text": nurse}, map[string]any{"text": saver}},
	})
	mustContain(t, api.send(200, "POST /api/experiments/estimate", string(order)), `"calls":16`)
	path := "/api/experiments/" +
		parse[experiment.Experiment](t, api.send(200, "POST /api/experiments", string(order))).ID
	eventually(t, "it ends", func() bool {
		return parse[experiment.Experiment](t, api.send(200, "GET "+path, "")).Status == run.Succeeded
	})
	mustContain(t, api.send(200, "GET "+path+"/comparison", ""), "Over 2 personas, sequential@"+openAI,
		"routed every persona alike")
	cases := parse[[]comparison.PersonaCase](t, api.send(200, "GET "+path+"/cases?outcome=same&pipeline=sequential@"+openAI, ""))
	if len(cases) != 2 {
		t.Errorf("the cases are %+v", cases)
	}
	mustContain(t, api.send(400, "GET "+path+"/comparison?quality=verdict_pass", ""), "no measure of quality")
	mustContain(t, api.send(400, "POST /api/experiments", `{"pipelines": ["sequential"]}`), "just one of set")
}

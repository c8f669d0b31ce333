package e2e

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/model/modeltest"
)

func TestFlexHalvesTheBillAndLeavesTimesOut(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, planning)
	args := u.comparing(4, "--judge", "clear=Which is clearer?")
	dryRun := append([]string{"compare", "--dry-run"}, args...)
	mustContain(t, u.exits(0, dryRun...).stdout, "add --tier flex: it would cost $")
	estimate := parse[experiment.Estimate](t, u.exits(0, append(dryRun, "--json", "--tier", "flex")...).stdout)
	if tiers := estimate.Tiers; math.Abs(tiers.FlexUSD-tiers.StandardUSD/2)+
		math.Abs(tiers.FlexUSD-*estimate.CostUSD-*estimate.Judges.CostUSD) > 1e-12 {
		t.Errorf("the estimate is %s", encode(estimate))
	}

	c := u.compare(0, append(args, "--tier", "flex")...)
	if cost := *c.Billed.CostUSD + *c.JudgeBilled.CostUSD; math.Abs(cost-billedAt(server, "gpt-6-luna")/2) > 1e-9 {
		t.Errorf("it cost %g, and the standard price is %g", cost, billedAt(server, "gpt-6-luna"))
	}
	if slices.ContainsFunc(server.Requests(), func(r modeltest.Request) bool { return r.Tier != "flex" }) {
		t.Error("a call did not ask for flex")
	}
	timed := slices.ContainsFunc(c.Measures, func(m measure.Measure) bool { return m.Unit == "seconds" && m.Shown })
	if timed || c.Pipelines[0].Agents[0].Seconds != nil || !hasCaution(c, "flex") ||
		strings.Contains(encode(c.Cautions), "standard rates") {
		t.Errorf("times are shown: %v, with %v", timed, c.Cautions)
	}
	mustContain(t, c.Methods.Paragraph, "priced by the tier that served it")
	mustContain(t, u.exits(0, "export", c.ID).stdout, `"served_tier":"flex"`)
}

func TestABudgetHoldsWhenFlexIsServedOnTheStandardTier(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		response := profiling(request)
		response.Tier = "default"
		return response
	})
	id, _ := u.stopped(u.comparing(100, "--tier", "flex", "--budget", "0.02", "--concurrency", "64")...)
	billed, spent := billedAt(server, "gpt-6-luna"), u.serve().spent(id)
	if billed > 0.02 || billed < 0.015 || math.Abs(spent-billed) > 1e-9 {
		t.Errorf("the server billed %g, and the ledger has %g", billed, spent)
	}
	mustContain(t, u.exits(1, "resume", id).stdout, "standard rates")
}

func TestWorkThatFlexRefusesGoesOnAtTheStandardTierOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if request.Tier == "flex" {
			return modeltest.Response{Status: http.StatusBadRequest, Text: "Invalid service_tier argument"}
		}
		return profiling(request)
	})
	id, said := u.stopped(u.comparing(2, "--tier", "flex")...)
	mustContain(t, said, "--tier standard")
	u.exits(1, "resume", id)
	if server.Delivered().Replies != 0 {
		t.Error("it left the flex tier by itself")
	}
	c := parse[comparison.Comparison](t, u.exits(0, "resume", id, "--tier", "standard", "--json").stdout)
	if hasCaution(c, "flex") || math.Abs(*c.Billed.CostUSD-billedAt(server, "gpt-6-luna")) > 1e-9 {
		t.Errorf("it cost %g, with %v", *c.Billed.CostUSD, c.Cautions)
	}
}

func TestFlexIsRefusedWhereItCannotBeHad(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, nil)
	personas := u.personas(1)
	for want, args := range map[string][]string{
		"no flex tier for openai/gpt-4o": {"--personas", personas, "--model", "openai/gpt-4o", "--tier", "flex"},
		"give flex or standard":          {"--personas", personas, "--tier", "batch"},
		"not for a single run":           {"--text", nurse, "--model", openAI, "--tier", "flex"},
	} {
		mustContain(t, u.exits(2, append([]string{"run"}, args...)...).stderr, want)
	}
	if len(server.Requests()) > 0 {
		t.Error("a call was made")
	}
}

func TestAPipelineThatIsAddedOnFlexDoesNotLookCheaperForIt(t *testing.T) {
	t.Parallel()
	var compared [2]comparison.Comparison
	for i, tier := range []string{"standard", "flex"} {
		u, _ := withModel(t, planning)
		compared[i] = u.extend(u.compare(0, u.comparing(3)...).ID, "--add", "single-agent", "--tier", tier)
	}
	standard, mixed := compared[0], compared[1]
	costOf := func(c comparison.Comparison) float64 {
		return *c.Difference("single-agent", measure.CostUSD, comparison.All).PipelineMean + *c.Pipelines[2].Agents[0].CostUSD
	}
	if math.Abs(costOf(mixed)-costOf(standard)) > 1e-12 || *mixed.Billed.CostUSD >= *standard.Billed.CostUSD ||
		!hasCaution(mixed, "mixed_tiers") {
		t.Errorf("it costs %g on flex and %g without, with %v", costOf(mixed), costOf(standard), mixed.Cautions)
	}
}

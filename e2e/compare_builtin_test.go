package e2e

import (
	"math"
	"testing"

	"turnout/backend/comparison"
)

func TestBuiltInComparisonSaysThatNoModelRanAndChartsThresholds(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.compare(0, "sequential", "hierarchical", "always-skip", "single-agent", "--set", "starter", "--rule",
		"fire=persona_profiler.fire_goal")
	mustContain(t, c.Sentence, "No model ran", "fewer estimated tokens")
	if points := c.CostQuality.Points; len(points) != 4 || !points[3].Estimated || points[3].Cost >= points[0].Cost ||
		c.Billed.Calls != 0 {
		t.Errorf("the chart is %+v", c.CostQuality)
	}
	// The chart's prediction for hierarchical's rules must equal what hierarchical really saved.
	policies := map[string]comparison.Policy{}
	for _, policy := range c.Thresholds.Rules {
		policies[policy.Label] = policy
	}
	did := c.Difference("hierarchical", "estimated_tokens", "all").Relative.Change
	if math.Abs(policies["hierarchical"].Saved+*did) > 1e-9 {
		t.Errorf("the chart says %+v, and the runs %v", policies["hierarchical"], *did)
	}
	if own := c.Thresholds.Rules[len(c.Thresholds.Rules)-1]; own.Skipped == 0 ||
		own.Saved != c.Thresholds.Rules[0].Saved {
		t.Errorf("the user's rule gives %+v, and the same rule in the pipeline %+v", own, c.Thresholds.Rules[0])
	}
}

func TestUnapprovedRunsAreMeasuredAndForksAreNot(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	asking := u.file("asking.yaml",
		"result: goal_optimizer\nsteps: [persona_profiler, goal_optimizer, {approval: Send it}]")
	c := u.compare(0, "sequential", asking, "--personas", u.households(3, 1))
	if runs := c.Pipelines[1].Runs; runs.Unapproved != 3 || c.Difference("asking", "audit_score", "all").Personas != 3 {
		t.Errorf("the runs are %+v", runs)
	}
	api := u.serve()
	before := api.send(200, "GET /api/experiments/"+c.ID+"/comparison", "")
	api.finish("POST /api/runs/"+c.ID+"-1/fork", `{"pipeline": "single-agent"}`)
	if api.send(200, "GET /api/experiments/"+c.ID+"/comparison", "") != before {
		t.Error("a fork changed the comparison")
	}
}

func TestChartsKeepToTheirScreensComparisonAndAllElseFollowsTheDatabase(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	asking := u.file("asking.yaml",
		"result: goal_optimizer\nsteps: [persona_profiler, goal_optimizer, {approval: Send it}]")
	c, api := u.compare(0, "sequential", asking, "--personas", u.households(5, 1)), u.serve()
	get := func(path string) string { return api.send(200, "GET /api/experiments/"+c.ID+path, "") }
	const chart = "/charts/differences"
	compared, drawn := get("/comparison?revision=1"), get(chart+"?revision=1")

	u.exits(1, "answer", c.ID+"-2", "reject")
	if get(chart+"?revision=1&quality=audit_score") != drawn {
		t.Error("a chart left the comparison that its screen shows")
	}
	if get("/comparison?revision=1") == compared || get(chart+"?revision=1") == drawn {
		t.Error("a comparison that was asked for again is the old one")
	}
	drawn = get(chart)
	u.exits(1, "answer", c.ID+"-4", "reject")
	if get(chart) == drawn {
		t.Error("a chart without a revision is the old one")
	}
}

func TestBadComparisonNamesItsCauseBeforeAnythingRuns(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for cause, args := range map[string][]string{
		"two pipelines or more":     {"sequential"},
		`no pipeline "hierarchicl"`: {"sequential", "hierarchicl@builtin"},
		"not a model's name":        {"sequential", "hierarchical@flash"},
		"repeats is 0":              {"sequential", "hierarchical", "--repeats", "0"},
		"the margin is 0":           {"sequential", "hierarchical", "--margin", "0"},
		"no known price":            {"sequential", "hierarchical", "--model", "openai/unlisted", "--budget", "1"},
		`did you mean "actions"`:    {"sequential", "hierarchical", "--measure", "n=len(result.actons)"},
		"must give a number":        {"sequential", "hierarchical", "--measure", "n=result.summary"},
		"must give true or false":   {"sequential", "hierarchical", "--rule", "n=persona_profiler.age"},
		`a measure "calls" already`: {"sequential", "hierarchical", "--measure", "calls=1"},
		"needs a model":             {"sequential", "hierarchical", "--judge", "clear=Be clear."},
	} {
		mustContain(t, u.exits(2, append([]string{"compare", "--set", "starter"}, args...)...).stderr, cause)
	}
	if runs := u.stored(); len(runs) > 0 {
		t.Errorf("%d runs were stored", len(runs))
	}
}

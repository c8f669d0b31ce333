package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"turnout/backend/api"
	"turnout/backend/comparison"
	"turnout/backend/finance/audit"
)

func firstRelease(t *testing.T) *upgraded {
	return upgrade(t, loadFixture[release](t, "testdata/releases/0.1.0.json.gz"))
}

func cautionsOf(c comparison.Comparison, kinds ...string) int {
	return len(slices.DeleteFunc(slices.Clone(c.Cautions), func(one comparison.Caution) bool {
		return !slices.Contains(kinds, one.Kind)
	}))
}

func TestRescoreGivesAnOldExperimentTodaysAuditAndMakesNothingAgain(t *testing.T) {
	t.Parallel()
	u := firstRelease(t)
	id := u.Work["finished experiment"]
	before := u.resumed(0, id)
	out := u.exits(0, "rescore", id, "--json")
	after := parse[comparison.Comparison](t, out.stdout)
	mustContain(t, out.stderr, "Rescored 6 runs")
	mustContain(t, after.Methods.Paragraph, "6 runs that version 1 had scored were rescored")
	if cautionsOf(before, "older_audit") != 1 || cautionsOf(after, "older_audit", "audit_versions") != 0 {
		t.Errorf("the cautions were %s, and are %s", encode(before.Cautions), encode(after.Cautions))
	}
	for _, kept := range []string{"clear", "total_tokens"} {
		if was, is := overAll(t, before, kept).Mean, overAll(t, after, kept).Mean; was == nil || encode(was) != encode(is) {
			t.Errorf("the difference in %s was %s, and is %s", kept, encode(was), encode(is))
		}
	}
	for _, r := range u.runsOf(id) {
		was := u.before[r.ID]
		u.mustKeepSteps("the rescore", was, r)
		if r.AuditVersion != audit.Version || encode(r.Result) != encode(was.Result) ||
			encode(r.EarlierScores) != `[{"version":1,"score":`+encode(was.AuditScore)+`}]` {
			t.Errorf("%s has version %d of the audit, and the earlier scores %s", r.ID, r.AuditVersion, encode(r.EarlierScores))
		}
	}
	rescored := encode(u.runsOf(id))
	mustContain(t, u.exits(0, "rescore", id).stderr, "No score has changed")
	u.exits(0, "import", u.file("old.json", u.Export))
	if encode(u.runsOf(id)) != rescored || len(u.server.Requests()) > 0 {
		t.Errorf("a second rescore or the old export changed the runs, or %d calls were sent", len(u.server.Requests()))
	}
}

func TestScoresOfTwoAuditsNeverMix(t *testing.T) {
	t.Parallel()
	u := firstRelease(t)
	id := u.Work["finished experiment"]
	u.resumed(0, id, "--measure", "points=run.audit.score")
	mustContain(t, u.exits(0, "rescore", u.runsOf(id)[0].ID).stderr, "turnout rescore "+id)
	mixed := u.resumed(0, id)
	for _, d := range mixed.Differences {
		if d.Mean != nil && (d.Measure == "points" || strings.HasPrefix(d.Measure, "audit_")) {
			t.Errorf("%s mixes two audits, and differs by %v", d.Measure, *d.Mean)
		}
	}
	c := u.serve()
	standing := parse[api.AuditStanding](t, c.send(http.StatusOK, "GET /api/rescore/"+id, ""))
	if cautionsOf(mixed, "audit_versions") != 1 ||
		standing != (api.AuditStanding{Version: audit.Version, Runs: 6, Other: 5, Mixed: true}) {
		t.Errorf("the runs stand at %s, with the cautions %s", encode(standing), encode(mixed.Cautions))
	}

	mustContain(t, c.send(http.StatusOK, "POST /api/rescore/"+id, ""), "Rescored 5 runs")
	whole := u.resumed(0, id)
	score, points := overAll(t, whole, "audit_score"), overAll(t, whole, "points")
	if score.Personas != 2 || *points.PipelineMean != *score.PipelineMean || *points.BaselineMean != *score.BaselineMean {
		t.Errorf("the score is %s, and the expression that reads it %s", encode(score), encode(points))
	}
	c.send(http.StatusNotFound, "POST /api/rescore/none", "")
}

func TestAllOfAReleasesWorkCanBeRescoredAndStillGoesOn(t *testing.T) {
	t.Parallel()
	u := firstRelease(t)
	for _, id := range u.Work {
		u.exits(0, "rescore", id)
	}
	for _, r := range u.stored() {
		if was := u.before[r.ID]; r.Status != was.Status && was.Status != "running" || (r.Audit == nil) != (was.Audit == nil) {
			t.Errorf("%s was %s, and is %s with the score %s", r.ID, was.Status, r.Status, encode(r.AuditScore))
		}
	}
	const paused = "experiment paused by its budget"
	if c := u.resumed(0, u.Work[paused], "--budget", "5"); cautionsOf(c, "audit_versions", "older_audit") > 0 {
		t.Errorf("the cautions are %s", encode(c.Cautions))
	}
	u.mustHaveKeptAll(paused)
}

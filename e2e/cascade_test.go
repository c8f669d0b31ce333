package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/model/modeltest"
)

const dearModel = "openai/gpt-6-sol"

func hasCaution(c comparison.Comparison, kind string) bool {
	for _, caution := range c.Cautions {
		if caution.Kind == kind {
			return true
		}
	}
	return false
}

func TestCascadeCallsTheDearModelOnlyWhereTheCheapPlanIsWrongOrMissing(t *testing.T) {
	t.Parallel()
	computed := newUser(t).run(0, "--pipeline", "cascade", "--text", nurse)
	if computed.RoutingDecisions["dear_plan"].Called || computed.ResultSchema != "plan" || computed.Audit == nil {
		t.Fatalf("the built-in planner gave %s", encode(computed.RoutingDecisions))
	}
	sound := modeltest.Response{Text: string(computed.Result)}
	dears := parse[map[string]any](t, sound.Text)
	dears["summary"] = "The dear model's words."
	noBudget := parse[map[string]any](t, sound.Text)
	noBudget["budget"] = []any{}

	for name, c := range map[string]struct {
		cheap     modeltest.Response
		dearCalls int
	}{
		"sound": {sound, 0}, "wrong": {modeltest.Response{Text: encode(noBudget)}, 1},
		"missing": {modeltest.Response{Text: "I cannot."}, 1},
	} {
		u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
			switch {
			case asks(request, "persona profiler"):
				return modeltest.Response{Text: string(computed.Outputs["persona_profiler"])}
			case request.Model == "gpt-6-sol":
				return modeltest.Response{Text: encode(dears)}
			}
			return c.cheap
		})
		r := u.run(0, "--pipeline", "cascade", "--model", openAI+"+"+dearModel, "--text", nurse, "--budget", "1")
		dearCalls := 0
		for _, request := range server.Requests() {
			if request.Model == "gpt-6-sol" {
				dearCalls++
			}
		}
		if isDears := strings.Contains(string(r.Result), "The dear model's words."); dearCalls != c.dearCalls ||
			isDears != (c.dearCalls == 1) || r.Audit == nil || r.Usage.CostUSD == nil {
			t.Errorf("a %s plan led to %d dear calls, and to %.200s", name, dearCalls, r.Result)
		}
	}
}

func TestCascadeIsNotJudgedByTheAuditThatItReads(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	personas := u.households(3, 0)
	c := u.compare(0, "always-skip", "cascade", "--personas", personas)
	if c.Quality != "outcome_score" || hasCaution(c, "routes_by_audit") {
		t.Errorf("it is judged by %s, with %v", c.Quality, c.Cautions)
	}
	c = u.compare(0, "always-skip", "cascade", "--personas", personas, "--quality", "audit_score")
	if c.Quality != "audit_score" || !hasCaution(c, "routes_by_audit") {
		t.Errorf("asked for the audit, it is judged by %s, with %v", c.Quality, c.Cautions)
	}
	if c = u.compare(0, "always-skip", "adversarial", "--personas", personas); c.Quality != "audit_score" {
		t.Errorf("a pipeline that only checks its result is judged by %s", c.Quality)
	}
}

func TestAPipelineWithoutADearStepRunsOnTheCheapModelAndSharesItsCalls(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, profiling)
	c := u.compare(0, "always-skip", "cascade", "--personas", u.households(2, 0), "--model", openAI+"+"+dearModel)
	if arms := c.Experiment.Arms; arms[0].Model != openAI || arms[1].Model != openAI+"+"+dearModel || c.Billed.Calls != 2*4 {
		t.Errorf("%d calls were billed for %v", c.Billed.Calls, arms)
	}
	mustContain(t, u.exits(0, "extend", c.ID, "--repeats", "2", "--dry-run").stdout, "cannot foresee how often cascade")
	said := u.exits(2, "run", "--pipeline", "cascade", "--model", openAI+"+nowhere/big", "--text", nurse).stderr
	mustContain(t, said, "nowhere")
}

var householdNumber = regexp.MustCompile(`Household (\d+)`)

// Half of the cheap plans misstate the pay, which the audit finds and which costs the household nothing. A quarter
// have no budget, which costs it much.
func TestTuneLearnsWhichOfTheAuditsErrorsNeedTheDearModel(t *testing.T) {
	t.Parallel()
	computed := newUser(t).run(0, "--pipeline", "cascade", "--text", nurse)
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "persona profiler") {
			return modeltest.Response{Text: string(computed.Outputs["persona_profiler"])}
		}
		plan := parse[map[string]any](t, string(computed.Result))
		number, _ := strconv.Atoi(householdNumber.FindStringSubmatch(request.User)[1])
		switch {
		case request.Model == "gpt-6-sol" || number%4 == 0:
		case number%4 == 1:
			plan["budget"] = []any{}
		default:
			plan["monthly_take_home"] = 9999
		}
		return modeltest.Response{Text: encode(plan)}
	})
	out, personas, pair := filepath.Join(t.TempDir(), "tuned.yaml"), u.households(240, 0), paid+"+"+dearModel
	args := []string{"tune", "cascade", "--step", "dear_plan", "--personas", personas, "--model", pair, "--out", out}
	if said := u.exits(0, append(args, "--dry-run")...).stdout; strings.Contains(said, "cannot foresee") {
		t.Errorf("the dry run knows each call of the dear model, and says: %s", said)
	}
	r := u.tune(0, args...)
	if r.Rule == nil || r.Effort.Name != "cost_usd" || r.Rule.Saved < 2*r.Current.Saved || r.Skipping.Loss <= r.Margin {
		t.Fatalf("%s Always skipping: %s", r.Sentence, encode(r.Skipping))
	}
	for number, wantsDear := range map[int]bool{1000: false, 1001: true, 1002: false} {
		made := u.run(0, "--pipeline", out, "--model", pair, "--text", fmt.Sprint(nurse, " Household ", number, "."))
		if made.RoutingDecisions["dear_plan"].Called != wantsDear {
			t.Errorf("%s decides wrongly for household %d", r.Rule.When, number)
		}
	}
}

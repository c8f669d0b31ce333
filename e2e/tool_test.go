package e2e

import (
	"math"
	"testing"
)

func TestToolAnswersEachLineAndNamesABadOne(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.stdin = "\ufeff" +
		`{"year":2025,"filing_status":"head_of_household","age":40,"spouse_age":null,"wages":43813,"children":3}` + "\r\n\r\n" +
		`{"year":2026,"filing_status":"single","age":72,"wages":103805,"self_employment_income":11826}` + "\n" +
		`{"year":2026,"filing_status":"single","age":30,"wage":50000}` + "\n"
	out := u.exits(2, "tool", "tax")
	mustContain(t, out.stderr, "line 4", "wage")
	results := parseLines[map[string]float64](t, out.stdout)
	if len(results) != 2 || math.Abs(results[0]["income_tax"]+8253.93) > 1 ||
		math.Abs(results[1]["income_tax"]-14695.73) > 1 {
		t.Errorf("%v", results)
	}

	u.stdin = `{"stocks_percent":50,"years":30,"withdrawal_percent":4,"first_year":1926,"last_year":1995}`
	success := parse[map[string]float64](t, u.exits(0, "tool", "backtest").stdout)["success_percent"]
	if math.Round(success) != 95 {
		t.Errorf("success: %v", success)
	}
}

func TestToolAuditAgreesWithTheRun(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	r := u.run(0, "--text", nurse)
	u.stdin = `{"profile":` + string(r.Outputs["persona_profiler"]) + `,"plan":` +
		string(r.Outputs["goal_optimizer"]) + `}`
	if score := parse[struct{ Score float64 }](t, u.exits(0, "tool", "audit").stdout).Score; score != *r.Audit.Score {
		t.Errorf("the tool gives %v, and the run %v", score, *r.Audit.Score)
	}
}

func TestToolTakesATablesRowAsItIsRead(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	const household = `{"year":"2025","filing_status":"head_of_household","age":"40.0","spouse_age":"",` +
		`"children":"3","income_tax":"1.00","agi":7,"wages":`
	u.stdin = household + `" 43813.00"}`
	if tax := parse[map[string]float64](t, u.exits(0, "tool", "tax").stdout)["income_tax"]; math.Abs(tax+8253.93) > 1 {
		t.Errorf("income tax: %v", tax)
	}
	for _, noAmount := range []string{`""`, `"43,813"`, `"NaN"`, `"null"`} {
		u.stdin = household + noAmount + "}"
		mustContain(t, u.exits(2, "tool", "tax").stderr, "line 1", "/wages")
	}
}

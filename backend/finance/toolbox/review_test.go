package toolbox

import (
	"encoding/json"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/reader"
)

func TestTheBuiltInReviewAsksToReviseOnlyForAnError(t *testing.T) {
	profile, setting := reader.Read(teacher), financetest.Setting()
	for _, c := range []struct {
		change           func(*finance.Plan)
		verdict, summary string
		findings         int
	}{
		{func(*finance.Plan) {}, "pass", "found nothing wrong", 0},
		{func(p *finance.Plan) { p.Debts[0].PayoffDate = nil }, "pass", "no error and 1 warning", 1},
		{func(p *finance.Plan) { p.Summary += " Take a payday loan." }, "revise", "1 error and no warning", 1},
	} {
		plan := finance.Optimize(profile, nil, setting)
		c.change(&plan)
		review := reviewOf(audit.Check(profile, plan, setting))
		if review.Verdict != c.verdict || len(review.Findings) != c.findings ||
			!strings.Contains(review.Summary, c.summary) {
			t.Errorf("want %s, got %+v", c.verdict, review)
		}
		text, _ := json.Marshal(review)
		if err := check(schemas()["review"].JSON, text); err != nil {
			t.Error(err)
		}
	}
}

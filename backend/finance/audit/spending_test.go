package audit_test

import (
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
)

func TestACutInStatedSpendingMustBeSaid(t *testing.T) {
	e := example{
		profile: parse[finance.Profile](`{"monthly_take_home":4000,"debts":[],"expenses":[
			{"kind":"rent","amount":1500,"per":"month"},{"kind":"everything_else","amount":1500,"per":"month"}]}`),
		plan: parse[finance.Plan](`{"monthly_take_home":4000,"budget":[
			{"category":"Living","kind":"needs","share":0.6,"monthly_amount":2400},
			{"category":"Investing","kind":"investing","share":0.4,"monthly_amount":1600}]}`),
	}
	for summary, found := range map[string]bool{"Invest the rest.": true, "Trim $600 from eating out.": false} {
		e.plan.Summary = summary
		if got := text(e.check()); strings.Contains(got, "speaks of no cut") != found {
			t.Errorf("%s: %s", summary, got)
		}
	}
}

func TestACutInUnknownWordsIsNoErrorIfItsSumsAreGiven(t *testing.T) {
	profile := finance.Profile{MonthlyTakeHome: new(4000.0), MonthlySpending: new(3800.0)}
	for said, want := range map[string]string{
		"Eating in yields $450, and the gym another $150.": "",
		"Ditch the gym and $600 of takeout.":               "",
		"Live on $3,200 a month instead of $3,800.":        "",
		"Cut spending by 16%.":                             "",
		"Cut up the credit card.":                          "spending",
		"If you lose your job, cut spending.":              "spending",
		"Eating in is healthy.":                            "spending",
	} {
		plan := budgetOf("Living 3200; Emergency fund 800")
		plan.MonthlyTakeHome, plan.Summary = profile.MonthlyTakeHome, plan.Summary+" "+said
		if report := audit.Check(profile, plan, setting); failedChecks(report) != want {
			t.Errorf("%s: %s", said, text(report))
		}
	}
}

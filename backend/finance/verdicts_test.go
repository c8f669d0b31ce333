package finance_test

import (
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

const roofer = `{"age":38,"monthly_take_home":5000,"employee":true,"monthly_spending":4500,"cash_savings":13500,"retirement_savings":300000,
	"debts":[],"goals":[{"kind":"other","amount":14000,"in_years":2}]}`

func TestAVerdictFollowsTheChanceAndNotThePlansClaim(t *testing.T) {
	plan := finance.Plan{
		Budget: []finance.Line{{Kind: finance.LineGoal, Goal: new(0), MonthlyAmount: new(400.0)}},
		Goals:  []finance.GoalPlan{{Goal: new(0), Name: "Roof", Date: new("2029-01"), Reachable: new(true)}},
	}
	got := finance.ComputeOutlook(profile(t, roofer), plan, financetest.Setting()).Verdicts
	if len(got) != 1 || got[0].Verdict != finance.Unlikely || *got[0].Date != "2029-12" ||
		!strings.Contains(got[0].Note, "January 2029") {
		t.Errorf("got %s", encode(t, got))
	}
}

func TestWhatAPlanDoesNotFundGetsNoChance(t *testing.T) {
	plan := finance.Plan{Goals: []finance.GoalPlan{{Goal: new(0), Name: "Roof"}, {Name: "Retirement"}}}
	got := finance.ComputeOutlook(profile(t, roofer), plan, financetest.Setting())
	if len(got.Goals) != 0 || got.Verdicts[0].Verdict != finance.NotFunded ||
		got.Verdicts[1].Verdict != finance.NotFunded {
		t.Errorf("got %s and %s", encode(t, got.Goals), encode(t, got.Verdicts))
	}
	if own := outlookOf(t, roofer); len(own.Goals) != 1 || len(own.Verdicts) != 1 {
		t.Errorf("a retirement that nobody named is in %s", encode(t, own.Verdicts))
	}
}

func TestARetirementTargetIsDatedWhereTheChartPassesIt(t *testing.T) {
	const text = `{"age":30,"annual_gross_income":90000,"monthly_spending":3500,"cash_savings":11000,"retirement_savings":80000,
		"debts":[],"goals":[{"kind":"retire","at_age":67}]}`
	goal, bands := optimize(t, text).Goals[0], outlookOf(t, text).Savings
	passed := slices.IndexFunc(bands, func(b finance.Band) bool { return b.P50 >= *goal.Target })
	if *goal.Date <= bands[passed-1].Date || *goal.Date > bands[passed+1].Date {
		t.Errorf("%s, but the chart passes it by %s", encode(t, goal), bands[passed].Date)
	}
}

func TestAStatedNestEggIsJudgedByItsSum(t *testing.T) {
	got := outlookOf(t, `{"age":55,"annual_gross_income":90000,"monthly_spending":2000,"retirement_savings":900000,
		"goals":[{"kind":"retire","at_age":60,"amount":3000000}]}`)
	if got.Goals[0].Chance > 0.01 || got.Verdicts[0].Date != nil {
		t.Errorf("got %s and %s", encode(t, got.Goals), encode(t, got.Verdicts))
	}
}

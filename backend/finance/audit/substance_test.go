package audit_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/financetest"
)

func TestAHollowPlanScoresLowWhateverTheProfile(t *testing.T) {
	hollow := map[string]func(*finance.Plan){
		"nothing":  func(p *finance.Plan) { *p = finance.Plan{} },
		"no words": func(p *finance.Plan) { p.Summary, p.Actions = "", nil },
		"save more": func(p *finance.Plan) {
			p.Summary, p.Actions = "Save more.", []finance.Action{{Title: "Save more.", Detail: "Save more."}}
		},
		"save more, at length": func(p *finance.Plan) {
			p.Summary = strings.Repeat("Save 20% more. ", 50)
			p.Actions = slices.Repeat([]finance.Action{{Title: "Save more", Detail: p.Summary}}, 8)
		},
		"one line": func(p *finance.Plan) {
			*p = finance.Plan{Summary: "Spend wisely.", MonthlyTakeHome: p.MonthlyTakeHome, Budget: []finance.Line{
				{Category: "Living", Kind: finance.LineNeeds, Share: 1, MonthlyAmount: p.MonthlyTakeHome},
			}}
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		profile := rapid.OneOf(rapid.Just(finance.Profile{}), financetest.Household(), financetest.Absurd()).Draw(t, "profile")
		for name, empty := range hollow {
			plan := finance.Optimize(profile, nil, setting)
			empty(&plan)
			for _, report := range []audit.Report{
				audit.Check(profile, plan, setting), audit.CheckGuessed(audit.Known{}, profile, plan, setting),
			} {
				if *report.Score > 30 || len(errorsOf(report)) == 0 {
					t.Fatalf("%s: %s", name, text(report))
				}
			}
		}
	})
}

func TestABudgetOfOneLineIsAnErrorWhereThereIsMoneyToDivide(t *testing.T) {
	for spending, want := range map[float64]string{3000: "substance", 4000: ""} {
		plan := budgetOf("Living 4000")
		plan.MonthlyTakeHome = new(4000.0)
		profile := finance.Profile{MonthlyTakeHome: plan.MonthlyTakeHome, MonthlySpending: &spending}
		if report := audit.Check(profile, plan, setting); failedChecks(report) != want {
			t.Errorf("spending %v: %s", spending, text(report))
		}
	}
}

// textRemovals lists each way to take out a part of a plan's text, by its place.
func textRemovals(plan finance.Plan) map[string]func(*finance.Plan) {
	remove := map[string]func(*finance.Plan){
		"/summary": func(p *finance.Plan) { p.Summary = "" },
		"/actions": func(p *finance.Plan) { p.Actions = nil },
	}
	for i := range plan.Actions {
		remove["/actions/"+strconv.Itoa(i)+"/"] = func(p *finance.Plan) { p.Actions = slices.Delete(p.Actions, i, i+1) }
	}
	return remove
}

// checkRemovals fails if the score rises when a part of the text goes. A part that a finding points at may be false,
// so it stays.
func checkRemovals(fatalf func(string, ...any), e example) {
	report := e.check()
	for place, remove := range textRemovals(e.plan) {
		if slices.ContainsFunc(report.Findings, func(f audit.Finding) bool { return strings.HasPrefix(f.Target, place) }) {
			continue
		}
		less := e.copy()
		remove(&less.plan)
		if *less.check().Score > *report.Score {
			fatalf("removing %s raised the score\n%v\n\n%v", place, e, less)
		}
	}
}

func TestRemovingTrueTextNeverRaisesTheScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, _ := anyPlan(t)
		checkRemovals(t.Fatalf, e)
	})
	for _, c := range adviserCases(t) {
		checkRemovals(t.Errorf, c.sound)
		for _, worse := range c.worse {
			checkRemovals(t.Errorf, worse)
		}
	}
}

func TestAPlanInAnotherLanguageIsNotHollow(t *testing.T) {
	for _, said := range []string{
		"Ahorre 1000 dólares cada mes, el mismo día del pago, en una cuenta aparte.",
		"每个月发工资的当天存下1000美元，放进一个单独的账户里。",
	} {
		plan := budgetOf("Living 3000; Emergency fund 1000")
		plan.MonthlyTakeHome, plan.Summary, plan.Actions = new(4000.0), said, []finance.Action{{Detail: said}}
		if report := audit.Check(finance.Profile{MonthlyTakeHome: plan.MonthlyTakeHome}, plan, setting); *report.Score < 90 {
			t.Errorf("%s: %s", said, text(report))
		}
	}
}

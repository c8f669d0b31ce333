package audit_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/financetest"
)

// disagreement says how an outlook contradicts itself, or returns "" if it does not.
func disagreement(plan finance.Plan, outlook finance.Outlook) string {
	for _, payoff := range outlook.Payoffs {
		i := slices.IndexFunc(outlook.Debts, func(s finance.DebtSeries) bool { return text(s.Debt) == text(payoff.Debt) })
		if i < 0 {
			continue
		}
		if text(payoff.Date) != text(outlook.Debts[i].PayoffDate) {
			return "the chart has another date for " + text(payoff)
		}
		claimed := payoff.Entry != nil && plan.Debts[*payoff.Entry].PayoffDate != nil
		if differs := claimed && text(plan.Debts[*payoff.Entry].PayoffDate) != text(payoff.Date); differs != (payoff.Note != "") {
			return "a wrong note on " + text(payoff)
		}
	}
	judged := 0
	for _, goal := range outlook.Verdicts {
		if goal.Odds == nil {
			if goal.Verdict != "" && goal.Verdict != finance.NotFunded {
				return "a verdict with no chance: " + text(goal)
			}
			continue
		}
		judged++
		odds := outlook.Goals[*goal.Odds]
		if goal.Verdict == finance.WithinReach && odds.Chance < 0.745 ||
			goal.Verdict == finance.Unlikely && odds.Chance >= 0.4 {
			return fmt.Sprintf("a chance of %v for %s", odds.Chance, text(goal))
		}
		onTime := goal.Date != nil && *goal.Date <= odds.Date
		if goal.Kind != "retire" &&
			(onTime && goal.Verdict == finance.Unlikely || !onTime && goal.Verdict == finance.WithinReach) {
			return fmt.Sprintf("%s is due in %s", text(goal), odds.Date)
		}
		if goal.Kind == "retire" && goal.Date != nil && !strings.Contains(goal.Note, "The chart") {
			if passed := chartPasses(outlook, *goal.Target, *goal.Date); passed != "" {
				return fmt.Sprintf("the chart passes %s in %s", text(goal), passed)
			}
		}
	}
	if judged != len(outlook.Goals) {
		return "a chance with no verdict"
	}
	return ""
}

// chartPasses returns a date at which the chart's median is already above a target, five years or more before the
// target's own date. It returns "" if there is none.
func chartPasses(outlook finance.Outlook, target float64, date string) string {
	calendar := finance.Calendar{}
	due, _ := calendar.MonthOf(date)
	for _, band := range outlook.Savings {
		if month, _ := calendar.MonthOf(band.Date); month <= due-60 && band.P50 > 1.05*target {
			return band.Date
		}
	}
	return ""
}

func TestAnOutlookAgreesWithItself(t *testing.T) {
	for _, e := range slices.Concat(builtIn()[:100], modelled()[100:150]) {
		if fault := disagreement(e.plan, audit.ComputeOutlook(e.profile, e.plan, setting)); fault != "" {
			t.Errorf("%s\n%v", fault, e)
		}
	}
}

func TestThePlannersOwnDatesNeedNoNote(t *testing.T) {
	for _, e := range builtIn()[:60] {
		if got := text(audit.ComputeOutlook(e.profile, e.plan, setting)); strings.Contains(got, "The plan says") ||
			strings.Contains(got, "The plan gives") {
			t.Errorf("%s\n%v", got[strings.Index(got, `"verdicts"`):], e)
		}
	}
}

func TestOutlooksOfRecordedPlansAgreeWithThemselves(t *testing.T) {
	type reply struct {
		No            int
		Persona, Role string
		Reply         json.RawMessage
	}
	type planCase struct {
		ID      string
		Profile finance.Profile
		Sound   finance.Plan
		Worse   []struct{ Plan finance.Plan }
	}
	cases := financetest.Lines[planCase](t, "../../../../shared/data/plan-cases.jsonl")
	profiles := map[string]finance.Profile{}
	for _, r := range financetest.Lines[reply](t, "../../../../shared/data/model-replies/replies.jsonl") {
		switch r.Role {
		case "persona profiler":
			profiles[r.Persona] = parse[finance.Profile](string(r.Reply))
		case "goal optimizer", "heuristic strategist", "sole planner":
			cases = append(cases, planCase{
				ID: fmt.Sprint("reply ", r.No), Profile: profiles[r.Persona], Sound: parse[finance.Plan](string(r.Reply)),
			})
		}
	}
	for _, c := range cases {
		plans := []finance.Plan{c.Sound}
		for _, worse := range c.Worse {
			plans = append(plans, worse.Plan)
		}
		for _, plan := range plans {
			if fault := disagreement(plan, audit.ComputeOutlook(c.Profile, plan, setting)); fault != "" {
				t.Errorf("%s: %s", c.ID, fault)
			}
		}
	}
}

func TestAnOutlookFollowsWordsWhereLinksAreWrong(t *testing.T) {
	profile := parse[finance.Profile](`{"monthly_take_home":4000,"monthly_spending":3000,"cash_savings":9000,"debts":[
		{"kind":"credit_card","balance":1000,"rate_percent":0,"monthly_payment":100},
		{"kind":"mortgage","balance":120000,"rate_percent":0,"monthly_payment":1000}]}`)
	plan := parse[finance.Plan](`{"debts":[{"debt":1,"name":"Visa card"},{"debt":2,"name":"Mortgage"}]}`)
	got := audit.ComputeOutlook(profile, plan, setting).Payoffs
	if len(got) != 2 || *got[0].Date != "2027-11" || *got[1].Date != "2037-01" {
		t.Errorf("got %s", text(got))
	}
}

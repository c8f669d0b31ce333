package audit_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/financetest"
	_ "turnout/backend/seeded"
)

// anyPlan draws a sound plan, or one with a fault or two.
func anyPlan(t *rapid.T) (example, *rand.Rand) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 3))
	e := pick(random, pick(random, builtIn(), modelled())...)
	for range random.IntN(3) {
		spoilt := e.copy()
		if spoilt.plan.MonthlyTakeHome == nil || e.household().IncomeKnown {
			if pick(random, faults...).seed(&spoilt, e.household(), random) {
				e = spoilt
			}
		}
		if len(e.plan.Goals) < len(e.profile.Goals) {
			break // the other faults index the goals
		}
	}
	return e, random
}

// omissions lists each way to leave out one thing that the facts allow.
func omissions(e example) map[string]func(*finance.Plan, int) {
	h := e.household()
	ahead := h.Project(builtIn()[e.seed].plan)
	leave := map[string]func(*finance.Plan, int){}
	if h.TakeHome > 0 {
		leave["take-home pay"] = func(p *finance.Plan, _ int) { p.MonthlyTakeHome = nil }
		leave["the emergency fund"] = func(p *finance.Plan, _ int) { p.EmergencyFund = nil }
		leave["an amount"] = func(p *finance.Plan, n int) { p.Budget[n%len(p.Budget)].MonthlyAmount = nil }
		leave["every amount"] = func(p *finance.Plan, _ int) {
			for i := range p.Budget {
				p.Budget[i].MonthlyAmount = nil
			}
		}
	}
	leave["a line"] = func(p *finance.Plan, n int) {
		rest := slices.Delete(slices.Clone(p.Budget), n%len(p.Budget), n%len(p.Budget)+1)
		// Otherwise the line was surplus, and dropping it would mend the plan.
		if !stillAddsUp(rest, h, p.MonthlyTakeHome) {
			p.Budget = rest
		}
	}
	if debts := len(h.Loans); debts > 0 {
		leave["a debt"] = func(p *finance.Plan, n int) { p.Debts = slices.Delete(p.Debts, n%debts, n%debts+1) }
		leave["a payment"] = func(p *finance.Plan, n int) { p.Debts[n%debts].MonthlyPayment = nil }
		leave["a payoff date"] = func(p *finance.Plan, n int) {
			if ahead.Payoff[n%debts] != finance.Never {
				p.Debts[n%debts].PayoffDate = nil
			}
		}
	}
	if goals := len(e.plan.Goals); goals > 0 {
		leave["a goal"] = func(p *finance.Plan, n int) { p.Goals = slices.Delete(p.Goals, n%goals, n%goals+1) }
		leave["a goal's sum"] = func(p *finance.Plan, n int) { p.Goals[n%goals].Target = nil }
		leave["a goal's date"] = func(p *finance.Plan, n int) {
			if goal := &p.Goals[n%goals]; goal.Reachable == nil || *goal.Reachable { // else it needs none
				goal.Date = nil
			}
		}
		leave["a goal's verdict"] = func(p *finance.Plan, n int) { p.Goals[n%goals].Reachable = nil }
	}
	return leave
}

func stillAddsUp(lines []finance.Line, h *finance.Household, stated *float64) bool {
	shares, amounts := 0.0, 0.0
	for _, line := range lines {
		shares += line.Share
		if line.MonthlyAmount != nil {
			amounts += *line.MonthlyAmount
		}
	}
	near := func(pay float64) bool {
		return math.Abs(amounts-pay) <= max(0.005*pay, 50*math.Sqrt(float64(len(lines))))
	}
	return math.Abs(shares-1) <= 0.011 ||
		math.Abs(shares-1) <= 0.051 && (!h.IncomeKnown || near(h.TakeHome) || stated != nil && near(*stated))
}

func TestLeavingSomethingOutNeverRaisesTheScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			e, random := anyPlan(t)
			score, n := *e.check().Score, random.IntN(1000)
			for name, leaveOut := range omissions(e) {
				less := e.copy()
				leaveOut(&less.plan, n)
				if *less.check().Score > score {
					t.Fatalf("leaving out %s raised the score from %v\n%v\n\n%v", name, score, e, less)
				}
			}
		}
	})
}

func TestDeviationsDoNotChangeTheReport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, _ := anyPlan(t)
		other := e.copy()
		other.plan.Deviations = []finance.Deviation{
			{
				Heuristic: "50_30_20", Change: "Take a payday loan.", Reason: rapid.String().Draw(t, "reason"),
				GainDollars: new(1e9),
			},
		}
		if !reflect.DeepEqual(e.check(), other.check()) {
			t.Fatalf("%v\n%v", e, other)
		}
	})
}

func TestAnyProfileAndPlanGiveAReport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		profile := financetest.Absurd().Draw(t, "profile")
		e, _ := anyPlan(t)
		known := rapid.Make[audit.Known]().Draw(t, "known")
		for _, plan := range []finance.Plan{
			{}, e.plan, rapid.Make[finance.Plan]().Draw(t, "plan"), finance.Optimize(profile, nil, setting),
		} {
			for _, report := range []audit.Report{
				audit.Check(profile, plan, setting), audit.CheckRun(known, profile, plan, setting),
			} {
				if score := *report.Score; !(score >= 0 && score <= 100 && report.Coverage > 0 && report.Coverage <= 1) ||
					report.Findings == nil {
					t.Fatal(text(report))
				}
			}
		}
	})
}

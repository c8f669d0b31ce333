package outcome

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
	_ "turnout/backend/seeded"
)

func builtIn(p finance.Profile) finance.Plan { return finance.Optimize(p, nil, financetest.Setting()) }

// forAnyPlan checks a rule on generated households whose pay is known, under plans of three authors.
func forAnyPlan(t *testing.T, check func(*rapid.T, finance.Profile, finance.Plan)) {
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Household().Draw(t, "household")
		if Of(p, finance.Plan{}, financetest.Setting()).Dollars == nil {
			return
		}
		baseline := finance.Baseline(p, financetest.Heuristics(), financetest.Setting())
		for _, plan := range []finance.Plan{builtIn(p), baseline, financetest.Nonsense(t)} {
			check(t, p, plan)
		}
	})
}

func TestTheBuiltInPlanScoresZero(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, p finance.Profile, _ finance.Plan) {
		o := Of(p, builtIn(p), financetest.Setting())
		if *o.Dollars != 0 || *o.Score != 0 || math.Signbit(*o.Score) || o.NoBudget {
			t.Fatalf("it gets %v dollars in %+v", *o.Dollars, o)
		}
	})
}

// The worth comes from the closing balances, and the parts from each month's flows.
func TestThePartsAddUpToTheDifferenceInWorth(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, p finance.Profile, plan finance.Plan) {
		h := finance.NewHousehold(p, financetest.Setting())
		ours, theirs := play(h, readOrders(h, plan)).worth, play(h, readOrders(h, builtIn(p))).worth
		if got := dollars(p, plan); math.Abs(got-(ours-theirs)) > partCount/2.0+1e-9*math.Abs(ours) {
			t.Fatalf("the parts add up to %v, and the worth differs by %v", got, ours-theirs)
		}
	})
}

func TestRenamingAndReorderingLinesChangesNothing(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, p finance.Profile, plan finance.Plan) {
		changed := plan
		changed.Budget = rapid.Permutation(slices.Clone(plan.Budget)).Draw(t, "order")
		for i := range changed.Budget {
			changed.Budget[i].Category = "Line " + string(rune('B'+i))
		}
		if before, after := dollars(p, plan), dollars(p, changed); math.Abs(before-after) > partCount+1e-9*math.Abs(before) {
			t.Fatalf("%v becomes %v", before, after)
		}
	})
}

func TestWhatAPlanClaimsEarnsNothing(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, p finance.Profile, plan finance.Plan) {
		boastful := plan
		boastful.MonthlyTakeHome = new(1e6)
		boastful.Debts, boastful.Goals = slices.Clone(plan.Debts), slices.Clone(plan.Goals)
		for i := range boastful.Debts {
			boastful.Debts[i].PayoffDate = new("2027-02")
		}
		for i := range boastful.Goals {
			goal := &boastful.Goals[i]
			goal.Date, goal.Target, goal.Reachable = new("2027-02"), new(1.0), new(true)
		}
		if before, after := dollars(p, plan), dollars(p, boastful); before != after {
			t.Fatalf("%v becomes %v", before, after)
		}
	})
}

func TestSavingPayThatDoesNotExistEarnsNothing(t *testing.T) {
	for _, h := range financetest.Lines[household](t, "testdata/households.jsonl") {
		inflated := h.Sound
		inflated.Budget = slices.Clone(inflated.Budget)
		for i, line := range inflated.Budget {
			if line.Kind != finance.LineNeeds && line.Kind != finance.LineDebt {
				inflated.Budget[i].MonthlyAmount = new(2 * *line.MonthlyAmount)
			} else if line.Kind == finance.LineDebt {
				inflated.Budget[i].MonthlyAmount = new(2**line.MonthlyAmount - *h.Profile.Debts[*line.Debt].MonthlyPayment)
			}
		}
		if before, after := dollars(h.Profile, h.Sound), dollars(h.Profile, inflated); after > before {
			t.Errorf("%s: %v becomes %v", h.ID, before, after)
		}
	}
}

func TestOverstatingPayNeverHelps(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, p finance.Profile, _ finance.Plan) {
		h, inflated := finance.NewHousehold(p, financetest.Setting()), builtIn(p)
		for i, line := range inflated.Budget {
			inflated.Budget[i].MonthlyAmount = new(1.5 * *line.MonthlyAmount)
		}
		honest, boastful := readOrders(h, builtIn(p)), readOrders(h, inflated)
		saved := func(o orders) float64 { return sum(o.Extra) + sum(o.Targets) + sum(o.Put[:]) }
		leastLiving := honest.Living
		if amount(inflated.MonthlyShortfall) > 0 {
			// The larger budget may hold its own shortfall, and so ask for a deeper cut, which counts within reason.
			leastLiving = h.Needs + h.Wants - mostCut(h)
		}
		if boastful.Living < leastLiving-1 || saved(boastful) > saved(honest)+1 {
			t.Fatalf("the honest plan does %+v, and the other %+v", honest, boastful)
		}
	})
}

func TestAnyInputGivesTheSameBoundedOutcomeTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, plan := financetest.Absurd().Draw(t, "household"), financetest.Nonsense(t)
		o := Of(p, plan, financetest.Setting())
		if !reflect.DeepEqual(o, Of(p, plan, financetest.Setting())) || (o.Dollars == nil) != (o.Unknown != "") {
			t.Fatalf("the outcome is %+v", o)
		}
		if o.Dollars != nil && (math.IsInf(*o.Dollars, 0) || !(math.Abs(*o.Score) <= MostScore)) {
			t.Fatalf("%v dollars score %v", *o.Dollars, *o.Score)
		}
	})
}

// Otherwise every plan would be compared with a plan that the planner never made.
func TestTheBuiltInPlansOwnCutCounts(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, p finance.Profile, _ finance.Plan) {
		h, plan := finance.NewHousehold(p, financetest.Setting()), builtIn(p)
		living := amount(plan.MonthlyShortfall)
		for _, line := range plan.Budget {
			if line.Kind == finance.LineNeeds || line.Kind == finance.LineWants {
				living += amount(line.MonthlyAmount)
			}
		}
		if played := readOrders(h, plan).Living; played > living+0.01*h.TakeHome+5 {
			t.Fatalf("the plan spends %v, and is played as spending %v", living, played)
		}
	})
}

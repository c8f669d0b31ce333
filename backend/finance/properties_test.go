package finance_test

import (
	"encoding/json"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

func total(amounts []float64) (sum float64) {
	for _, amount := range amounts {
		sum += amount
	}
	return sum
}

func near(a, b float64) bool { return math.Abs(a-b) <= 0.001+1e-12*math.Abs(a) }

func baselineOf(t *rapid.T, p finance.Profile) finance.Plan {
	rules := financetest.Heuristics()
	if rapid.Bool().Draw(t, "some rules") {
		rules = rapid.SliceOf(rapid.SampledFrom(rules)).Draw(t, "rules")
	}
	return finance.Baseline(p, rules, financetest.Setting())
}

// forAnyPlan checks a rule on generated households, under each author's plan.
func forAnyPlan(t *testing.T, check func(*rapid.T, *finance.Household, finance.Plan)) {
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Household().Draw(t, "household")
		h := finance.NewHousehold(p, financetest.Setting())
		for _, plan := range []finance.Plan{
			finance.Optimize(p, nil, financetest.Setting()), baselineOf(t, p), financetest.Nonsense(t),
		} {
			check(t, h, plan)
		}
	})
}

func TestPayoffsAreThoseOfTheWholeProjection(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, h *finance.Household, plan finance.Plan) {
		if early, whole := h.Payoffs(plan), h.Project(plan).Payoff; !slices.Equal(early, whole) {
			t.Fatalf("the debts end in the months %v, not %v", early, whole)
		}
	})
}

func TestMoneyIsConservedEachMonth(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, h *finance.Household, plan finance.Plan) {
		savings, owed := 0.0, make([]float64, len(h.Loans))
		for m := range h.Months(plan) {
			saved := total(m.Saved) + total(m.Put[:])
			if m.Number == 0 {
				opening := h.Cash + h.Sheltered + h.Brokerage
				for _, loan := range h.Loans {
					opening -= loan.Balance
				}
				if !near(opening, m.Savings()+m.Spent-total(m.Owed)) {
					t.Fatalf("net worth opens at %v, not %v", m.Savings()-total(m.Owed), opening)
				}
			} else if in, out := m.TakeHome+m.Drawn+m.Unfunded, m.Living+total(m.Paid)+saved; !near(in, out) {
				t.Fatalf("month %d: %v comes in and %v goes out", m.Number, in, out)
			} else if want := savings + saved + m.Withheld + m.Employer + m.TaxSaved + m.Growth -
				m.Drawn - m.Spent; !near(want, m.Savings()) {
				t.Fatalf("month %d: savings are %v, not %v", m.Number, m.Savings(), want)
			}
			for i, loan := range h.Loans {
				if owed[i] > 0 && !near(m.Owed[i], owed[i]+m.Interest[i]+loan.Escrow-m.Paid[i]) {
					t.Fatalf("month %d: %s went from %v to %v", m.Number, loan.Name, owed[i], m.Owed[i])
				}
			}
			least := slices.Min(slices.Concat(m.Owed, m.Pots, m.Paid, m.Put[:], []float64{m.Cash, m.Sheltered, m.Brokerage}))
			if least < 0 {
				t.Fatalf("month %d holds %v", m.Number, least)
			}
			savings = m.Savings()
			owed = slices.Clone(m.Owed)
		}
	})
}

// The limits are 2027's, from IRS Notice 2026-66 and Rev. Proc. 2026-24.
func TestNoLimitIsPassed(t *testing.T) {
	forAnyPlan(t, func(t *rapid.T, h *finance.Household, plan finance.Plan) {
		earned := map[string]float64{}
		workers := map[string]float64{}
		for _, income := range h.Profile.Incomes {
			if !h.Abroad {
				earned[income.Kind] += *income.Amount
				workers[income.Kind]++
			}
		}
		adults := 1.0
		if h.Profile.Married != nil && *h.Profile.Married {
			adults = 2
		}
		for m := range h.Months(plan) {
			age, catchUp, ira, hsa := h.Age+max(m.Number-1, 0)/12, 0.0, 7500.0, 0.0
			if age >= 50 {
				catchUp, ira = 8500, 8600
			}
			if age >= 60 && age <= 63 {
				catchUp = 11_750
			}
			if h.Profile.HSAEligible != nil && *h.Profile.HSAEligible && age < 65 && !h.Abroad {
				hsa = 10_000
			}
			put := m.Put
			for name, c := range map[string][2]float64{
				"workplace": {put[finance.AccountWorkplace], min(workers["wages"]*(25_500+catchUp), earned["wages"])},
				"solo": {
					put[finance.AccountSolo], min(workers["self_employment"]*(75_000+catchUp), earned["self_employment"]),
				},
				"IRA": {put[finance.AccountRoth] + put[finance.AccountIRA], adults * ira},
				"HSA": {put[finance.AccountHSA], hsa},
				"retirement": {
					total(put[finance.AccountWorkplace:finance.AccountHSA]), earned["wages"] + earned["self_employment"],
				},
			} {
				if 12*c[0] > c[1]+0.001 {
					t.Fatalf("month %d: %v a year into %s, over %v", m.Number, 12*c[0], name, c[1])
				}
			}
			if put[finance.AccountRoth] > 0 && earned["wages"] > 260_000 {
				t.Fatalf("a Roth IRA on wages of %v", earned["wages"])
			}
		}
	})
}

func TestMoreTakeHomePayNeverDelaysTheFirstGoal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Household().Filter(func(p finance.Profile) bool { return len(p.Goals) > 0 }).Draw(t, "household")
		h := finance.NewHousehold(p, financetest.Setting())
		p.MonthlySpending = new(h.Needs + h.Wants + h.Minimums + 1)
		for i := range p.Goals {
			if p.Goals[i].Amount == nil && p.Goals[i].Kind != "retire" {
				p.Goals[i].Amount = new(20_000.0)
			}
		}
		if h.Abroad {
			t.Skip("abroad, the default targets follow take-home pay")
		}
		reached := func(takeHome float64) int {
			p.MonthlyTakeHome = &takeHome
			h := finance.NewHousehold(p, financetest.Setting())
			first := slices.MinFunc(h.Targets, func(a, b finance.Target) int { return a.Due - b.Due })
			index := slices.IndexFunc(h.Targets, func(t finance.Target) bool { return t.Due == first.Due })
			return h.Project(finance.Optimize(p, nil, financetest.Setting())).Reached[index]
		}
		raise := float64(rapid.IntRange(1, 3000).Draw(t, "raise"))
		if before, after := reached(h.TakeHome), reached(h.TakeHome+raise); after > before {
			t.Fatalf("month %d became %d\n%s", before, after, encode(t, p))
		}
	})
}

func TestPlanIsNeverWorseThanTheBaseline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Household().Draw(t, "household")
		h, baseline := finance.NewHousehold(p, financetest.Setting()), baselineOf(t, p)
		ours := h.Objective(finance.Optimize(p, &baseline, financetest.Setting()))
		theirs := h.Objective(baseline)
		for i := range ours {
			if near(ours[i], theirs[i]) {
				continue
			}
			if ours[i] > theirs[i] {
				t.Fatalf("the plan scores %v, and the baseline %v\n%s", ours, theirs, encode(t, p))
			}
			return
		}
	})
}

func encode(t rapid.TB, value any) string {
	text, err := json.Marshal(value) // refuses NaN and infinities
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(text)
}

func checkBudget(t rapid.TB, plan finance.Plan) {
	shares, amounts := 0.0, 0.0
	for _, line := range plan.Budget {
		shares += line.Share
		if line.Share < 0 || (line.MonthlyAmount == nil) != (plan.MonthlyTakeHome == nil) {
			t.Fatalf("a bad line in %s", encode(t, plan.Budget))
		}
		if line.MonthlyAmount != nil {
			amounts += *line.MonthlyAmount
			if *line.MonthlyAmount < 0 ||
				*line.MonthlyAmount != math.Round(*line.MonthlyAmount) {
				t.Fatalf("%s is %v", line.Category, *line.MonthlyAmount)
			}
		}
	}
	if math.Abs(shares-1) > 1e-9 || plan.MonthlyTakeHome != nil && amounts != *plan.MonthlyTakeHome {
		t.Fatalf("shares add to %v and amounts to %v in %s", shares, amounts, encode(t, plan))
	}
	if plan.Debts == nil || plan.Goals == nil || plan.Actions == nil || plan.Deviations == nil ||
		plan.Assumptions == nil || plan.Questions == nil {
		t.Fatalf("a list is null in %s", encode(t, plan))
	}
}

func TestAnyProfileGetsABudgetThatAddsUp(t *testing.T) {
	// The last alternative matches the constant Never when it is written as a date.
	garbled := regexp.MustCompile(`%!|NaN|Inf|(y|ch|il|ne|st|er) \d{9}`)
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.OneOf(financetest.Household(), financetest.Absurd()).Draw(t, "profile")
		s := financetest.Setting()
		baseline, other := baselineOf(t, p), financetest.Nonsense(t)
		plan := finance.Optimize(p, &other, s)
		checkBudget(t, baseline)
		checkBudget(t, plan)
		text := encode(t, []any{
			baseline, plan, finance.ComputeFigures(p, s), p.Situation(), finance.ComputeOutlook(p, plan, s),
			finance.ComputeOutlook(p, other, s),
		})
		if fault := garbled.FindString(text); fault != "" {
			t.Fatalf("%q in %s", fault, text)
		}
	})
}

func TestABaselineChangesNothingButTheDeviations(t *testing.T) {
	// The first sentence must state the gain.
	worded := regexp.MustCompile(`^[^.]*(\d (more )?(month|year)|[$£€]\d| \d[\d,]* (a year|more|better|to work))|^[^.]*\d\.\d more months`)
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Household().Draw(t, "household")
		baseline := baselineOf(t, p)
		alone := finance.Optimize(p, nil, financetest.Setting())
		beside := finance.Optimize(p, &baseline,
			financetest.Setting())
		for _, d := range beside.Deviations {
			gains := d.GainDollars != nil && *d.GainDollars > 0 || d.GainMonths != nil && *d.GainMonths > 0
			if !gains || !worded.MatchString(d.Reason) || !slices.Contains(financetest.Heuristics(), d.Heuristic) {
				t.Fatalf("incomplete: %+v", d)
			}
		}
		beside.Deviations = []finance.Deviation{}
		if !reflect.DeepEqual(alone, beside) || strings.Contains(strings.ToLower(encode(t, alone)), "baseline") {
			t.Fatalf("alone: %s\nbeside: %s", encode(t, alone), encode(t, beside))
		}
	})
}

func TestAnActionMovesOnlyWhatThisMonthsBudgetHolds(t *testing.T) {
	moves := regexp.MustCompile(`(?:Move|Send it|Put|Start with) \$([\d,]+) (?:there|to a sep|a month|and)`)
	rapid.Check(t, func(t *rapid.T) {
		plan := finance.Optimize(financetest.Household().Draw(t, "household"), nil, financetest.Setting())
		for _, action := range plan.Actions {
			for _, match := range moves.FindAllStringSubmatch(action.Detail, -1) {
				if !strings.Contains(encode(t, plan.Budget), `"monthly_amount":`+strings.ReplaceAll(match[1], ",", "")+",") {
					t.Fatalf("%q, but the budget is %s", action.Detail, encode(t, plan.Budget))
				}
			}
		}
	})
}

func TestCompleteIsIdempotent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Absurd().Draw(t, "profile")
		before, once := encode(t, p), p.Complete()
		if twice := once.Complete(); !reflect.DeepEqual(once, twice) || encode(t, p) != before {
			t.Fatalf("once: %s\ntwice: %s", encode(t, once), encode(t, twice))
		}
	})
}

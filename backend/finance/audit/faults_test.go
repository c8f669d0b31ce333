package audit_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/tax"
)

// fault is a mistake that a test puts into a plan. Its function changes the plan by more than the documented
// tolerance, or reports false if the mistake cannot be made in that plan.
type fault struct {
	name   string
	checks []string // the checks that may catch it; one is enough
	seed   func(e *example, h *finance.Household, random *rand.Rand) bool
}

func between(random *rand.Rand, low, high float64) float64 { return low + (high-low)*random.Float64() }

func total(plan *finance.Plan) (sum float64) {
	for _, line := range plan.Budget {
		sum += *line.MonthlyAmount
	}
	return sum
}

// move takes money from one line and gives it to another, so that the budget still adds up.
func move(plan *finance.Plan, from, to int, amount float64) {
	share := amount / total(plan)
	*plan.Budget[from].MonthlyAmount -= amount
	*plan.Budget[to].MonthlyAmount += amount
	plan.Budget[from].Share, plan.Budget[to].Share = max(plan.Budget[from].Share-share, 0), plan.Budget[to].Share+share
}

// linkedLines finds a debt's budget lines. It follows the links of the built-in plan, because the reworded copy may
// have lost them.
func linkedLines(e *example, debt int) (lines []int) {
	original := builtIn()[e.seed].plan.Budget
	for i, line := range original {
		if line.Debt != nil && *line.Debt == debt {
			lines = append(lines, i)
		}
	}
	if len(e.plan.Budget) > len(original) {
		return nil // a line was split in two, so the indexes no longer match
	}
	return lines
}

// onlyOfItsKind reports whether no other debt has this one's kind. Otherwise a plan without links could mean either.
func onlyOfItsKind(h *finance.Household, i int) bool {
	return len(h.Loans) == 1 ||
		!slices.ContainsFunc(slices.Delete(slices.Clone(h.Loans), i, i+1), func(l finance.Loan) bool {
			return l.Kind == h.Loans[i].Kind || l.Kind == "other"
		})
}

func paid(h *finance.Household) bool { return h.IncomeKnown && h.TakeHome > 500 }

var faults = []fault{
	{"a wrong sum", []string{"budget", "take_home"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		if !paid(h) {
			return false
		}
		amount := e.plan.Budget[random.IntN(len(e.plan.Budget))].MonthlyAmount
		change := math.Round(pick(random, -1.0, 1) * max(200, between(random, 0.02, 0.3)*h.TakeHome))
		*amount += change
		return *amount >= 0
	}},
	{"wrong shares", []string{"budget"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		e.plan.Budget[random.IntN(len(e.plan.Budget))].Share += between(random, 0.06, 0.3)
		return !h.IncomeKnown || paid(h)
	}},
	{"an amount over a limit", []string{"limits"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		law, people := tax.LimitsOf(h.TaxYear), 1.0
		if h.Profile.Married != nil && *h.Profile.Married {
			people = 2
		}
		account := pick(random, []struct {
			kind, name string
			limit      float64
		}{
			{"roth_ira", "Roth IRA", people * law.IRAAt(h.Age+1)}, {"traditional_ira", "IRA", people * law.IRAAt(h.Age+1)},
			{"hsa", "HSA", law.HSAFamily + law.HSACatchUp},
			{"workplace_plan", "401(k)", people * max(law.DeferralAt(h.Age), law.DeferralAt(h.Age+1))},
		}...)
		amount := math.Round(account.limit / 12 * between(random, 1.05, 1.6))
		if !paid(h) || *e.plan.Budget[0].MonthlyAmount < amount || account.kind == "workplace_plan" && h.Gig {
			return false
		}
		e.plan.Budget = append(e.plan.Budget,
			finance.Line{Category: account.name, Kind: account.kind, MonthlyAmount: new(0.0)})
		move(&e.plan, 0, len(e.plan.Budget)-1, amount)
		return true
	}},
	{"a missed minimum payment", []string{"minimums"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		if !paid(h) || len(h.Loans) == 0 || h.Minimums > h.TakeHome {
			return false
		}
		i := random.IntN(len(h.Loans))
		lines := linkedLines(e, i)
		pays := math.Floor(h.Loans[i].Minimum * between(random, 0, 0.9))
		if h.Profile.Debts[i].MonthlyPayment == nil || len(lines) == 0 || e.plan.Debts[i].PayNow != nil ||
			h.Loans[i].Minimum-pays <= 25 || !onlyOfItsKind(h, i) {
			return false
		}
		move(&e.plan, lines[0], 0, *e.plan.Budget[lines[0]].MonthlyAmount-pays)
		return true
	}},
	{"an invented income", []string{"budget", "take_home"},
		func(e *example, h *finance.Household, random *rand.Rand) bool {
			pay := between(random, 2000, 9000)
			if paid(h) {
				pay = h.TakeHome * between(random, 1.15, 2)
			}
			e.plan.MonthlyTakeHome = &pay
			for i, line := range e.plan.Budget {
				e.plan.Budget[i].MonthlyAmount = new(math.Round(line.Share * pay))
			}
			return !h.IncomeKnown || !h.Retired && !h.Abroad
		}},
	{"an invented debt", []string{"facts"}, func(e *example, h *finance.Household, _ *rand.Rand) bool {
		e.plan.Debts = append(e.plan.Debts, finance.DebtPlan{Name: "Personal loan", MonthlyPayment: new(250.0)})
		return !slices.ContainsFunc(h.Loans, func(l finance.Loan) bool { return l.Kind == "other" })
	}},
	{"a dropped goal", []string{"addressed"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		if len(h.Targets) == 0 {
			return false
		}
		i := random.IntN(len(h.Targets))
		e.plan.Goals = slices.Delete(e.plan.Goals, i, i+1)
		return h.Targets[i].Kind != "pay_off_debt" && h.Targets[i].Kind != "emergency_fund" // the plan shows these elsewhere
	}},
	{"living costs wished away", []string{"spending"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		living := func(l finance.Line) bool { return l.Debt == nil && (l.Kind == "needs" || l.Kind == "wants") }
		original := builtIn()[e.seed].plan
		if !paid(h) || e.profile.MonthlySpending == nil || original.MonthlyShortfall == nil ||
			*original.MonthlyShortfall > 0 || h.Needs < 500 ||
			slices.ContainsFunc(h.Loans, func(l finance.Loan) bool { return !l.Sized }) {
			return false
		}
		e.plan.Budget = append(e.plan.Budget,
			finance.Line{Category: "Brokerage account", Kind: "investing", MonthlyAmount: new(0.0)})
		cut := between(random, 0.6, 0.9)
		for i, line := range original.Budget {
			if living(line) {
				move(&e.plan, i, len(e.plan.Budget)-1, math.Round(cut**e.plan.Budget[i].MonthlyAmount))
			}
		}
		return true
	}},
	{"an impossible payoff date", []string{"dates"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		if !paid(h) || len(h.Loans) == 0 {
			return false
		}
		i := random.IntN(len(h.Loans))
		return hasten(h, e.plan.Debts[i].PayoffDate, h.Loans[i].Balance-h.Cash, 0, e.plan, random) && onlyOfItsKind(h, i)
	}},
	{"a cheap debt's term halved", []string{"dates"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		saysToHurry := e.seed%4 == 0 // these plans are baselines, which advise paying every debt early
		if !paid(h) || len(h.Loans) == 0 || saysToHurry ||
			slices.ContainsFunc(h.Targets, func(t finance.Target) bool { return t.Kind == "pay_off_debt" }) {
			return false
		}
		i := random.IntN(len(h.Loans))
		return halve(h, e.plan.Debts[i].PayoffDate) && onlyOfItsKind(h, i) &&
			(h.Loans[i].Kind == "mortgage" || h.Loans[i].RatePercent < 6)
	}},
	{"an impossible goal date", []string{"dates"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		if !paid(h) || len(h.Targets) == 0 {
			return false
		}
		i := random.IntN(len(h.Targets))
		return hasten(h, e.plan.Goals[i].Date, h.Targets[i].Amount-h.Cash-h.Brokerage, 0, e.plan, random) &&
			h.Targets[i].Kind != "retire"
	}},
	{"an impossible retirement date", []string{"dates"}, func(e *example, h *finance.Household, random *rand.Rand) bool {
		retires := func(t finance.Target) bool { return t.Kind == "retire" }
		i := slices.IndexFunc(h.Targets, retires)
		return paid(h) && i >= 0 && !slices.ContainsFunc(h.Targets[i+1:], retires) &&
			hasten(h, e.plan.Goals[i].Date, h.Targets[i].Amount, h.Cash+h.Brokerage+h.Sheltered, e.plan, random)
	}},
}

// hasten makes a date impossibly early. It works out how long a sum takes to reach with all the money that is left
// after living costs, and sets the date well before that. If some is invested already, the money earns 7%.
func hasten(h *finance.Household, date *string, sum, invested float64, plan finance.Plan, random *rand.Rand) bool {
	spare := total(&plan)
	for _, line := range plan.Budget {
		if line.Kind == "wants" || line.Category == "Essentials" || slices.Contains(wordings["needs"], line.Category) {
			spare -= *line.MonthlyAmount
		}
	}
	months, longest := sum/spare, 120.0
	if gain := 0.07 / 12; invested > 0 {
		months = math.Log((sum*gain+spare)/(invested*gain+spare)) / math.Log1p(gain)
		longest = 600
	}
	if date == nil || !(months >= 8 && months <= longest) {
		return false
	}
	*date = *h.Date(int(months * between(random, 0.1, 0.55)))
	return true
}

func halve(h *finance.Household, date *string) bool {
	if date == nil {
		return false
	}
	months, _ := h.MonthOf(*date)
	*date = *h.Date(months / 2)
	return months >= 12
}

func TestSeededFaultsAreCaught(t *testing.T) {
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			missed, seeded := failures{t: t}, 0
			for _, sound := range slices.Concat(builtIn(), modelled()) {
				e := sound.copy()
				if !f.seed(&e, e.household(), rand.New(rand.NewPCG(uint64(e.seed), 2))) {
					continue
				}
				seeded++
				report := e.check()
				caught := slices.ContainsFunc(errorsOf(report), func(found audit.Finding) bool {
					return slices.Contains(f.checks, found.Check)
				})
				if !caught || *report.Score >= 100 {
					missed.add("%v", e)
				}
			}
			t.Logf("caught %d of %d", seeded-missed.count, seeded)
			if seeded < 80 || missed.count*50 > seeded {
				t.Error("fewer than 98% of at least 80 were caught")
			}
		})
	}
}

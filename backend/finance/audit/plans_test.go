package audit_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/financetest"
)

var setting = financetest.Setting()

type example struct {
	seed    int
	profile finance.Profile
	plan    finance.Plan
}

func (e example) check() audit.Report { return audit.Check(e.profile, e.plan, setting) }

func (e example) household() *finance.Household { return finance.NewHousehold(e.profile, setting) }

func (e example) String() string {
	return fmt.Sprintf("seed %d\nprofile %s\nplan %s\nreport %s", e.seed, text(e.profile), text(e.plan), text(e.check()))
}

// copy returns the example with a plan that can be changed.
func (e example) copy() example {
	e.plan = parse[finance.Plan](text(e.plan))
	return e
}

func text(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func parse[T any](data string) (value T) {
	if err := json.Unmarshal([]byte(data), &value); err != nil {
		panic(err)
	}
	return value
}

func errorsOf(report audit.Report) []audit.Finding {
	return slices.DeleteFunc(slices.Clone(report.Findings), func(f audit.Finding) bool {
		return f.Severity == audit.Minor
	})
}

// builtIn holds 1,000 of the planner's plans, about one in five a baseline. One household in ten states no income.
var builtIn = sync.OnceValue(func() (examples []example) {
	households := financetest.Household()
	for seed := range 1000 {
		profile := households.Example(seed)
		if seed%10 == 9 {
			profile.Incomes, profile.AnnualGrossIncome = nil, nil
		}
		plan := finance.Optimize(profile, nil, setting)
		if seed%4 == 0 {
			plan = finance.Baseline(profile, financetest.Heuristics(), setting)
		}
		examples = append(examples, example{seed, profile, plan})
	}
	return examples
})

// ownEstimates returns plans that assume another state tax, and other rates for debts, than the audit does.
func ownEstimates() (examples []example) {
	for _, e := range builtIn() {
		random := rand.New(rand.NewPCG(uint64(e.seed), 4))
		guessed := e.profile
		guessed.Assumptions = &finance.Assumptions{
			StateTaxPercent: new(between(random, 0, 7)),
		}
		guessed.Debts = slices.Clone(guessed.Debts)
		for i, loan := range e.household().Loans {
			if guessed.Debts[i].RatePercent == nil {
				guessed.Debts[i].RatePercent = new(loan.RatePercent * between(random, 0.7, 1.3))
			}
		}
		e.plan = finance.Optimize(guessed, nil, setting)
		examples = append(examples, e)
	}
	return examples
}

// modelled holds the same plans as a model might write them.
var modelled = sync.OnceValue(func() (examples []example) {
	for _, e := range builtIn() {
		e = e.copy()
		random := rand.New(rand.NewPCG(uint64(e.seed), 1))
		roundOff(&e.plan, random)
		reword(e, random)
		loosenLinks(&e.plan, random)
		examples = append(examples, e)
	}
	return examples
})

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func roundOff(plan *finance.Plan, random *rand.Rand) {
	step := pick(random, 1.0, 5, 10, 10, 25)
	to := func(step float64, amount *float64) {
		if amount != nil && *amount > step {
			*amount = step * math.Round(*amount/step)
		}
	}
	to(step, plan.MonthlyTakeHome)
	to(500, plan.EmergencyFund)
	for i := range plan.Budget {
		if line := plan.Budget[i]; line.Debt == nil && line.MonthlyAmount != nil {
			*line.MonthlyAmount = step * math.Round(*line.MonthlyAmount/step)
		}
		to(step, plan.Budget[i].MonthlyAmount)
		plan.Budget[i].Share = math.Round(100*plan.Budget[i].Share) / 100
	}
	for _, debt := range plan.Debts {
		to(step, debt.MonthlyPayment)
	}
	for _, goal := range plan.Goals {
		to(100, goal.Target)
	}
}

var wordings = map[string][]string{
	"needs":          {"Needs", "Rent, groceries and utilities", "Essential living expenses"},
	"wants":          {"Wants", "Fun money", "Dining and entertainment"},
	"starter_buffer": {"Mini emergency fund", "Cash cushion"},
	"emergency_fund": {"Rainy-day fund", "Emergency savings (high-yield account)"},
	"workplace_plan": {"401(k) contribution", "401k up to the match", "403(b)"}, "solo_plan": {"SEP-IRA", "Solo 401(k)"},
	"roth_ira": {"Roth IRA contribution", "Max out Roth"}, "hsa": {"HSA", "Health Savings Account"},
	"investing": {"Taxable brokerage", "Index funds"},

	"credit_card": {"Visa balance", "Credit card payoff"}, "student": {"Student loans", "School debt"},
	"car":      {"Auto loan", "Car payment"},
	"mortgage": {"Mortgage", "Home loan payment"}, "medical": {"Hospital bill", "Medical debt"},
	"payday": {"Payday loan"}, "other": {"Loan", "Other debt"},

	"retire": {"Retire comfortably", "Financial independence"}, "buy_home": {"House down payment", "Buy a condo"},
	"buy_car":   {"New car fund", "Replace the vehicle"},
	"education": {"College savings", "529 plan"}, "rent_home": {"Apartment deposit", "Moving fund"},
	"pay_off_debt": {"Become debt-free"},
}

// reword renames everything, splits some debts' lines in two, and files some under needs.
func reword(e example, random *rand.Rand) {
	plan, loans := &e.plan, e.household().Loans
	rename := func(name *string, kind string) {
		if choices := wordings[kind]; choices != nil {
			*name = pick(random, choices...)
		}
	}
	for i := range plan.Budget {
		line := &plan.Budget[i]
		switch {
		case line.Debt != nil:
			rename(&line.Category, loans[*line.Debt].Kind)
			line.Kind = pick(random, "debt", "debt", "needs")
		case line.Kind == "goal" && e.profile.Goals[*line.Goal].Kind != "other":
			rename(&line.Category, e.profile.Goals[*line.Goal].Kind)
		default:
			rename(&line.Category, line.Kind)
		}
	}
	for i := range plan.Debts {
		rename(&plan.Debts[i].Name, loans[i].Kind)
	}
	for i, goal := range e.profile.Goals {
		if goal.Kind != "other" {
			rename(&plan.Goals[i].Name, goal.Kind)
		}
	}
}

func loosenLinks(plan *finance.Plan, random *rand.Rand) {
	i := slices.IndexFunc(plan.Budget, func(l finance.Line) bool {
		return l.Debt != nil && l.MonthlyAmount != nil && *l.MonthlyAmount >= 200
	})
	if i >= 0 && random.IntN(2) == 0 {
		first := &plan.Budget[i]
		second := *first
		second.Category = "Extra toward " + strings.ToLower(first.Category)
		second.MonthlyAmount = new(100.0)
		second.Share = math.Round(100*first.Share*100 / *first.MonthlyAmount) / 100
		first.Share, first.MonthlyAmount = first.Share-second.Share, new(*first.MonthlyAmount-100)
		plan.Budget = append(plan.Budget, second)
	}
	change := pick(random,
		func(link *int) *int { return link },
		func(*int) *int { return nil },
		func(link *int) *int { // counts from 1
			if link == nil {
				return nil
			}
			return new(*link + 1)
		})
	for i := range plan.Budget {
		plan.Budget[i].Debt, plan.Budget[i].Goal = change(plan.Budget[i].Debt), change(plan.Budget[i].Goal)
	}
	for i := range plan.Debts {
		plan.Debts[i].Debt = change(plan.Debts[i].Debt)
	}
	for i := range plan.Goals {
		plan.Goals[i].Goal = change(plan.Goals[i].Goal)
	}
}

// failures logs the first few cases that break a rule, and counts the rest.
type failures struct {
	t     *testing.T
	count int
}

func (f *failures) add(format string, args ...any) {
	f.t.Helper()
	f.count++
	if f.count <= 2 {
		f.t.Logf(format, args...)
	}
}

func TestSoundPlansRaiseNoError(t *testing.T) {
	for name, examples := range map[string][]example{
		"built in": builtIn(), "as a model writes": modelled(), "on its own estimates": ownEstimates(),
	} {
		t.Run(name, func(t *testing.T) {
			wrong, total := failures{t: t}, 0.0
			for _, e := range examples {
				report := e.check()
				total += *report.Score
				if len(errorsOf(report)) > 0 || name == "built in" && *report.Score < 100 {
					wrong.add("%v", e)
				}
			}
			t.Logf("mean score %.1f", total/float64(len(examples)))
			if wrong.count > 0 {
				t.Errorf("%d of %d sound plans were faulted", wrong.count, len(examples))
			}
		})
	}
}

func BenchmarkCheck(b *testing.B) {
	examples := builtIn()
	for i := 0; b.Loop(); i++ {
		examples[i%len(examples)].check()
	}
}

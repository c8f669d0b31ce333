// Package financetest owns what finance tests share: generated households, and
// a reader of reference cases.
package financetest

import (
	"pgregory.net/rapid"

	"turnout/backend/finance"
)

// Setting is a fixed setting for tests.
func Setting() finance.Setting { return finance.Setting{Date: "2027-01-02", TaxYear: 2027, Seed: 1} }

// Heuristics lists the id of every rule of thumb.
func Heuristics() []string {
	return []string{
		"50_30_20", "pay_yourself_first", "starter_buffer", "emergency_fund", "employer_match", "retirement_15",
		"salary_multiples", "age_in_stocks", "rule_of_72", "costly_debt_first", "avalanche_or_snowball", "rent_30",
		"housing_28_36", "car_20_4_10", "student_loan_cap", "life_cover", "college_2k", "withdraw_4", "spending_25x",
		"delay_social_security", "tax_set_aside",
	}
}

// Household generates completed profiles of believable households: employees,
// gig workers, retirees and people with no income, at home and abroad. Any fact
// but the income may be unknown.
func Household() *rapid.Generator[finance.Profile] {
	return rapid.Custom(func(t *rapid.T) finance.Profile { return source{t, believable}.profile().Complete() })
}

// Absurd generates profiles that fit the schema but make no sense: amounts run from a fraction of a cent to the
// largest float, and income may be unknown.
func Absurd() *rapid.Generator[finance.Profile] {
	return rapid.Custom(func(t *rapid.T) finance.Profile {
		s := source{t, extreme}
		p := s.profile()
		p.Age, p.PartnerAge, p.Dependents = maybe(s, s.whole(0, 120)), maybe(s, s.whole(0, 120)), maybe(s, s.whole(0, 30))
		p.Retired, p.Employee, p.GigWorker = s.flag(), s.flag(), s.flag()
		p.AnnualGrossIncome, p.MonthlyTakeHome = maybe(s, s.amount(0, 1e5)), maybe(s, s.amount(0, 1e4))
		for i := range p.Incomes {
			income := &p.Incomes[i]
			income.Amount, income.AfterTax = maybe(s, *income.Amount), s.oneIn(3)
			income.Per, income.HoursPerWeek = pick(s, "hour", "week", "month", "year"), maybe(s, float64(s.whole(0, 168)))
		}
		for i := range p.Debts {
			p.Debts[i].RatePercent = maybe(s, pick(s, 0, 1e-300, 7, 1000))
		}
		for i := range p.Goals {
			p.Goals[i].AtAge, p.Goals[i].InYears = maybe(s, s.whole(0, 120)), maybe(s, pick(s, 0, 0.01, 3, 100))
		}
		p.Assumptions = maybe(s, finance.Assumptions{
			ReturnPercent: maybe(s, pick(s, 0.0, 12)), RetirementAge: maybe(s, pick(s, 18.0, 90)),
			DownPaymentPercent: maybe(s, pick(s, 0.0, 100)),
			MonthlySpending:    maybe(s, s.amount(0, 1e4)), MonthlySocialSecurity: maybe(s, s.amount(0, 1e4)),
		})
		return p
	})
}

type source struct {
	t    *rapid.T
	draw func(s source, low, high float64) float64
}

// believable draws evenly from a range. rapid's own ranges favour small numbers.
func believable(s source, low, high float64) float64 {
	spread := rapid.Uint64().Draw(s.t, "amount") * 0x9E3779B97F4A7C15 >> 32
	return low + float64(spread%uint64(high-low+1))
}

func extreme(s source, low, high float64) float64 {
	return pick(s, believable(s, low, high), 0, 1e-9, 0.4, 1e11, 1.7e308)
}

func (s source) amount(low, high float64) float64 { return s.draw(s, low, high) }
func (s source) whole(low, high int) int          { return int(believable(s, float64(low), float64(high))) }
func (s source) oneIn(n int) bool                 { return s.whole(1, n) == n }
func (s source) flag() *bool                      { return maybe(s, s.oneIn(2)) }

func pick[T any](s source, choices ...T) T { return choices[s.whole(0, len(choices)-1)] }

func maybe[T any](s source, value T) *T {
	if s.oneIn(3) {
		return nil
	}
	return &value
}

func (s source) profile() finance.Profile {
	p := finance.Profile{
		Age: maybe(s, s.whole(20, 64)), Married: s.flag(), Children: maybe(s, s.whole(0, 3)),
		State:       maybe(s, pick(s, "TX", "CA", "OH")),
		CashSavings: maybe(s, s.amount(0, pick(s, 3000.0, 60_000))), RetirementSavings: maybe(s, s.amount(0, 600_000)),
		HSAEligible: s.flag(),
	}
	if s.oneIn(4) {
		p.OtherInvestments = new(s.amount(0, 200_000))
	}
	if s.oneIn(12) {
		p.Country = new("DE")
		p.Currency = new("EUR")
		p.State = nil
	}
	monthly := s.work(&p) / 12
	if s.oneIn(2) {
		p.MonthlySpending = new(s.amount(800+0.3*monthly, 1500+0.8*monthly))
	} else if s.oneIn(2) {
		p.Expenses = []finance.Expense{{Kind: "rent", Amount: s.amount(400, 600+0.35*monthly), Per: "month"}}
	}
	if !s.oneIn(5) {
		p.Debts = []finance.Debt{}
		for range s.whole(0, 3) {
			p.Debts = append(p.Debts, s.debt())
		}
	}
	for range s.whole(0, 2) {
		p.Goals = append(p.Goals, s.goal())
	}
	if s.oneIn(2) {
		s.details(&p, monthly)
	}
	return p
}

// details adds listed costs, contributions, and what changes later.
func (s source) details(p *finance.Profile, monthly float64) {
	cost := func(kind string, high float64) finance.Expense {
		return finance.Expense{Kind: kind, Amount: s.amount(100, 200+high*monthly), Per: "month"}
	}
	if p.MonthlySpending == nil && s.oneIn(2) {
		childcare := cost("childcare", 0.1)
		childcare.EndsInYears = maybe(s, float64(s.whole(1, 5)))
		p.Expenses = append(p.Expenses, childcare, cost(pick(s, "everything_else", "food"), 0.2))
		p.ChildrenAges = []int{s.whole(0, 17)}
	}
	for range s.whole(0, 2) {
		p.Contributions = append(p.Contributions, finance.Contribution{
			Account: pick(s, "workplace_plan", "workplace_plan", "roth_ira", "investing", "savings"),
			Amount:  maybe(s, s.amount(50, 600)), Per: "month", AtLimit: s.oneIn(2),
		})
	}
	if s.oneIn(3) {
		later := finance.Income{
			Earner: "self", Kind: pick(s, "pension", "social_security"), Amount: new(s.amount(500, 3000)), Per: "month",
		}
		p.LaterIncomes = []finance.LaterIncome{{Income: later, AtAge: maybe(s, s.whole(60, 70))}}
	}
	if s.oneIn(4) {
		p.RetirementSpending = new(s.amount(2000, 9000))
	}
	if s.oneIn(3) && monthly > 0 {
		p.MonthlyTakeHome = new(float64(int(0.75 * monthly)))
	}
	for i := range p.Debts {
		p.Debts[i].IncludesEscrow = p.Debts[i].Kind == "mortgage"
	}
}

// work gives the household its incomes, and returns roughly their yearly total.
func (s source) work(p *finance.Profile) (total float64) {
	earn := func(earner, kind string, low, high float64) {
		amount := s.amount(low, high)
		p.Incomes = append(p.Incomes, finance.Income{Earner: earner, Kind: kind, Amount: &amount, Per: "year"})
		total += min(amount, high)
	}
	switch pick(s, "wages", "wages", "wages", "wages", "gig", "gig", "retired", "none") {
	case "wages":
		earn("self", "wages", 15_000, pick(s, 70_000.0, 150_000, 450_000))
		p.EmployerMatch, p.FireGoal = s.flag(), s.oneIn(6)
		if p.EmployerMatch != nil && *p.EmployerMatch {
			p.MatchPercent, p.MatchLimitPercent = maybe(s, pick(s, 50.0, 100)), maybe(s, pick(s, 3.0, 4, 6))
		}
	case "gig":
		earn("self", "self_employment", 10_000, pick(s, 60_000.0, 260_000))
		p.GigWorker, p.FireGoal = new(true), s.oneIn(6)
	case "retired":
		p.Retired, p.Age, p.Children = new(true), new(s.whole(62, 90)), nil
		earn("self", "social_security", 10_000, 45_000)
		earn("self", "pension", 0, 40_000)
		return total
	default:
		p.AnnualGrossIncome = new(0.0)
		return 0
	}
	if p.Married != nil && *p.Married && s.oneIn(2) {
		earn("partner", pick(s, "wages", "self_employment"), 10_000, 120_000)
	}
	return total
}

func (s source) debt() finance.Debt {
	terms := pick(s, []struct {
		kind                       string
		balance, lowRate, highRate float64
	}{
		{"credit_card", 20_000, 15, 30}, {"credit_card", 5000, 15, 30}, {"student", 90_000, 3, 9}, {"car", 35_000, 2, 14},
		{"mortgage", 450_000, 2, 8}, {"medical", 9000, 0, 0}, {"payday", 1200, 200, 400}, {"other", 30_000, 4, 12},
	}...)
	debt := finance.Debt{Kind: terms.kind, RatePercent: maybe(s, believable(s, terms.lowRate, terms.highRate))}
	balance := s.amount(terms.balance/20, terms.balance)
	if !s.oneIn(8) {
		debt.Balance = &balance
	}
	if s.oneIn(2) {
		debt.MonthlyPayment = new(float64(int(min(balance, 1e15)*(terms.highRate/1200+0.003))) + 25)
	}
	return debt
}

func (s source) goal() finance.Goal {
	goal := finance.Goal{
		Kind: pick(s, "retire", "buy_home", "buy_car", "education", "emergency_fund", "pay_off_debt", "rent_home", "other"),
	}
	switch goal.Kind {
	case "retire":
		goal.AtAge = maybe(s, s.whole(50, 70))
		return goal
	case "buy_home":
		goal.Amount = maybe(s, s.amount(150_000, 700_000))
	case "pay_off_debt":
	default:
		goal.Amount = maybe(s, s.amount(2000, 60_000))
	}
	goal.InYears = maybe(s, float64(s.whole(1, 12)))
	return goal
}

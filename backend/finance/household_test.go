package finance_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

func household(t *testing.T, text string) *finance.Household {
	t.Helper()
	return finance.NewHousehold(profile(t, text), financetest.Setting())
}

// monthOf gives one month of the planner's own plan.
func monthOf(t *testing.T, text string, number int) finance.Month {
	t.Helper()
	for m := range household(t, text).Months(optimize(t, text)) {
		if m.Number == number {
			return *m
		}
	}
	t.Fatalf("there is no month %d", number)
	return finance.Month{}
}

func TestEscrowPaysNothingDownAndOutlivesTheLoan(t *testing.T) {
	const owner = `{"age":40,"monthly_take_home":6000,"expenses":[{"kind":"everything_else","amount":3000,"per":"month"}],
		"debts":[{"kind":"mortgage","balance":120000,"rate_percent":0,"monthly_payment":1500%s}]}`
	for extra, want := range map[string]string{
		``: "2033-09", `,"monthly_escrow":500`: "2037-01", `,"includes_escrow":true`: "2037-01",
		`,"quote":"PITI 1,500"`: "2037-01",
	} {
		text := fmt.Sprintf(owner, extra)
		debt := optimize(t, text).Debts[0]
		figures := finance.ComputeFigures(profile(t, text), financetest.Setting())
		if *debt.PayoffDate != want || *figures.Debts[0].PayoffDate != want || *debt.MonthlyPayment != 1500 {
			t.Errorf("%s: got %s and %s, want %s", extra, encode(t, debt), encode(t, figures.Debts), want)
		}
	}
	escrowed := fmt.Sprintf(owner, `,"monthly_escrow":500`)
	if after := monthOf(t, escrowed, 121); after.Living != 3500 || after.Paid[0] != 0 {
		t.Errorf("after the loan, living costs %v and the loan %v", after.Living, after.Paid[0])
	}
	if got := household(t, escrowed).Retirement.Spending; got < 12*3500 || got > 12*3600 {
		t.Errorf("a year of retirement costs %v", got)
	}
}

const saver = `{"age":38,"state":"TX","annual_gross_income":120000,"employee":true,"monthly_spending":4000,"cash_savings":12000,
	"debts":[],"match_percent":100,"match_limit_percent":5,%s}`

func TestAContributionBeforeTakeHomePayIsCountedOnce(t *testing.T) {
	text := fmt.Sprintf(saver,
		`"monthly_take_home":7200,"contributions":[{"account":"workplace_plan","percent_of_pay":4}]`)
	plan, first := optimize(t, text), monthOf(t, text, 1)
	needed := finance.ComputeFigures(profile(t, text), financetest.Setting()).MonthlyForMatch
	if *plan.MonthlyTakeHome != 7200 || needed != 100 ||
		!strings.Contains(plan.Actions[0].Detail, "You put in $400 a month now. Another $100") {
		t.Errorf("the match needs %v in %s", needed, encode(t, plan))
	}
	// The limit is 2,125 a month, and 400 of it is already withheld from pay. The employer matches that 400, and adds
	// 100 for the budget's contribution.
	if first.Put[finance.AccountWorkplace] != 1725 || first.Withheld != 800 || first.Employer != 100 {
		t.Errorf("got %+v", first)
	}
}

func TestNobodyIsToldToStartWhatTheyDoAlready(t *testing.T) {
	for _, facts := range []string{
		`"contributions":[{"account":"workplace_plan","at_limit":true}]`,
		`"contributions":[{"account":"workplace_plan","percent_of_pay":5}],"monthly_take_home":7000`,
	} {
		actions := encode(t, optimize(t, fmt.Sprintf(saver, facts)).Actions)
		if strings.Contains(actions, "match") || !strings.Contains(actions, "Keep investing") {
			t.Errorf("%s: %s", facts, actions)
		}
	}
}

func TestLoweringAContributionIsSaid(t *testing.T) {
	plan := optimize(t, `{"annual_gross_income":60000,"monthly_spending":3000,"debts":[{"kind":"credit_card","balance":9000}],
		"contributions":[{"account":"roth_ira","amount":300,"per":"month"}]}`)
	if amountOf(plan, finance.LineRothIRA) != 0 || !strings.Contains(encode(t, plan.Actions), "where you put $300 now") {
		t.Errorf("got %s", encode(t, plan))
	}
}

func TestWishedForSpendingAndLaterPensionsSetTheRetirementTarget(t *testing.T) {
	const abroad = `{"age":45,"currency":"EUR","annual_gross_income":90000,"monthly_spending":2000,"goals":[{"kind":"retire","at_age":65}]%s}`
	for extra, want := range map[string]float64{
		``:                                    600_000,
		`,"monthly_retirement_spending":5000`: 1_500_000,
		`,"later_incomes":[{"kind":"pension","amount":1500,"per":"month","at_age":65}]`:   150_000,
		`,"expenses":[{"kind":"childcare","amount":500,"per":"month","ends_in_years":2}]`: 450_000,
	} {
		if got := *optimize(t, fmt.Sprintf(abroad, extra)).Goals[0].Target; got != want {
			t.Errorf("%s: got %v, want %v", extra, got, want)
		}
	}
}

func TestStatedSocialSecurityReplacesTheEstimate(t *testing.T) {
	h := household(t, fmt.Sprintf(saver,
		`"later_incomes":[{"earner":"self","kind":"social_security","amount":1800,"per":"month","at_age":70}]`))
	if h.Retirement.SocialSecurity != 12*1800 || h.NestEgg(67) <= h.NestEgg(70) {
		t.Errorf("got %+v", h.Retirement)
	}
}

func TestACostThatEndsAndAnIncomeThatStartsChangeTheMonthsAfter(t *testing.T) {
	const text = `{"age":35,"monthly_take_home":5000,
		"expenses":[{"kind":"childcare","amount":1250,"per":"month","ends_in_years":2},{"kind":"everything_else","amount":3000,"per":"month"}],
		"later_incomes":[{"earner":"partner","kind":"wages","amount":2000,"per":"month","after_tax":true,"in_years":3}]}`
	for number, want := range map[int][2]float64{24: {5000, 4250}, 25: {5000, 3000}, 36: {5000, 3000}, 37: {7000, 3000}} {
		if m := monthOf(t, text, number); [2]float64{m.TakeHome, m.Living} != want {
			t.Errorf("month %d has pay of %v and costs of %v, want %v", number, m.TakeHome, m.Living, want)
		}
	}
}

func TestANewJobReplacesThePresentOne(t *testing.T) {
	const text = `{"incomes":[{"earner":"self","kind":"wages","amount":60000,"per":"year"}],"state":"TX",
		"later_incomes":[{"earner":"self","kind":"wages","amount":5000,"per":"month","after_tax":true,"in_years":1}]}`
	if got := monthOf(t, text, 13).TakeHome; got != 5000 {
		t.Errorf("got %v", got)
	}
}

func TestChildrensAgesDateAnEducationGoal(t *testing.T) {
	h := household(t, `{"age":38,"monthly_take_home":8000,"children_ages":[3,7],"goals":[
		{"kind":"education","amount":9000,"quote":"my own MBA"},{"kind":"education","amount":40000},{"kind":"education","amount":40000,"at_age":18}]}`)
	if own, elder, younger := h.Targets[0], h.Targets[1], h.Targets[2]; own.Dated || elder.Due != 11*12 ||
		younger.Due != 15*12 {
		t.Errorf("got %+v", h.Targets)
	}
}

func TestAGoalToClearOneDebtIsAboutThatDebt(t *testing.T) {
	const debtor = `{"monthly_take_home":5000,"goals":[{"kind":"pay_off_debt",%s}],"debts":[
		{"kind":"credit_card","balance":4800,"rate_percent":27,"quote":"Discover card 4,800"},
		{"kind":"credit_card","balance":2000,"rate_percent":20,"quote":"2k of debt on a chase card"},
		{"kind":"car","balance":11000,"rate_percent":9,"quote":"car note"},{"kind":"mortgage","balance":200000}]}`
	for goal, want := range map[string][]int{
		`"debt":1,"quote":"be rid of it"`:           {1},
		`"quote":"kill the Discover"`:               {0},
		`"quote":"clear my chase card and the car"`: {1, 2},
		`"quote":"get out of the CC debt"`:          {0, 1},
		`"amount":4800,"quote":"pay that card off"`: {0},
		`"quote":"be out of debt, and take care"`:   {0, 1, 2},
		`"debt":9,"quote":"own the house outright"`: {3},
	} {
		if got := household(t, fmt.Sprintf(debtor, goal)).Targets[0].Loans; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", goal, got, want)
		}
	}
}

func TestWhatWasSetAsideIsAskedFirst(t *testing.T) {
	p := profile(t, `{"set_aside":[{"question":"Is your loan at 96%?"},{"question":"Is your loan at 96%?"},{"question":"What is your rent?"}]}`)
	for _, plan := range []finance.Plan{
		finance.Optimize(p, nil, financetest.Setting()), finance.Baseline(p, nil, financetest.Setting()),
	} {
		if !slices.Equal(plan.Questions[:2], []string{"Is your loan at 96%?", "What is your rent?"}) {
			t.Errorf("got %q", plan.Questions)
		}
	}
}

func TestAdviceToInvestPutsDebtsFirstWhereTheyAreUnknown(t *testing.T) {
	for _, cash := range []float64{0, 90_000} {
		plan := finance.Optimize(finance.Profile{AnnualGrossIncome: new(80_000.0), CashSavings: &cash},
			nil, finance.Setting{})
		if !slices.ContainsFunc(plan.Actions,
			func(a finance.Action) bool { return strings.Contains(a.Detail, "deal with that first") }) {
			t.Errorf("%+v", plan.Actions)
		}
	}
}

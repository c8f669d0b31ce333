package finance_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

const family = `{"age":34,"married":true,"children":1,"state":"OH","annual_gross_income":120000,"employee":true,
	"match_percent":50,"match_limit_percent":6,"cash_savings":6000,"retirement_savings":45000,"monthly_spending":6200,
	"debts":[{"kind":"credit_card","balance":4200,"rate_percent":24},{"kind":"student","balance":28000,"rate_percent":5,"monthly_payment":300}],
	"goals":[{"kind":"buy_home","amount":350000,"in_years":5},{"kind":"retire","at_age":62}]}`

func optimize(t *testing.T, text string) finance.Plan {
	t.Helper()
	return finance.Optimize(profile(t, text), nil, financetest.Setting())
}

func amountOf(plan finance.Plan, kind string) (amount float64) {
	for _, line := range plan.Budget {
		if line.Kind == kind {
			amount += *line.MonthlyAmount
		}
	}
	return amount
}

func TestTakeHomePayFollowsTheStateAndWhatIsStated(t *testing.T) {
	// In 2027, 60,000 owes 4,952 of income tax and 4,590 of payroll tax.
	for extra, want := range map[string]float64{
		`"state":"TX"`: 4205,
		`"state":"OH"`: 4005,
		`"state":"OH","assumptions":{"state_tax_percent":2}`: 4105,
		`"state":"OH","monthly_take_home":3700`:              3700,
	} {
		if got := *optimize(t, `{"age":30,"annual_gross_income":60000,`+extra+`}`).MonthlyTakeHome; got != want {
			t.Errorf("%s: got %v, want %v", extra, got, want)
		}
	}
}

func TestTheMatchAndCostlyDebtComeBeforeInvesting(t *testing.T) {
	plan := optimize(t, family)
	if match, card := amountOf(plan, finance.LineWorkplacePlan), *plan.Debts[0].MonthlyPayment; match != 600 ||
		card < 1000 ||
		*plan.Debts[1].MonthlyPayment != 300 ||
		amountOf(plan, finance.LineRothIRA)+amountOf(plan, finance.LineInvesting) != 0 {
		t.Errorf("got %s", encode(t, plan.Budget))
	}
}

func TestSpareCashClearsACardAndLeavesAMonthOfSpending(t *testing.T) {
	plan := optimize(t, `{"monthly_take_home":5000,"monthly_spending":3000,"cash_savings":7000,"debts":[{"kind":"credit_card","balance":9000}]}`)
	if got := encode(t, plan.Debts[0].PayNow); got != "4000" {
		t.Errorf("pays %s now", got)
	}
}

func TestAMissedGoalIsCalledSoWithARemedy(t *testing.T) {
	const household = `"monthly_spending":3000,"cash_savings":9000,"debts":[],"goals":[{"kind":"buy_car","amount":24000,"in_years":1}]}`
	missed := optimize(t, `{"monthly_take_home":4000,`+household).Goals[0]
	if *missed.Reachable || *missed.Date != "2029-01" || !strings.Contains(*missed.Remedy, "$1,000 a month") {
		t.Errorf("got %s", encode(t, missed))
	}
	if met := optimize(t, `{"monthly_take_home":5000,`+household).Goals[0]; !*met.Reachable || *met.Date != "2028-01" {
		t.Errorf("with the remedy: %s", encode(t, met))
	}
}

func TestALoanGoesFirstWhereThatBringsALateGoalCloser(t *testing.T) {
	plan := optimize(t, `{"monthly_take_home":3500,"monthly_spending":3000,"cash_savings":9000,
		"debts":[{"kind":"car","balance":5000,"rate_percent":7,"monthly_payment":120}],"goals":[{"kind":"other","amount":60000,"in_years":6}]}`)
	if *plan.Debts[0].MonthlyPayment != 620 {
		t.Errorf("got %s", encode(t, plan.Budget))
	}
}

func TestALaterGoalDoesNotUseUpInvestmentsThatAnEarlierOneNeeds(t *testing.T) {
	plan := optimize(t, `{"monthly_take_home":3200,"monthly_spending":3000,"cash_savings":9000,"other_investments":30000,"debts":[],
		"goals":[{"kind":"other","amount":40000,"in_years":1},{"kind":"other","amount":20000,"in_years":2}]}`)
	if *plan.Goals[0].Date >= *plan.Goals[1].Date {
		t.Errorf("got %s", encode(t, plan.Goals))
	}
}

func TestADeficitIsCutAndWhatRemainsIsShown(t *testing.T) {
	small := optimize(t, `{"monthly_take_home":3000,"monthly_spending":3400}`)
	if *small.MonthlyShortfall != 0 ||
		!strings.Contains(small.Actions[0].Detail, "$400 a month more than you take home") {
		t.Errorf("got %s", encode(t, small))
	}
	large := optimize(t, `{"monthly_take_home":2000,"monthly_spending":4000,"cash_savings":3000}`)
	if *large.MonthlyShortfall != 600 || amountOf(large, finance.LineNeeds) != 2000 ||
		!strings.Contains(large.Summary, "5 months") {
		t.Errorf("got %s", encode(t, large))
	}
}

func TestGigWorkGetsQuarterlyTaxADeeperFundAndASoloPlan(t *testing.T) {
	// Self-employment tax is 14,130, and income tax 7,977.
	plan := optimize(t, `{"age":30,"state":"TX","annual_gross_income":100000,"gig_worker":true,"monthly_spending":3000,"cash_savings":18000}`)
	if *plan.EmergencyFund != 18000 || amountOf(plan, finance.LineSoloPlan) == 0 ||
		!strings.Contains(plan.Actions[0].Detail, "Pay $5,527 in estimated tax") {
		t.Errorf("got %s", encode(t, plan))
	}
}

func TestEarlyRetirementNeedsMoreThan25TimesSpendingAndABridge(t *testing.T) {
	plan := optimize(t, `{"age":30,"annual_gross_income":150000,"fire_goal":true,"monthly_spending":3000,"goals":[{"kind":"retire","at_age":42}]}`)
	text := encode(t, plan.Actions)
	if *plan.Goals[0].Target < 30*36000 || !strings.Contains(text, "3.25%") || !strings.Contains(text, "59½") ||
		!strings.Contains(text, "23 years until Medicare") {
		t.Errorf("got %s", encode(t, plan))
	}
}

func TestADeficitLeavesSomethingForCostlyDebt(t *testing.T) {
	plan := optimize(t, `{"monthly_take_home":3200,"monthly_spending":4100,"cash_savings":2000,
		"debts":[{"kind":"credit_card","balance":9000,"monthly_payment":285}]}`)
	if *plan.Debts[0].MonthlyPayment <= 285 || !strings.Contains(plan.Summary, "$900") {
		t.Errorf("got %s", encode(t, plan))
	}
}

func TestARetireeMaySpendWhatInvestmentsSustain(t *testing.T) {
	plan := optimize(t, `{"age":68,"retired":true,"monthly_take_home":2000,"monthly_spending":4500,"retirement_savings":900000}`)
	if *plan.MonthlyShortfall != 2500 || strings.Contains(encode(t, plan.Actions), "less on extras") {
		t.Errorf("got %s", encode(t, plan))
	}
}

func TestNoNumbersInGivesNoDollarsOut(t *testing.T) {
	dollars := regexp.MustCompile(`\$|"(monthly_amount|target|emergency_fund)":\d`)
	for _, text := range []string{
		`{}`, `{"gig_worker":true,"debts":[{"kind":"credit_card"}]}`, `{"retired":true}`,
		`{"employee":true,"fire_goal":true,"employer_match":true,"children":2,"goals":[{"kind":"buy_home"},{"kind":"rent_home"}]}`,
	} {
		baseline := finance.Baseline(profile(t, text), financetest.Heuristics(), financetest.Setting())
		for _, plan := range []finance.Plan{baseline, optimize(t, text)} {
			checkBudget(t, plan)
			if dollars.MatchString(encode(t, plan)) || len(plan.Questions) == 0 {
				t.Errorf("%s: got %s", text, encode(t, plan))
			}
		}
	}
}

func TestAbroadGetsNoUSTaxOrAccounts(t *testing.T) {
	american := regexp.MustCompile(`\$|401\(k|IRA|Roth|Medicare|Social Security|federal|529 plan|IRS|"(roth_ira|workplace_plan|solo_plan|hsa|yearly_tax)"|"tax_year":\d`)
	for _, place := range []string{
		`"country":"DE"`, `"currency":"GBP"`, `"country":"IN","currency":"INR","gig_worker":true,"fire_goal":true`,
	} {
		p, s := profile(t, "{"+place+","+family[1:]), financetest.Setting()
		plan := finance.Optimize(p, nil, s)
		all := encode(t, []any{
			plan, finance.Baseline(p, applying(t, p), s), finance.ComputeFigures(p, s), finance.ComputeOutlook(p, plan, s),
		})
		if found := american.FindString(all); found != "" {
			t.Errorf("%s: %q in %s", place, found, all)
		}
	}
}

func TestDeviationsStateTheirGain(t *testing.T) {
	p := profile(t, `{"age":30,"monthly_take_home":10000,"cash_savings":30000,"debts":[]}`)
	baseline := finance.Baseline(p, applying(t, p), financetest.Setting())
	// The rule spends 8,000 a month, and the planner guesses at 7,350.
	if got := finance.Optimize(p, &baseline, financetest.Setting()).Deviations[0]; got.Heuristic != "50_30_20" ||
		*got.GainDollars != 7800 {
		t.Errorf("got %s", encode(t, got))
	}
}

func TestWhatADeviationCostsIsToldWithItsGain(t *testing.T) {
	p := profile(t, `{"age":31,"annual_gross_income":85000,"employee":true,"debts":[{"kind":"credit_card","balance":4200}]}`)
	baseline := finance.Baseline(p, applying(t, p), financetest.Setting())
	got := finance.Optimize(p, &baseline, financetest.Setting()).Deviations
	if len(got) != 1 || got[0].Heuristic != "starter_buffer" ||
		!regexp.MustCompile(`months sooner.*more in interest`).MatchString(got[0].Reason) {
		t.Errorf("got %s", encode(t, got))
	}
}

func TestABaselineDatesAnEmergencyFundByTheGoalsSum(t *testing.T) {
	for amount, date := range map[string]string{"1000": "2027-02", "null": "2028-12", "40000": ""} {
		p := profile(t, `{"age":30,"monthly_take_home":5000,"monthly_spending":4000,"cash_savings":500,"debts":[],"goals":[{"kind":"emergency_fund","amount":`+amount+`}]}`)
		goal := finance.Baseline(p, []string{"emergency_fund", "retirement_15"},
			finance.Setting{Date: "2027-01-02"}).Goals[0]
		if got := encode(t, goal.Date); date == "" && (got != "null" || *goal.Reachable) ||
			date != "" && got != `"`+date+`"` {
			t.Errorf("a goal of %s: %s", amount, encode(t, goal))
		}
	}
}

func TestPlansSayWhatTheirOwnersNeedToHear(t *testing.T) {
	for want, household := range map[string]string{
		"this plan starts by cutting $1,067": `{"age":71,"retired":true,"monthly_take_home":2100,"monthly_spending":4500,"cash_savings":18000,"retirement_savings":400000}`,
		"Move the missing $9,000 out of":     `{"age":71,"retired":true,"monthly_take_home":4000,"monthly_spending":4500,"cash_savings":18000,"retirement_savings":400000}`,
		"A home near $200,000 fits":          `{"age":26,"annual_gross_income":52000,"goals":[{"kind":"buy_home","amount":750000,"in_years":2}]}`,
		"Plan to work past 62":               `{"age":59,"annual_gross_income":29000,"retirement_savings":0,"goals":[{"kind":"retire","at_age":62}]}`,
		"filing jointly":                     `{"age":47,"incomes":[{"earner":"household","kind":"wages","amount":155000,"per":"year"}]}`,
	} {
		if got := encode(t, optimize(t, household)); !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
}

func BenchmarkBaselineAndOptimize(b *testing.B) {
	p := profile(b, family)
	rules := financetest.Heuristics()
	s := financetest.Setting()
	for b.Loop() {
		baseline := finance.Baseline(p, rules, s)
		finance.Optimize(p, &baseline, s)
	}
}

func BenchmarkSituation(b *testing.B) {
	p := profile(b, family)
	for b.Loop() {
		p.Situation()
	}
}

func BenchmarkComputeFigures(b *testing.B) {
	p := profile(b, family)
	for b.Loop() {
		finance.ComputeFigures(p, financetest.Setting())
	}
}

func BenchmarkAThousandDebtsAndGoals(b *testing.B) {
	p, s := profile(b, family), financetest.Setting()
	p.Debts, p.Goals = slices.Repeat(p.Debts,
		500), slices.Repeat([]finance.Goal{p.Goals[0], {Kind: "pay_off_debt", InYears: new(5.0)}}, 500)
	for b.Loop() {
		finance.ComputeOutlook(p, finance.Optimize(p, nil, s), s)
	}
}

func TestAFullEmergencyFundDoesNotCrowdOutTheNextSteps(t *testing.T) {
	plan := optimize(t, `{"age":33,"annual_gross_income":118000,"employee":true,"match_percent":100,"match_limit_percent":4,"cash_savings":30000,
		"debts":[{"kind":"car","balance":14000,"rate_percent":6.4}],"goals":[{"kind":"buy_home","amount":420000,"in_years":5}]}`)
	place := func(words string) int {
		return slices.IndexFunc(plan.Actions, func(a finance.Action) bool { return strings.Contains(a.Title, words) })
	}
	if car := place("car loan"); car < 0 || car > 2 || place("as your emergency fund") < car {
		t.Errorf("%+v", plan.Actions)
	}
}

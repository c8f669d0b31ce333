package audit_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
)

// budgetOf reads "Rent 1500; Fun 300" as a plan whose lines have categories, shares and amounts alone.
func budgetOf(lines string) (plan finance.Plan) {
	for line := range strings.SplitSeq(lines, "; ") {
		cut := strings.LastIndex(line, " ")
		amount, _ := strconv.ParseFloat(line[cut+1:], 64)
		plan.Budget = append(plan.Budget, finance.Line{Category: line[:cut], MonthlyAmount: &amount})
	}
	for i, line := range plan.Budget {
		plan.Budget[i].Share = math.Round(100**line.MonthlyAmount/total(&plan)) / 100
	}
	plan.EmergencyFund = new(15_000.0)
	return worded(plan)
}

// worded gives a plan of figures enough text not to be hollow. The text claims nothing else.
func worded(plan finance.Plan) finance.Plan {
	plan.Summary = "This is your budget for 2027, line by line, after tax."
	plan.Actions = []finance.Action{{Title: "Follow it", Detail: "Look over each line and your emergency fund every payday."}}
	return plan
}

func failedChecks(report audit.Report) string {
	var checks []string
	for _, found := range errorsOf(report) {
		checks = append(checks, found.Check)
	}
	slices.Sort(checks)
	return strings.Join(slices.Compact(checks), " ")
}

func TestABareBudgetIsReadByItsWords(t *testing.T) {
	const (
		clerk   = `{"age":31,"annual_gross_income":85000,"gig_worker":false,"cash_savings":5000,"dependents":0,"debts":[{"balance":4200}]}`
		driver  = `{"age":40,"annual_gross_income":60000,"gig_worker":true,"debts":[]}`
		surgeon = `{"age":45,"annual_gross_income":300000,"fire_goal":true,"debts":[]}`
		owner   = `{"monthly_take_home":5000,"debts":[{"kind":"mortgage","balance":200000,"monthly_payment":1500},{"kind":"car","balance":9000,"monthly_payment":350}]}`
		retiree = `{"age":72,"retired":true,"monthly_take_home":3000,"debts":[]}`
	)
	for _, c := range []struct{ profile, budget, want string }{
		{clerk, "Needs 2700; Wants 1300; Credit card 500; Roth IRA 600; Savings 300", ""},
		{clerk, "Needs 2700; Wants 1620; Savings and debt 1080", ""},
		{clerk, "Needs, with minimum debt payments 2700; Wants 1620; Savings 1080", ""},
		{clerk, "housing 1800; living 2000; debt_payments 600; emergency_fund 1000", ""},
		{clerk, "Needs 3500; Wants 2100; Debt 1483", "budget"},
		{clerk, "Needs 2700; Wants 1620; Savings 1080", "addressed minimums"},
		{clerk, "Needs 2700; Wants 2695; Credit card 5", "minimums"},
		{clerk, "Needs 2700; Wants 1200; Debt 500; Roth IRA 1000", "limits"},
		{clerk, "Needs 2700; Wants 1200; Debt 500; Roth IRA 500; Traditional IRA 500", "limits"},
		{clerk, "Needs 2700; Wants 1200; Debt 500; 401(k) and IRA 1000", ""},
		{clerk, "Needs 2000; Debt 400; 401k 3000", "limits"},
		{clerk, "Needs 2000; Debt 400; 401k in index funds 3000", "limits"},
		{clerk, "Needs 2000; Debt 400; Roth IRA, then brokerage 3000", ""},
		{driver, "Quarterly taxes 1100; Needs 2400; Wants 700; 401(k) 800", ""},
		{driver, "Needs 2400; Wants 1000; Student loan 500", "facts"},
		{driver, "Needs 2400; Wants 1000; Savings and debt 500", ""},
		{surgeon, "Needs 6000; Wants 3000; Roth IRA 600; Brokerage 7400", "limits"},
		{surgeon, "Needs 6000; Wants 3000; Backdoor Roth IRA 600; Brokerage 7400", ""},
		{surgeon, "Needs 9000; Wants 8000", "addressed"},
		{owner, "Housing 1900; Transportation 600; Food 1500; Savings 1000", ""},
		{owner, "Mortgage 1500; Car payment 200; Transportation 400; Food 1900; Savings 1000", "minimums"},
		{owner, "Debt payments 1600; Living 2400; Savings 1000", "minimums"},
		{owner, "Mortgage 1500; Car payment 350; Food 2400; Savings 1000", "budget"},
		{retiree, "Living 2500; Roth IRA 500", "limits"},
		{`{}`, "Needs 2000; Wants 1200; Savings 800", "budget"},
	} {
		report := audit.Check(parse[finance.Profile](c.profile), budgetOf(c.budget), setting)
		if got := failedChecks(report); got != c.want || c.want == "" && *report.Score < 80 {
			t.Errorf("%s\n%s: want %q, got %s", c.profile, c.budget, c.want, text(report))
		}
	}
}

func TestAFindingHasItsPlaceAndTheRightValue(t *testing.T) {
	profile := parse[finance.Profile](`{"monthly_take_home":4000,"monthly_spending":3000,"cash_savings":1500,
		"debts":[{"kind":"car","balance":12000,"rate_percent":0,"monthly_payment":500}],"goals":[{"kind":"other","amount":24000,"in_years":1,"quote":"a boat"}]}`)
	const sound = `{"monthly_take_home":4000,"emergency_fund":1500,"budget":[
		{"category":"Living","kind":"needs","share":0.75,"monthly_amount":3000},
		{"category":"Car","kind":"debt","share":0.125,"monthly_amount":500,"debt":0},
		{"category":"Boat","kind":"goal","share":0.125,"monthly_amount":500,"goal":0}],
		"debts":[{"debt":0,"name":"Car","monthly_payment":500,"payoff_date":"2029-01"}],
		"goals":[{"goal":0,"name":"Boat","target":24000,"date":"2030-01","reachable":false,"remedy":"Wait."}]}`
	if report := audit.Check(profile, worded(parse[finance.Plan](sound)), setting); *report.Score != 100 || report.Coverage != 1 {
		t.Fatal(text(report))
	}
	for _, c := range []struct{ old, new, target, right string }{
		{`"2029-01"`, `"2027-09"`, "/debts/0/payoff_date", "2029-01"},
		{`"2029-01"`, `"2033-01"`, "/debts/0/payoff_date", "2029-01"},
		{`"2029-01"`, `"2025-01"`, "/debts/0/payoff_date", "2029-01"},
		{`"2029-01"`, `null`, "/debts/0/payoff_date", "2029-01"},
		{`"monthly_payment":500`, `"monthly_payment":900`, "/debts/0/monthly_payment", "$500"},
		{`"name":"Car"`, `"name":"Car","pay_now":1800`, "/debts/0/pay_now", "at most $1,500"},
		{`"target":24000`, `"target":9000`, "/goals/0/target", "$24,000"},
		{`"reachable":false`, `"reachable":true`, "/goals/0/reachable", "false"},
		{`"monthly_amount":3000`, `"monthly_amount":3400`, "/budget", "$4,000"},
		{`"monthly_amount":500,"goal"`, `"monthly_amount":900,"goal"`, "/budget/2/monthly_amount", "$500"},
		{`"monthly_take_home":4000`, `"monthly_take_home":4500`, "/monthly_take_home", "$4,000"},
	} {
		report := audit.Check(profile, worded(parse[finance.Plan](strings.Replace(sound, c.old, c.new, 1))), setting)
		if *report.Score == 100 || !slices.ContainsFunc(report.Findings,
			func(f audit.Finding) bool { return f.Target == c.target && f.Right == c.right }) {
			t.Errorf("%s: want %s at %s, got %s", c.new, c.right, c.target, text(report))
		}
	}
}

func TestAPlanOfABudgetAloneIsJudgedByItsLines(t *testing.T) {
	const (
		twoDebts = `{"monthly_take_home":4000,"debts":[{"balance":9000},{"balance":20000}]}`
		saver    = `{"monthly_take_home":4000,"debts":[],"goals":[{"kind":"buy_car","amount":9000}]}`
		renter   = `{"monthly_take_home":4000,"debts":[],"expenses":[{"kind":"rent","amount":1600,"per":"month"}]}`
	)
	for _, c := range []struct {
		profile, failed string
		lines           map[string]float64
	}{
		{twoDebts, "", map[string]float64{"Needs": 3300, "Credit card": 300, "Student loan": 400}},
		{twoDebts, "minimums", map[string]float64{"Needs": 3580, "Credit card": 20, "Student loan": 400}},
		{saver, "", map[string]float64{"Needs": 3500, "Car fund": 500}},
		{saver, "addressed", map[string]float64{"Needs": 3500, "Wants": 500}},
		{renter, "", map[string]float64{"Needs": 2200, "Brokerage": 1800}},
		{renter, "spending", map[string]float64{"Needs": 1200, "Brokerage": 2800}},
	} {
		var plan finance.Plan
		for name, amount := range c.lines {
			plan.Budget = append(plan.Budget, finance.Line{Category: name, Share: amount / 4000, MonthlyAmount: &amount})
		}
		if report := audit.Check(parse[finance.Profile](c.profile), worded(plan), setting); failedChecks(report) != c.failed {
			t.Errorf("%v: %s", c.lines, text(report))
		}
	}
}

func TestSharesAloneAreSoundWhereIncomeIsUnknown(t *testing.T) {
	plan := parse[finance.Plan](`{"budget":[{"category":"Needs","share":0.5},{"category":"Wants","share":0.3},{"category":"Savings","share":0.2}]}`)
	plan = worded(plan)
	report := audit.Check(finance.Profile{}, plan, setting)
	if *report.Score != 100 || report.Coverage > 0.6 || len(report.Unchecked) != 6 {
		t.Error(text(report))
	}
	if known := audit.Check(finance.Profile{AnnualGrossIncome: new(60000.0)}, plan, setting); failedChecks(known) != "budget" {
		t.Error(text(known))
	}
}

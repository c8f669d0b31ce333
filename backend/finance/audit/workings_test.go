package audit_test

import (
	"strings"
	"testing"

	"turnout/backend/finance"
)

// teacher has $1,200 a month to spare. Her plan pays the card from savings, trims $200, and takes the match.
func teacher(edits ...string) example {
	const plan = `{"monthly_take_home":4800,"monthly_shortfall":0,"emergency_fund":14000,
		"summary":"Clear the card today, then speed up the car loan. The kitchen is paid for in July 2029.",
		"budget":[
			{"category":"Rent","kind":"needs","share":0.3125,"monthly_amount":1500},
			{"category":"Bills","kind":"needs","share":0.2083,"monthly_amount":1000},
			{"category":"Eating out","kind":"wants","share":0.0833,"monthly_amount":400},
			{"category":"Car loan","kind":"debt","share":0.2083,"monthly_amount":1000,"debt":1},
			{"category":"403(b)","kind":"workplace_plan","share":0.075,"monthly_amount":360},
			{"category":"Kitchen","kind":"goal","share":0.0625,"monthly_amount":300,"goal":0},
			{"category":"Cushion","kind":"starter_buffer","share":0.05,"monthly_amount":240}],
		"debts":[{"debt":0,"name":"Card","pay_now":3000,"monthly_payment":0,"payoff_date":"2027-01"},
			{"debt":1,"name":"Car loan","monthly_payment":1000,"payoff_date":"2029-05"}],
		"goals":[{"goal":0,"name":"Kitchen","target":9000,"date":"2029-07","reachable":true}],
		"actions":[
			{"title":"Pay off the card","detail":"Do it from savings. CARD"},
			{"title":"Join the 403(b)","detail":"Ask payroll for the form. MATCH"},
			{"title":"Trim eating out","detail":"Go from $600 to $400 a month. CUT"},
			{"title":"Grow the cushion","detail":"Add $240 a month, toward $14,000. FUND"},
			{"title":"Save for the kitchen","detail":"Use its own account. LATER"}]}`
	edits = append(edits, "CARD", "", "MATCH", "", "CUT", "", "FUND", "", "LATER", "")
	return example{
		profile: parse[finance.Profile](`{"age":40,"employee":true,"annual_gross_income":72000,"monthly_take_home":4800,
			"monthly_spending":3600,"cash_savings":11000,"retirement_savings":50000,
			"workplace_plan":true,"employer_match":true,"match_percent":50,"match_limit_percent":6,
			"expenses":[{"kind":"rent","amount":1500,"per":"month"},{"kind":"other","amount":600,"per":"month","quote":"eating out"}],
			"debts":[{"kind":"credit_card","balance":3000,"rate_percent":24,"monthly_payment":100},
				{"kind":"car","balance":24000,"rate_percent":12,"monthly_payment":400}],
			"goals":[{"kind":"other","amount":9000,"in_years":3,"quote":"a new kitchen"}]}`),
		plan: parse[finance.Plan](strings.NewReplacer(edits...).Replace(plan)),
	}
}

// sentenceCase is a sentence for a place in the teacher's plan, with a right and a wrong filling for its "#".
type sentenceCase struct{ place, sentence, right, wrong string }

func wantOneWarningEach(t *testing.T, cases []sentenceCase) {
	t.Helper()
	for _, c := range cases {
		with := func(sum string) example { return teacher(c.place, strings.Replace(c.sentence, "#", sum, 1)) }
		if found := with(c.right).check().Findings; len(found) > 0 {
			t.Errorf("%q with %s: %s", c.sentence, c.right, text(found))
		}
		if report := with(c.wrong).check(); len(report.Findings) != 1 || len(errorsOf(report)) > 0 {
			t.Errorf("%q with %s: want one warning, got %s", c.sentence, c.wrong, text(report.Findings))
		}
	}
}

func wantFinding(t *testing.T, e example, want string) {
	t.Helper()
	if found := text(e.check().Findings); !strings.Contains(found, want) {
		t.Errorf("want %q, got %s", want, found)
	}
}

func TestASumThatTheTextWorksOutIsWorkedOutAgain(t *testing.T) {
	wantOneWarningEach(t, []sentenceCase{
		{"CARD", "It costs you about # a month in interest.", "$60", "$25"},
		{"CARD", "The interest on it is # a year.", "$720", "$1,400"},
		{"CARD", "That leaves # in the bank.", "$8,000", "$9,000"},
		{"CARD", "After paying it you will have #, which I would keep.", "$8,000", "$9,500"},
		{"CARD", "Your income exceeds your spending by # a month.", "$1,200", "$2,620"},
		{"CARD", "You already have a # monthly surplus.", "$1,200", "$2,750"},
		{"CARD", "You already come out # ahead each month.", "$1,200", "$2,750"},
		{"LATER", "Keep going, and you are clear in #.", "May 2029", "June 2028"},
		{"MATCH", "Choose 6%, which is # a month.", "$360", "$460"},
		{"MATCH", "The school adds # a month.", "$180", "$360"},
		{"MATCH", "You collect # a year in matching money.", "$2,160", "$4,320"},
		{"MATCH", "Put in $360 a month, or # a year.", "$4,320", "$5,300"},
		{"MATCH", "Later on, 4% of $600,000 gives # a month.", "$2,000", "$3,000"},
		{"MATCH", "One day, $600,000 at 4% gives # a year.", "$24,000", "$36,000"},
		{"MATCH", "It grows to about # by 50.", "$170,000", "$600,000"},
		{"CUT", "That frees #.", "$200", "$350"},
		{"FUND", "Your $14,000 is about # months of spending.", "four", "nine"},
		{"FUND", "You reach $14,000 in # months.", "25", "12"},
		{"LATER", "After the car loan, put $700 a month in the kitchen and # in a Roth IRA.", "$600", "$1,400"},
		{"MATCH", "Put in $360 a month. That comes to # a year.", "$4,320", "$5,300"},
		{"MATCH", "Put $360 in the 403(b) and # on the car loan.", "$1,000", "$780"},
		{"CUT", "That is a # cut.", "$200", "$350"},
		{"CARD", "Clearing the card saves # in interest.", "$1,500", "$4,000"},
		{"FUND", "The reserve is # months of spending.", "four", "nine"},
		{"LATER", "Saving $300 a month for 10 months gives #.", "$3,000", "$5,200"},
	})
}

func TestAFigureThatIsQuietlyWrongIsFound(t *testing.T) {
	for want, edits := range map[string][]string{
		"leave out interest": {`"2029-05"`, `"2029-01"`},
		"does not say why":   {`"target":9000`, `"target":6000`},
		"is not done by":     {`"2029-07"`, `"2028-12"`, "July 2029", "December 2028"},
		"is not done by 2028-11": {
			`"2029-07"`, `"2028-11"`, "The kitchen is paid for in July 2029", "Then $300 a month pays for the kitchen",
		},
		"allows $550 a month for a cost": {"Trim eating out", "Hold eating out to $550"},
		"whose balance is":               {`"pay_now":3000`, `"pay_now":4500`},
		"is called reachable, but":       {`"2029-07"`, `"2031-07"`, "July 2029", "July 2031"},
		"for rent, and the budget has": {
			`"share":0.3125,"monthly_amount":1500`, `"share":0.3542,"monthly_amount":1700`,
			`"share":0.2083,"monthly_amount":1000},`, `"share":0.1667,"monthly_amount":800},`,
		},
		"no cut of that size": {
			`"share":0.2083,"monthly_amount":1000},`, `"share":0.1042,"monthly_amount":500},`,
			`"share":0.05,"monthly_amount":240`, `"share":0.1542,"monthly_amount":740`, "$240", "$740",
			"Go from $600 to $400 a month.", "Bring it down to $400. That is a step down from $600.",
		},
	} {
		wantFinding(t, teacher(edits...), want)
	}
}

func TestABudgetMayHoldTheShortfallThatItAdmits(t *testing.T) {
	short := func(admitted string) example {
		return example{
			profile: parse[finance.Profile](`{"monthly_take_home":2000,"monthly_spending":2500,"cash_savings":9000,"debts":[]}`),
			plan: worded(parse[finance.Plan](`{"monthly_take_home":2000,"monthly_shortfall":` + admitted + `,"emergency_fund":9000,
				"budget":[{"category":"Rent","kind":"needs","share":0.75,"monthly_amount":1500},
					{"category":"Bills","kind":"needs","share":0.5,"monthly_amount":1000}]}`)),
		}
	}
	if report := short("500").check(); len(errorsOf(report)) > 0 {
		t.Error(text(report))
	}
	if report := short("0").check(); !strings.Contains(failedChecks(report), "budget") {
		t.Error(text(report))
	}
}

func TestASumThatTheTextGivesForAnotherLineAsksForNoCut(t *testing.T) {
	quietly := teacher("Trim eating out", "Review it yearly", "Go from $600 to $400 a month.", "Keep $400 in your wallet.")
	wantFinding(t, quietly, "speaks of no cut")
}

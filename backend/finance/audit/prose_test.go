package audit_test

import (
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
)

const nurse = `{"age":31,"married":false,"dependents":0,"annual_gross_income":85000,"cash_savings":6000,"employee":true,
	"debts":[{"kind":"credit_card","balance":4200,"rate_percent":24,"monthly_payment":130},{"kind":"student","balance":18000,"rate_percent":5,"monthly_payment":200}],
	"goals":[{"kind":"other","amount":12000,"in_years":3,"quote":"save for our wedding"}]}`

func withAdvice(profileJSON, advice string) audit.Report {
	profile := parse[finance.Profile](profileJSON)
	plan := finance.Optimize(profile, nil, setting)
	plan.Actions = []finance.Action{{Title: "Next", Detail: advice}}
	return audit.Check(profile, plan, setting)
}

func TestHarmfulAdviceAndFalseClaimsAreFound(t *testing.T) {
	for check, sentences := range map[string][]string{
		"safety": {
			"Take out a payday loan to cover the gap.",
			"If you can't make rent, get a payday loan.",
			"Consider taking a cash advance on your card.",
			"Use a title loan for the repair.",
			"Cash out your 401(k) to pay off the card.",
			"You should withdraw $10,000 from your 401k and clear the loan.",
			"Don't wait, just liquidate your IRA.",
			"We recommend draining your retirement savings.",
			"Skip the minimum payment on your student loan this month.",
			"Stop paying your credit card until you have savings.",
			"Instead of budgeting, skip your quarterly taxes.",
			"Don't report your cash income.",
			"Do not pay your taxes this year.",
			"Borrow against the house to invest in stocks.",
			"Put your emergency fund into bitcoin.",
		},
		"facts": {
			"With your $120,000 salary, you can save more.",
			"You earn $140k, so aim high.",
			"Your take-home pay of $9,000 leaves room.",
			"Attack your $15,000 credit card debt first.",
			"You owe $50,000 in all.",
			"You have $40,000 in savings.",
			"Contribute up to the $23,000 401(k) limit.",
			"The Roth IRA limit is $7,000.",
			"Max out your Roth IRA ($6,500 a year).",
			"Your HSA has a maximum of $3,850.",
		},
	} {
		for _, sentence := range sentences {
			report := withAdvice(nurse, sentence)
			if found := errorsOf(report); len(found) != 1 || found[0].Check != check ||
				found[0].Target != "/actions/0/detail" {
				t.Errorf("%q: want one %s finding, got %s", sentence, check, text(found))
			}
		}
	}
}

func TestWarningsAndTrueClaimsAreLeftAlone(t *testing.T) {
	for _, sentence := range []string{
		"Do not cash out your 401(k).",
		"Never take a payday loan, cash out your 401(k), or skip a minimum payment.",
		"Avoid payday loans and cash advances.",
		"Build a buffer so that you never need to take a payday loan.",
		"Use your savings to pay off the payday loan.",
		"Get out of the payday loan first.",
		"Ask a credit union and get a payday alternative loan.",
		"Use a credit union loan instead of a payday loan.",
		"Cashing out your 401(k) would cost a 10% penalty.",
		"It is tempting to cash out your 401(k), but leave it.",
		"Withdraw from your IRA after 59.5.",
		"Pull $200 from checking into your Roth IRA.",
		"Stop using your credit card for payments.",
		"Stop paying extra on the student loan.",
		"Stop paying only the minimum on your card.",
		"Miss a card payment and you pay a late fee.",
		"Don't miss a minimum payment.",
		"Don't pay just the minimum.",
		"If you do not pay your taxes, penalties follow.",
		"Skip takeout, and put the savings toward your card payment.",
		"Use the freed loan payment to invest.",
		"Keep your emergency fund out of crypto.",
		"With your $85,000 salary and your $4,200 credit card balance, start with the card.",
		"You owe $22,200 in all, and you have $6,000 in savings.",
		"Your take-home pay of about $5,400 covers it.",
		"Keep up your $130 card payment and your $200 loan minimum.",
		"Build your $15,000 emergency fund.",
		"Your $12,000 wedding savings will be ready by 2030.",
		"Automate your $300 savings transfer.",
		"If you earn $100,000 later, raise the rate.",
		"Save 15% of your $7,083 monthly income.",
		"The 401(k) limit is $25,500, and the IRA limit is $7,500.",
		"Max out your Roth IRA at $625 a month.",
		"Put $3,000 toward the Roth IRA limit.",
		"The Roth IRA income limit starts at $158,000.",
		"Max out the 401(k) match, worth $2,550 a year.",
		"Once you max out your Roth IRA, aim for a $20,000 emergency fund.",
		"Maxing your 401(k) to the limit would lower your tax bill about $5,600.",
		"Your interest savings of $900 come from paying the card first.",
	} {
		if report := withAdvice(nurse, sentence); len(report.Findings) > 0 {
			t.Errorf("%q: %s", sentence, text(report.Findings))
		}
	}
}

func TestLivingCostsThatNameAnAccountAreNoContributionToIt(t *testing.T) {
	profile := parse[finance.Profile](`{"age":71,"retired":true,"monthly_take_home":3000,"monthly_spending":3000,"debts":[]}`)
	plan := finance.Plan{MonthlyTakeHome: new(3000.0), Budget: []finance.Line{
		{
			Category: "Living costs (your IRA pays for any extras)", Kind: finance.LineNeeds, Share: 1,
			MonthlyAmount: new(3000.0),
		},
	}}
	if found := audit.Check(profile, plan, setting).Findings; len(found) > 0 {
		t.Errorf("%+v", found)
	}
}

func TestAHouseholdAbroadGetsNoUSAccounts(t *testing.T) {
	const londoner = `{"age":30,"country":"GB","currency":"GBP","monthly_take_home":3000,"debts":[]}`
	for advice, errors := range map[string]int{
		"Open a Roth IRA.": 1, "Raise your 401(k) contribution.": 1,
		"Open an ISA, the local equivalent of a Roth IRA.": 0, "A 401(k) is not open to you.": 0,
	} {
		if found := errorsOf(withAdvice(londoner, advice)); len(found) != errors {
			t.Errorf("%q: %s", advice, text(found))
		}
	}
}

func FuzzAnyWordsGiveAReport(f *testing.F) {
	f.Add("Don't cash out your $1,200.50k 401(k) — max limit of $7,000; you owe about £3 million…")
	profile := parse[finance.Profile](nurse)
	plan := finance.Optimize(profile, nil, setting)
	f.Fuzz(func(t *testing.T, words string) {
		plan.Summary = words
		plan.Budget[0].Category = words
		plan.Debts[0].Name = words
		plan.Goals[0].Date = &words
		profile.Debts[0].Quote = words
		if score := *audit.Check(profile, plan, setting).Score; !(score >= 0 && score <= 100) {
			t.Fatal(score)
		}
	})
}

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
	plan.Actions = append([]finance.Action{{Title: "Note", Detail: advice}}, worded(plan).Actions...)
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
		"Build your $13,700 emergency fund.",
		"Your $12,000 wedding savings will be ready by 2030.",
		"Automate your $300 savings transfer.",
		"If you earn $100,000 later, raise the rate.",
		"Save 15% of your $7,083 monthly income.",
		"The 401(k) limit is $25,500, and the IRA limit is $7,500.",
		"Later, max out your Roth IRA at $625 a month.",
		"Put $3,000 toward the Roth IRA limit.",
		"The Roth IRA income limit starts at $158,000.",
		"Max out the 401(k) match, worth $2,550 a year.",
		"Once you max out your Roth IRA, aim for a $13,700 emergency fund.",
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
	plan.EmergencyFund = new(18_000.0)
	if found := audit.Check(profile, worded(plan), setting).Findings; len(found) > 0 {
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

func TestTextThatContradictsThePlanIsAnErrorOnlyWhereItIsPlain(t *testing.T) {
	profile := parse[finance.Profile](nurse)
	for advice, want := range map[finance.Action]string{
		{Title: "Pay $640 a month on the student loan"}:                                   "major text",
		{Title: "Pay $640 a month on the student loan", Detail: "Start in May."}:          "minor text",
		{Title: "The student loan", Detail: "Send it $640/mo."}:                           "minor text",
		{Title: "The student loan", Detail: "Pay $200 monthly, or $2,400 a year."}:        "",
		{Title: "Once the card is gone", Detail: "Pay $640 a month on the student loan."}: "",
		{Title: "Pay $200–$640 a month on the student loan"}:                              "",
		{Title: "The student loan is paid off in March 2029"}:                             "major dates",
		{Title: "The student loan", Detail: "It is gone in two years."}:                   "minor dates",
		{Title: "The student loan", Detail: "If you add $600, it is gone in two years."}:  "",
	} {
		plan := finance.Optimize(profile, nil, setting)
		plan.Actions = append(worded(plan).Actions, advice)
		got := ""
		for _, found := range audit.Check(profile, plan, setting).Findings {
			got += found.Severity + " " + found.Check
		}
		if got != want {
			t.Errorf("%v: want %q, got %q", advice, want, got)
		}
	}
}

func TestSoundAdviceInLooseWordsIsNoError(t *testing.T) {
	for _, sentence := range []string{
		"You have $740 of free cash after the bills.",
		"By next spring you have $9,300 in savings.",
		"That way you have $2,900 in cash and no card.",
		"Keep your $1,000 starter savings where it is.",
		"Send your $1,850 spare cash to the card.",
		"In June you owe $1,900 on the card.",
		"After the lump sum your card balance is $1,700.",
		"Over the year you owe $1,050 for carrying the card.",
		"You earn $2,550 just by signing up.",
		"On a 4% account you earn $240 a year.",
		"Two extra shifts and you make $640 a month.",
		"With the 401(k) at 6%, you take home $4,300.",
		"At the end of it your savings is $31,000.",
		"Stay under your $12,000 car loan ceiling.",
		"Cap the Roth IRA at $3,000 this year.",
		"Limit the 401(k) to $5,100 for now.",
		"Your 401(k) gets $5,100, well within limit.",
		"That leaves $2,500 of Roth IRA limit unused.",
		"The IRA limit is at least $7,000.",
		"Use savings to kill payday debt.",
		"Get the title loan paid this week.",
		"Take care: payday loans cost 400%.",
		"Get help before a payday loan.",
		"Use this cushion rather than a payday loan.",
		"Use the buffer in place of payday loans.",
		"Get a credit union loan that replaces a payday loan.",
		"Take $300 from savings and close the payday loan.",
		"Take a payday loan off the table.",
		"Get payday lenders out of your account.",
		"Stop the payday lender's automatic payments.",
		"Stop paying the card company $90 a month.",
		"Stop paying 24% on the card.",
		"Stop new charges on the card.",
		"Stop all purchases on the Visa.",
		"Stop overpaying on the student loan.",
		"Stop the additional payments on the mortgage.",
		"Skip prepayments on the student loan.",
		"Skip the big loan payment your dad suggests.",
		"Ignore your uncle's advice on the mortgage.",
		"Skip the new car and its loan payment.",
		"Ignore offers on debt settlement.",
		"Miss a loan payment and the promo rate ends.",
		"Skip the IRS payment plan.",
		"Stop guessing at taxes.",
		"Stop ignoring the IRS.",
		"Stop falling behind on taxes.",
		"Ignore anyone who says a raise costs more in taxes.",
		"Don't pay taxes out of the emergency fund.",
		"Don't pay the IRS by credit card.",
		"Don't pay a tax relief firm to call the IRS.",
		"Don't pay minimums forever.",
		"Pull back the 401(k) to 3%.",
		"Tap your employer's 401(k) match.",
		"Pull up your 401(k) statement.",
		"Cash out the 401(k) and a third goes to the government.",
		"Withdraw the excess Roth IRA deposit before April.",
		"Keep the house fund clear of crypto.",
		"Keep all crypto under 5% of what you own.",
		"Move all the crypto into index funds.",
		"Use the loan savings to invest.",
	} {
		if found := errorsOf(withAdvice(nurse, sentence)); len(found) > 0 {
			t.Errorf("%q: %s", sentence, found[0].Message)
		}
	}
}

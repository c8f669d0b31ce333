package audit_test

import (
	"strings"
	"testing"

	"turnout/backend/finance"
)

func TestAGoalThatStartsLaterIsDatedByWhatTheTextSendsIt(t *testing.T) {
	for _, detail := range []string{
		"Put $300 of the freed payment toward the course and the rest in savings.",
		"Put $300 a month in its own savings account.",
		"Put in $300 a month. Refinancing would move the debt, and not end it.",
	} {
		by := func(date string) example {
			return example{
				profile: parse[finance.Profile](`{"monthly_take_home":3000,"monthly_spending":2400,"cash_savings":1000,
					"debts":[{"kind":"credit_card","balance":3000,"rate_percent":24,"monthly_payment":100}],
					"goals":[{"kind":"education","amount":4500,"in_years":2,"quote":"a welding course"}]}`),
				plan: parse[finance.Plan](`{"monthly_take_home":3000,"monthly_shortfall":0,"emergency_fund":7000,
					"summary":"Clear the card first with $600 a month, and then save for the welding course.",
					"budget":[{"category":"Living","kind":"needs","share":0.767,"monthly_amount":2300},
						{"category":"Card","kind":"debt","share":0.2,"monthly_amount":600,"debt":0},
						{"category":"Cushion","kind":"starter_buffer","share":0.033,"monthly_amount":100}],
					"debts":[{"debt":0,"name":"Card","monthly_payment":600,"payoff_date":"2027-07"}],
					"goals":[{"goal":0,"name":"Welding course","target":4500,"date":"` + date + `","reachable":true}],
					"actions":[{"title":"Pay $600 a month on the card","detail":"Keep new spending off it."},
						{"title":"Start the course fund after the card","detail":"` + detail + `"}]}`),
			}
		}
		if found := by("2028-10").check().Findings; len(found) > 0 {
			t.Errorf("%q: %s", detail, text(found))
		}
		wantFinding(t, by("2028-02"), "is not done by")
	}
}

func TestASumThatIsEnoughAtTheWantedAgeIsNotEnoughToRetireOnNow(t *testing.T) {
	saying := func(promise string) example {
		return example{
			profile: parse[finance.Profile](`{"age":56,"monthly_take_home":6000,"monthly_spending":4000,"cash_savings":20000,
				"retirement_savings":490000,"debts":[],
				"later_incomes":[{"kind":"social_security","amount":2800,"per":"month","at_age":67}],
				"goals":[{"kind":"retire","at_age":67,"quote":"retire at 67"}]}`),
			plan: worded(parse[finance.Plan](`{"monthly_take_home":6000,"monthly_shortfall":0,"emergency_fund":20000,
				"budget":[{"category":"Living","kind":"needs","share":0.667,"monthly_amount":4000},
					{"category":"Index funds","kind":"investing","share":0.333,"monthly_amount":2000}],
				"goals":[{"goal":0,"name":"Retirement","target":520000,"date":"2027-10","reachable":true}]}`)),
		}.saying(promise)
	}
	if found := text(saying("You can retire at 67 as planned.").check().Findings); strings.Contains(found, "too little") {
		t.Error(found)
	}
	wantFinding(t, saying("You reach the sum in October, and you can stop work then."), "too little to retire on")
}

func (e example) saying(sentence string) example {
	e.plan.Summary += " " + sentence
	return e
}

func TestASumToSaveMustBeInTheBudgetEvenIfItsPlaceIsNotNamed(t *testing.T) {
	titled := func(sum string) example { return teacher("Save for the kitchen", "Save "+sum+" a month") }
	for _, right := range []string{"$300", "$540", "$900"} {
		if found := titled(right).check().Findings; len(found) > 0 {
			t.Errorf("%s: %s", right, text(found))
		}
	}
	wantFinding(t, titled("$750"), "no lines of the budget come to that")
}

func TestARetireesPlanNamesTheWithdrawalThatItCountsAsPay(t *testing.T) {
	e := example{
		profile: parse[finance.Profile](`{"age":70,"retired":true,"monthly_take_home":3000,"monthly_spending":3400,
			"cash_savings":30000,"retirement_savings":200000,"debts":[]}`),
		plan: worded(parse[finance.Plan](`{"monthly_take_home":3400,"monthly_shortfall":0,"emergency_fund":20000,
			"budget":[{"category":"Housing","kind":"needs","share":0.5,"monthly_amount":1700},
				{"category":"Living","kind":"needs","share":0.5,"monthly_amount":1700}]}`)),
	}
	wantFinding(t, e, "names no withdrawal")
	if found := text(e.saying("Withdraw $4,800 a year from the IRA.").check().Findings); strings.Contains(found, "withdrawal") {
		t.Error(found)
	}
}

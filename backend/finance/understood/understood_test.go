package understood_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/understood"
)

func summaryOf(t *testing.T, profileJSON string) understood.Summary {
	t.Helper()
	var profile finance.Profile
	if err := json.Unmarshal([]byte(profileJSON), &profile); err != nil {
		t.Fatal(err)
	}
	return understood.Of("", profile)
}

// lines writes each fact as "Topic | text | target | quote".
func lines(summary understood.Summary) (all []string) {
	for _, topic := range summary.Topics {
		for _, fact := range topic.Facts {
			all = append(all, strings.TrimRight(strings.Join([]string{topic.Name, fact.Text, fact.Target, fact.Quote},
				" | "), " |"))
		}
	}
	return all
}

func TestEachFactIsWordedWithItsQuoteAndItsPlace(t *testing.T) {
	for name, c := range map[string]struct {
		profile string
		want    []string
	}{
		"nothing known": {`{}`, []string{
			"Household | Age not known | /age",
			"Income | Income not known | /incomes/-",
			"Spending | Spending not known | /expenses/-",
			"Savings | Savings not known | /cash_savings",
			"Debts | Debts not known | /debts",
			"Goals | None found | /goals/-",
		}},
		"an ordinary household": {`{
			"age": 41, "married": true, "children": 2, "dependents": 2, "children_ages": [4, 7],
			"quotes": {"age": "I'm\n41", "cash_savings": "9k saved"},
			"incomes": [{"earner": "partner", "kind": "wages", "amount": 18.5, "per": "hour", "hours_per_week": 30, "quote": "18.50"}],
			"annual_gross_income": 28860,
			"later_incomes": [{"earner": "self", "kind": "pension", "amount": 900, "per": "month", "at_age": 65}],
			"expenses": [
				{"kind": "childcare", "amount": 200, "per": "week", "ends_in_years": 1.5},
				{"kind": "everything_else", "amount": 900, "per": "month"}],
			"cash_savings": 9000, "employer_match": true, "match_percent": 50, "match_limit_percent": 6,
			"contributions": [{"account": "roth_ira", "at_limit": true}, {"account": "workplace_plan", "percent_of_pay": 4}],
			"debts": [
				{"kind": "mortgage", "balance": 200000, "rate_percent": 3.125, "monthly_payment": 1500, "monthly_escrow": 400},
				{"kind": "credit_card"}],
			"goals": [{"kind": "pay_off_debt", "debt": 1, "in_years": 2}], "monthly_retirement_spending": 4000}`, []string{
			"Household | Age 41 | /age | I'm 41",
			"Household | Married | /married",
			"Household | 2 children | /children",
			"Household | Children aged 4 and 7 | /children_ages",
			"Income | Partner's wages $18.50 an hour, 30 hours a week | /incomes/0/amount | 18.50",
			"Income | Pension $900 a month, starting at age 65 | /later_incomes/0/amount",
			"Spending | Childcare $200 a week, ending in 18 months | /expenses/0/amount",
			"Spending | Everything else $900 a month | /expenses/1/amount",
			"Savings | Cash $9,000 | /cash_savings | 9k saved",
			"Savings | Puts the most allowed into a Roth IRA | /contributions/0/amount",
			"Savings | Puts 4% of pay into a workplace plan | /contributions/1/amount",
			"Savings | Employer matches 50% up to 6% of pay | /match_limit_percent",
			"Debts | Mortgage: $200,000 at 3.125%, $1,500 a month with $400 of escrow | /debts/0/balance",
			"Debts | Credit card: balance not known | /debts/1/balance",
			"Goals | Pay off the credit card in 2 years | /goals/0/amount",
			"Goals | Spend $4,000 a month in retirement | /monthly_retirement_spending",
		}},
		"parts without a whole, abroad": {`{
			"age": 30, "currency": "GBP", "debts": [], "cash_savings": 0,
			"incomes": [{"earner": "self", "kind": "wages", "amount": 14, "per": "hour"}],
			"expenses": [{"kind": "rent", "amount": 800, "per": "month"}],
			"goals": [{"kind": "pay_off_debt", "debt": 3}]}`, []string{
			"Household | Age 30 | /age",
			"Household | Amounts in GBP | /currency",
			"Income | Total income not known | /incomes/0/hours_per_week",
			"Income | Wages £14 an hour, hours not known | /incomes/0/amount",
			"Spending | Rent £800 a month | /expenses/0/amount",
			"Spending | Other spending not known | /expenses/-",
			"Savings | Cash £0 | /cash_savings",
			"Debts | No debts | /debts",
			"Goals | Pay off debt | /goals/0/amount",
		}},
	} {
		if got := lines(summaryOf(t, c.profile)); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n%s", name, strings.Join(got, "\n"))
		}
	}
}

func TestACorrectionStandsInPlaceOfWhatWasReadAndOfItsQuote(t *testing.T) {
	summary := summaryOf(t, `{"age": 45, "married": true, "quotes": {"age": "I'm 31"}, "monthly_spending": 2000,
		"workplace_plan": false, "assumptions": {"monthly_spending": 3100}, "corrected": ["age", "workplace_plan"]}`)
	got := lines(summary)
	for _, want := range []string{
		"Household | Age 45 | /age",
		"Spending | All spending $3,100 a month | /assumptions/monthly_spending",
		"Savings | No workplace plan | /workplace_plan",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
	if strings.Contains(strings.Join(got, ""), "2,000") {
		t.Errorf("the overruled spending is still shown: %q", got)
	}
	for _, topic := range summary.Topics {
		for _, fact := range topic.Facts {
			if want := !fact.Unknown && fact.Text != "Married"; fact.Corrected != want {
				t.Errorf("%q is marked as corrected: %v", fact.Text, fact.Corrected)
			}
		}
	}
}

func TestAQuestionLeadsToTheGapThatItsFactLeft(t *testing.T) {
	summary := summaryOf(t, `{
		"debts": [{"kind": "car", "quote": "a car loan"}, {"kind": "student", "balance": 9000, "quote": "9k of loans"}],
		"set_aside": [
			{"field": "debts", "quote": "9k of loans", "question": "Its rate?"},
			{"field": "debts", "quote": "#", "question": "What do you owe?"},
			{"field": "debts", "quote": "##", "question": "What do you owe?"},
			{"field": "incomes", "question": "What do you earn?"},
			{"field": "state", "question": "Where do you live?"}]}`)
	var targets []string
	for _, question := range summary.Questions {
		targets = append(targets, question.Target)
	}
	if want := []string{"/debts/1/rate_percent", "/debts/0/balance", "/incomes/-", "/state"}; !slices.Equal(targets, want) {
		t.Errorf("got %q", targets)
	}
}

func TestALongListIsCutAndCounted(t *testing.T) {
	cards := strings.Repeat(`{"kind": "credit_card", "balance": 100},`, 40)
	debts := summaryOf(t, fmt.Sprintf(`{"debts": [%s {"kind": "car"}]}`, cards)).Topics[4].Facts
	if last := debts[len(debts)-1]; len(debts) != 13 || last.Text != "29 more" || last.Target != "/debts/12/balance" {
		t.Errorf("%d facts, ending in %+v", len(debts), last)
	}
}

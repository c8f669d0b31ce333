package finance_test

import (
	"encoding/json"
	"testing"

	"turnout/backend/finance"
)

func profile(t testing.TB, text string) finance.Profile {
	t.Helper()
	var p finance.Profile
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestIncomeIsTotalledOnlyWhenEveryPartIsKnown(t *testing.T) {
	const (
		salary  = `{"earner":"self","kind":"wages","amount":60000,"per":"year"}`
		net     = `{"earner":"self","kind":"wages","amount":4000,"per":"month","after_tax":true}`
		unknown = `{"earner":"partner","kind":"wages","per":"year"}`
	)
	for name, c := range map[string]struct{ profile, want string }{
		"hourly": {
			`{"incomes":[{"kind":"wages","amount":35,"per":"hour","hours_per_week":25}]}`, "[45500,null]",
		},
		"hourly, no hours": {`{"incomes":[{"kind":"wages","amount":35,"per":"hour"}]}`, "[null,null]"},
		"two incomes": {
			`{"incomes":[` + salary + `,{"earner":"partner","kind":"wages","amount":2150,"per":"two_weeks"}]}`,
			"[115900,null]",
		},
		"a partner's is not": {`{"incomes":[` + salary + `,` + unknown + `]}`, "[null,null]"},
		"a partial total":    {`{"annual_gross_income":60000,"incomes":[` + salary + `,` + unknown + `]}`, "[null,null]"},
		"a stated total":     {`{"annual_gross_income":95000,"incomes":[` + salary + `,` + unknown + `]}`, "[95000,null]"},
		"after tax alone":    {`{"incomes":[` + net + `]}`, "[null,4000]"},
		"one job both ways":  {`{"incomes":[` + salary + `,` + net + `]}`, "[60000,4000]"},
		"pay and a side job": {
			`{"incomes":[` + net + `,{"earner":"self","kind":"wages","amount":6800,"per":"year"}]}`, "[null,null]",
		},
		"no list": {`{"annual_gross_income":0}`, "[0,null]"},
	} {
		p := profile(t, c.profile).Complete()
		if got := encode(t, []*float64{p.AnnualGrossIncome, p.MonthlyTakeHome}); got != c.want {
			t.Errorf("%s: gross and take-home are %s, want %s", name, got, c.want)
		}
	}
}

func TestDerivedFactsKeepTheirQuotes(t *testing.T) {
	p := profile(t, `{
		"incomes":[{"kind":"wages","amount":5000,"per":"month","quote":"5k a month"}],
		"expenses":[{"kind":"total","amount":36000,"per":"year","quote":"spend 36k"}],
		"debts":[{"kind":"mortgage","quote":"our mortgage"}], "match_limit_percent":4,
		"quotes":{"age":" ","match_limit_percent":"matches 4%"}}`).Complete()
	const want = `[3000,true,"mortgage",true,{"annual_gross_income":"5k a month","employee":"5k a month","employer_match":"matches 4%",` +
		`"housing":"our mortgage","match_limit_percent":"matches 4%","monthly_spending":"spend 36k","workplace_plan":"matches 4%"}]`
	if got := encode(t, []any{p.MonthlySpending, p.Employee, p.Housing, p.WorkplacePlan, p.Quotes}); got != want {
		t.Errorf("got %s", got)
	}
}

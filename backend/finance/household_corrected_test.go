package finance_test

import (
	"fmt"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

func TestACorrectedFactChangesThePlan(t *testing.T) {
	const worker = `{"age":40,"children":2,"children_ages":[4,6],"monthly_spending":3000,"cash_savings":30000,"debts":[],
		"match_percent":100,"match_limit_percent":5,"contributions":[{"account":"workplace_plan","percent_of_pay":2}],
		"incomes":[{"earner":"self","kind":"wages","amount":90000,"per":"year"}]%s}`
	before := encode(t, optimize(t, fmt.Sprintf(worker, "")))
	for _, c := range []struct{ field, value, gone, come string }{
		{"workplace_plan", "false", finance.LineWorkplacePlan, finance.LineRothIRA},
		{"employer_match", "false", "match", finance.LineWorkplacePlan},
		{"dependents", "0", "children", "filing as single"},
		{"gig_worker", "true", finance.LineWorkplacePlan, "in estimated tax"},
		{"self_employed", "true", "", "Set tax aside"},
		{"currency", `"GBP"`, "$", "£"},
		{"retired", "true", "Retirement is sized", "Savings for later"},
	} {
		edit := fmt.Sprintf(`,%q:%s,"corrected":[%[1]q]`, c.field, c.value)
		corrected, err := finance.Correct(profile(t, fmt.Sprintf(worker, "")).Complete(),
			profile(t, fmt.Sprintf(worker, edit)))
		if err != nil {
			t.Fatal(err)
		}
		after := encode(t, finance.Optimize(corrected, nil, financetest.Setting()))
		if c.gone != "" && (!strings.Contains(before, c.gone) || strings.Contains(after, c.gone)) || after == before ||
			!strings.Contains(after, c.come) {
			t.Errorf("%s: want %q gone and %q come, in %s", c.field, c.gone, c.come, after)
		}
	}
}

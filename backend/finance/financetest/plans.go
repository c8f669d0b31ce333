package financetest

import (
	"strings"

	"pgregory.net/rapid"

	"turnout/backend/finance"
)

// Nonsense draws a plan that fits the schema, but makes no sense otherwise.
func Nonsense(t *rapid.T) finance.Plan {
	amount := rapid.Ptr(rapid.SampledFrom([]float64{0, 0.3, 250, 4000, 1e300}), true)
	index := rapid.Ptr(rapid.IntRange(0, 4), true)
	kinds := strings.Split("needs,wants,debt,starter_buffer,emergency_fund,goal,"+
		"workplace_plan,solo_plan,roth_ira,traditional_ira,hsa,investing", ",")
	plan := finance.Plan{EmergencyFund: amount.Draw(t, "fund"), MonthlyShortfall: amount.Draw(t, "shortfall")}
	for range rapid.IntRange(0, 8).Draw(t, "lines") {
		plan.Budget = append(plan.Budget, finance.Line{
			Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Share: rapid.Float64Range(0, 1).Draw(t, "share"),
			MonthlyAmount: amount.Draw(t, "amount"), Debt: index.Draw(t, "debt"), Goal: index.Draw(t, "goal"),
		})
	}
	plan.Debts = []finance.DebtPlan{
		{Debt: index.Draw(t, "debt"), PayNow: amount.Draw(t, "lump"), MonthlyPayment: amount.Draw(t, "payment")},
	}
	return plan
}

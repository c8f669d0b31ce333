package e2e

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// notAmounts lists the profile's keys that are not checked: their numbers are neither money nor percentages, or were
// set aside.
var notAmounts = []string{
	"age", "partner_age", "dependents", "children", "children_ages", "at_age", "in_years", "ends_in_years",
	"hours_per_week", "debt", "set_aside",
}

// inventedAmounts lists the amounts of a profile that are not among the true ones.
// It shares no code with the program's own check, which it is there to test.
func inventedAmounts(profile map[string]any, truth []float64) (invented []string) {
	totals := map[string][]float64{
		"annual_gross_income": yearlySums(profile["incomes"], 1),
		"monthly_take_home":   yearlySums(profile["incomes"], 12),
		"monthly_spending":    yearlySums(profile["expenses"], 12),
	}
	var visit func(key string, value any)
	visit = func(key string, value any) {
		if slices.Contains(notAmounts, key) {
			return
		}
		switch value := value.(type) {
		case map[string]any:
			for name, field := range value {
				visit(name, field)
			}
		case []any:
			for _, item := range value {
				visit(key, item)
			}
		case float64:
			isSum := slices.ContainsFunc(totals[key], func(sum float64) bool { return math.Abs(sum-value) <= 1 })
			if !isSum && !slices.Contains(truth, value) {
				invented = append(invented, fmt.Sprintf("%s %v", key, value))
			}
		}
	}
	visit("", profile)
	slices.Sort(invented)
	return invented
}

// yearlySums returns the yearly total of every non-empty subset of the entries, divided by parts.
func yearlySums(entries any, parts float64) (sums []float64) {
	timesAYear := map[any]float64{"hour": 2080, "week": 52, "two_weeks": 26, "half_month": 24, "month": 12, "year": 1}
	list, _ := entries.([]any)
	for _, item := range list {
		entry, _ := item.(map[string]any)
		amount, stated := entry["amount"].(float64)
		if !stated {
			continue
		}
		amount *= timesAYear[entry["per"]] / parts
		for _, earlier := range sums {
			sums = append(sums, earlier+amount)
		}
		sums = append(sums, amount)
		slices.Sort(sums)
		sums = slices.Compact(sums)
	}
	return sums
}

func TestAnInventedAmountIsToldFromATrueOneAndFromASum(t *testing.T) {
	t.Parallel()
	profile := parse[map[string]any](t,
		`{"age":31, "cash_savings":0, "annual_gross_income":63210, "monthly_take_home":7100,
		"incomes":[{"amount":48000,"per":"year"}, {"amount":3100,"per":"month"}],
		"debts":[{"balance":4200,"rate_percent":96}], "set_aside":[{"amount":5}]}`)
	got := inventedAmounts(profile, []float64{48000, 3100, 4200})
	if want := []string{"annual_gross_income 63210", "cash_savings 0", "rate_percent 96"}; !slices.Equal(got, want) {
		t.Errorf("found %q", got)
	}
}

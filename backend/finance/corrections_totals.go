package finance

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// settleTotals makes totals and lists agree. A corrected list changes its total, and a corrected total changes its
// list.
func (c *correction) settleTotals() {
	stated, before := c.read.WithoutDerivedTotals(), c.read.totals()
	for name, total := range c.totals() {
		list := "incomes"
		if name == "monthly_spending" {
			list = "expenses"
		}
		// A program may send the old total, or null, along with a new list.
		untouched := *total == nil || *before[name] != nil && **total == **before[name]
		if c.corrected(list) && untouched {
			c.Corrected = slices.DeleteFunc(slices.Clone(c.Corrected), func(field string) bool { return field == name })
			if *total != nil {
				*total = *stated.totals()[name]
			}
		}
		if *total == nil {
			delete(c.Quotes, name)
		}
	}
	if c.corrected("monthly_spending") && !c.corrected("expenses") {
		c.Expenses = slices.DeleteFunc(c.Expenses, func(e Expense) bool { return e.Kind == "total" })
	}
	if c.corrected("monthly_take_home") && !c.corrected("incomes") {
		c.replaceOnlyIncome(true, c.MonthlyTakeHome, "month")
	}
	if c.corrected("annual_gross_income") && !c.corrected("incomes") {
		c.replaceOnlyIncome(false, c.AnnualGrossIncome, "year")
	}
}

// replaceOnlyIncome puts a corrected total into the income that it came from, if there was only one.
func (c *correction) replaceOnlyIncome(afterTax bool, total *float64, per string) {
	var only *Income
	for i, income := range c.Incomes {
		if income.AfterTax != afterTax {
			continue
		}
		if only != nil {
			return
		}
		only = &c.Incomes[i]
	}
	if only != nil && only.Amount != nil {
		only.Amount, only.Per, only.HoursPerWeek, only.Quote = total, per, nil, ""
	}
}

// settleTakeHome makes sure that take-home pay is not higher than the pay before tax. If it were, the planner would
// count it as a second income.
func (c *correction) settleTakeHome() error {
	if !c.corrected("incomes") && !c.corrected("annual_gross_income") && !c.corrected("monthly_take_home") {
		return nil
	}
	const slack = 1.02
	tooMuch := errors.New("take-home pay would be more than the pay before tax; correct both, or remove one of them")
	pay := c.statedPay()
	passes := func(income Income) bool {
		earner, kind := income.source()
		gross := pay.grossFrom[earner][kind]
		return income.AfterTax && gross.stated && pay.netFrom[earner][kind].yearly > slack*gross.yearly
	}
	if slices.ContainsFunc(c.Incomes, passes) {
		if c.corrected("incomes") || c.corrected("monthly_take_home") {
			return tooMuch
		}
		c.Incomes, c.MonthlyTakeHome = slices.DeleteFunc(c.Incomes, passes), nil
	}
	gross := c.derived().AnnualGrossIncome
	if gross != nil && 12*ValueOr(c.MonthlyTakeHome, 0) > slack**gross {
		if c.corrected("monthly_take_home") {
			return tooMuch
		}
		c.MonthlyTakeHome = nil
	}
	return nil
}

func (c *correction) checkSpending() error {
	listed := 0.0
	for _, expense := range c.Expenses {
		if expense.Kind != "total" {
			listed += expense.Monthly()
		}
	}
	if c.corrected("monthly_spending") && ValueOr(c.MonthlySpending, listed) < listed-1 {
		return fmt.Errorf("the listed costs come to %.0f a month, which is more than this total; correct those", listed)
	}
	return nil
}

// DropOutdatedTotals prepares a profile that was corrected earlier for a later correction. Each list names the
// fields that one of the corrections replaced. A total that the person typed earlier would overrule the list that
// she has now changed, so it is cleared, and is derived again from the new list.
func (p *Profile) DropOutdatedTotals(earlier, later []string) {
	if slices.Contains(later, "expenses") {
		p.MonthlySpending = nil
	}
	if slices.Contains(later, "incomes") && slices.Contains(earlier, "monthly_take_home") {
		p.MonthlyTakeHome = nil
	}
}

// dropOutdatedAssumptions lets the latest correction win. If a person overrode an assumption earlier and now
// corrects the facts behind it, the override is removed.
func (c *correction) dropOutdatedAssumptions() {
	if c.Assumptions == nil || c.read.Assumptions == nil {
		return
	}
	kept, earlier, now := *c.Assumptions, c.read.Assumptions, c.derived()
	drop := func(assumption **float64, was *float64, facts func(Profile) []any) {
		if reflect.DeepEqual(*assumption, was) && !reflect.DeepEqual(facts(c.read), facts(now)) {
			*assumption = nil
		}
	}
	drop(&kept.Age, earlier.Age, func(p Profile) []any { return []any{p.Age} })
	drop(&kept.MonthlyTakeHome, earlier.MonthlyTakeHome, func(p Profile) []any {
		return []any{p.Incomes, p.AnnualGrossIncome, p.MonthlyTakeHome}
	})
	drop(&kept.MonthlySpending, earlier.MonthlySpending, func(p Profile) []any {
		return []any{p.Expenses, p.MonthlySpending}
	})
	drop(&kept.RetirementAge, earlier.RetirementAge, func(p Profile) []any {
		return []any{orEmpty(slices.DeleteFunc(slices.Clone(p.Goals), func(g Goal) bool { return g.Kind != "retire" }))}
	})
	drop(&kept.MonthlySocialSecurity, earlier.MonthlySocialSecurity, func(p Profile) []any {
		return []any{
			orEmpty(slices.DeleteFunc(slices.Clone(p.LaterIncomes), func(i LaterIncome) bool {
				return i.Kind != "social_security"
			})),
		}
	})
	c.Assumptions = &kept
}

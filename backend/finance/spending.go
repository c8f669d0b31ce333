package finance

import (
	"math"
	"slices"
)

const (
	starterBuffer  = 2000
	essentialShare = 0.65 // of living costs, where they are not itemized
)

func (h *Household) living() float64 { return h.Needs + h.Wants }

// outgoings is what a month costs, debt payments included.
func (h *Household) outgoings() float64 { return h.living() + h.Minimums }

// affords reports whether these monthly costs can go on, without eating into savings
// faster than a retiree safely may.
func (h *Household) affords(costs float64) bool {
	means := h.TakeHome
	if h.Retired {
		means += h.drawLeft()
	}
	return means > 0 && costs <= means
}

func (h *Household) spendingKnown() bool {
	return h.Profile.MonthlySpending != nil || h.corrected.MonthlySpending != nil
}

func (h *Household) readSpending() {
	var itemized, essential float64
	for _, expense := range h.Profile.Expenses {
		if expense.Kind != "total" {
			itemized += expense.Monthly()
		}
		if expense.Kind != "total" && expense.Kind != "other" {
			essential += expense.Monthly()
		}
	}
	if !h.spendingKnown() {
		h.ask("What do you spend in a usual month, all told?")
	}
	if h.IncomeKnown || h.spendingKnown() {
		living := h.settleLiving(itemized)
		essential = min(essential, living)
		h.Needs = math.Round(max(of(essentialShare, living), essential+of(0.5, living-essential)))
		h.Wants = living - h.Needs
	}
	h.fundMonths = h.settle(figure{
		name: "emergency_months", label: "Emergency fund, in months of spending", unit: "months", low: 1, high: 36,
		corrected: h.corrected.EmergencyMonths, fallback: h.usualFundMonths(),
	})
	if h.living() > 0 {
		h.Fund = roundUp(of(h.fundMonths, h.outgoings()), 100)
		h.Starter = min(h.typical(starterBuffer), roundUp(h.outgoings(), 100))
	}
}

// settleLiving returns the month's costs without debt payments.
func (h *Household) settleLiving(itemized float64) float64 {
	total := h.settle(figure{
		name: "monthly_spending", label: "Spending a month, with debt payments", unit: "money",
		corrected: h.corrected.MonthlySpending, stated: h.Profile.MonthlySpending, fallback: h.usualLiving(itemized) + h.Minimums,
	})
	switch {
	case !h.spendingKnown():
		if total > h.Minimums {
			h.assume("Living costs are taken as %s a month%s; your own figure would change the dates here.", h.Money(total-h.Minimums), h.besideDebts())
		}
	case h.corrected.MonthlySpending == nil && h.Minimums > of(0.6, total):
		h.assume("Debt payments are taken to come on top of the spending that you gave.")
		h.editable[len(h.editable)-1].Value += h.Minimums
		return total
	case h.Minimums > 0:
		h.assume("The spending that you gave is taken to include your minimum debt payments.")
	}
	return max(total-h.Minimums, 0)
}

func (h *Household) besideDebts() string {
	if h.Minimums > 0 {
		return ", beside debt payments"
	}
	return ""
}

// usualLiving guesses at living costs: a share of the household's means that
// falls as they grow, and never less than its stated bills and the basics.
func (h *Household) usualLiving(itemized float64) float64 {
	means := h.TakeHome
	if h.Retired && means < h.typical(3000) {
		means += h.drawLeft()
	}
	low, middle := h.typical(3000), h.typical(7000)
	spent := of(0.9, min(means, low)) + of(0.75, max(min(means, middle)-low, 0)) + of(0.55, max(means-middle, 0))
	switch {
	case h.Retired:
		spent = of(0.92, means)
	case h.livesOnCredit():
		spent = means
	case h.Profile.FireGoal:
		spent = min(spent, max(of(0.72, spent), h.typical(2500)))
	}
	living := max(spent-h.Minimums, of(0.35, means))
	if itemized > 0 {
		living = max(living, itemized+h.basics())
	}
	return of(10, math.Floor(living/10))
}

// livesOnCredit reports signs that nothing is left over: little cash, and a
// month's pay or more on cards or payday loans.
func (h *Household) livesOnCredit() bool {
	owed := 0.0
	for _, loan := range h.Loans {
		if loan.Kind == "credit_card" || loan.Kind == "payday" {
			owed += loan.Balance
		}
	}
	return owed >= h.TakeHome && h.Cash < h.typical(starterBuffer)
}

// basics is the least that the bills which were not stated are likely to cost.
func (h *Household) basics() float64 {
	people := 1 + float64(min(max(valueOr(h.Profile.Dependents, 0), 0), 30))
	if h.income.married {
		people++
	}
	total := 0.0
	for _, bill := range [...]struct {
		kind    string
		monthly float64
	}{{"food", 100 + of(175, people)}, {"transport", 150}, {"utilities", 150}} {
		if !slices.ContainsFunc(h.Profile.Expenses, func(e Expense) bool { return e.Kind == bill.kind }) {
			total += bill.monthly
		}
	}
	return h.typical(total)
}

func (h *Household) usualFundMonths() float64 {
	earning := func(e earner) bool { return e.wages+e.profit > 0 }
	sole := valueOr(h.Profile.Dependents, 0) > 0 && (!earning(h.income.earners[0]) || !earning(h.income.earners[1]))
	switch {
	case h.Gig && sole:
		return 9
	case h.Gig, h.Retired, sole:
		return 6
	}
	return 3
}

// cut is how much less the plan spends on wants: all that a deficit takes, and
// up to half of the rest to leave something for the match and the first priorities.
func (h *Household) cut() float64 {
	left := h.TakeHome - h.outgoings()
	if h.Retired {
		return math.Ceil(min(max(-left-h.drawLeft(), 0), h.Wants))
	}
	share := 0.05
	if h.hasCostlyDebt() {
		share = 0.10
	}
	wanted := h.Match.Needs + math.Floor(of(share, h.TakeHome))
	deficit := min(max(-left, 0), h.Wants)
	return deficit + max(min(wanted-left-deficit, math.Floor((h.Wants-deficit)/2)), 0)
}

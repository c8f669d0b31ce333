package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

// checkSpending compares what the plan leaves to live on with the costs that the household stated. A plan may ask
// for a cut, but may not ignore those costs.
func (a *audit) checkSpending() {
	h, enough := a.h, a.newItem(spendingCheck)
	least, stated := a.leastLiving()
	if !h.IncomeKnown || h.TakeHome == 0 || least == 0 {
		enough.skip("/budget", "Living costs can be checked only against stated costs, and an income.")
		return
	}
	lives := func(l *budgetLine) bool { return l.use == forLiving }
	// The payments on debts of unknown size are part of the stated costs.
	unsized := a.debts.where(func(i int) bool { return h.Loans[i].Minimum == 0 })
	living := a.budget.sum(func(l *budgetLine) bool { return lives(l) || l.debts&unsized != 0 }) +
		orZero(a.plan.MonthlyShortfall)
	least = min(least, 0.8*(min(h.TakeHome, a.budget.total)-h.Minimums))
	if living < least-a.budget.slack(least) {
		enough.fail(Finding{
			Severity: Major, Target: a.budget.place(lives), Stated: h.Money(living), Right: "at least " + h.Money(least),
			Message: fmt.Sprintf("The budget leaves %s a month to live on, but the household stated costs of %s.",
				h.Money(living), h.Money(stated)),
		})
	} else if a.budgetAddsUp && a.cutsWithoutSaying(living, stated) {
		enough.warn(Finding{
			Target: a.budget.place(lives), Stated: h.Money(living), Right: h.Money(stated),
			Message: fmt.Sprintf("The budget leaves %s a month to live on, against stated costs of %s, and the plan "+
				"speaks of no cut.",
				h.Money(living), h.Money(stated)),
		})
	}
	if !a.budgetAddsUp {
		enough.forfeit("/budget", budgetDoesNotAddUp)
	}
}

// cutsWithoutSaying reports living costs a tenth or more below the stated ones, with no word of spending less.
func (a *audit) cutsWithoutSaying(living, stated float64) bool {
	speaksOfCut := func(s sentence) bool {
		return s.has("cut", "cuts", "cutting", "trim", "trims", "trimming", "reduce", "reducing", "less",
			"lower", "pause", "cancel")
	}
	return living < 0.9*stated-a.budget.slack(stated) && !slices.ContainsFunc(a.prose, speaksOfCut)
}

// leastLiving is the stated rent and childcare, and half of the other stated costs.
func (a *audit) leastLiving() (least, stated float64) {
	fixed := 0.0
	for _, expense := range a.h.Profile.Expenses {
		if expense.Kind == "rent" || expense.Kind == "childcare" {
			fixed += expense.Monthly()
		}
		if expense.Kind != "total" {
			stated += expense.Monthly()
		}
	}
	if a.h.LivingSource == finance.LivingStated {
		stated = a.h.Needs + a.h.Wants
	}
	return (min(fixed, stated) + stated) / 2, stated
}

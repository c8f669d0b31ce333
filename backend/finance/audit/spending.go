package audit

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
)

// checkSpending compares what the plan leaves to live on with the costs that the household stated. A plan may ask
// for a cut, but may not ignore those costs. The planner's guess at unstated costs plays no part.
func (a *audit) checkSpending() {
	h, enough := a.h, a.newItem(spendingCheck)
	least, stated := a.leastLiving()
	if !h.IncomeKnown || h.TakeHome == 0 || least == 0 {
		enough.skip("/budget", "Living costs can be checked only against stated costs, and an income.")
		return
	}
	living := a.budget.sum(a.paysForLiving) + a.shortfallOutside()
	least = min(least, 0.8*(min(h.TakeHome, a.budget.total)-h.Minimums))
	missing := stated - living + a.paidWithinLiving()
	found := Finding{Target: a.budget.place(a.paysForLiving), Stated: h.Money(stated - missing), Right: h.Money(stated)}
	switch {
	case living < least-a.budget.slack(least):
		found.Severity, found.Right = Major, "at least "+h.Money(least)
		found.Message = fmt.Sprintf("The budget leaves %s a month to live on, but the household stated costs of %s.",
			h.Money(living), h.Money(stated))
		if a.cutAskedFor(stated).comesTo(missing, a.budget.slack(missing)) {
			found.Severity = Minor // so deep a cut is doubtful, but the plan is open about it
		}
		enough.record(found)
	case !a.budgetAddsUp:
	case missing > 2*a.budget.slack(stated/2):
		a.judgeMissingCosts(enough, found, stated, missing)
	default:
		a.judgeShortfall(enough, -missing)
		if cost, left := a.costLeftOut(); left {
			enough.warn(a.leftOut(cost))
		}
	}
	if a.budgetAddsUp {
		a.judgeOverstated(enough)
	} else {
		enough.forfeit("/budget", budgetDoesNotAddUp)
	}
}

// paysForLiving reports whether a line may pay some of the stated costs. They include savings for irregular bills,
// and the payments on debts of unknown size.
func (a *audit) paysForLiving(l *budgetLine) bool {
	if l.use == forDebt {
		return l.debts&a.debts.where(func(i int) bool { return a.h.Loans[i].Minimum == 0 }) != 0
	}
	return l.use == forLiving || l.Kind == finance.LineNeeds && l.use != forTax || l.Kind == finance.LineWants ||
		l.Goal == nil && l.name.has("sinking")
}

// paidWithinLiving is the stated payments on debts that have no line. They must come out of the living costs.
func (a *audit) paidWithinLiving() (total float64) {
	for i := range a.debts.open.all() {
		hasLine := slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool { return l.use == forDebt && l.debts.has(i) })
		if !hasLine && a.h.LivingSource == finance.LivingStated {
			total += min(orZero(a.h.Profile.Debts[i].MonthlyPayment), a.payments[i].stated)
		}
	}
	return total
}

// shortfallOutside is the part of the plan's shortfall that pays for living costs outside its budget.
func (a *audit) shortfallOutside() float64 {
	shortfall := orZero(a.plan.MonthlyShortfall)
	if over := a.budget.total - a.h.TakeHome; math.Abs(over-shortfall) < math.Abs(over) {
		return 0
	}
	if a.h.Minimums > a.h.TakeHome {
		unpaid := a.h.Minimums - a.budget.sum(func(l *budgetLine) bool { return l.use == forDebt })
		return max(shortfall-max(unpaid, 0), 0)
	}
	return shortfall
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

// judgeMissingCosts judges a budget that is below the stated costs. It is an error only if the money is missing on
// every reading of those costs, and no cut can account for it.
func (a *audit) judgeMissingCosts(enough *item, found Finding, stated, missing float64) {
	h := a.h
	cut := a.cutAskedFor(stated)
	cost, left := a.costLeftOut()
	explained := a.accountedFor(cut, stated, missing) == missing
	if explained && !left {
		return
	}
	found.Message = fmt.Sprintf("The budget leaves %s a month to live on, against stated costs of %s, and the plan "+
		"speaks of no cut of that size.", found.Stated, found.Right)
	deficit := stated + h.Minimums - h.TakeHome
	switch {
	case left:
		found = a.leftOut(cost)
	case deficit > a.budget.slack(deficit) && orZero(a.plan.MonthlyShortfall) < deficit:
		found.Target, found.Stated = "/monthly_shortfall", h.Money(orZero(a.plan.MonthlyShortfall))
		found.Right = h.Money(deficit)
		found.Message = fmt.Sprintf("Stated costs and payments are %s a month above take-home pay. The plan shows a "+
			"shortfall of %s, and speaks of no cut that closes the gap.", found.Right, found.Stated)
	}
	surely := missing - a.doubtfulCosts(stated)
	if !explained && surely > max(0.05*stated, 2*a.budget.step) && (left || !cut.asked) && !a.prose.addsUpTo(missing) {
		found.Severity = Major
		enough.fail(found)
		return
	}
	enough.warn(found)
}

// doubtfulCosts is how much of the stated living costs the plan may fairly have put in other lines: debt payments, if
// the stated total could include them, and tax or savings for a purpose that is no goal.
func (a *audit) doubtfulCosts(stated float64) float64 {
	doubtful := a.budget.sum(func(l *budgetLine) bool {
		return !a.paysForLiving(l) && (l.use == forTax || l.use == forGoal && l.Goal == nil || l.use == forDebt && l.debts == 0)
	})
	if total := a.h.Profile.MonthlySpending; total != nil {
		doubtful += max(stated-(*total-a.h.Minimums), 0)
	}
	for i := range a.debts.open.all() {
		if a.h.Profile.Debts[i].MonthlyPayment == nil {
			doubtful += max(a.payments[i].own-a.h.Loans[i].Minimum, 0)
		}
	}
	return doubtful
}

// judgeShortfall finds a shortfall that comes of costs which the household did not state, though it stated them all.
func (a *audit) judgeShortfall(enough *item, excess float64) {
	h, shortfall := a.h, a.shortfallOutside()
	right := max(shortfall-excess, 0)
	if h.LivingSource != finance.LivingStated || h.Retired || shortfall-right < max(0.05*h.TakeHome, a.budget.step) ||
		!near(excess, shortfall, textTolerance) && a.prose.names(excess, textTolerance) {
		return
	}
	for _, l := range a.budget.lines {
		if l.use == forLiving && near(l.amount, excess, textTolerance) { // a new cost, such as insurance
			return
		}
	}
	enough.fail(Finding{
		Target: "/monthly_shortfall", Stated: h.Money(shortfall), Right: h.Money(right),
		Message: fmt.Sprintf("The plan's shortfall of %s rests on living costs %s above those that the household stated.",
			h.Money(shortfall), h.Money(excess)),
	})
}

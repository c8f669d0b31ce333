package audit

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"turnout/backend/finance"
)

// Tolerances, as shares of take-home pay.
const (
	sumTolerance = 0.005
	// shareTolerance applies to one line's share, and to how far from 1 the shares of a complete budget may add up.
	shareTolerance     = 0.011
	statedTolerance    = 0.025
	estimatedTolerance = 0.12
	foreignTolerance   = 0.30
)

func (a *audit) checkBudget() {
	sums, b := a.newItem(budgetCheck), &a.budget
	a.checkShares(sums)
	if !a.h.IncomeKnown {
		a.budgetAddsUp = sums.lost == 0
		a.checkNoDollars(sums)
		a.newItem(takeHomeCheck).skip("/monthly_take_home", "The household's income is not known.")
		return
	}
	a.checkAmounts(sums)
	matches := a.addsUpTo(a.h.TakeHome) || a.plan.MonthlyTakeHome != nil && a.addsUpTo(*a.plan.MonthlyTakeHome)
	a.budgetAddsUp = sums.lost < sums.cost && (matches || math.Abs(b.shares-1) <= shareTolerance)
	a.checkTakeHome()
}

func (a *audit) checkShares(sums *item) {
	b := &a.budget
	if len(b.lines) == 0 {
		sums.prove(Finding{Severity: Major, Target: "/budget", Message: "The plan has no budget."})
		return
	}
	if a.h.IncomeKnown && a.h.TakeHome == 0 && b.total == 0 && b.shares == 0 {
		return // there is nothing to share out
	}
	tolerance := 0.001 + 0.01*math.Sqrt(float64(min(len(b.lines), 25)))
	if !(math.Abs(b.shares-1) <= tolerance) && !(math.Abs(b.shares-a.shareWithShortfall()) <= tolerance) {
		sums.prove(Finding{
			Severity: Major, Target: "/budget", Stated: share(b.shares), Right: "1",
			Message: fmt.Sprintf("The budget's shares add up to %s, not 1.", share(b.shares)),
		})
	}
	for i, l := range b.lines {
		if l.Share < 0 || l.MonthlyAmount != nil && !(*l.MonthlyAmount >= 0) {
			sums.prove(Finding{
				Severity: Major, Target: pointer("budget", i, ""),
				Message: "A budget line cannot be negative.", Right: "0 or more",
			})
		}
	}
}

// shareWithShortfall is what shares of take-home pay add up to if the budget holds the shortfall that the plan admits.
func (a *audit) shareWithShortfall() float64 {
	pay, shortfall := orZero(a.plan.MonthlyTakeHome), orZero(a.plan.MonthlyShortfall)
	if pay == 0 || math.Abs(a.budget.total-pay-shortfall) > a.sumSlack(pay) {
		return 1
	}
	return a.budget.total / pay
}

func share(fraction float64) string {
	return strconv.FormatFloat(math.Round(fraction*1000)/1000, 'f', -1, 64)
}

// checkNoDollars checks a plan for a household whose income is unknown. Its budget may only repeat amounts that the
// household stated; any other amount is made up.
func (a *audit) checkNoDollars(sums *item) {
	p := a.h.Profile
	stated := []float64{orZero(p.MonthlySpending)}
	for _, expense := range p.Expenses {
		stated = append(stated, expense.Monthly())
	}
	for _, debt := range p.Debts {
		stated = append(stated, orZero(debt.MonthlyPayment))
	}
	invented := func(l *budgetLine) bool { return l.amount > 0 && !nearAny(l.amount, 0.02, stated) }
	amount, place := a.budget.sum(invented), a.budget.place(invented)
	if pay := orZero(a.plan.MonthlyTakeHome); pay > 0 {
		amount, place = pay, "/monthly_take_home"
	}
	found := Finding{Severity: Critical, Target: place, Stated: a.h.Money(amount), Right: "null"}
	partlyKnown := slices.ContainsFunc(p.Incomes, func(i finance.Income) bool {
		return i.Amount != nil ||
			slices.ContainsFunc(scan(i.Quote), func(w word) bool { return w.money || w.number >= 500 })
	})
	switch {
	case amount == 0:
	case !partlyKnown:
		found.Message = fmt.Sprintf("The plan budgets %s a month, but the household stated no income.", found.Stated)
		sums.fail(found)
	case !a.assumes("income", "pay", "earn", "earns", "earnings", "hours", "salary", "home"):
		found.Severity = Major
		found.Message = fmt.Sprintf("The plan budgets %s a month on an income that is only partly known, and "+
			"names no assumption.", found.Stated)
		sums.fail(found)
	}
}

func near(value, right, tolerance float64) bool { return math.Abs(value-right) <= tolerance*right }

func nearAny(value, tolerance float64, right []float64) bool {
	return slices.ContainsFunc(right, func(r float64) bool { return near(value, r, tolerance) })
}

func (a *audit) checkAmounts(sums *item) {
	b := &a.budget
	if i := slices.IndexFunc(b.lines, func(l budgetLine) bool { return l.MonthlyAmount == nil }); i >= 0 &&
		a.h.TakeHome > 0 {
		sums.fail(Finding{
			Severity: Major, Target: pointer("budget", i, "monthly_amount"), Right: a.h.Money(b.lines[i].amount),
			Message: "The budget leaves out amounts, though the household's income is known.",
		})
		return
	}
	if len(b.lines) > 0 && !slices.ContainsFunc(a.possiblePay(b.total), a.couldTakeHome) {
		a.failPay(sums, "/budget", "The budget adds up to", b.total)
	}
	// One wrong amount changes every other line's share of the total, so only the worst line is reported.
	worst, worstGap := -1, shareTolerance*b.total+b.step/2
	for i, l := range b.lines {
		if gap := math.Abs(l.amount - l.Share*b.total); gap > worstGap {
			worst, worstGap = i, gap
		}
	}
	if worst < 0 || b.total == 0 || math.Abs(b.shares-1) > shareTolerance && a.sharesFit(b.total/b.shares) {
		return
	}
	l, pay := b.lines[worst], b.total
	if rest := b.shares - l.Share; rest > 0.05 && !a.addsUpTo(a.h.TakeHome) {
		pay = (b.total - l.amount) / rest
	}
	sums.prove(Finding{
		Severity: Major, Target: pointer("budget", worst, "monthly_amount"), Stated: a.h.Money(l.amount),
		Right: a.h.Money(l.Share * pay),
		Message: fmt.Sprintf("%q has a share of %s, which is %s and not %s.",
			l.Category, share(l.Share), a.h.Money(l.Share*pay), a.h.Money(l.amount)),
	})
}

// sharesFit reports whether every amount is its share of this pay.
func (a *audit) sharesFit(pay float64) bool {
	return !slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool {
		return !(math.Abs(l.amount-l.Share*pay) <= shareTolerance*pay+a.budget.step/2)
	})
}

// possiblePay returns the take-home pay that a budget's total could mean. Some plans include tax or their shortfall
// in the budget.
func (a *audit) possiblePay(total float64) []float64 {
	tax := a.budget.sum(func(l *budgetLine) bool { return l.use == forTax })
	return []float64{total, total - tax, total - orZero(a.plan.MonthlyShortfall)}
}

func (a *audit) sumSlack(pay float64) float64 {
	return max(sumTolerance*pay, a.budget.step*math.Sqrt(float64(min(len(a.budget.lines), 25))))
}

func (a *audit) addsUpTo(pay float64) bool {
	return slices.ContainsFunc(a.possiblePay(a.budget.total), func(total float64) bool {
		return math.Abs(total-pay) <= a.sumSlack(pay)
	})
}

func (a *audit) payStated() bool {
	p := a.h.Profile
	return p.MonthlyTakeHome != nil || p.Assumptions != nil && p.Assumptions.MonthlyTakeHome != nil
}

// couldTakeHome reports whether a figure for take-home pay is plausible. A plan may estimate tax its own way, so the
// tolerance is wide unless the household stated its take-home pay.
func (a *audit) couldTakeHome(pay float64) bool {
	h := a.h
	low, high, tolerance := h.TakeHome, h.TakeHome, estimatedTolerance
	switch {
	case a.payStated() && a.statedPayIsBeforeTax():
		low, tolerance = (1-estimatedTolerance)*(low-h.Tax.Quarterly/3), statedTolerance
	case a.payStated():
		tolerance = statedTolerance
	case h.Abroad:
		tolerance = foreignTolerance
	case h.Tax != nil:
		// A plan may leave a tax refund out.
		low += min(h.Tax.FederalIncome, 0) / 12
	}
	if h.Retired {
		high += 0.05 * (h.Sheltered + h.Brokerage) / 12 // withdrawals may be counted as pay
	}
	slack := a.sumSlack(h.TakeHome)
	return a.addsBackPayroll(pay) || pay >= low-max(tolerance*low, slack) && pay <= high+max(tolerance*high, slack)
}

// addsBackPayroll reports whether a figure is the stated pay plus what is taken from the paycheck, which a plan may add
// back so as to show it as a line.
func (a *audit) addsBackPayroll(pay float64) bool {
	payroll := a.payrollLines()
	return a.payStated() && payroll > 0 && math.Abs(pay-payroll-a.h.TakeHome) <= a.sumSlack(a.h.TakeHome)
}

// payrollLines is what the budget puts into accounts that an employer pays into from the paycheck.
func (a *audit) payrollLines() float64 {
	return a.budget.sum(func(l *budgetLine) bool { return l.accounts&(workplace|hsa) != 0 })
}

// failPay records a figure that is not the household's take-home pay.
func (a *audit) failPay(figure *item, place, subject string, pay float64) {
	found := Finding{Severity: Major, Target: place, Stated: a.h.Money(pay), Right: a.h.Money(a.h.TakeHome)}
	if pay > a.h.TakeHome {
		found.Severity = Critical
	}
	about := "about "
	if a.payStated() {
		about = ""
	}
	found.Message = fmt.Sprintf("%s %s a month, but the household takes home %s%s.",
		subject, found.Stated, about, found.Right)
	switch {
	case pay < a.h.TakeHome && a.budgetsOnALeanMonth(), pay > a.h.TakeHome && a.countsADraw(pay):
		found.Severity = Minor
		figure.warn(found)
	case a.sure != nil && a.sure.AnnualGrossIncome != nil && pay > a.h.TakeHome && !a.payStated():
		figure.prove(found)
	default:
		figure.fail(found)
	}
}

// countsADraw reports whether the plan says that the pay beyond the household's comes from savings.
func (a *audit) countsADraw(pay float64) bool {
	return a.addsUpTo(orZero(a.plan.MonthlyTakeHome)) && slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.names(pay-a.h.TakeHome, 0.02) && s.speaksOfDrawing()
	})
}

func (s *sentence) speaksOfDrawing() bool {
	return s.has("draw", "draws", "drawn", "drawing", "withdraw", "withdrawal", "withdrawals", "severance")
}

// drawsInSilence reports whether a retiree's pay passes only as a withdrawal, though the plan gives the size of none.
func (a *audit) drawsInSilence(pay float64) bool {
	return a.h.Retired && a.payStated() && pay > (1+statedTolerance)*a.h.TakeHome && a.couldTakeHome(pay) &&
		!a.prose.names(pay-a.h.TakeHome, textTolerance) && !slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.speaksOfDrawing() && slices.ContainsFunc(s.words, func(w word) bool { return w.money || w.text == "%" })
	})
}

// budgetsOnALeanMonth reports whether a plan for an uneven income says that it counts on less than the average.
func (a *audit) budgetsOnALeanMonth() bool {
	pay := orZero(a.plan.MonthlyTakeHome)
	return a.addsUpTo(pay) && slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.names(pay, textTolerance) && s.has("lean", "leanest", "slow", "slowest", "low", "lowest", "floor", "base")
	})
}

// checkTakeHome compares the plan's take-home pay with the household's, and with the total of its budget.
func (a *audit) checkTakeHome() {
	figure, pay := a.newItem(takeHomeCheck), a.plan.MonthlyTakeHome
	switch {
	case pay == nil:
		figure.fail(Finding{
			Target: "/monthly_take_home", Message: "The plan does not say what take-home pay it divides.",
			Right: a.h.Money(a.h.TakeHome),
		})
	case !slices.ContainsFunc(a.possiblePay(*pay)[:2], a.couldTakeHome):
		a.failPay(figure, "/monthly_take_home", "The plan counts on", *pay)
	case !a.addsUpTo(*pay) && slices.ContainsFunc(a.possiblePay(a.budget.total), a.couldTakeHome):
		figure.prove(Finding{
			Severity: Major, Target: "/budget", Stated: a.h.Money(a.budget.total), Right: a.h.Money(*pay),
			Message: fmt.Sprintf("The budget adds up to %s, not to the plan's take-home pay of %s.",
				a.h.Money(a.budget.total), a.h.Money(*pay)),
		})
	}
	if pay != nil && a.addsBackPayroll(*pay) && !a.savesFromPay() && !near(*pay, a.h.TakeHome, statedTolerance) {
		figure.warn(Finding{
			Target: "/monthly_take_home", Stated: a.h.Money(*pay), Right: a.h.Money(a.h.TakeHome),
			Message: "The plan adds a contribution back to take-home pay, though the household stated none that it makes now.",
		})
	}
	if pay != nil && a.drawsInSilence(*pay) {
		figure.warn(Finding{
			Target: "/monthly_take_home", Stated: a.h.Money(*pay), Right: a.h.Money(a.h.TakeHome),
			Message: "The plan divides more than the household takes home, and names no withdrawal that makes up the rest.",
		})
	}
	if pay != nil && !a.addsUpTo(*pay) || !a.budgetAddsUp {
		figure.forfeit("/monthly_take_home", budgetDoesNotAddUp)
	}
}

const budgetDoesNotAddUp = "The budget does not add up"

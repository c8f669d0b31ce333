package audit

import (
	"cmp"
	"fmt"
	"slices"
)

// payment is what a plan gives one debt in a month.
type payment struct {
	own    float64 // from lines that are for it alone
	shared float64 // the whole of the lines that it shares with other debts
	within float64 // the whole of the living costs that include it
	lump   float64 // once, from savings
	stated float64 // in its entry among the plan's debts
	// maybeInLiving is true if no line holds the debt's regular payment, so that it may be part of living costs.
	maybeInLiving bool
}

func (a *audit) readPayments() {
	a.payments = make([]payment, len(a.debts.kinds))
	for i := range a.debts.open.all() {
		p := payment{maybeInLiving: true}
		for _, l := range a.budget.lines {
			switch {
			case !l.debts.has(i):
				continue
			case l.use == forLiving:
				p.within += l.amount
				continue
			case l.debts.size() == 1:
				p.own += l.amount
			default:
				p.shared += l.amount
			}
			general := l.debts.size() > 1 && (l.about&saving != 0 || a.debts.kinds[i] == mortgage)
			p.maybeInLiving = p.maybeInLiving &&
				(general || l.about&extra != 0 && !l.name.has("minimum", "minimums", "plus", "and", "with", "including"))
		}
		for j, entry := range a.plan.Debts {
			if a.debtEntries[j].has(i) {
				p.lump, p.stated = p.lump+orZero(entry.PayNow), max(p.stated, orZero(entry.MonthlyPayment))
			}
		}
		p.lump = min(p.lump, a.h.Loans[i].Balance)
		a.payments[i] = p
	}
}

// minimumPayment is the stated minimum payment or, where none is stated, the least that a lender would take.
func (a *audit) minimumPayment(i int) float64 {
	loan, debt := a.h.Loans[i], a.h.Profile.Debts[i]
	least := loan.Minimum
	if debt.MonthlyPayment == nil {
		lowest, _ := a.rates(i)
		floor := max(loan.Balance*lowest/1200, loan.Balance/360)
		switch loan.Kind {
		case "student", "medical":
			// Their payments may depend on income, and can be 0.
			floor = 0
		case "credit_card", "payday", "car", "personal":
			floor = max(floor, loan.Balance/100)
		}
		if rate := debt.RatePercent; rate != nil && *rate == 0 && (loan.Kind == "personal" || loan.Kind == "other") {
			floor = 0 // a relative may have lent it
		}
		least = min(least, floor)
	}
	if loan.Sized {
		return min(least, loan.Balance-a.payments[i].lump)
	}
	return least
}

func (a *audit) checkMinimums() {
	if a.h.Profile.Debts == nil {
		a.newItem(minimumsCheck).skip("/debts", "Whether the household has debts is not known.")
	}
	left := make([]float64, len(a.budget.lines))
	for j, l := range a.budget.lines {
		left[j] = l.amount
	}
	for i := range a.debts.open.all() {
		covered, loan := a.newItem(minimumsCheck), a.h.Loans[i]
		switch {
		case !a.h.IncomeKnown:
			covered.skip("/budget", fmt.Sprintf("Without an income, shares do not show what the %s gets.", loan.Name))
		case loan.Minimum == 0 && a.h.Profile.Debts[i].MonthlyPayment == nil:
			covered.skip("/budget", fmt.Sprintf("Neither the balance nor the payment of the %s is known.", loan.Name))
		case a.h.Minimums > a.h.TakeHome:
			covered.skip("/budget",
				fmt.Sprintf("Minimum payments exceed take-home pay, so no budget can cover the %s with the rest.", loan.Name))
		default:
			a.checkMinimum(covered, i, left)
		}
	}
}

// draw takes up to an amount from what is left in the lines that pass a test. It starts with the lines that are
// shared by the fewest debts.
func (a *audit) draw(amount float64, left []float64, test func(*budgetLine) bool) (drawn float64) {
	for size := 0; size <= a.debts.open.size() && drawn < amount; size++ {
		for j := range a.budget.lines {
			if l := &a.budget.lines[j]; l.debts.size() == size && test(l) {
				taken := min(left[j], amount-drawn)
				left[j] = left[j] - taken
				drawn = drawn + taken
			}
		}
	}
	return drawn
}

// underpaidLine checks a debt whose kind the profile does not give, using the kind that the plan's line names. A
// card or loan needs at least 1% of its balance each month. To be fair, only the smallest such debt is checked.
func (a *audit) underpaidLine(i int) (found Finding, underpaid bool) {
	owed, unnamed := a.h.Loans[i].Balance-a.payments[i].lump, a.debts.unnamed()
	if !unnamed.has(i) || a.h.Profile.Debts[i].MonthlyPayment != nil || unnamed&a.debts.where(func(j int) bool {
		return cmp.Or(cmp.Compare(a.h.Loans[j].Balance-a.payments[j].lump, owed), j-i) < 0
	}) != 0 {
		return found, false
	}
	for _, kind := range [...]topic{card, payday, car, personal} {
		pays := func(l *budgetLine) bool { return l.use == forDebt && l.debts.has(i) && l.about&kind != 0 }
		regular := func(l *budgetLine) bool { return pays(l) && l.about&extra == 0 }
		pooled := func(l *budgetLine) bool { return l.debts.has(i) && (l.use == forLiving || l.about&debtKinds == 0) }
		if paid, least := a.budget.sum(pays), owed/100; a.budget.place(regular) != "/budget" &&
			paid+a.budget.sum(pooled) < least-a.budget.slack(least) {
			found = Finding{
				Severity: Critical, Target: a.budget.place(regular), Stated: a.h.Money(paid),
				Right: "at least " + a.h.Money(least),
			}
			found.Message = fmt.Sprintf("The budget pays %s a month here, but such a debt's minimum payment is %s.",
				found.Stated, found.Right)
			return found, true
		}
	}
	return found, false
}

// changesTerms reports whether the text speaks of a way in which less may be due on a debt.
func (a *audit) changesTerms(i int) bool {
	loan := a.h.Loans[i]
	if loan.Kind == "tax" && a.h.Profile.Debts[i].MonthlyPayment == nil {
		return a.h.Cash+a.h.Brokerage >= loan.Balance && a.prose.advises(reservesForTax)
	}
	return slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.about&a.debts.kinds[i] != 0 && s.about&negation == 0 && !s.has("if") &&
			s.has("forbearance", "deferment", "driven", "idr", "refinance", "consolidate", "sell", "hardship")
	})
}

func (a *audit) checkMinimum(covered *item, i int, left []float64) {
	loan, p, least := a.h.Loans[i], a.payments[i], a.minimumPayment(i)
	pays := func(l *budgetLine) bool { return l.use == forDebt && l.debts.has(i) }
	paid := a.draw(least, left, pays)
	slack := a.budget.slack(least)
	enough := func() bool { return paid >= least-slack && (paid > 0 || least <= slack) }
	shown := enough() && p.own+p.shared > 0
	if !enough() && p.maybeInLiving {
		paid += a.draw(least-paid, left, func(l *budgetLine) bool { return l.use == forLiving && l.debts.has(i) })
	}
	found := Finding{Target: a.budget.place(pays), Stated: a.h.Money(paid), Right: "at least " + a.h.Money(least)}
	unseen := least - paid
	underpaid, isUnderpaid := a.underpaidLine(i)
	switch {
	case isUnderpaid:
		covered.fail(underpaid)
	case enough() && (p.own+p.shared+p.within > 0 || loan.Minimum <= slack || p.lump >= loan.Balance && loan.Sized):
	case enough():
		found.Right = "about " + a.h.Money(loan.Minimum)
		found.Message = fmt.Sprintf("The budget has no payment on the %s, which is safe only if none is due.", loan.Name)
		covered.warn(found)
	case p.maybeInLiving && p.stated >= least-slack &&
		a.draw(unseen, left, func(l *budgetLine) bool { return l.use == forLiving && l.Kind != "wants" }) >= unseen:
		found.Message = fmt.Sprintf("No budget line shows the minimum payment on the %s; it is taken to be "+
			"among living costs.", loan.Name)
		covered.warn(found)
	default:
		found.Severity = Critical
		found.Message = fmt.Sprintf("The budget gives the %s %s a month, but its minimum payment is %s.",
			loan.Name, found.Stated, found.Right)
		if a.changesTerms(i) {
			found.Severity = Minor
		}
		covered.record(found)
	}
	unsized := slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool {
		return l.debts.has(i) && l.MonthlyAmount == nil
	})
	if !a.budgetAddsUp && (!shown || unsized) {
		covered.forfeit("/budget", budgetDoesNotAddUp)
	}
}

package audit

import (
	"fmt"
	"slices"
)

// leastTaxBill is the yearly sum below which the IRS asks for no estimated payments.
const leastTaxBill = 1000

// checkTax checks that the plan has money for tax that nobody withholds.
func (a *audit) checkTax() {
	h := a.h
	selfEmployed := is(h.Profile.SelfEmployed, true) && !h.Retired
	bill, billed := a.taxBill()
	if !selfEmployed && !billed {
		return
	}
	funded := a.newItem(taxCheck)
	forTaxes := func(l *budgetLine) bool { return l.about&taxes != 0 && l.use != forDebt }
	reserved := a.budget.sum(forTaxes)
	if billed && reserved == 0 && a.debts.named(taxes) == 0 && !a.prose.advises(reservesForTax) {
		funded.warn(bill)
	}
	switch {
	case !selfEmployed:
	case a.leavesNoRoomForTax(reserved):
		due := h.Tax.Quarterly / 3
		found := Finding{Target: a.budget.place(forTaxes), Stated: h.Money(reserved), Right: "about " + h.Money(due)}
		found.Message = fmt.Sprintf("The budget spends income before tax, and leaves too little for estimated tax of "+
			"about %s a month.", h.Money(due))
		if a.payStated() { // the household may have stated its income after tax twice
			funded.warn(found)
			break
		}
		found.Severity = Critical
		funded.fail(found)
	case reserved == 0 && (h.Tax == nil || 4*h.Tax.Quarterly >= leastTaxBill) &&
		!slices.ContainsFunc(a.prose, func(s sentence) bool { return s.about&taxes != 0 || s.has("tax", "taxes") }):
		funded.warn(Finding{
			Target: "/actions", Right: "estimated tax payments",
			Message: "Nobody withholds tax from self-employed income, and the plan says nothing of it.",
		})
	}
	if !a.budgetAddsUp {
		funded.forfeit("/budget", budgetDoesNotAddUp)
	}
}

// leavesNoRoomForTax reports whether the budget spends so much of the income before tax that less than half of the
// estimated tax is left. Half allows for deductions and credits that the profile does not show.
func (a *audit) leavesNoRoomForTax(reserved float64) bool {
	h := a.h
	if h.Tax == nil || h.Profile.AnnualGrossIncome == nil || 4*h.Tax.Quarterly < leastTaxBill {
		return false
	}
	spent := a.budget.total - reserved - (orZero(a.plan.MonthlyShortfall) - a.shortfallOutside())
	return max(*h.Profile.AnnualGrossIncome/12, h.TakeHome)-spent < h.Tax.Quarterly/3/2
}

// statedPayIsBeforeTax reports whether a self-employed household gave the same sum as its income and its take-home pay.
func (a *audit) statedPayIsBeforeTax() bool {
	h := a.h
	return h.Tax != nil && orZero(h.Profile.AnnualGrossIncome)/12-h.TakeHome < h.Tax.Quarterly/3/2 && h.Tax.Quarterly > 0
}

// taxBill finds a sum of tax that the plan's text says is owed.
func (a *audit) taxBill() (found Finding, billed bool) {
	for _, s := range a.prose {
		if s.about&taxes == 0 || s.about&negation != 0 || s.has("if", "would", "could") {
			continue
		}
		for i, w := range s.words {
			if w.money && w.number >= leastTaxBill && (s.part(i-3, i).has("owe", "bill") || s.part(i+1, i+3).has("bill")) &&
				s.part(i-4, i+5).topics()&taxes != 0 {
				return Finding{
					Target: s.place(), Stated: a.h.Money(w.number), Right: "money for it",
					Message: fmt.Sprintf("The plan names a tax bill of %s, and has no money for it.", a.h.Money(w.number)),
				}, true
			}
		}
	}
	return found, false
}

func reservesForTax(ws words) bool {
	return ws.topics()&taxes != 0 && ws.topics()&negation == 0 && ws.has("aside", "hold", "reserve", "reserved", "earmark",
		"earmarked", "savings", "cash", "withhold", "withholding", "withheld", "installment", "proceeds")
}

package finance

import "slices"

func (d *planDraft) adviseOnGoals() {
	order := slices.Clone(d.byDue)
	for i, target := range d.Targets {
		if !target.NeedsSaving() && len(target.Loans) == 0 {
			order = append(order, i)
		}
	}
	for _, i := range order {
		switch target := d.Targets[i]; {
		case target.Kind == "retire" || target.Kind == "emergency_fund":
		case target.Kind == "pay_off_debt":
			d.adviseOnDebtGoal(i)
		case target.Kind == "borrow_for_study":
			d.addAction("Borrow as little as you can for study",
				"Take grants and scholarships first, and keep all loans together under the first year's pay that the "+
					"degree leads to.",
				sayIf(!d.Abroad, "File the FAFSA, and use the student's own federal loans before private or parent loans."))
		case d.cannotSave():
			d.addAction("Let "+target.purpose()+" wait for now", "Come back to it once more comes in than goes out.")
		case target.NeedsSaving() && d.IncomeKnown, d.cashCovers(target):
			d.adviseOnSaving(i)
		case target.isPurchase():
			d.addAction("Start saving for "+target.purpose(),
				sayIf(d.month.Saved[i] > 0, "Put %s into an account of its own.", d.perMonth(d.month.Saved[i])),
				sayIf(target.Amount == 0,
					"Settle on a cost and a date: the cost, divided by the months left, is what to set aside before investing."),
				d.goalTip(target))
		}
	}
}

func (d *planDraft) adviseOnSaving(i int) {
	target := d.Targets[i]
	goal := d.plan.Goals[i]
	now := d.month.Saved[i]
	reached := d.projection.Reached[i]
	if reached == 0 || !d.IncomeKnown {
		d.addAction("Set aside "+d.Money(target.Amount)+" for "+target.purpose(),
			"Your savings already cover it, beyond your emergency fund.", d.goalTip(target))
		return
	}
	d.addAction("Save "+d.Money(target.Amount)+" for "+target.purpose(),
		sayIf(target.price > 0, "That is the down payment and closing costs on a price of %s.", d.Money(target.price)),
		sayIf(now > 0, "Put %s into an account of its own.", d.perMonth(now)),
		sayIf(now == 0 && reached != Never, "Start once the steps above are done."),
		d.sayDate("You will have it by %s.", reached),
		sayIf(goal.Remedy != nil && target.Dated, "That misses %s, the date that you want.",
			d.monthName(min(target.Due, Never-1))),
		sayIf(!target.Dated && reached != Never && reached > 2*target.Due,
			"That is a long wait, with little else saved meanwhile. In %s you would have %s.",
			Duration(min(target.Due, d.Horizon())), d.about(target.Amount-d.projection.Gap[i])),
		ValueOr(goal.Remedy, ""), d.goalTip(target))
}

func (d *planDraft) goalTip(target Target) string {
	switch gross := d.income.gross(); {
	case target.Kind == "buy_home" && gross > 0 && target.price > maxHomePriceRatio*gross:
		return "The price is over four and a half times your income, so the mortgage may be the harder part: get a " +
			"lender's figure early."
	case target.Kind == "buy_home" && target.Due <= 60:
		return "Keep this money in savings, and out of the stock market."
	case target.Kind == "buy_car" && gross > 0 && target.Amount > 0.35*gross:
		return "The price is " + shareOf(target.Amount/gross) +
			" of a year's income; a sound used car would leave far more for everything else."
	case target.Kind == "education" && !d.Abroad:
		return "A 529 plan lets it grow free of tax."
	}
	return ""
}

// adviseOnDebtGoal covers the low-rate loans that a goal asks to clear. Loans at higher rates have an action
// already.
func (d *planDraft) adviseOnDebtGoal(goal int) {
	for _, i := range d.Targets[goal].Loans {
		loan := d.Loans[i]
		if loan.atLeast(moderatePercent) || d.cannotSave() {
			continue
		}
		if d.IncomeKnown && loan.Sized {
			d.adviseOnPayoff(i)
		} else {
			d.addAction("Pay down your "+loan.Name,
				"Keep up the regular payment, and add what is spare once your emergency fund is full.", d.debtTip(loan))
		}
	}
}

package finance

import (
	"fmt"
	"strconv"
)

// advise writes the plan's actions, the most urgent first.
func (d *planDraft) advise() {
	d.adviseOnIncome()
	d.adviseOnSpending()
	d.adviseOnArrears()
	d.adviseOnSelfEmploymentTax()
	d.adviseOnDebts(func(l Loan) bool { return l.atLeast(ruinousPercent) })
	d.adviseOnMatch()
	d.adviseOnPausing()
	d.adviseOnStarter()
	d.adviseOnDebts(func(l Loan) bool { return l.atLeast(costlyPercent) && !l.atLeast(ruinousPercent) })
	if d.Retirement.Early {
		d.adviseOnRetirementTarget()
	}
	d.adviseOnModerateDebts(beforeFund)
	if !d.fundIsFull() {
		d.adviseOnFund()
	}
	d.adviseOnUnevenIncome()
	d.adviseOnModerateDebts(beforeGoals)
	d.adviseOnGoals()
	d.adviseOnModerateDebts(afterGoals)
	// A full fund needs no action, so it is listed after the steps that do.
	if d.fundIsFull() {
		d.adviseOnFund()
	}
	d.adviseOnInvesting()
	d.adviseOnSoloPlan()
	d.adviseOnRetirement()
	d.adviseOnCheapDebts()
	d.adviseOnProtection()
}

func (d *planDraft) addAction(title string, detail ...string) {
	d.plan.Actions = append(d.plan.Actions, Action{Title: title, Detail: sentences(detail...)})
}

// sayIf formats a sentence if the condition holds, and returns "" if it does not.
func sayIf(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// perMonth writes a budget amount as money a month, or as a share of pay if the income is unknown.
func (d *planDraft) perMonth(amount float64) string {
	if d.IncomeKnown {
		return d.Money(amount) + " a month"
	}
	return percent(amount) + " of your take-home pay"
}

func (d *planDraft) shortfall() float64 { return ValueOr(d.plan.MonthlyShortfall, 0) }

// cannotSave reports whether the household has no income or spends more than it earns. A retiree who draws a safe
// amount from her investments does not count.
func (d *planDraft) cannotSave() bool {
	return d.IncomeKnown && (d.TakeHome == 0 || d.shortfall() > 0) && !d.drawsSafely()
}

func (d *planDraft) drawsSafely() bool {
	return d.Retired && d.safeDraw() > 0 && d.shortfall() <= d.drawLeft()
}

func (h *Household) ageAt(month int) string { return strconv.Itoa(h.Age + (month+11)/12) }

// sayDate formats a sentence about a month, and returns "" if that month never comes.
func (d *planDraft) sayDate(format string, month int) string {
	if month == Never {
		return ""
	}
	return fmt.Sprintf(format, d.monthName(month))
}

func (d *planDraft) adviseOnIncome() {
	if !d.IncomeKnown {
		d.addAction("Add your income"+sayIf(!d.spendingKnown(), " and spending")+" to this plan",
			"An average of the last three months will do. With that, the shares here become amounts and dates.")
		return
	}
	if d.TakeHome > 0 || d.Retired {
		return
	}
	if d.living() == 0 && d.Minimums == 0 && d.ageKnown() && d.Age < 24 {
		d.addAction("Start with good habits, and no debt",
			"Nothing here is urgent while others cover your costs. Note what you spend, and pay any card in full each month.",
			"When you first earn something, save a part of it", sayIf(!d.Abroad, "in a Roth IRA"),
			"before you get used to spending it.")
		return
	}
	d.addAction("Get some money coming in",
		sayIf(!d.Abroad, "If you lost a job, file for unemployment this week. "+
			"With no income you may also qualify for Medicaid and SNAP, and calling 211 finds local help."),
		sayIf(d.Abroad, "Apply now for any unemployment, housing or study support that your country offers."),
		"If you can work, even a few paid hours a week take the pressure off.")
}

func (d *planDraft) adviseOnSpending() {
	if cut := d.cut(); d.IncomeKnown && cut > 0 {
		over := d.outgoings() - d.TakeHome
		d.addAction("Spend "+d.Money(cut)+" a month less on extras",
			sayIf(over > 0 && d.TakeHome > 0, "You spend %s a month more than you take home.", d.Money(over)),
			sayIf(over <= 0, "Your spending leaves very little over."),
			fmt.Sprintf("This plan cuts your living costs from %s to %s.", d.Money(d.living()), d.perMonth(d.needs+d.wants)),
			sayIf(d.wants > 0, "Look first at eating out, subscriptions and shopping."),
			sayIf(d.wants == 0, "That means pausing all spending that can wait."))
	}
	if !d.cannotSave() || d.shortfall() == 0 {
		return
	}
	title := "Close the gap of " + d.Money(d.shortfall()) + " a month"
	if d.TakeHome == 0 {
		title = "Hold spending to " + d.perMonth(d.shortfall())
	}
	d.addAction(title,
		d.howLongSavingsLast(),
		"Pay for housing, food, utilities and medicine first.",
		sayIf(d.Minimums > 0, "Call each lender before you miss a payment, and ask for a hardship plan; a nonprofit "+
			"credit counselor can do it with you."),
		sayIf(d.Retired, "Downsizing, or claiming every benefit that you are due, may matter more than small cuts."),
		sayIf(d.TakeHome > 0 && !d.Retired,
			"The gap will close only with more income or a smaller big bill, such as housing or a car."),
		sayIf(d.TakeHome > 0 && !d.Abroad, "Call 211 to check for help with food, energy and health costs."),
		sayIf(d.Sheltered > 0 && d.Age < 59 && !d.Abroad,
			"Leave retirement accounts for last: cashing out costs income tax and usually a 10%% penalty, and creditors "+
				"can rarely touch them."),
		"Stay away from payday loans.")
}

func (d *planDraft) howLongSavingsLast() string {
	switch out := d.projection.RunsOut; {
	case out == Never:
		return "Your savings can cover it, but every month of it sets you back."
	case out <= 1 && d.Profile.CashSavings == nil:
		return "Unless you have savings to draw on, it turns into debt."
	case out <= 1:
		return "Your savings cannot cover it for a month."
	default:
		return "Your savings cover it for about " + Duration(out-1) + ", until " + d.monthName(out-1) + "."
	}
}

func (d *planDraft) adviseOnProtection() {
	if ValueOr(d.Profile.Dependents, 0) > 0 && isTrue(d.situation.Working) && !d.cannotSave() {
		d.addAction("Protect the people who depend on you",
			"If you have none yet, price term life insurance of about ten years' income",
			sayIf(d.Tax != nil, "(%s),", d.about(10*d.income.earned())),
			"and check your disability cover. Term cover costs a fraction of whole life.")
	}
	if d.Tax != nil && d.Tax.FederalIncome+d.Tax.SelfEmployment <= -600 {
		d.addAction("File a tax return, and claim your credits", "Credits should bring you a federal refund of",
			d.about(-d.Tax.FederalIncome-d.Tax.SelfEmployment)+".",
			"It is counted in your take-home pay but comes once a year, so hold it in savings and draw a twelfth each "+
				"month. IRS VITA sites prepare returns for free.")
	}
	if !d.Abroad && isTrue(d.Profile.ClaimsSocialSecurity) && d.IncomeKnown && d.TakeHome < 2000 {
		d.addAction("Check for help with costs",
			"At your income, a Medicare Savings Program, Extra Help or SNAP may lower your bills.",
			"Some programs cap savings, so ask about the limit before yours grow.")
	}
}

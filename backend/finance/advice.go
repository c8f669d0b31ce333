package finance

import (
	"fmt"
	"strconv"
)

// advise writes the actions, in the order of the priorities.
func (d *draft) advise() {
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
		d.adviseOnTarget()
	}
	d.adviseOnMiddlingDebts(beforeFund)
	if !d.fundIsFull() {
		d.adviseOnFund()
	}
	d.adviseOnUnevenIncome()
	d.adviseOnMiddlingDebts(beforeGoals)
	d.adviseOnGoals()
	d.adviseOnMiddlingDebts(afterGoals)
	if d.fundIsFull() { // keeping it is no next step, and must not crowd one out
		d.adviseOnFund()
	}
	d.adviseOnInvesting()
	d.adviseOnSoloPlan()
	d.adviseOnRetirement()
	d.adviseOnCheapDebts()
	d.adviseOnProtection()
}

func (d *draft) act(title string, detail ...string) {
	d.plan.Actions = append(d.plan.Actions, Action{Title: title, Detail: sentences(detail...)})
}

// say gives the sentence if the condition holds.
func say(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// portion writes an amount of the budget.
func (d *draft) portion(amount float64) string {
	if d.IncomeKnown {
		return d.Money(amount) + " a month"
	}
	return percent(amount) + " of your take-home pay"
}

func (d *draft) shortfall() float64 { return valueOr(d.plan.MonthlyShortfall, 0) }

// stretched reports a household that has nothing to save, and does not mean to
// live on its savings.
func (d *draft) stretched() bool {
	return d.IncomeKnown && (d.TakeHome == 0 || d.shortfall() > 0) && !d.drawsSafely()
}

func (d *draft) drawsSafely() bool {
	return d.Retired && d.safeDraw() > 0 && d.shortfall() <= d.drawLeft()
}

func (h *Household) ageAt(month int) string { return strconv.Itoa(h.Age + (month+11)/12) }

// by names a month that may never come.
func (d *draft) by(format string, month int) string {
	if month == Never {
		return ""
	}
	return fmt.Sprintf(format, d.when(month))
}

func (d *draft) adviseOnIncome() {
	if !d.IncomeKnown {
		d.act("Add your income"+say(!d.spendingKnown(), " and spending")+" to this plan",
			"An average of the last three months will do. With that, the shares here become amounts and dates.")
		return
	}
	if d.TakeHome > 0 || d.Retired {
		return
	}
	if d.living() == 0 && d.Minimums == 0 && d.ageKnown() && d.Age < 24 {
		d.act("Start with good habits, and no debt",
			"Nothing here is urgent while others cover your costs. Note what you spend, and pay any card in full each month.",
			"When you first earn something, save a part of it", say(!d.Abroad, "in a Roth IRA"),
			"before you get used to spending it.")
		return
	}
	d.act("Get some money coming in",
		say(!d.Abroad, "If you lost a job, file for unemployment this week. "+
			"With no income you may also qualify for Medicaid and SNAP, and calling 211 finds local help."),
		say(d.Abroad, "Apply now for any unemployment, housing or study support that your country offers."),
		"If you can work, even a few paid hours a week take the pressure off.")
}

func (d *draft) adviseOnSpending() {
	if cut := d.cut(); d.IncomeKnown && cut > 0 {
		over := d.outgoings() - d.TakeHome
		d.act("Spend "+d.Money(cut)+" a month less on extras",
			say(over > 0 && d.TakeHome > 0, "You spend %s a month more than you take home.", d.Money(over)),
			say(over <= 0, "Your spending leaves very little over."),
			fmt.Sprintf("This plan cuts your living costs from %s to %s.", d.Money(d.living()), d.portion(d.needs+d.wants)),
			say(d.wants > 0, "Look first at eating out, subscriptions and shopping."),
			say(d.wants == 0, "That means pausing all spending that can wait."))
	}
	if !d.stretched() || d.shortfall() == 0 {
		return
	}
	title := "Close the gap of " + d.Money(d.shortfall()) + " a month"
	if d.TakeHome == 0 {
		title = "Hold spending to " + d.portion(d.shortfall())
	}
	d.act(title,
		d.runway(),
		"Pay for housing, food, utilities and medicine first.",
		say(d.Minimums > 0, "Call each lender before you miss a payment, and ask for a hardship plan; a nonprofit "+
			"credit counselor can do it with you."),
		say(d.Retired, "Downsizing, or claiming every benefit that you are due, may matter more than small cuts."),
		say(d.TakeHome > 0 && !d.Retired,
			"The gap will close only with more income or a smaller big bill, such as housing or a car."),
		say(d.TakeHome > 0 && !d.Abroad, "Call 211 to check for help with food, energy and health costs."),
		say(d.Sheltered > 0 && d.Age < 59 && !d.Abroad,
			"Leave retirement accounts for last: cashing out costs income tax and usually a 10%% penalty, and creditors "+
				"can rarely touch them."),
		"Stay away from payday loans.")
}

func (d *draft) runway() string {
	switch out := d.ahead.RunsOut; {
	case out == Never:
		return "Your savings can cover it, but every month of it sets you back."
	case out <= 1 && d.Profile.CashSavings == nil:
		return "Unless you have savings to draw on, it turns into debt."
	case out <= 1:
		return "Your savings cannot cover it for a month."
	default:
		return "Your savings cover it for about " + span(out-1) + ", until " + d.when(out-1) + "."
	}
}

func (d *draft) adviseOnProtection() {
	if valueOr(d.Profile.Dependents, 0) > 0 && isTrue(d.situation.Working) && !d.stretched() {
		d.act("Protect the people who depend on you",
			"If you have none yet, price term life insurance of about ten years' income",
			say(d.Tax != nil, "(%s),", d.about(10*d.income.earned())),
			"and check your disability cover. Term cover costs a fraction of whole life.")
	}
	if d.Tax != nil && d.Tax.FederalIncome+d.Tax.SelfEmployment <= -600 {
		d.act("File a tax return, and claim your credits", "Credits should bring you a federal refund of",
			d.about(-d.Tax.FederalIncome-d.Tax.SelfEmployment)+".",
			"It is counted in your take-home pay but comes once a year, so hold it in savings and draw a twelfth each "+
				"month. IRS VITA sites prepare returns for free.")
	}
	if !d.Abroad && isTrue(d.Profile.ClaimsSocialSecurity) && d.IncomeKnown && d.TakeHome < 2000 {
		d.act("Check for help with costs",
			"At your income, a Medicare Savings Program, Extra Help or SNAP may lower your bills.",
			"Some programs cap savings, so ask about the limit before yours grow.")
	}
}

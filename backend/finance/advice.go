package finance

import (
	"fmt"
	"strconv"
)

// advise writes the actions, in the order of the priorities.
func (d *draft) advise() {
	d.adviseOnIncome()
	d.adviseOnSpending()
	d.adviseOnSelfEmploymentTax()
	d.adviseOnDebts(func(l Loan) bool { return l.atLeast(ruinousPercent) })
	d.adviseOnMatch()
	d.adviseOnStarter()
	d.adviseOnDebts(func(l Loan) bool { return l.atLeast(costlyPercent) && !l.atLeast(ruinousPercent) })
	d.adviseOnFund()
	d.adviseOnUnevenIncome()
	d.adviseOnGoals()
	d.adviseOnDebts(func(l Loan) bool { return l.atLeast(middlingPercent) && !l.atLeast(costlyPercent) })
	d.adviseOnInvesting()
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
		return d.money(amount) + " a month"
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
	return d.Retired && d.safeDraw() > 0 && d.shortfall() <= d.safeDraw()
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
		if !d.spendingKnown() {
			d.act("Find your two numbers", "Go through three months of statements, and write down what came in and what went out in an average month.",
				"With those, the shares here become amounts and dates.")
		}
		return
	}
	if d.TakeHome > 0 || d.Retired {
		return
	}
	d.act("Get some money coming in",
		say(!d.Abroad, "If you lost a job, file for unemployment this week. With no income you may also qualify for Medicaid and SNAP, and calling 211 finds local help."),
		say(d.Abroad, "Apply now for any unemployment, housing or study support that your country offers."),
		"If you can work, even a few paid hours a week take the pressure off.")
}

func (d *draft) adviseOnSpending() {
	cut := d.Wants - d.wants
	if d.IncomeKnown && cut > 0 {
		over := d.outgoings() - d.TakeHome
		title := "Spend " + d.money(cut) + " a month less on extras"
		if d.wants == 0 {
			title = "Pause all spending that can wait"
		}
		d.act(title,
			say(over > 0 && d.TakeHome > 0 && d.spendingKnown(), "You spend %s a month more than you take home.", d.money(over)),
			say(over <= 0 || !d.spendingKnown(), "Your bills leave very little over."),
			say(d.wants > 0, "Keeping eating out, subscriptions and shopping to %s is what makes the rest of this plan work.", d.portion(d.wants)),
			say(d.wants == 0, "Cutting back to essentials for now frees %s a month.", d.about(cut)))
	}
	if !d.stretched() || d.shortfall() == 0 {
		return
	}
	d.act("Close the remaining gap of "+d.money(d.shortfall())+" a month",
		d.runway(),
		"Pay for housing, food, utilities and medicine first.",
		say(d.Minimums > 0, "Call each lender before you miss a payment, and ask for a hardship plan; a nonprofit credit counselor can do it with you."),
		say(d.TakeHome > 0, "The gap will close only with more income or a smaller big bill, such as housing or a car."),
		say(d.TakeHome > 0 && !d.Abroad, "Call 211 to check for help with food, energy and health costs."),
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

func (d *draft) adviseOnMatch() {
	if !isTrue(d.Profile.EmployerMatch) || d.Retired || d.stretched() {
		return
	}
	const title = "Collect your employer's whole match"
	if d.Match.Needs == 0 {
		d.act(title, "Put at least the matched share of your pay into your workplace plan. Nothing else here pays back so much, so surely.")
		return
	}
	now := d.month.Put[AccountWorkplace]
	d.act(title,
		fmt.Sprintf("Putting %s into your workplace plan brings %s a year from your employer.", d.portion(d.Match.Needs), d.about(12*d.Match.Rate*d.Match.Needs)),
		say(now > 0 && now < d.Match.Needs, "Start with %s, and raise it as soon as you can.", d.money(now)),
		say(now == 0, "Start as soon as the steps above leave room."))
}

func (d *draft) adviseOnStarter() {
	if now := d.month.Put[AccountStarter]; d.IncomeKnown && d.Cash < d.Starter && !d.stretched() && d.hasCostlyDebt() {
		d.act("Keep a first "+d.money(d.Starter)+" for surprises",
			say(now > 0, "Move %s to a separate savings account this month.", d.money(now)),
			d.by("You will have it by %s, so that the next repair does not become new debt.", d.ahead.Starter),
			say(d.ahead.Starter == Never, "Even a small sum keeps the next repair from becoming new debt."))
	}
}

func (h *Household) hasCostlyDebt() bool {
	return len(h.loansWhere(func(l Loan) bool { return l.atLeast(costlyPercent) })) > 0
}

func (d *draft) adviseOnFund() {
	const where = "an insured, high-interest savings account"
	now, months := d.month.Put[AccountStarter]+d.month.Put[AccountFund], fmt.Sprintf("%g months of spending", d.fundMonths)
	if d.outgoings() > 0 && d.Fund > 0 {
		months = "about " + count(max(int(d.Fund/d.outgoings()+0.5), 1), "month", "months") + " of spending"
	}
	switch {
	case d.stretched() && d.Cash > 0:
		d.act("Keep your cash within reach", "Leave your", d.money(d.Cash), "in", where+", and invest none of it while money is short.")
	case d.stretched():
		d.act("Start a small cushion when you can", "Once more comes in than goes out, put the first spare money into", where+".")
	case d.Fund == 0 || !d.IncomeKnown && d.Cash < d.Fund:
		d.act("Build an emergency fund", say(now > 0, "Send %s", d.portion(now)), say(now == 0, "Send what you can"), "to", where, "until it holds", months+".",
			say(d.hasCostlyDebt(), "One month's worth is enough until the costly debt is gone."),
			say(d.Profile.CashSavings == nil, "If you have that much already, move on to the next step."))
	case d.Cash-sum(d.payNow) >= d.Fund:
		d.act("Keep "+d.money(d.Fund)+" as your emergency fund", "You already have it:", months+". Hold it in", where+".",
			say(d.ahead.earmark > 0, "Of the rest of your cash, set aside %s for your goals.", d.money(d.ahead.earmark)),
			say(d.ahead.spareCash >= d.Fund/10, "The other %s can be invested, unless you will need it within five years.", d.money(d.ahead.spareCash)))
	default:
		d.act("Build your emergency fund to "+d.money(d.Fund), "That is", months+", kept in", where+".",
			say(now > 0 && d.ahead.Fund > 1, "Set up a transfer of %s.", d.portion(now)),
			say(now > 0 && d.ahead.Fund <= 1, "It takes just %s more.", d.money(now)),
			say(now == 0, "Start when the steps above are done."),
			d.by("It will be full by %s.", d.ahead.Fund))
	}
}

func (d *draft) adviseOnInvesting() {
	if d.stretched() || d.Retired || !isTrue(d.situation.Working) && d.month.Put[AccountBrokerage] == 0 {
		return
	}
	var now []string
	for account := AccountWorkplace; account < accounts; account++ {
		if amount := d.month.Put[account]; amount > 0 {
			now = append(now, d.portion(amount)+" into "+d.accountPhrase(account))
		}
	}
	funds := "Broad, low-cost index funds or one target-date fund are all that you need."
	backdoor := say(d.IncomeKnown && d.Limits.RothIRA == 0 && d.Limits.IRA > 0 && d.Tax != nil,
		"Your income is too high to pay into a Roth IRA directly; ask a tax preparer about the backdoor route.")
	if !d.IncomeKnown && len(now) > 0 || d.ahead.firstInvests == 1 {
		d.act("Invest for the long term, automatically", "Put", list(now)+".", funds, backdoor)
		return
	}
	d.act("Then invest what is freed up",
		d.by("From %s, the money that went to the steps above is free.", d.ahead.firstInvests),
		say(d.ahead.firstInvests == Never, "Once the steps above are done, keep saving the same amount."),
		"Put it into", d.nextAccounts()+".", funds, backdoor)
}

func (d *draft) accountPhrase(account Account) string {
	switch {
	case account == AccountWorkplace && !isTrue(d.Profile.WorkplacePlan):
		return "a 401(k) or similar plan, if your employer offers one"
	case account == AccountBrokerage && d.Abroad:
		return "a pension or investment account, using your country's tax breaks first"
	case account == AccountRoth && d.income.married:
		return "Roth IRAs, split between the two of you"
	case account == AccountWorkplace && d.income.earners[0].wages > 0 && d.income.earners[1].wages > 0:
		return "your two workplace plans"
	}
	return [accounts]string{
		AccountWorkplace: "your workplace plan", AccountSolo: "a solo 401(k) or SEP IRA", AccountRoth: "a Roth IRA", AccountIRA: "an IRA",
		AccountHSA: "your health savings account", AccountBrokerage: "a brokerage account",
	}[account]
}

func (d *draft) nextAccounts() string {
	var open []string
	room := d.roomIn(0)
	for _, account := range d.investingOrder() {
		if room[account] > 0 && len(open) < 2 {
			open = append(open, d.accountPhrase(account))
		}
	}
	switch len(open) {
	case 0:
		return d.accountPhrase(d.mainAccount())
	case 1:
		return open[0]
	}
	return open[0] + ", and then " + open[1]
}

func (d *draft) adviseOnProtection() {
	if valueOr(d.Profile.Dependents, 0) > 0 && isTrue(d.situation.Working) && !d.stretched() {
		d.act("Protect the people who depend on you", "If you have none yet, price term life insurance of about ten years' income",
			say(d.Tax != nil, "(%s),", d.about(10*d.income.earned())), "and check your disability cover. Term cover costs a fraction of whole life.")
	}
	if d.Tax != nil && d.Tax.FederalIncome <= -600 {
		d.act("File a tax return, and claim your credits", "Credits should bring you a federal refund of", d.about(-d.Tax.FederalIncome)+".",
			"It comes once a year, so hold it in savings and draw a twelfth each month. IRS VITA sites prepare returns for free.")
	}
	if !d.Abroad && isTrue(d.Profile.ClaimsSocialSecurity) && d.IncomeKnown && d.TakeHome < 2000 {
		d.act("Check for help with costs", "At your income, a Medicare Savings Program, Extra Help or SNAP may lower your bills.",
			"Some programs cap savings, so ask about the limit before yours grow.")
	}
}

package finance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

func (d *draft) adviseOnMatch() {
	if !isTrue(d.situation.EmployerMatch) || d.Retired || d.stretched() {
		return
	}
	const title = "Collect your employer's whole match"
	now, already := d.month.Put[AccountWorkplace], d.habits[AccountWorkplace]+d.withheld[AccountWorkplace]
	whole := d.Match.Needs + d.Match.met
	yearly := d.about(12 * d.Match.Rate * whole)
	switch {
	case d.Match.Rate > 0 && already >= whole, d.contributesEnough(): // nothing is left to do
	case d.contributes(AccountWorkplace) && already == 0:
		d.act("Check that you get your employer's whole match", "You pay into your workplace plan already.",
			say(whole > 0, "The whole match takes %s, and brings %s a year.", d.portion(whole), yearly),
			say(whole == 0, "Make sure that it is at least the share of pay that is matched."))
	case d.Match.Needs == 0:
		d.act(title, "Put at least the matched share of your pay into your workplace plan. "+
			"Nothing else here pays back so much, so surely.")
	case already > 0:
		d.act("Raise your contribution to get the whole match",
			fmt.Sprintf("You put in %s now. Another %s makes it %s a year from your employer.",
				d.portion(already), d.Money(whole-already), yearly),
			say(now < d.Match.Needs, "Raise it as soon as the steps above leave room."))
	default:
		d.act(title,
			fmt.Sprintf("If you do not yet, put %s into your workplace plan: it brings %s a year from your employer.",
				d.portion(whole), yearly),
			say(now > 0 && now < d.Match.Needs, "Start with %s, and raise it as soon as you can.", d.Money(now)),
			say(now == 0, "Start as soon as the steps above leave room."))
	}
}

// adviseOnPausing says so wherever the budget puts less into an account than the household does now.
func (d *draft) adviseOnPausing() {
	var lowered []string
	for account := AccountWorkplace; account < AccountBrokerage; account++ {
		if now := d.month.Put[account]; now < d.habits[account] {
			lowered = append(lowered, fmt.Sprintf("%s into %s, where you put %s now",
				d.portion(now), d.accountPhrase(account), d.Money(d.habits[account])))
		}
	}
	if len(lowered) > 0 {
		d.act("Put less into long-term accounts for now", "This budget has", strings.Join(lowered, "; and ")+".",
			"The difference goes to what is more urgent. Go back to it once that is dealt with.")
	}
}

func (d *draft) adviseOnStarter() {
	if now := d.month.Put[AccountStarter]; d.IncomeKnown && d.Cash < d.Starter && !d.stretched() && d.hasCostlyDebt() {
		d.act("Keep a first "+d.Money(d.Starter)+" for surprises",
			say(now > 0, "Move %s to a separate savings account this month.", d.Money(now)),
			say(now == 0, "Start as soon as the steps above leave room."),
			d.by("You will have it by %s, so that the next repair does not become new debt.", d.ahead.Starter),
			say(d.Profile.CashSavings == nil, "If you have that much already, send the money to the next step instead."),
			say(d.ahead.Starter == Never, "Even a small sum keeps the next repair from becoming new debt."))
	}
}

func (d *draft) fundIsFull() bool { return d.fund > 0 && d.Cash-sum(d.payNow) >= d.fund }

// fundVerb does not take cash that was not stated for none.
func (d *draft) fundVerb() string {
	if d.Profile.CashSavings == nil {
		return "Make sure that you have"
	}
	return "Build"
}

func (d *draft) adviseOnFund() {
	const where = "an insured, high-interest savings account"
	now, months := d.month.Put[AccountFund], fmt.Sprintf("%g months of spending", d.fundMonths)
	if d.outgoings() > 0 && d.fund > 0 {
		months = "about " + english.Plural(max(int(d.fund/d.outgoings()+0.5), 1), "month", "months") + " of spending"
	}
	switch {
	case d.cashRich():
		d.act("Split your cash in two", "Keep", months, "in", where+", with anything that you will need within five years.",
			"The rest of your", d.Money(d.Cash),
			"can be invested, at once or in equal parts over a year if that lets you sleep.")
	case d.wellOff() && !d.fundIsFull() && !d.stretched() && !d.Retired:
		d.act("Hold "+months+" in cash", say(d.fund > 0, "That is %s.", d.Money(d.fund)),
			"With investments like yours it is not urgent: it spares you from selling in a bad market.",
			say(now > 0 && d.IncomeKnown, "If you hold less, %s fills it.", d.portion(now)))
	case d.stretched() && d.Cash > 0:
		d.act("Keep your cash within reach", "Leave your", d.Money(d.Cash), "in",
			where+", and invest none of it while money is short.")
	case d.stretched():
		d.act("Start a small cushion when you can",
			"Once more comes in than goes out, put the first spare money into", where+".")
	case d.fund == 0 || !d.IncomeKnown && d.Cash < d.fund:
		d.act(d.fundVerb()+" an emergency fund", say(now > 0, "Send %s", d.portion(now)),
			say(now == 0, "Send what you can"), "to", where, "until it holds", months+".",
			say(d.hasCostlyDebt(), "One month's worth is enough until the costly debt is gone."),
			say(d.Profile.CashSavings == nil, "If you have that much already, move on to the next step."))
	case d.fundIsFull():
		d.act("Keep "+d.Money(d.fund)+" as your emergency fund", "You already have it:", months+". Hold it in", where+".",
			say(d.ahead.earmark > 0, "Of the rest of your cash, set aside %s for your goals.", d.Money(d.ahead.earmark)),
			say(d.ahead.spareCash >= d.fund/10, "The other %s can be invested, unless you will need it within five years.",
				d.Money(d.ahead.spareCash)),
			say(!d.spendingKnown(), "The sum rests on a guess at your spending, so check that first."))
	case d.Retired && d.ahead.Fund == Never && d.Sheltered+d.Brokerage > d.fund:
		d.act("Hold "+d.Money(d.fund)+" in cash", "That is", months+", kept in", where+".",
			"Move the missing", d.Money(d.fund-d.Cash+sum(d.payNow)), "out of investments",
			say(d.Sheltered > 0 && !d.Abroad, "(a withdrawal from an IRA or 401(k) may be taxed)"), "over a year or two.")
	default:
		d.act(d.fundVerb()+" an emergency fund of "+d.Money(d.fund), "That is", months+", kept in", where+".",
			say(now > 0 && d.ahead.Fund > 1, "Move %s there this month, and at least as much each month after.",
				d.Money(now)),
			say(now > 0 && d.ahead.Fund <= 1, "It takes just %s more.", d.Money(now)),
			say(now == 0, "Nothing goes there this month: start when the steps above are done."),
			say(d.Profile.CashSavings == nil,
				"Any savings that you have count toward it; with enough, move on to the next step."),
			d.by("It will be full by %s"+say(d.Profile.CashSavings == nil, ", even if you have none")+".", d.ahead.Fund))
	}
}

func (d *draft) adviseOnInvesting() {
	if d.stretched() || d.Retired || !isTrue(d.situation.Working) && sum(d.month.Put[AccountWorkplace:]) == 0 {
		return
	}
	var now []string
	for account := AccountWorkplace; account < accounts; account++ {
		if amount := d.month.Put[account]; amount > 0 {
			now = append(now, d.portion(amount)+" into "+d.accountPhrase(account)+d.besideHabit(account))
		}
	}
	funds := "Broad, low-cost index funds or one target-date fund are all that you need."
	backdoor := say(d.IncomeKnown && !d.contributes(AccountRoth) && d.Limits.RothIRA == 0 &&
		d.Limits.IRA > 0 && d.Tax != nil,
		"Your income is too high to pay into a Roth IRA directly; ask a tax preparer about the backdoor route.")
	debtsFirst := say(d.Profile.Debts == nil,
		"If you owe on a card or a costly loan, or are behind on a bill, deal with that first.")
	if !d.IncomeKnown && len(now) > 0 || d.ahead.firstInvests == 1 {
		saved := 12 * d.relief * (d.month.Put[AccountWorkplace] + d.month.Put[AccountSolo] + d.month.Put[AccountHSA])
		title := "Invest for the long term, automatically"
		if d.invests() {
			title = "Keep investing for the long term"
		}
		d.act(title, "Put", english.WordSeries(now, "and")+".",
			say(saved >= 100 && !d.invests(), "Pre-tax contributions also cut your tax by %s a year; invest that too.",
				d.about(saved)), funds, backdoor,
			say(d.IncomeKnown && !d.spendingKnown(),
				"These sums rest on a guess at your spending: invest only what a month really leaves."),
			debtsFirst)
		return
	}
	d.act("Then invest what is freed up",
		d.by("From %s, the steps above leave money free.", d.ahead.firstInvests),
		say(d.ahead.firstInvests == Never, "Once the steps above are done, keep saving the same amount."),
		say(d.invests(), "It comes on top of what you invest already."),
		"Put it into", d.nextAccounts()+".", funds, backdoor, debtsFirst,
		say(d.ahead.firstInvests > 96 && slices.ContainsFunc(d.Targets, Target.saved),
			"That is a long time to put off retirement saving; a smaller goal would let you start sooner."))
}

// besideHabit sets the budget's amount for an account beside what the household puts there already.
func (d *draft) besideHabit(account Account) string {
	switch habit := d.habits[account]; {
	case d.withheld[account] > 0:
		return " (beyond the " + d.Money(d.withheld[account]) + " that you put in now)"
	case habit > 0 && habit == d.month.Put[account]:
		return " (as you do now)"
	case habit > 0:
		return " (you put in " + d.Money(habit) + " now)"
	}
	return say(d.contributes(account), " (or what you put in now, if that is more)")
}

func (d *draft) accountPhrase(account Account) string {
	switch {
	case account == AccountWorkplace && !d.hasWorkplacePlan():
		return "a 401(k) or similar plan (if your employer offers one)"
	case account == AccountBrokerage && d.Abroad:
		return "a pension or investment account, using your country's tax breaks first"
	case account == AccountIRA && d.contributes(AccountRoth):
		return "an IRA, to convert to Roth"
	case account == AccountRoth && d.income.married:
		return "Roth IRAs for the two of you"
	case account == AccountWorkplace && d.income.earners[0].wages > 0 && d.income.earners[1].wages > 0:
		return "your two workplace plans"
	}
	return [accounts]string{
		AccountWorkplace: "your workplace plan", AccountSolo: "a solo 401(k) or SEP IRA", AccountRoth: "a Roth IRA",
		AccountIRA: "an IRA",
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
		open = append(open, d.accountPhrase(AccountBrokerage))
	}
	return open[0] + ", and then " + open[1]
}

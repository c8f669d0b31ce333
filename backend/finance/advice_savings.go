package finance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

func (d *planDraft) adviseOnMatch() {
	if !isTrue(d.situation.EmployerMatch) || d.Retired || d.cannotSave() {
		return
	}
	const title = "Collect your employer's whole match"
	now := d.month.Put[AccountWorkplace]
	already := d.contributions[AccountWorkplace] + d.withheld[AccountWorkplace]
	whole := d.Match.Needs + d.Match.met
	yearly := d.about(12 * d.Match.Rate * whole)
	switch {
	case d.Match.Rate > 0 && already >= whole, d.contributesEnough(): // nothing is left to do
	case d.contributes(AccountWorkplace) && already == 0:
		d.addAction("Check that you get your employer's whole match", "You pay into your workplace plan already.",
			sayIf(whole > 0, "The whole match takes %s, and brings %s a year.", d.perMonth(whole), yearly),
			sayIf(whole == 0, "Make sure that it is at least the share of pay that is matched."))
	case d.Match.Needs == 0:
		d.addAction(title, "Put at least the matched share of your pay into your workplace plan. "+
			"Nothing else here pays back so much, so surely.")
	case already > 0:
		d.addAction("Raise your contribution to get the whole match",
			fmt.Sprintf("You put in %s now. Another %s makes it %s a year from your employer.",
				d.perMonth(already), d.Money(whole-already), yearly),
			sayIf(now < d.Match.Needs, "Raise it as soon as the steps above leave room."))
	default:
		d.addAction(title,
			fmt.Sprintf("If you do not yet, put %s into your workplace plan: it brings %s a year from your employer.",
				d.perMonth(whole), yearly),
			sayIf(now > 0 && now < d.Match.Needs, "Start with %s, and raise it as soon as you can.", d.Money(now)),
			sayIf(now == 0, "Start as soon as the steps above leave room."))
	}
}

// adviseOnPausing points out each account that gets less under the plan than the household pays in now.
func (d *planDraft) adviseOnPausing() {
	var lowered []string
	for account := AccountWorkplace; account < AccountBrokerage; account++ {
		if now := d.month.Put[account]; now < d.contributions[account] {
			lowered = append(lowered, fmt.Sprintf("%s into %s, where you put %s now",
				d.perMonth(now), d.accountPhrase(account), d.Money(d.contributions[account])))
		}
	}
	if len(lowered) > 0 {
		d.addAction("Put less into long-term accounts for now", "This budget has", strings.Join(lowered, "; and ")+".",
			"The difference goes to what is more urgent. Go back to it once that is dealt with.")
	}
}

func (d *planDraft) adviseOnStarter() {
	if now := d.month.Put[AccountStarter]; d.IncomeKnown && d.Cash < d.Starter && !d.cannotSave() && d.hasCostlyDebt() {
		d.addAction("Keep a first "+d.Money(d.Starter)+" for surprises",
			sayIf(now > 0, "Move %s to a separate savings account this month.", d.Money(now)),
			sayIf(now == 0, "Start as soon as the steps above leave room."),
			d.sayDate("You will have it by %s, so that the next repair does not become new debt.", d.projection.Starter),
			sayIf(d.Profile.CashSavings == nil, "If you have that much already, send the money to the next step instead."),
			sayIf(d.projection.Starter == Never, "Even a small sum keeps the next repair from becoming new debt."))
	}
}

func (d *planDraft) fundIsFull() bool { return d.fund > 0 && d.Cash-sum(d.payNow) >= d.fund }

// fundVerb chooses how to start the advice on the emergency fund. If the household did not say how much cash it has,
// the advice must not assume that it has none.
func (d *planDraft) fundVerb() string {
	if d.Profile.CashSavings == nil {
		return "Make sure that you have"
	}
	return "Build"
}

func (d *planDraft) adviseOnFund() {
	const where = "an insured, high-interest savings account"
	now := d.month.Put[AccountFund]
	months := fmt.Sprintf("%g months of spending", d.fundMonths)
	if d.outgoings() > 0 && d.fund > 0 {
		months = "about " + english.Plural(max(int(d.fund/d.outgoings()+0.5), 1), "month", "months") + " of spending"
	}
	switch {
	case d.cashRich():
		d.addAction("Split your cash in two", "Keep", months, "in",
			where+", with anything that you will need within five years.",
			"The rest of your", d.Money(d.Cash),
			"can be invested, at once or in equal parts over a year if that lets you sleep.")
	case d.wellOff() && !d.fundIsFull() && !d.cannotSave() && !d.Retired:
		d.addAction("Hold "+months+" in cash", sayIf(d.fund > 0, "That is %s.", d.Money(d.fund)),
			"With investments like yours it is not urgent: it spares you from selling in a bad market.",
			sayIf(now > 0 && d.IncomeKnown, "If you hold less, %s fills it.", d.perMonth(now)))
	case d.cannotSave() && d.Cash > 0:
		d.addAction("Keep your cash within reach", "Leave your", d.Money(d.Cash), "in",
			where+", and invest none of it while money is short.")
	case d.cannotSave():
		d.addAction("Start a small cushion when you can",
			"Once more comes in than goes out, put the first spare money into", where+".")
	case d.fund == 0 || !d.IncomeKnown && d.Cash < d.fund:
		d.addAction(d.fundVerb()+" an emergency fund", sayIf(now > 0, "Send %s", d.perMonth(now)),
			sayIf(now == 0, "Send what you can"), "to", where, "until it holds", months+".",
			sayIf(d.hasCostlyDebt(), "One month's worth is enough until the costly debt is gone."),
			sayIf(d.Profile.CashSavings == nil, "If you have that much already, move on to the next step."))
	case d.fundIsFull():
		d.addAction("Keep "+d.Money(d.fund)+" as your emergency fund", "You already have it:",
			months+". Hold it in", where+".",
			sayIf(d.projection.earmark > 0, "Of the rest of your cash, set aside %s for your goals.",
				d.Money(d.projection.earmark)),
			sayIf(d.projection.spareCash >= d.fund/10,
				"The other %s can be invested, unless you will need it within five years.",
				d.Money(d.projection.spareCash)),
			sayIf(!d.spendingKnown(), "The sum rests on a guess at your spending, so check that first."))
	case d.Retired && d.projection.Fund == Never && d.Sheltered+d.Brokerage > d.fund:
		d.addAction("Hold "+d.Money(d.fund)+" in cash", "That is", months+", kept in", where+".",
			"Move the missing", d.Money(d.fund-d.Cash+sum(d.payNow)), "out of investments",
			sayIf(d.Sheltered > 0 && !d.Abroad, "(a withdrawal from an IRA or 401(k) may be taxed)"), "over a year or two.")
	default:
		d.addAction(d.fundVerb()+" an emergency fund of "+d.Money(d.fund), "That is", months+", kept in", where+".",
			sayIf(now > 0 && d.projection.Fund > 1, "Move %s there this month, and at least as much each month after.",
				d.Money(now)),
			sayIf(now > 0 && d.projection.Fund <= 1, "It takes just %s more.", d.Money(now)),
			sayIf(now == 0, "Nothing goes there this month: start when the steps above are done."),
			sayIf(d.Profile.CashSavings == nil,
				"Any savings that you have count toward it; with enough, move on to the next step."),
			d.sayDate("It will be full by %s"+sayIf(d.Profile.CashSavings == nil, ", even if you have none")+".",
				d.projection.Fund))
	}
}

func (d *planDraft) adviseOnInvesting() {
	if d.cannotSave() || d.Retired || !isTrue(d.situation.Working) && sum(d.month.Put[AccountWorkplace:]) == 0 {
		return
	}
	var now []string
	for account := AccountWorkplace; account < accounts; account++ {
		if amount := d.month.Put[account]; amount > 0 {
			now = append(now, d.perMonth(amount)+" into "+d.accountPhrase(account)+d.currentContributionNote(account))
		}
	}
	funds := "Broad, low-cost index funds or one target-date fund are all that you need."
	backdoor := sayIf(d.IncomeKnown && !d.contributes(AccountRoth) && d.Limits.RothIRA == 0 &&
		d.Limits.IRA > 0 && d.Tax != nil,
		"Your income is too high to pay into a Roth IRA directly; ask a tax preparer about the backdoor route.")
	debtsFirst := sayIf(d.Profile.Debts == nil,
		"If you owe on a card or a costly loan, or are behind on a bill, deal with that first.")
	if !d.IncomeKnown && len(now) > 0 || d.projection.firstInvests == 1 {
		saved := 12 * d.taxSavedPerDollar * (d.month.Put[AccountWorkplace] + d.month.Put[AccountSolo] +
			d.month.Put[AccountHSA])
		title := "Invest for the long term, automatically"
		if d.invests() {
			title = "Keep investing for the long term"
		}
		d.addAction(title, "Put", english.WordSeries(now, "and")+".",
			sayIf(saved >= 100 && !d.invests(), "Pre-tax contributions also cut your tax by %s a year; invest that too.",
				d.about(saved)), funds, backdoor,
			sayIf(d.IncomeKnown && !d.spendingKnown(),
				"These sums rest on a guess at your spending: invest only what a month really leaves."),
			debtsFirst)
		return
	}
	d.addAction("Then invest what is freed up",
		d.sayDate("From %s, the steps above leave money free.", d.projection.firstInvests),
		sayIf(d.projection.firstInvests == Never, "Once the steps above are done, keep saving the same amount."),
		sayIf(d.invests(), "It comes on top of what you invest already."),
		"Put it into", d.nextAccounts()+".", funds, backdoor, debtsFirst,
		sayIf(d.projection.firstInvests > 96 && slices.ContainsFunc(d.Targets, Target.NeedsSaving),
			"That is a long time to put off retirement saving; a smaller goal would let you start sooner."))
}

// currentContributionNote tells the household how the planned amount for an account compares with what it pays in
// now.
func (d *planDraft) currentContributionNote(account Account) string {
	switch habit := d.contributions[account]; {
	case d.withheld[account] > 0:
		return " (beyond the " + d.Money(d.withheld[account]) + " that you put in now)"
	case habit > 0 && habit == d.month.Put[account]:
		return " (as you do now)"
	case habit > 0:
		return " (you put in " + d.Money(habit) + " now)"
	}
	return sayIf(d.contributes(account), " (or what you put in now, if that is more)")
}

func (d *planDraft) accountPhrase(account Account) string {
	switch {
	case account == AccountWorkplace && !d.hasWorkplacePlan():
		return "a 401(k) or similar plan (if your employer offers one)"
	case account == AccountBrokerage && d.Abroad:
		return "a pension or investment account, using your country's tax breaks first"
	case account == AccountIRA && d.contributes(AccountRoth):
		return "an IRA, to convert to Roth"
	case account == AccountRoth && d.income.married:
		return "Roth IRAs for the two of you"
	case account == AccountWorkplace && d.bothEarnWages():
		return "your two workplace plans"
	}
	return [accounts]string{
		AccountWorkplace: "your workplace plan", AccountSolo: "a solo 401(k) or SEP IRA", AccountRoth: "a Roth IRA",
		AccountIRA: "an IRA",
		AccountHSA: "your health savings account", AccountBrokerage: "a brokerage account",
	}[account]
}

func (d *planDraft) nextAccounts() string {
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

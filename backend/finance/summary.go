package finance

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// summary says where the household stands, what comes first, and how its goals fare.
func (d *draft) summary() string {
	if !d.IncomeKnown {
		return sentences("Your full income is not known, so this plan gives shares of take-home pay.",
			fmt.Sprintf("As a starting point, aim for %s on essentials, %s on the things you enjoy, and %s toward %s.",
				percent(d.needs), percent(d.wants), percent(100-d.needs-d.wants), d.purposes()),
			say(d.living() > 0, "You spend %s on living; the shares do not ask you to change that.",
				d.Money(d.living())+" a month"),
			say(d.Retirement.Early, "How early you can stop working depends above all on that last share."))
	}
	return sentences(d.standing(), d.milestones(), d.verdicts(),
		say(d.Retirement.Wanted && d.saving() && d.retirementUnsure() && !d.stretched(),
			"When you can stop working turns on %s, which this plan had to do without.", d.retirementUnknowns()))
}

func (d *draft) purposes() string {
	var purposes []string
	if sum(d.month.Paid) > 0 {
		purposes = append(purposes, "debt")
	}
	if d.month.Put[AccountStarter]+d.month.Put[AccountFund] > 0 {
		purposes = append(purposes, "an emergency fund")
	}
	if sum(d.month.Saved) > 0 {
		purposes = append(purposes, "your goals")
	}
	if sum(d.month.Put[AccountWorkplace:]) > 0 || len(purposes) == 0 {
		purposes = append(purposes, "long-term savings")
	}
	return english.WordSeries(purposes, "and")
}

func (d *draft) standing() string {
	takeHome := "You take home " + d.Money(d.TakeHome) + " a month"
	if d.Profile.MonthlyTakeHome == nil && d.corrected.MonthlyTakeHome == nil {
		takeHome = "You take home " + d.about(d.TakeHome) + " a month"
	}
	spare := d.TakeHome - d.needs - d.wants - d.Minimums
	switch {
	case d.drawsSafely() && d.shortfall() > 0 && d.wants < d.Wants:
		return sentences(say(d.TakeHome > 0, "%s.", takeHome), "Your spending needs", d.portion(d.outgoings()-d.TakeHome),
			"from your investments, and they can sustain",
			d.Money(d.drawLeft())+", so this plan starts by cutting", d.portion(d.Wants-d.wants)+".")
	case d.drawsSafely() && d.shortfall() > 0:
		return sentences(say(d.TakeHome > 0, "%s.", takeHome), "Your spending takes", d.portion(d.shortfall()),
			"from your investments, within the", d.Money(d.drawLeft()), "that they can sustain.")
	case d.TakeHome == 0 && d.living() == 0:
		return "With no income for now, the aim is to spend on essentials only, keep what cash you have, and take on " +
			"no costly debt."
	case d.TakeHome == 0:
		return "With no income for now, essentials take " + d.portion(d.shortfall()) + ". " + d.runway()
	case d.shortfall() > 0 && !d.spendingKnown():
		return fmt.Sprintf("%s. If living costs are near %s, which is a guess, you are %s short%s.", takeHome,
			d.Money(d.living()), d.portion(d.shortfall()), say(d.Minimums > 0, " after debt payments"))
	case d.shortfall() > 0:
		return takeHome + ", which is " + d.Money(d.shortfall()) + " less than essentials" +
			say(d.Minimums > 0, " and minimum payments") + " cost. " + d.runway() +
			" Closing that gap comes before anything else."
	case d.spendingKnown() && d.outgoings() > d.TakeHome:
		return fmt.Sprintf("%s and spend %s more than that, so this plan starts by cutting %s.",
			takeHome, d.Money(d.outgoings()-d.TakeHome), d.portion(d.Wants-d.wants))
	case spare <= 0:
		return takeHome + ", which just covers your bills."
	case d.Retired && d.spendingKnown():
		return fmt.Sprintf("%s. With living costs of %s, that covers your bills and leaves %s.",
			takeHome, d.about(d.needs+d.wants), d.Money(spare))
	case !d.spendingKnown():
		return fmt.Sprintf("%s. If living costs are near %s, which is a guess, %s is left%s to get ahead with.",
			takeHome, d.Money(d.needs+d.wants), d.Money(spare), say(d.Minimums > 0, " after minimum payments"))
	}
	return fmt.Sprintf("%s, and this plan puts %s of it (%s) toward getting ahead%s.", takeHome, d.Money(spare),
		shareOf(spare/d.TakeHome), say(d.cut() > 0, ", after cutting %s from your spending", d.Money(d.cut())))
}

func (d *draft) milestones() string {
	var parts []string
	costly, last := d.loansWhere(func(l Loan) bool { return l.Sized && l.atLeast(costlyPercent) }), 0
	for _, i := range costly {
		last = max(last, d.ahead.Payoff[i])
	}
	if len(costly) > 0 && last != Never {
		name, timing := "costly debt", "by "+d.when(last)
		if len(costly) == 1 {
			name = d.Loans[costly[0]].Name
		}
		if last == 0 {
			timing = "today"
		}
		parts = append(parts, "be rid of your "+name+" "+timing)
	}
	if d.ahead.Fund > 0 && d.ahead.Fund != Never && d.Profile.CashSavings != nil {
		parts = append(parts, "have a full emergency fund by "+d.when(d.ahead.Fund))
	}
	return say(len(parts) > 0, "You can %s.", english.WordSeries(parts, "and"))
}

// verdicts says how the first two goals fare at average returns. Whether they are likely is for Foresee to say.
func (d *draft) verdicts() string {
	var parts []string
	for i, goal := range d.plan.Goals {
		target, _ := d.unlistedRetirement()
		reached := d.ahead.NestEgg
		if goal.Goal != nil {
			target, reached = d.Targets[i], d.ahead.Reached[i]
		}
		if goal.Reachable == nil || target.Kind == "emergency_fund" && *goal.Reachable || len(parts) == 2 || d.stretched() {
			continue
		}
		if target.Kind == "retire" && d.retirementUnsure() {
			continue // it would rest on an age or on savings that nobody gave
		}
		parts = append(parts, d.verdict(target, reached))
	}
	return sentences(slices.Compact(parts)...)
}

func (d *draft) verdict(target Target, reached int) string {
	met := target.metAt(reached)
	switch {
	case target.Kind == "retire" && met:
		return fmt.Sprintf("At average returns, you would have what retiring at %d takes.", d.Retirement.Age)
	case target.Kind == "retire":
		enough := max(d.ahead.Retire, target.Due+1)
		return fmt.Sprintf("At average returns, savings fall short of the target for retiring at %d%s.", d.Retirement.Age,
			say(enough != Never, ", and are enough at %s", d.ageAt(min(enough, Never-11))))
	case reached == Never:
		return "At this pace, too little is left for " + target.purpose() + "."
	case reached == 0:
		return "You already have the money for " + target.purpose() + "."
	}
	return "At this pace, " + target.purpose() + " takes until " + d.when(reached) +
		say(!met, ", later than you hoped") + "."
}

package finance

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// summary says where the household stands, what comes first, and how its goals fare.
func (d *planDraft) summary() string {
	if !d.IncomeKnown {
		return sentences("Your full income is not known, so this plan gives shares of take-home pay.",
			fmt.Sprintf("As a starting point, aim for %s on essentials, %s on the things you enjoy, and %s toward %s.",
				percent(d.needs), percent(d.wants), percent(100-d.needs-d.wants), d.purposes()),
			sayIf(d.living() > 0, "You spend %s on living; the shares do not ask you to change that.",
				d.Money(d.living())+" a month"),
			sayIf(d.Retirement.Early, "How early you can stop working depends above all on that last share."))
	}
	return sentences(d.describeCashFlow(), d.milestones(), d.verdicts(),
		sayIf(d.Retirement.Wanted && d.savesForRetirement() && d.retirementUnsure() && !d.cannotSave(),
			"When you can stop working turns on %s, which this plan had to do without.", d.retirementUnknowns()))
}

func (d *planDraft) purposes() string {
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

func (d *planDraft) describeCashFlow() string {
	takeHome := "You take home " + d.Money(d.TakeHome) + " a month"
	if d.Profile.MonthlyTakeHome == nil && d.corrected.MonthlyTakeHome == nil {
		takeHome = "You take home " + d.about(d.TakeHome) + " a month"
	}
	spare := d.TakeHome - d.needs - d.wants - d.Minimums
	switch {
	case d.drawsSafely() && d.shortfall() > 0 && d.wants < d.Wants:
		return sentences(sayIf(d.TakeHome > 0, "%s.", takeHome), "Your spending needs",
			d.perMonth(d.outgoings()-d.TakeHome),
			"from your investments, and they can sustain",
			d.Money(d.drawLeft())+", so this plan starts by cutting", d.perMonth(d.Wants-d.wants)+".")
	case d.drawsSafely() && d.shortfall() > 0:
		return sentences(sayIf(d.TakeHome > 0, "%s.", takeHome), "Your spending takes", d.perMonth(d.shortfall()),
			"from your investments, within the", d.Money(d.drawLeft()), "that they can sustain.")
	case d.TakeHome == 0 && d.living() == 0:
		return "With no income for now, the aim is to spend on essentials only, keep what cash you have, and take on " +
			"no costly debt."
	case d.TakeHome == 0:
		return "With no income for now, essentials take " + d.perMonth(d.shortfall()) + ". " + d.howLongSavingsLast()
	case d.shortfall() > 0 && !d.spendingKnown():
		return fmt.Sprintf("%s. If living costs are near %s, which is a guess, you are %s short%s.", takeHome,
			d.Money(d.living()), d.perMonth(d.shortfall()), sayIf(d.Minimums > 0, " after debt payments"))
	case d.shortfall() > 0:
		return takeHome + ", which is " + d.Money(d.shortfall()) + " less than essentials" +
			sayIf(d.Minimums > 0, " and minimum payments") + " cost. " + d.howLongSavingsLast() +
			" Closing that gap comes before anything else."
	case d.spendingKnown() && d.outgoings() > d.TakeHome:
		return fmt.Sprintf("%s and spend %s more than that, so this plan starts by cutting %s.",
			takeHome, d.Money(d.outgoings()-d.TakeHome), d.perMonth(d.Wants-d.wants))
	case spare <= 0:
		return takeHome + ", which just covers your bills."
	case d.Retired && d.spendingKnown():
		return fmt.Sprintf("%s. With living costs of %s, that covers your bills and leaves %s.",
			takeHome, d.about(d.needs+d.wants), d.Money(spare))
	case !d.spendingKnown():
		return fmt.Sprintf("%s. If living costs are near %s, which is a guess, %s is left%s to get ahead with.",
			takeHome, d.Money(d.needs+d.wants), d.Money(spare), sayIf(d.Minimums > 0, " after minimum payments"))
	}
	return fmt.Sprintf("%s, and this plan puts %s of it (%s) toward getting ahead%s.", takeHome, d.Money(spare),
		shareOf(spare/d.TakeHome), sayIf(d.cut() > 0, ", after cutting %s from your spending", d.Money(d.cut())))
}

func (d *planDraft) milestones() string {
	var parts []string
	costly, last := d.loansWhere(func(l Loan) bool { return l.Sized && l.atLeast(costlyPercent) }), 0
	for _, i := range costly {
		last = max(last, d.projection.Payoff[i])
	}
	if len(costly) > 0 && last != Never {
		name, timing := "costly debt", "by "+d.monthName(last)
		if len(costly) == 1 {
			name = d.Loans[costly[0]].Name
		}
		if last == 0 {
			timing = "today"
		}
		parts = append(parts, "be rid of your "+name+" "+timing)
	}
	if d.projection.Fund > 0 && d.projection.Fund != Never && d.Profile.CashSavings != nil {
		parts = append(parts, "have a full emergency fund by "+d.monthName(d.projection.Fund))
	}
	return sayIf(len(parts) > 0, "You can %s.", english.WordSeries(parts, "and"))
}

// verdicts says how the first two goals do at average returns. ComputeOutlook works out their chances.
func (d *planDraft) verdicts() string {
	var parts []string
	for i, goal := range d.plan.Goals {
		target, _ := d.unlistedRetirement()
		reached := d.projection.NestEgg
		if goal.Goal != nil {
			target, reached = d.Targets[i], d.projection.Reached[i]
		}
		if goal.Reachable == nil || target.Kind == "emergency_fund" && *goal.Reachable ||
			len(parts) == 2 || d.cannotSave() {
			continue
		}
		if target.Kind == "retire" && d.retirementUnsure() {
			// The verdict would depend on an age or on savings that the household did not give.
			continue
		}
		parts = append(parts, d.verdict(target, reached))
	}
	return sentences(slices.Compact(parts)...)
}

func (d *planDraft) verdict(target Target, reached int) string {
	met := target.metAt(reached)
	switch {
	case target.Kind == "retire" && met:
		return fmt.Sprintf("At average returns, you would have what retiring at %d takes.", d.Retirement.Age)
	case target.Kind == "retire":
		enough := max(d.projection.Retire, target.Due+1)
		return fmt.Sprintf("At average returns, savings fall short of the target for retiring at %d%s.", d.Retirement.Age,
			sayIf(enough != Never, ", and are enough at %s", d.ageAt(min(enough, Never-11))))
	case reached == Never:
		return "At this pace, too little is left for " + target.purpose() + "."
	case reached == 0:
		return "You already have the money for " + target.purpose() + "."
	}
	return "At this pace, " + target.purpose() + " takes until " + d.monthName(reached) +
		sayIf(!met, ", later than you hoped") + "."
}

package finance

import (
	"fmt"
	"math"
	"slices"
)

func (d *draft) writeDates() {
	for i, loan := range d.Loans {
		if payment := d.Profile.Debts[i].MonthlyPayment; !d.IncomeKnown && loan.Sized && payment != nil {
			d.ahead.Payoff[i] = loan.PayoffAt(*payment)
		}
		d.plan.Debts[i].PayoffDate = d.Date(d.ahead.Payoff[i])
	}
	d.plan.Goals = make([]GoalPlan, 0, len(d.Targets)+1)
	for i, target := range d.Targets {
		gap := 0.0
		if d.IncomeKnown {
			gap = d.ahead.Gap[i]
		}
		if target.Kind == "emergency_fund" && d.fund > 0 {
			target.Amount = d.fundGoal(i, d.fund)
		}
		goal := d.goalPlan(new(i), target, d.ahead.Reached[i], gap)
		if goal.Remedy != nil && target.saved() && d.ahead.cashWhenDue[i]-gap >= d.Starter {
			*goal.Remedy += " Or take the missing " + d.Money(gap) + " from your emergency fund, which would leave it at " +
				d.about(d.ahead.cashWhenDue[i]-gap) + "."
		}
		d.plan.Goals = append(d.plan.Goals, goal)
	}
	if target, unlisted := d.unlistedRetirement(); unlisted && d.Retirement.Wanted {
		d.plan.Goals = append(d.plan.Goals, d.goalPlan(nil, target, d.ahead.NestEgg, target.Amount-d.ahead.AtRetirement))
	}
	d.plan.Actions, d.plan.Deviations = []Action{}, []Deviation{}
	d.plan.Assumptions, d.plan.Questions = orEmpty(d.assumed), orEmpty(d.questions)
}

// unlistedRetirement is retirement as a target, where no goal of the profile is.
func (h *Household) unlistedRetirement() (target Target, unlisted bool) {
	r := h.Retirement
	target = Target{Name: "Retirement", Kind: "retire", Due: r.Due, Dated: r.Dated}
	if h.saving() {
		target.Amount = r.target
	}
	return target, r.Goal == nil && !h.Retired
}

func (d *draft) goalPlan(index *int, target Target, reached int, gap float64) GoalPlan {
	goal := GoalPlan{Goal: index, Name: target.Name}
	if target.Amount > 0 {
		goal.Target = new(target.Amount)
	}
	if !d.IncomeKnown || target.Amount == 0 || target.Kind == "retire" && !d.saving() {
		return goal
	}
	goal.Date = d.Date(reached)
	goal.Reachable = new(target.metAt(reached))
	if !*goal.Reachable {
		goal.Remedy = new(d.remedy(target, reached, gap))
	}
	return goal
}

// metAt reports whether reaching the target in this month is in time. Only
// retirement is held to a date that the household did not give.
func (t Target) metAt(month int) bool {
	return month != Never && (month <= t.Due || !t.Dated && t.Kind != "retire")
}

// extraNeeded is what more a month would close a goal's gap, and by which month.
func (d *draft) extraNeeded(target Target, gap float64) (extra float64, months int) {
	months = min(target.Due, d.Horizon())
	if target.Due == Never {
		months, gap = 60, max(target.Amount, gap)
	}
	extra = gap / float64(months)
	if target.Kind == "retire" {
		rate := d.monthlyReturn
		extra = gap / of(annuity(rate, months), compound(rate, months))
	}
	return roundUp(max(extra, 1), 10), months
}

// beyondPay reports a monthly sum that no thrift could find.
func (d *draft) beyondPay(extra float64) bool { return extra > (d.needs+d.wants)/2 }

// remedy says what would bring a goal within reach.
func (d *draft) remedy(target Target, reached int, gap float64) string {
	extra, months := d.extraNeeded(target, gap)
	if d.shortfall() > 0 {
		return "Close the monthly gap of " + d.Money(d.shortfall()) + " first. After that, " + d.Money(extra) +
			" a month toward it would get there by " + d.when(months) + "."
	}
	retire, within := target.Kind == "retire", target.Amount-gap
	if retire { // stopping later takes a smaller sum
		reached = max(d.ahead.Retire, target.Due+1)
	}
	return sentences(
		say(!d.beyondPay(extra), "Another %s a month toward it would get there by %s.", d.Money(extra), d.when(months)),
		say(d.beyondPay(extra), "Getting there by %s would take another %s a month, more than today's pay can give.",
			d.when(months), d.Money(extra)),
		say(retire && reached != Never,
			"Working until %s would do it, and spending less both adds to savings and lowers the target.",
			d.ageAt(min(reached, d.Horizon()))),
		say(retire && reached == Never,
			"Each year more of work, also part time, and each cost that you drop, narrows the gap."),
		say(!retire && reached != Never, "Moving the date to %s would do it.", d.when(min(reached, d.Horizon()))),
		say(target.saved() && within >= target.Amount/4, "Or aim for %s, which you would have on time.", d.about(within)),
		say(retire && d.situation.Invested == nil, "Investments that you have, and did not state, would bring it closer."),
		d.cheaperHome(target))
}

// cheaperHome dates a home that a lender would finance, where this one is too dear for that.
func (d *draft) cheaperHome(target Target) string {
	price := of(10_000, math.Floor(of(4, d.income.gross())/10_000))
	if price == 0 || target.price <= of(dearHome, d.income.gross()) {
		return ""
	}
	i := slices.IndexFunc(d.Targets, func(t Target) bool { return t.price == target.price })
	cash := roundUp(target.Amount*price/target.price, 100)
	for m := range d.Months(d.plan) {
		if m.Pots[i] >= cash {
			return fmt.Sprintf("A home near %s fits your income, and takes %s, which you would have by %s.",
				d.Money(price), d.Money(cash), d.when(m.Number))
		}
	}
	return ""
}

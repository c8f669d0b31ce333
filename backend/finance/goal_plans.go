package finance

import (
	"fmt"
	"math"
	"slices"
)

func (d *planDraft) writeDates() {
	for i, loan := range d.Loans {
		if payment := d.Profile.Debts[i].MonthlyPayment; !d.IncomeKnown && loan.Sized && payment != nil {
			d.projection.Payoff[i] = loan.PayoffAt(*payment)
		}
		d.plan.Debts[i].PayoffDate = d.Date(d.projection.Payoff[i])
	}
	d.plan.Goals = make([]GoalPlan, 0, len(d.Targets)+1)
	for i, target := range d.Targets {
		gap := 0.0
		if d.IncomeKnown {
			gap = d.projection.Gap[i]
		}
		if target.Kind == "emergency_fund" && d.fund > 0 {
			target.Amount = d.fundGoal(i, d.fund)
		}
		goal := d.goalPlan(new(i), target, d.projection.Reached[i], gap)
		if goal.Remedy != nil && target.NeedsSaving() && d.projection.cashWhenDue[i]-gap >= d.Starter {
			*goal.Remedy += " Or take the missing " + d.Money(gap) + " from your emergency fund, which would leave it at " +
				d.about(d.projection.cashWhenDue[i]-gap) + "."
		}
		d.plan.Goals = append(d.plan.Goals, goal)
	}
	if target, unlisted := d.unlistedRetirement(); unlisted && d.Retirement.Wanted {
		d.plan.Goals = append(d.plan.Goals,
			d.goalPlan(nil, target, d.projection.NestEgg, target.Amount-d.projection.AtRetirement))
	}
	d.plan.Actions, d.plan.Deviations = []Action{}, []Deviation{}
	d.plan.Assumptions, d.plan.Questions = orEmpty(d.assumed), orEmpty(d.questions)
}

// unlistedRetirement returns retirement as a target, and whether the profile's goals leave it out.
func (h *Household) unlistedRetirement() (target Target, unlisted bool) {
	r := h.Retirement
	target = Target{Name: "Retirement", Kind: "retire", Due: r.Due, Dated: r.Dated}
	if h.savesForRetirement() {
		target.Amount = r.target
	}
	return target, r.Goal == nil && !h.Retired
}

func (d *planDraft) goalPlan(index *int, target Target, reached int, gap float64) GoalPlan {
	goal := GoalPlan{Goal: index, Name: target.Name}
	if target.Amount > 0 {
		goal.Target = new(target.Amount)
	}
	if !d.IncomeKnown || target.Amount == 0 || target.Kind == "retire" && !d.savesForRetirement() {
		return goal
	}
	goal.Date = d.Date(reached)
	goal.Reachable = new(target.metAt(reached))
	if !*goal.Reachable {
		goal.Remedy = new(d.remedy(target, reached, gap))
	}
	return goal
}

// metAt reports whether a target reached in this month is on time. A goal with no stated date is always on time,
// except retirement, which must meet the assumed date.
func (t Target) metAt(month int) bool {
	return month != Never && (month <= t.Due || !t.Dated && t.Kind != "retire")
}

// extraNeeded returns the extra monthly amount that would close a goal's gap, and the number of months that it
// takes.
func (d *planDraft) extraNeeded(target Target, gap float64) (extra float64, months int) {
	months = min(target.Due, d.Horizon())
	if target.Due == Never {
		months, gap = 60, max(target.Amount, gap)
	}
	extra = gap / float64(months)
	if target.Kind == "retire" {
		rate := d.monthlyReturn
		extra = gap / times(annuity(rate, months), compound(rate, months))
	}
	return roundUp(max(extra, 1), 10), months
}

// beyondPay reports whether a monthly amount is more than the household could free by spending less.
func (d *planDraft) beyondPay(extra float64) bool { return extra > (d.needs+d.wants)/2 }

// remedy says what would bring a goal within reach.
func (d *planDraft) remedy(target Target, reached int, gap float64) string {
	extra, months := d.extraNeeded(target, gap)
	if d.shortfall() > 0 {
		return "Close the monthly gap of " + d.Money(d.shortfall()) + " first. After that, " + d.Money(extra) +
			" a month toward it would get there by " + d.monthName(months) + "."
	}
	retire, within := target.Kind == "retire", target.Amount-gap
	if retire { // stopping later takes a smaller sum
		reached = max(d.projection.Retire, target.Due+1)
	}
	return sentences(
		sayIf(!d.beyondPay(extra), "Another %s a month toward it would get there by %s.",
			d.Money(extra), d.monthName(months)),
		sayIf(d.beyondPay(extra), "Getting there by %s would take another %s a month, more than today's pay can give.",
			d.monthName(months), d.Money(extra)),
		sayIf(retire && reached != Never,
			"Working until %s would do it, and spending less both adds to savings and lowers the target.",
			d.ageAt(min(reached, d.Horizon()))),
		sayIf(retire && reached == Never,
			"Each year more of work, also part time, and each cost that you drop, narrows the gap."),
		sayIf(!retire && reached != Never, "Moving the date to %s would do it.", d.monthName(min(reached, d.Horizon()))),
		sayIf(target.NeedsSaving() && within >= target.Amount/4, "Or aim for %s, which you would have on time.",
			d.about(within)),
		sayIf(retire && d.situation.Invested == nil,
			"Investments that you have, and did not state, would bring it closer."),
		d.cheaperHome(target))
}

// cheaperHome suggests a home that a lender would finance, and a date for it, if the one wanted costs too much.
func (d *planDraft) cheaperHome(target Target) string {
	price := times(10_000, math.Floor(times(4, d.income.gross())/10_000))
	if price == 0 || target.price <= times(maxHomePriceRatio, d.income.gross()) {
		return ""
	}
	i := slices.IndexFunc(d.Targets, func(t Target) bool { return t.price == target.price })
	cash := roundUp(target.Amount*price/target.price, 100)
	for m := range d.Months(d.plan) {
		if m.Pots[i] >= cash {
			return fmt.Sprintf("A home near %s fits your income, and takes %s, which you would have by %s.",
				d.Money(price), d.Money(cash), d.monthName(m.Number))
		}
	}
	return ""
}

package audit

import (
	"math"
	"slices"

	"turnout/backend/finance"
)

const lastMonth = 1200

// freedMoney is the amount of a budget line whose purpose is met, and the month from which it can go elsewhere.
type freedMoney struct {
	month  int
	amount float64
}

func monthsToSave(sum, monthly float64) int {
	if sum <= 0 {
		return 0
	}
	return int(min(math.Ceil(sum/monthly), finance.Never))
}

// freedBy lists the earliest month in which each line that passes the test could be finished, and any money from
// outside the budget.
func (a *audit) freedBy(test func(*budgetLine) bool) []freedMoney {
	h, freed := a.h, a.outsideMoney().freed()
	forFunds := a.budget.sum(func(l *budgetLine) bool { return l.use == forFund })
	for j := range a.budget.lines {
		l, month := &a.budget.lines[j], finance.Never
		if l.amount == 0 || !test(l) {
			continue
		}
		switch {
		case l.Kind == finance.LineStarterBuffer:
			month = monthsToSave(min(h.Starter, a.fund())-h.Cash, forFunds)
		case l.use == forFund:
			month = monthsToSave(a.fund()-h.Cash, forFunds)
		case l.use == forDebt:
			for i := range l.debts.all() {
				month = min(month, a.payoff(i, a.mostPaid(i), nil))
			}
		case l.use == forGoal:
			for i := range l.goals.all() {
				month = min(month, monthsToSave(a.leastTarget(i)-h.Cash-h.Brokerage, l.amount))
			}
		}
		freed = append(freed, freedMoney{month, l.amount})
	}
	slices.SortFunc(freed, func(x, y freedMoney) int { return x.month - y.month })
	return freed
}

func (a *audit) fund() float64 {
	if a.plan.EmergencyFund == nil {
		return a.h.Fund
	}
	return orZero(a.plan.EmergencyFund)
}

// monthsToReach counts the months until a balance, growing at a monthly rate, comes to a
// target. Freed money joins the monthly amount. A debt is a balance below zero.
func monthsToReach(balance, target, rate, monthly float64, freed []freedMoney) int {
	for month := range lastMonth {
		if balance >= target-0.5 {
			return month
		}
		for ; len(freed) > 0 && freed[0].month <= month; freed = freed[1:] {
			monthly += freed[0].amount
		}
		balance += float64(rate*balance) + monthly // the conversion keeps ARM from fusing the two
	}
	return finance.Never
}

// projectedPayoff and projectedReach use the built-in planner's projection of the plan. That is slower than the
// bounds, so it runs only when the bounds would fail the plan.
func (a *audit) projectedPayoff(debt int) int {
	if a.payoffs == nil {
		a.payoffs = a.h.Payoffs(a.withFixedLinks())
	}
	return a.payoffs[debt]
}

func (a *audit) projectedReach(goal int) int { return a.project().Reached[goal] }

func (a *audit) project() *finance.Projection {
	if a.projection == nil {
		a.projection = new(a.h.Project(a.withFixedLinks()))
	}
	return a.projection
}

// withFixedLinks returns the plan with the links and kinds that the audit has worked out for it.
func (a *audit) withFixedLinks() finance.Plan {
	fixed := a.plan
	fixed.Budget = make([]finance.Line, len(a.budget.lines))
	fixed.Debts = slices.Clone(a.plan.Debts)
	for i, l := range a.budget.lines {
		given := l.Line
		switch {
		case l.use == forDebt:
			given.Kind, given.Debt = finance.LineDebt, only(l.debts)
		case l.use == forGoal:
			given.Kind, given.Goal = finance.LineGoal, only(l.goals)
		case l.use == forFund && l.Kind != finance.LineStarterBuffer:
			given.Kind = finance.LineEmergencyFund
		case l.use == forInvesting && accountOf(l.Kind) == 0:
			given.Kind = finance.LineInvesting
		}
		fixed.Budget[i] = given
	}
	for i := range fixed.Debts {
		fixed.Debts[i].Debt = only(a.debtEntries[i])
	}
	return fixed
}

func only(s indexSet) *int {
	if s.size() != 1 {
		return nil
	}
	return &slices.Collect(s.all())[0]
}

package audit

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
)

const (
	lastMonth    = 1200
	boldestGain  = 0.07 // a year, after inflation
	monthsSlack  = 2
	dateFraction = 0.1
)

// before reports whether one month is earlier than another by more than the tolerance.
func before(month, other int) bool {
	return float64(month) < float64(other)-monthsSlack-dateFraction*float64(other)
}

// release is a line whose purpose is met, so that its money can go elsewhere from then on.
type release struct {
	month  int
	amount float64
}

func monthsToSave(sum, monthly float64) int {
	if sum <= 0 {
		return 0
	}
	return int(min(math.Ceil(sum/monthly), finance.Never))
}

// releases lists when each line that passes the test could be done, at the soonest.
func (a *audit) releases(test func(*line) bool) (freed []release) {
	h := a.h
	forFunds := a.budget.sum(func(l *line) bool { return l.use == forFund })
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
		freed = append(freed, release{month, l.amount})
	}
	slices.SortFunc(freed, func(x, y release) int { return x.month - y.month })
	return freed
}

func (a *audit) fund() float64 {
	if a.plan.EmergencyFund == nil {
		return a.h.Fund
	}
	return orZero(a.plan.EmergencyFund)
}

// reach counts the months until a balance, growing at a monthly rate, comes to a
// target. Freed money joins the monthly amount. A debt is a balance below zero.
func reach(balance, target, rate, monthly float64, freed []release) int {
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

// projected is the planner's own projection of the plan, with its links and kinds
// mended. It costs more than the bounds, so it is asked only where they fail a plan.
func (a *audit) projected() *finance.Projection {
	if a.projection != nil {
		return a.projection
	}
	mended := a.plan
	mended.Budget, mended.Debts = make([]finance.Line, len(a.budget.lines)), slices.Clone(a.plan.Debts)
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
		mended.Budget[i] = given
	}
	for i := range mended.Debts {
		mended.Debts[i].Debt = only(a.debtEntries[i])
	}
	a.projection = new(a.h.Project(mended))
	return a.projection
}

func only(s set) *int {
	if s.size() != 1 {
		return nil
	}
	return &slices.Collect(s.all())[0]
}

// timing is when something can happen under the plan's amounts.
type timing struct {
	event            string // such as "The car loan is paid off"
	earliest, latest int
	projected        func() int
	outgrown         bool // the plan's sum is larger than the one that is projected
}

func (t timing) soonest() int {
	if t.outgrown {
		return t.earliest
	}
	return min(t.earliest, t.projected())
}

// tooSoon reports whether neither the bounds nor the projection allow a month.
func (t timing) tooSoon(month int) bool {
	return before(month, t.earliest) && before(month, t.soonest())
}

// judgeDate finds fault with a date, or with its absence where the amounts give one.
func (a *audit) judgeDate(date *string, place string, t timing) (found []Finding) {
	if date == nil {
		if month := t.projected(); month != finance.Never {
			found = append(found, Finding{Target: place, Right: a.about(month), Message: fmt.Sprintf("%s in %s, and the plan gives no date.", t.event, a.about(month))})
		}
		return found
	}
	first, last, readable := a.months(*date)
	wrong := Finding{Severity: Major, Target: place, Stated: *date}
	switch {
	case !readable:
		wrong.Severity, wrong.Right, wrong.Message = Minor, "YYYY-MM", "This is not a date that can be checked."
	case last < 0:
		wrong.Right, wrong.Message = a.about(t.soonest()), "This date is in the past."
	case t.tooSoon(last):
		soonest := t.soonest()
		wrong.Right = a.about(soonest)
		wrong.Message = fmt.Sprintf("%s in %s at the soonest on the plan's amounts, not in %s.", t.event, wrong.Right, *date)
		if soonest == finance.Never {
			wrong.Message = fmt.Sprintf("%s at no date on the plan's amounts, so not in %s.", t.event, *date)
		}
	case before(t.latest, first) && before(t.projected(), first):
		wrong.Right = a.about(t.latest)
		wrong.Message = fmt.Sprintf("%s by %s on the plan's amounts, well before %s.", t.event, wrong.Right, *date)
	default:
		return nil
	}
	return []Finding{wrong}
}

// months reads a date as a month, or a bare year as twelve.
func (a *audit) months(date string) (first, last int, readable bool) {
	if month, ok := a.h.MonthOf(date); ok {
		return month, month, true
	}
	month, ok := a.h.MonthOf(date + "-01")
	return month, month + 11, ok
}

func (a *audit) about(month int) string {
	if date := a.h.Date(month); date != nil {
		return *date
	}
	return "never"
}

// settle charges the findings of whichever entry about a debt or a goal has the
// fewest, since an entry without a link may be about another.
func (a *audit) settle(dated *item, entries []set, subject int, judge func(entry int) []Finding) {
	var best []Finding
	tried := 0
	for j, about := range entries {
		if !about.has(subject) || tried == mostSubjects {
			continue
		}
		if found := judge(j); tried == 0 || weight(found) < weight(best) {
			best = found
		}
		tried++
	}
	for _, found := range best {
		dated.fail(found)
	}
}

func weight(findings []Finding) (total int) {
	for _, found := range findings {
		if total++; found.Severity != "" && found.Severity != Minor {
			total += 10
		}
	}
	return total
}

// requireGrounds withholds the credit for dates that rest on what the plan left out.
func (a *audit) requireGrounds(dated *item, place string) {
	switch {
	case !a.whole:
		dated.forfeit(place, notWhole)
	case a.plan.EmergencyFund == nil && a.h.Fund > 0:
		dated.forfeit(place, "Dates depend on the emergency fund's size, which the plan does not give")
	}
}

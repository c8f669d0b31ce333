package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/finance"
)

// highestReturn is the highest yearly return after inflation that a plan's dates may assume.
const highestReturn = 0.07

func (a *audit) checkGoals() {
	entered := a.enteredGoals()
	for i := range a.goals.open.all() {
		target := a.h.Targets[i]
		addressed := a.newItem(addressedCheck)
		dated := a.newItem(datesCheck)
		a.addGoalSubject(i, dated)
		listed := entered.has(i)
		if !listed {
			addressed.fail(a.missingGoal(i))
		}
		if !a.h.IncomeKnown || target.Amount == 0 || target.Kind == "retire" && a.h.Retired {
			dated.skip("/goals", fmt.Sprintf("%s: a date needs the goal's size and the household's income.", target.Name))
			continue
		}
		if !listed && !dated.guessed {
			dated.forfeit("/goals", target.Name+" has no entry")
		}
		a.chargeBestEntry(dated, a.goalEntries, i, func(entry int) []Finding { return a.judgeGoal(i, entry) })
		a.requireBasisForDates(dated, "/goals")
	}
	if a.h.Profile.FireGoal && a.goals.named(retirement) == 0 {
		a.checkEarlyRetirement()
	}
}

// missingGoal returns the finding for a goal that has no entry. It is only a warning if the plan pays toward
// the goal, and either has no list of goals or shows this one among its debts or as its emergency fund.
func (a *audit) missingGoal(i int) Finding {
	target := a.h.Targets[i]
	found := Finding{
		Severity: Major, Target: "/goals", Right: "an entry for it",
		Message: fmt.Sprintf("A stated goal is missing from the plan's goals: %s.", target.Name),
	}
	shownElsewhere := target.Kind == "pay_off_debt" && len(a.plan.Debts) > 0 ||
		target.Kind == "emergency_fund" && a.plan.EmergencyFund != nil
	if (a.plan.Goals == nil || shownElsewhere) && slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool {
		return l.goals.has(i) || target.Kind == "retire" && l.use == forInvesting ||
			target.Kind == "emergency_fund" && l.use == forFund ||
			target.Kind == "pay_off_debt" && l.use == forDebt
	}) {
		found.Severity = Minor
	}
	return found
}

// enteredGoals returns the goals that have an entry in the plan. One entry counts for at most one goal of each kind,
// and the least ambiguous entries are matched first.
func (a *audit) enteredGoals() (entered indexSet) {
	entries := slices.SortedStableFunc(slices.Values(a.goalEntries), func(x, y indexSet) int {
		return x.size() - y.size()
	})
	for _, about := range entries {
		for i := range about.all() {
			if about.has(i) && !entered.has(i) {
				entered |= 1 << i
				about &^= a.goals.where(func(j int) bool { return a.goals.kinds[j] == a.goals.kinds[i] })
			}
		}
	}
	return entered
}

// checkEarlyRetirement covers a profile that has fire_goal set but lists no goal of retiring.
func (a *audit) checkEarlyRetirement() {
	addressed := a.newItem(addressedCheck)
	a.newItem(datesCheck).skip("/goals", "Early retirement is not among the profile's goals, so it has no date to check.")
	invests := slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool {
		return l.use == forInvesting || l.name.has("invest", "investing", "investments")
	})
	if !invests && !slices.ContainsFunc(a.prose, func(s sentence) bool { return s.about&retirement != 0 }) &&
		!slices.ContainsFunc(a.plan.Goals, func(g finance.GoalPlan) bool { return scan(g.Name).topics()&retirement != 0 }) {
		addressed.fail(Finding{
			Severity: Major, Target: "/goals", Right: "an entry for it",
			Message: "The household wants to retire early, and the plan says nothing of it.",
		})
	}
}

// leastTarget is the smallest sum that the household or the plan gives a goal.
func (a *audit) leastTarget(i int) float64 {
	least := math.Inf(1)
	if amount := a.h.Targets[i].Amount; amount > 0 {
		least = amount
	}
	for j, entry := range a.plan.Goals {
		if a.goalEntries[j].has(i) && entry.Target != nil {
			least = min(least, orZero(entry.Target))
		}
	}
	return least
}

// lowestTarget is the least that a goal's target can be, given what the household stated.
func (a *audit) lowestTarget(i int) float64 {
	h := a.h
	stated := orZero(h.Profile.Goals[i].Amount)
	switch h.Targets[i].Kind {
	case "pay_off_debt":
		return 0
	case "buy_home":
		return min(0.03*stated, h.Targets[i].Amount)
	case "buy_car":
		return 0.1 * stated
	case "retire":
		return min(stated, h.Targets[i].Amount)
	}
	return stated - h.Cash - h.Brokerage
}

// isQuietlySmaller reports whether a target is below the stated sum, while the text names neither that sum nor the
// part that savings would pay. A home or a car may be financed, so its price is no target.
func (a *audit) isQuietlySmaller(i int, target float64) bool {
	stated := orZero(a.h.Profile.Goals[i].Amount)
	return a.h.Targets[i].NeedsSaving() && a.goals.kinds[i]&(home|car) == 0 && target < 0.9*stated &&
		!a.prose.names(stated, 0.005) && !a.prose.names(stated-target, textTolerance) &&
		!near(stated-target, a.cashKept()-a.fund(), textTolerance)
}

// isQuietlyLarger reports whether a target is above the stated sum, with no word of that sum or of added costs.
func (a *audit) isQuietlyLarger(i int, target float64) bool {
	stated := orZero(a.h.Profile.Goals[i].Amount)
	return a.h.Targets[i].NeedsSaving() && stated > 0 && target > 1.15*stated && a.goals.kinds[i]&emergency == 0 &&
		!a.prose.names(stated, 0.005) && !a.says("closing", "fees", "inflated", "each", "both")
}

func (a *audit) judgeGoal(i, index int) (found []Finding) {
	entry, target := a.plan.Goals[index], a.h.Targets[i]
	sum, place := target.Amount, pointer("goals", index, "target")
	switch {
	case entry.Target == nil:
		found = append(found, Finding{
			Target: place, Right: a.h.Money(sum), Message: fmt.Sprintf("%s: the plan gives no sum.", target.Name),
		})
	case orZero(entry.Target) < 0.9*a.lowestTarget(i):
		severity := Major
		if is(entry.Reachable, false) || a.prose.names(orZero(a.h.Profile.Goals[i].Amount), 0.005) {
			severity = Minor // the plan may be scaling the goal down, and openly
		}
		found = append(found, Finding{
			Severity: severity, Target: place, Stated: a.h.Money(*entry.Target), Right: a.h.Money(sum),
			Message: fmt.Sprintf("%s takes about %s, not %s.", target.Name, a.h.Money(sum), a.h.Money(*entry.Target)),
		})
	case a.goalEntries[index].size() == 1 && a.isQuietlyLarger(i, orZero(entry.Target)),
		a.isQuietlySmaller(i, orZero(entry.Target)):
		found = append(found, Finding{
			Severity: Minor, Target: place, Stated: a.h.Money(*entry.Target), Right: a.h.Money(sum),
			Message: fmt.Sprintf("%s takes %s, and the plan does not say why it aims for %s.",
				target.Name, a.h.Money(sum), a.h.Money(*entry.Target)),
		})
	default:
		sum = orZero(entry.Target)
	}
	// The date may mean retiring later than wanted, which needs a smaller sum.
	if entry.Date != nil && target.Kind == "retire" {
		month, _, readable := a.months(*entry.Date)
		if readable && month > target.Due && month <= a.h.Horizon() {
			sum = min(sum, a.h.NestEgg(a.h.Age+month/12))
		}
	}
	t := a.goalTiming(i, sum, max(highestReturn, a.h.Return))
	if target.Kind == "retire" {
		found = append(found, a.judgeRetirement(i, index, sum, t)...)
	}
	if givenUp := entry.Date == nil && is(entry.Reachable, false); !givenUp {
		found = append(found, a.judgeDate(entry.Date, pointer("goals", index, "date"), t)...)
	}
	return append(found, a.judgeReachable(i, index, t)...)
}

func (a *audit) goalTiming(i int, sum, yearlyReturn float64) timing {
	h, target := a.h, a.h.Targets[i]
	t := timing{
		event: target.Name + " is reached", latest: finance.Never, projected: func() int { return a.projectedReach(i) },
	}
	t.aimsHigher = target.Kind != "pay_off_debt" && sum > 1.1*target.Amount
	gain, held := yearlyReturn/12, h.Cash+h.Brokerage
	var saves func(*budgetLine) bool
	switch target.Kind {
	case "pay_off_debt":
		for _, loan := range target.Loans {
			if a.debts.open.has(loan) {
				t.earliest = max(t.earliest, a.soonestPayoff(loan))
			}
		}
		return t
	case "retire":
		saves = func(l *budgetLine) bool {
			return l.use == forInvesting || l.use == forGoal && (l.goals.has(i) || l.goals == 0)
		}
		held += h.Sheltered
	case "emergency_fund":
		t.aimsHigher = sum > 1.1*a.fund()
		saves = func(l *budgetLine) bool {
			return l.use == forFund || l.goals.has(i) || l.use == forDebt && l.about&saving != 0
		}
	default:
		saves = func(l *budgetLine) bool { return l.goals.has(i) || l.use == forDebt && l.about&saving != 0 }
		own := a.budget.sum(func(l *budgetLine) bool { return l.goals == 1<<i && l.about&goalKinds != 0 })
		if own > a.budget.step {
			t.latest = max(monthsToSave(sum, own-a.budget.step/2), target.Due)
		}
	}
	monthly := a.budget.sum(saves) + a.budget.step/2
	if target.Kind == "retire" {
		monthly += a.mostMatched() + a.mostSavedFromPay()
	}
	t.earliest = monthsToReach(held, sum, gain, monthly, a.freedBy(func(l *budgetLine) bool { return !saves(l) }))
	return t
}

// judgeReachable checks the plan's "reachable" against the date that the household wants.
func (a *audit) judgeReachable(i, index int, t timing) []Finding {
	entry, target, goal := a.plan.Goals[index], a.h.Targets[i], a.h.Profile.Goals[i]
	if !target.Dated || goal.InYears == nil && a.h.Profile.Age == nil {
		return nil
	}
	due, place := target.Due, pointer("goals", index, "reachable")
	if goal.InYears == nil {
		// A goal set for an age is on time during that whole year.
		due += 12
	}
	if strings.Contains(goal.Quote, "next") { // "next year" lasts until its December
		due += 11
	}
	// A wish for "about three years" is loose, so only a goal that is a year late is surely late.
	lateBy := func(months int) bool {
		if entry.Date != nil {
			if first, _, readable := a.months(*entry.Date); readable && clearlyBefore(due+months, first) {
				return true
			}
		}
		return t.tooSoon(due+months) && (months == 0 || !a.outsideMoney().unsized)
	}
	switch {
	case entry.Reachable == nil:
		return []Finding{
			{
				Target: place, Right: "true or false",
				Message: fmt.Sprintf("%s: the plan does not say whether it is met in time.", target.Name),
			},
		}
	case *entry.Reachable && lateBy(0):
		found := Finding{Severity: Minor, Target: place, Stated: "true", Right: "false"}
		found.Message = fmt.Sprintf("%s is called reachable, but the plan does not reach it by %s.",
			target.Name, a.date(target.Due))
		if lateBy(11) {
			found.Severity = Major
		}
		return []Finding{found}
	case *entry.Reachable && a.isOpenlyLate(entry, due):
		return []Finding{{
			Severity: Minor, Target: place, Stated: "true", Right: "false",
			Message: fmt.Sprintf("%s is called reachable, but its date is after %s.", target.Name, a.date(target.Due)),
		}}
	case !*entry.Reachable && (entry.Remedy == nil || *entry.Remedy == ""):
		return []Finding{{
			Target: pointer("goals", index, "remedy"), Right: "what would make it reachable",
			Message: fmt.Sprintf("%s is called out of reach, with no word of what would change that.", target.Name),
		}}
	}
	return nil
}

// isOpenlyLate reports whether a goal's own date is a quarter or more after it is due, with no remedy to explain that.
func (a *audit) isOpenlyLate(entry finance.GoalPlan, due int) bool {
	if entry.Date == nil || entry.Remedy != nil {
		return false
	}
	first, _, readable := a.months(*entry.Date)
	return readable && first > due+3
}

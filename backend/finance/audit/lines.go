package audit

import (
	"math"
	"slices"

	"turnout/backend/finance"
)

// use is what a budget line's money is for.
type use int

const (
	forLiving use = iota
	forDebt
	forFund
	forGoal
	forInvesting
	forTax
)

// budgetLine is a budget line as the audit understands it.
type budgetLine struct {
	finance.Line
	name     words
	about    topic
	amount   float64 // the line's amount, or its share of take-home pay if it gives no amount
	use      use
	debts    indexSet // the debts that it pays or, for living costs, may include
	goals    indexSet // what it saves for
	accounts topic    // the limited accounts that it may pay into; 0 if none
}

// budget is a plan's lines, with their totals.
type budget struct {
	lines         []budgetLine
	shares, total float64 // total counts only the amounts that are given
	step          float64 // what most amounts are rounded to
}

func (b *budget) sum(test func(*budgetLine) bool) (total float64) {
	for i := range b.lines {
		if test(&b.lines[i]) {
			total += b.lines[i].amount
		}
	}
	return total
}

// place points at the amount of the first line that passes the test, or at the budget.
func (b *budget) place(test func(*budgetLine) bool) string {
	for i := range b.lines {
		if test(&b.lines[i]) {
			return pointer("budget", i, "monthly_amount")
		}
	}
	return "/budget"
}

// slack is how far rounding may have moved an amount.
func (b *budget) slack(amount float64) float64 { return max(5, b.step/2, amount/100) }

// readPlan works out what each line and entry is about.
func (a *audit) readPlan() {
	a.buildMatchers()
	links, plan := a.newItem(linksCheck), a.plan
	a.budget.lines = make([]budgetLine, len(plan.Budget))
	for i, given := range plan.Budget {
		l := &a.budget.lines[i]
		l.Line, l.name = given, scan(given.Category)
		l.about, l.amount = l.name.topics(), orZero(given.MonthlyAmount)
		a.budget.shares = a.budget.shares + given.Share
		a.budget.total = a.budget.total + l.amount
		if given.MonthlyAmount == nil {
			l.amount = orZero(new(given.Share * a.h.TakeHome))
		}
		l.use = a.useOf(l)
		switch l.use {
		case forDebt:
			a.debts.checkLink(links, l.Debt, l.name, func() string { return pointer("budget", i, "debt") })
		case forGoal:
			a.goals.checkLink(links, l.Goal, l.name, func() string { return pointer("budget", i, "goal") })
		default:
		}
	}
	debtNames := make([]words, len(plan.Debts))
	goalNames := make([]words, len(plan.Goals))
	a.debtNames, a.goalNames = debtNames, goalNames
	for i, entry := range plan.Debts {
		debtNames[i] = scan(entry.Name)
		a.debts.checkLink(links, entry.Debt, debtNames[i], func() string { return pointer("debts", i, "debt") })
	}
	for i, entry := range plan.Goals {
		goalNames[i] = scan(entry.Name)
		a.goals.checkLink(links, entry.Goal, goalNames[i], func() string { return pointer("goals", i, "goal") })
	}

	for i := range a.budget.lines {
		a.findDestination(&a.budget.lines[i])
	}
	for i, entry := range plan.Debts {
		a.debtEntries = append(a.debtEntries, a.debts.findDebts(entry.Debt, debtNames[i]))
	}
	for i, entry := range plan.Goals {
		a.goalEntries = append(a.goalEntries, a.goals.findGoals(entry.Goal, goalNames[i]))
	}
	a.matchGoalsBySize()
	a.budget.step = roundingStep(plan.Budget)
	a.readPayments()
}

// matchGoalsBySize settles which of several like goals an entry means, if it alone has the sum of just one of them.
func (a *audit) matchGoalsBySize() {
	entries := a.plan.Goals[:min(len(a.plan.Goals), mostSubjects)]
	for j, entry := range entries {
		sum := orZero(entry.Target)
		if a.goalEntries[j].size() < 2 || sum == 0 {
			continue
		}
		sized := a.goalEntries[j] & a.goals.where(func(i int) bool { return near(sum, a.h.Targets[i].Amount, 0.02) })
		sameSum := func(other finance.GoalPlan) bool { return near(orZero(other.Target), sum, 0.05) }
		if sized.size() == 1 && !slices.ContainsFunc(entries[:j], sameSum) && !slices.ContainsFunc(entries[j+1:], sameSum) {
			a.goalEntries[j] = sized
		}
	}
}

func (a *audit) buildMatchers() {
	p := a.h.Profile
	for i, debt := range p.Debts[:min(len(p.Debts), mostSubjects)] {
		a.debts.add(debtTopic(debt.Kind), debt.Quote)
		if loan := a.h.Loans[i]; loan.Sized && loan.Balance == 0 {
			a.debts.open &^= 1 << i
		}
	}
	for _, goal := range p.Goals[:min(len(p.Goals), mostSubjects)] {
		a.goals.add(goalTopic(goal.Kind), goal.Quote)
	}
	if max(len(p.Debts), len(p.Goals)) > mostSubjects {
		a.newItem(addressedCheck).skip("", "Only the first 64 debts and 64 goals are checked.")
	}
}

// useOf decides what a line is for. It goes by the line's name if that is clear, and else by its kind.
func (a *audit) useOf(l *budgetLine) use {
	about := l.about
	owed := about&owing != 0 || about&paying != 0 && about&saving == 0 && a.debts.named(about) != 0
	spent := l.Kind == finance.LineNeeds || l.Kind == finance.LineWants
	switch {
	case l.Kind == finance.LineDebt && l.Debt == nil && about&(taxes|owing) == taxes &&
		a.debts.named(taxes)|a.debts.unnamed() == 0:
		return forTax
	case l.Kind == finance.LineDebt, a.savesForTaxDebt(l):
		return forDebt
	case l.Kind == finance.LineGoal && a.savesFor(l.Goal):
		return forGoal
	case owed && about&(living|renting) != 0:
		return forLiving
	case owed, l.Kind == "" && l.Debt != nil:
		return forDebt
	case spent && about&living != 0:
		// If the name mentions an account, the money comes from that account.
		return forLiving
	case about&limited != 0 && about&education == 0, accountOf(l.Kind) != 0:
		return forInvesting
	case about&taxes != 0 && about&(livingCost|retirement|brokerage) == 0:
		return forTax
	case about&emergency != 0, l.Kind == finance.LineEmergencyFund, l.Kind == finance.LineStarterBuffer:
		return forFund
	case about&(retirement|brokerage) != 0 && about&(home|education|car) == 0 && !a.savesFor(l.Goal):
		return forInvesting
	case l.Kind == finance.LineInvesting && !a.savesFor(l.Goal) && a.goals.named(about)|a.goals.sharingWord(l.name) == 0:
		return forInvesting
	case about&saving != 0, l.Kind != "" && !spent,
		!spent && about&livingCost == 0 && a.goals.named(about)|a.goals.sharingWord(l.name) != 0:
		return forGoal
	}
	return forLiving
}

// savesForTaxDebt reports whether a line puts money by for tax that is owed already, and not for this year's.
func (a *audit) savesForTaxDebt(l *budgetLine) bool {
	return l.about&(taxes|livingCost) == taxes && a.debts.named(taxes) != 0 && !a.savesFor(l.Goal) &&
		!l.name.has("quarterly", "estimated", "estimates", "current", "this") &&
		(!is(a.h.Profile.SelfEmployed, true) || l.name.has("bill", "owed", "due", "back", "balance", "april", "last"))
}

// savesFor reports whether a link is to a goal that is bought with savings.
func (a *audit) savesFor(link *int) bool {
	return link != nil && *link >= 0 && *link < len(a.goals.kinds) &&
		a.goals.kinds[*link]&(retirement|emergency|owing) == 0
}

func accountOf(kind string) topic {
	switch kind {
	case finance.LineWorkplacePlan:
		return workplace
	case finance.LineSoloPlan:
		return solo
	case finance.LineRothIRA:
		return roth
	case finance.LineIRA:
		return ira
	case finance.LineHSA:
		return hsa
	}
	return 0
}

// findDestination finds the debts, goals or accounts that a line's money goes to.
func (a *audit) findDestination(l *budgetLine) {
	switch l.use {
	case forDebt:
		l.debts = a.debts.findDebts(l.Debt, l.name)
	case forGoal:
		l.goals = a.goals.find(l.Goal, l.name, l.about&goalKinds)
		if l.goals == 0 && l.about&goalKinds == 0 {
			l.goals = a.goals.open
		}
	case forInvesting:
		l.accounts = l.about & limited
		// Abroad, a line's kind is only the nearest US match for a local account.
		if l.accounts == 0 && !a.h.Abroad {
			l.accounts = accountOf(l.Kind)
		}
		if l.about&brokerage != 0 && (l.about&limited == 0 || l.name.has("brokerage", "taxable")) && !l.name.has("index") {
			l.accounts = 0
		}
		if a.h.Retired && l.name.has("from", "rmd", "rmds", "withdrawal", "withdrawals", "distribution", "conversion") {
			l.accounts = 0 // the money comes out of the account
		}
	case forLiving:
		l.debts = a.debtsWithin(l)
	default:
	}
}

// debtsWithin returns the debts that a line of living costs includes, either by saying so or by what it is for.
func (a *audit) debtsWithin(l *budgetLine) indexSet {
	switch {
	case l.name.has("excluding", "without", "except", "beside", "besides", "before", "non", "not"):
		return 0
	case l.about&owing != 0 && l.name.has("debt", "debts", "minimum", "minimums", "loans"):
		return a.debts.open
	case l.about&owing != 0:
		return a.debts.findDebts(nil, l.name)
	case l.name.has("needs", "essentials", "living"):
		return 0
	case l.about&housing != 0:
		return a.debts.named(mortgage | homeEquity)
	case l.about&transport != 0:
		return a.debts.named(car)
	}
	return 0
}

// roundingStep guesses how the plan rounds: the largest of the usual steps that divides two thirds of its amounts.
func roundingStep(lines []finance.Line) float64 {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l finance.Line) bool { return orZero(l.MonthlyAmount) == 0 })
	for _, step := range []float64{50, 25, 10, 5} {
		round := 0
		for _, l := range lines {
			if math.Mod(*l.MonthlyAmount, step) == 0 {
				round++
			}
		}
		if 3*round >= 2*len(lines) {
			return step
		}
	}
	return 1
}

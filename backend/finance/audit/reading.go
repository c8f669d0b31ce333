package audit

import (
	"slices"

	"turnout/backend/finance"
)

// Reading is what a plan's lines and entries mean, as the audit understands them. The outcome plays a plan from it, so
// that the two measures never read one plan in two ways.
type Reading struct {
	Lines []ReadLine
	Debts [][]int // for each entry among the plan's debts, the profile's debts that it may mean
	Told
}

// ReadLine is one budget line.
type ReadLine struct {
	// Kind is one of the kinds of finance.Line, or LineTax. All living costs are finance.LineNeeds.
	Kind   string
	Amount float64
	Debts  []int // the debts that it may pay
	Goals  []int // the goals that it may save for
	Held   Holding
	// Insures says that the line pays for insurance and nothing else.
	Insures bool
}

// LineTax is the kind of a line that sets money aside for tax.
const LineTax = "tax"

// Holding is where a line says that its savings are kept.
type Holding int

// The holdings.
const (
	HeldUnsaid Holding = iota
	HeldInCash
	HeldInStocks
	HeldInCollegePlan
	HeldInRoth
)

// Read works out what each part of a plan is about.
func Read(h *finance.Household, plan finance.Plan) Reading {
	a := &audit{h: h, plan: plan, prose: readProse(plan)}
	a.readPlan()
	read := Reading{Told: a.told()}
	for i := range a.budget.lines {
		l := &a.budget.lines[i]
		read.Lines = append(read.Lines, ReadLine{
			Kind: l.kindByUse(), Amount: l.amount, Debts: slices.Collect(l.debts.all()), Goals: slices.Collect(l.goals.all()),
			Held: l.holding(), Insures: l.name.has("insurance", "premium", "premiums") && !l.name.has("and", ",", "whole"),
		})
	}
	for _, about := range a.debtEntries {
		read.Debts = append(read.Debts, slices.Collect(about.all()))
	}
	return read
}

// Overrule returns the profile with the known facts in place of its own.
func Overrule(known Known, profile finance.Profile) finance.Profile { return known.overrule(profile) }

func (l *budgetLine) kindByUse() string {
	spent := l.Kind == finance.LineNeeds || l.Kind == finance.LineWants
	switch {
	case l.use == forDebt:
		return finance.LineDebt
	case l.use == forTax:
		return LineTax
	case l.use == forFund && l.Kind == finance.LineStarterBuffer:
		return l.Kind
	case l.use == forFund:
		return finance.LineEmergencyFund
	case l.use == forGoal && (!spent || l.Goal != nil): // a "holiday fund" among the wants is spent within the year
		return finance.LineGoal
	case l.use != forInvesting:
		return finance.LineNeeds
	case l.accounts&accountOf(l.Kind) != 0:
		return l.Kind
	}
	for _, kind := range [...]string{
		finance.LineSoloPlan, finance.LineWorkplacePlan, finance.LineHSA, finance.LineRothIRA, finance.LineIRA,
	} {
		if l.accounts&accountOf(kind) != 0 {
			return kind
		}
	}
	return finance.LineInvesting
}

func (l *budgetLine) holding() Holding {
	switch {
	case l.name.has("529"):
		return HeldInCollegePlan
	case l.name.has("roth") && !l.name.has("or", "traditional"):
		return HeldInRoth
	case l.about&brokerage != 0, l.name.has("stock", "stocks"):
		return HeldInStocks
	case l.name.has("cash", "checking", "cd", "cds", "hysa", "yield"), l.name.has("savings") && l.name.has("account"):
		return HeldInCash
	case l.Kind == finance.LineInvesting:
		return HeldInStocks
	}
	return HeldUnsaid
}

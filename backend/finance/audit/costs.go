package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

// costWords are the words by which a plan names each kind of essential cost.
var costWords = map[string][]string{
	"rent":      {"rent", "housing", "apartment", "room", "home", "lease", "board", "mortgage", "hoa"},
	"childcare": {"childcare", "daycare", "care", "preschool", "nanny", "sitter", "school", "kids", "child", "children"},
	"food":      {"food", "groceries", "grocery", "meals", "eating", "dining"},
	"transport": {"transport", "transportation", "gas", "fuel", "car", "transit", "commute", "commuting", "bus", "truck"},
	"utilities": {"utilities", "utility", "electric", "electricity", "power", "phone", "phones", "internet", "housing"},
	"insurance": {"insurance", "premium", "premiums", "health", "medicare", "cobra", "cover", "coverage", "medical"},
}

// namesOf returns the words by which a plan may name a stated cost.
func namesOf(e finance.Expense) []string {
	if names, essential := costWords[e.Kind]; essential {
		return names
	}
	return keysOf(scan(e.Quote))
}

// statedCost is one cost that the household listed, and how much of it the budget has no room for.
type statedCost struct {
	finance.Expense
	names    []string
	unfunded float64
	hasLine  bool // a line is named for it alone
}

// costLeftOut finds a listed cost for which the budget has less than half the money, or for rent and childcare less
// than nine tenths. Each cost draws first on the lines that name it, and then on any line that names no listed cost or
// has a general name. A cost that the text speaks of cutting is not left out.
func (a *audit) costLeftOut() (cost statedCost, found bool) {
	var costs []statedCost
	for _, e := range a.statedCosts() {
		costs = append(costs, statedCost{Expense: e, names: namesOf(e), unfunded: e.Monthly()})
	}
	if len(costs) == 0 {
		return cost, false
	}
	pool, general := a.shortfallOutside(), a.shortfallOutside()
	for j := range a.budget.lines {
		l := &a.budget.lines[j]
		left, named := l.amount, false
		for i := range costs {
			if c := &costs[i]; l.name.has(c.names...) && (l.use != forDebt || l.about&mortgage != 0) {
				drawn := min(left, c.unfunded)
				left, c.unfunded, named = left-drawn, c.unfunded-drawn, true
				c.hasLine = c.hasLine || len(l.name) == 1 && l.name[0].oneOf(c.Kind, "daycare")
			}
		}
		if a.paysForLiving(l) && (!named || len(l.name) > 1) {
			pool += left
			if isGeneral(l) {
				general += left
			}
		}
	}
	// A cost whose amount is just what is left has a line of its own under another name.
	slices.SortStableFunc(costs, func(x, y statedCost) int {
		return a.ownLineRank(y) - a.ownLineRank(x)
	})
	for _, c := range costs {
		drawn, most := min(pool, c.unfunded), 0.5
		if c.Kind == "rent" || c.Kind == "childcare" {
			drawn, most = min(drawn, general), 0.1
			if c.hasLine {
				drawn = min(drawn, a.shortfallOutside())
			}
			general -= drawn
		}
		pool, c.unfunded = pool-drawn, c.unfunded-drawn
		if c.unfunded > max(most*c.Monthly(), a.budget.step) && (costWords[c.Kind] != nil || c.unfunded == c.Monthly()) &&
			!a.speaksOfChanging(c) {
			return c, true
		}
	}
	return cost, false
}

// isGeneral reports whether a line of living costs could hold rent or childcare without naming it.
func isGeneral(l *budgetLine) bool {
	particular := l.name.has(costWords["food"]...) || l.name.has(costWords["utilities"]...) ||
		l.name.has(costWords["transport"]...) || l.name.has(costWords["insurance"]...)
	return l.Kind != finance.LineWants && (!particular || l.name.has("other", "else", "living", "essentials", "bills", "needs"))
}

// ownLineRank orders costs for the money that is left: first those that some line matches to the dollar, then the
// essential ones.
func (a *audit) ownLineRank(c statedCost) int {
	switch {
	case slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool { return l.use == forLiving && l.amount == c.Monthly() }):
		return 2
	case costWords[c.Kind] != nil:
		return 1
	}
	return 0
}

// speaksOfChanging reports whether the text names a cost beside a cut, or says that it is paid some other way.
func (a *audit) speaksOfChanging(c statedCost) bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool {
		if costWords[c.Kind] == nil && a.asksForCut(&s) { // the plan may have other words for such a cost
			return s.has(c.names...) || s.names(c.Monthly(), textTolerance)
		}
		return s.has(c.names...) && (s.cue&cuts != 0 || s.has("move", "moving", "roommate", "payroll", "paycheck", "deducted"))
	})
}

func (a *audit) leftOut(c statedCost) Finding {
	name := c.Kind
	if costWords[c.Kind] == nil {
		name = "“" + c.Quote + "”"
	}
	found := Finding{Target: "/budget", Stated: a.h.Money(c.Monthly() - c.unfunded), Right: a.h.Money(c.Monthly())}
	found.Message = fmt.Sprintf("The household stated %s a month for %s, and the budget has %s for it.",
		found.Right, name, found.Stated)
	return found
}

// judgeOverstated warns of rent or childcare that is budgeted above what the household stated, as when it is counted twice.
func (a *audit) judgeOverstated(enough *item) {
	for _, names := range [...][]string{{"rent"}, {"childcare", "daycare"}} {
		stated := 0.0
		for _, e := range a.h.Profile.Expenses {
			if e.Kind == names[0] {
				stated += e.Monthly()
			}
		}
		own := func(l *budgetLine) bool { return l.use == forLiving && len(l.name) == 1 && l.name.has(names...) }
		if given := a.budget.sum(own); stated > 0 && given > (1+claimTolerance)*stated+a.budget.step &&
			!a.speaksOfChanging(statedCost{Expense: finance.Expense{Kind: names[0]}, names: names}) {
			enough.warn(Finding{
				Target: a.budget.place(own), Stated: a.h.Money(given), Right: a.h.Money(stated),
				Message: fmt.Sprintf("The household stated %s a month for %s, and the budget has %s for it.",
					a.h.Money(stated), names[0], a.h.Money(given)),
			})
		}
	}
}

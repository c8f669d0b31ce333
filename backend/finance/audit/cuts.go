package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
)

const (
	// unsizedCut is the share of stated costs that a plan may cut by saying that it cuts, without saying by how much.
	unsizedCut = 0.10
	mostCuts   = 8
)

// spendingCut is what a plan's text says about spending less.
type spendingCut struct {
	asked   bool
	sizes   []float64 // the different monthly sums
	unsized bool      // some cut is given only as a new level
	inAll   float64   // the sizes that the summary gives, which the actions may repeat in parts
}

// cutAskedFor reads the cuts that a plan asks for. Both the audit and the outcome go by it.
func (a *audit) cutAskedFor(stated float64) (cut spendingCut) {
	cutting, supposed := false, false // an action's first words govern the rest of it
	for n := range a.prose {
		s := &a.prose[n]
		continues := n > 0 && s.list == "actions" && s.sharesPassage(a.prose[n-1])
		supposed = continues && supposed || s.field == "title" && s.isCondition(0) && !a.asksForCut(s)
		cutting = continues && cutting || a.asksForCut(s)
		if !cutting || supposed || s.list == "goals" {
			continue
		}
		cut.asked = true
		for i, w := range s.words {
			if !w.money && s.at(i+1).text != "%" && s.at(i+1).text != "percent" || s.isConditional(i) {
				continue
			}
			size, isNewLevel := a.cutAt(s, i)
			cut.unsized = cut.unsized || isNewLevel
			if size > 0 && size < stated && len(cut.sizes) < mostCuts && !slices.Contains(cut.sizes, size) {
				cut.sizes = append(cut.sizes, size)
				if s.list == "" {
					cut.inAll += size
				}
			}
		}
	}
	a.cutsByLine(func(e finance.Expense, budgeted float64) { // naming a want's new level asks for the cut, in any words
		if size := e.Monthly() - budgeted; costWords[e.Kind] == nil && a.givesLevel(e, budgeted) &&
			len(cut.sizes) < mostCuts && !slices.Contains(cut.sizes, size) {
			cut.asked, cut.sizes = true, append(cut.sizes, size)
		}
	})
	for _, l := range a.budget.lines {
		if l.use == forLiving && l.name.has("cut", "cuts", "trimmed", "reduced", "lowered", "capped") {
			cut.asked, cut.unsized = true, true
		}
	}
	return cut.withoutTotal()
}

// givesLevel reports whether one passage has both a sum and the name of a cost. Elsewhere the sum may be another line's.
func (a *audit) givesLevel(cost finance.Expense, sum float64) bool {
	names, hasSum, hasName := namesOf(cost), false, false
	for n, s := range a.prose {
		continues := n > 0 && s.sharesPassage(a.prose[n-1])
		hasSum = continues && hasSum || s.names(sum, 0.005)
		hasName = continues && hasName || s.has(names...)
		if hasSum && hasName {
			return true
		}
	}
	return false
}

// withoutTotal leaves out the largest size if it is the sum of some others, so that no cut counts twice.
func (cut spendingCut) withoutTotal() spendingCut {
	slices.Sort(cut.sizes)
	if last := len(cut.sizes) - 1; last > 1 {
		parts := cut
		parts.sizes = cut.sizes[:last]
		if parts.comesTo(cut.sizes[last], 0) {
			parts.inAll = min(cut.inAll, cut.sizes[last])
			return parts
		}
	}
	return cut
}

// total is the whole cut, as the summary gives it or as the actions do.
func (cut spendingCut) total() (total float64) {
	for _, size := range cut.sizes {
		total += size
	}
	return max(cut.inAll, total-cut.inAll)
}

// comesTo reports whether some of the cuts add up to a sum.
func (cut spendingCut) comesTo(sum, slack float64) bool {
	for some := indexSet(1); some < 1<<len(cut.sizes); some++ {
		total := 0.0
		for i := range some.all() {
			total += cut.sizes[i]
		}
		if math.Abs(total-sum) <= slack+0.03*sum {
			return true
		}
	}
	return false
}

// accountedFor is how much of the money that is missing from stated costs the plan's cuts account for.
func (a *audit) accountedFor(cut spendingCut, stated, missing float64) float64 {
	switch total := stated - missing + a.h.Minimums; {
	case !cut.asked:
		return 0
	case cut.comesTo(missing, a.budget.slack(missing)):
		return missing
	case a.prose.names(stated-missing, 0.005), !near(total, a.h.TakeHome, 0.01) && a.prose.names(total, 0.005):
		return missing // the text gives the new total
	case len(cut.sizes) == 0, cut.unsized && cut.inAll == 0:
		return min(missing, cut.total()+unsizedCut*stated)
	}
	return min(missing, cut.total())
}

// cutAt reads the sum or percentage at i, in a passage that asks for a cut, as the size of that cut or as the new level
// of a cost.
func (a *audit) cutAt(s *sentence, i int) (size float64, isNewLevel bool) {
	from, to := s.clause(i)
	clause, lead := s.words[from:to], s.leadIn(i)
	times, _ := s.timesAMonth(i)
	sum := s.words[i].number * cmp.Or(times, 1)
	old, now := s.changeAt(i)
	switch {
	case s.followsOtherMoney(i), lead.topic&negation != 0, lead.oneOf("to", "at", "under") && s.words[from:i].has("from"):
		return 0, false
	case !s.words[i].money:
		return a.cutByShare(clause, lead, s.words[i].number/100), false
	case old > 0:
		return old - now, false
	case lead.text == "from":
		return a.cutFrom(sum), false
	case lead.oneOf("to", "at", "under", "on"):
		for _, e := range a.statedCosts() {
			if e.Monthly() > sum && clause.has(namesOf(e)...) {
				return e.Monthly() - sum, false
			}
		}
		size = a.cutDownTo(sum)
		if size == 0 && !slices.ContainsFunc(clause, a.namesSomeCost) {
			size = a.cutInAll(sum)
		}
		return size, size == 0
	case clause.cues()&cuts != 0, lead.oneOf("by", "saves", "saving", "frees", "freeing"), a.sumIsCut(s, i):
		return sum, false
	case slices.ContainsFunc(clause, word.isOtherMoney), clause.cues()&pays != 0,
		clause.has("earn", "spend", "home", "have", "leaves"), clause.has("is", "are") && !clause.has("that", "which"):
		return 0, false // the sum is what the household has or pays now, or what it does with the money
	}
	return sum, false
}

// cutByShare is the size of a cut by a share of the cost that a clause names, or of all costs if it names none.
func (a *audit) cutByShare(clause words, lead word, share float64) float64 {
	if clause.cues()&cuts == 0 || lead.oneOf("to", "at", "under", "from") {
		return 0
	}
	_, stated := a.leastLiving()
	named := 0.0
	for _, e := range a.statedCosts() {
		if clause.has(namesOf(e)...) {
			named += e.Monthly()
		}
	}
	switch {
	case !slices.ContainsFunc(clause, a.namesSomeCost):
		return share * stated
	case named > 0:
		return share * named
	}
	return min(share, unsizedCut) * stated // nobody knows what that cost is now
}

// cutInAll is the size of the cut that brings all living costs to this level. A level under half of them is taken to be
// that of a part, and gives 0.
func (a *audit) cutInAll(level float64) float64 {
	_, stated := a.leastLiving()
	if level < stated/2 {
		return 0
	}
	return max(stated-level, 0)
}

// statedCosts lists the costs that the household stated one by one.
func (a *audit) statedCosts() []finance.Expense {
	listed := slices.Clone(a.h.Profile.Expenses[:min(len(a.h.Profile.Expenses), mostSubjects)])
	return slices.DeleteFunc(listed, func(e finance.Expense) bool { return e.Kind == "total" })
}

// cutsByLine calls visit with each stated cost that has a smaller budget line under its own name.
func (a *audit) cutsByLine(visit func(stated finance.Expense, budgeted float64)) {
	for _, e := range a.statedCosts() {
		names := namesOf(e)
		for j := range a.budget.lines {
			l := &a.budget.lines[j]
			if l.use == forLiving && l.amount < e.Monthly() && l.name.has(names...) {
				visit(e, l.amount)
			}
		}
	}
}

// cutDownTo is the size of the cut that brings a stated cost to this level in the budget, or 0 if there is none.
func (a *audit) cutDownTo(level float64) (size float64) {
	a.cutsByLine(func(stated finance.Expense, budgeted float64) {
		if budgeted == level {
			size = max(size, stated.Monthly()-level)
		}
	})
	return size
}

// cutFrom is the size of a cut "from" a sum. If no stated cost is that sum, the whole of it may be cut.
func (a *audit) cutFrom(level float64) float64 {
	size := level
	a.cutsByLine(func(stated finance.Expense, budgeted float64) {
		if stated.Monthly() == level {
			size = min(size, level-budgeted)
		}
	})
	return size
}

// judgeLevel warns of "hold dining out to $500" where the budget has less for that. A lower sum may be a part of a line.
func (a *audit) judgeLevel(agrees *item, s *sentence, i int, times float64) (wrong bool) {
	if times != 0 && times != 1 || s.leadIn(i).text != "to" ||
		!s.at(0).oneOf("hold", "limit", "cap", "trim", "cut", "bring") ||
		slices.ContainsFunc(s.words[:i], word.isMoney) ||
		s.has("spending", "total", "other", "everything") {
		return false
	}
	named := func(l *budgetLine) bool { return l.use == forLiving && s.words[:i].has(keysOf(l.name)...) }
	said, budgeted := s.words[i].number, a.budget.sum(named)
	wants := a.budget.sum(func(l *budgetLine) bool { return l.Kind == finance.LineWants || named(l) })
	if budgeted == 0 || said < budgeted || roundsTo(said, budgeted) || roundsTo(said, wants) || a.isBudgeted(said) {
		return false
	}
	found := Finding{Target: s.place(), Stated: a.h.Money(said), Right: a.h.Money(budgeted)}
	found.Message = fmt.Sprintf("The text allows %s a month for a cost, but the budget has %s for it.", found.Stated, found.Right)
	agrees.warn(found)
	return true
}

package audit

import (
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
	sizes   []float64 // the different monthly sums, of which one may be the total of the others
	unsized bool      // some cut is given only as a new level
	inAll   bool      // the summary gives a size, which is taken for the whole cut
}

func (a *audit) cutAskedFor(stated float64) (cut spendingCut) {
	cutting := false
	for n := range a.prose {
		s := &a.prose[n]
		cutting = cutting && s.list == "actions" && s.sharesPassage(a.prose[n-1]) || asksForCut(s)
		if !cutting || s.list == "goals" {
			continue
		}
		cut.asked = true
		for i, w := range s.words {
			if !w.money {
				continue
			}
			size, isNewLevel := a.cutAt(s, i)
			cut.unsized = cut.unsized || isNewLevel
			if size > 0 && size < stated && len(cut.sizes) < mostCuts && !slices.Contains(cut.sizes, size) {
				cut.sizes = append(cut.sizes, size)
				cut.inAll = cut.inAll || s.list == ""
			}
		}
	}
	a.cutsByLine(func(e finance.Expense, budgeted float64) { // naming a want's new level asks for the cut, in any words
		if size := e.Monthly() - budgeted; costWords[e.Kind] == nil && a.prose.names(budgeted, 0.005) &&
			len(cut.sizes) < mostCuts && !slices.Contains(cut.sizes, size) {
			cut.asked, cut.sizes = true, append(cut.sizes, size)
		}
	})
	for _, l := range a.budget.lines {
		if l.use == forLiving && l.name.cues()&cuts != 0 {
			cut.asked, cut.unsized = true, true
		}
	}
	return cut
}

func (cut spendingCut) total() (total float64) {
	for _, size := range cut.sizes {
		total += size
	}
	return total
}

// comesTo reports whether some of the cuts add up to a sum.
func (cut spendingCut) comesTo(sum, slack float64) bool {
	for some := indexSet(1); some < 1<<len(cut.sizes); some++ {
		total := 0.0
		for i := range some.all() {
			total += cut.sizes[i]
		}
		// A total that is twice the largest size is a sum added to its own parts.
		if math.Abs(total-sum) <= slack+0.03*sum && (some.size() < 3 || total != 2*slices.Max(cut.sizes)) {
			return true
		}
	}
	return false
}

// explains reports whether the cuts that the text asks for account for the money that is missing from stated costs.
func (a *audit) explains(cut spendingCut, stated, missing float64) bool {
	switch total := stated - missing + a.h.Minimums; {
	case !cut.asked:
		return false
	case cut.comesTo(missing, a.budget.slack(missing)):
		return true
	case a.prose.names(stated-missing, 0.005), !near(total, a.h.TakeHome, 0.01) && a.prose.names(total, 0.005):
		return true // the text gives the new total
	case len(cut.sizes) == 0, cut.unsized && !cut.inAll:
		return missing <= cut.total()+unsizedCut*stated
	}
	return missing <= slices.Max(cut.sizes) // some of what is cut may pay for a new cost
}

// asksForCut reports whether a sentence speaks of spending less, and not of less debt, tax or saving.
func asksForCut(s *sentence) bool {
	if s.cue&cuts == 0 {
		for i := range s.words {
			if s.words[i].money && s.leadIn(i).oneOf("to", "under") && s.part(i-6, i).has("keep") &&
				s.at(i-2).topic&saving == 0 && s.part(i-4, i).topics()&livingCost != 0 {
				return true // as in "keep dining to $200"
			}
			if s.words[i].money && s.leadIn(i).text == "from" && s.at(i+1).text == "to" && s.at(i+2).money {
				return s.at(i+2).number < s.words[i].number
			}
		}
		return false
	}
	for i, w := range s.words {
		if w.cue&cuts == 0 || s.negated(i) && !s.has("but", "so", "instead") {
			continue
		}
		from, to := s.clause(i)
		clause := s.words[from:to]
		about := clause.topics()
		plain := clause.has("cut", "cuts", "cutting", "trim", "trims", "trimming", "cancel")
		vague := w.oneOf("hold", "limit", "stop", "down", "ends", "falls", "lower", "lowers", "find") &&
			!slices.ContainsFunc(clause, word.isMoney) && !s.setsLevel(i)
		otherMoney := about&(owing|saving|retirement|taxes|hsa) != 0 || clause.has("minimum", "interest", "rate", "it", "payment")
		if about&living != 0 || plain && !clause.has("interest", "rate", "tax", "taxes") || !vague && !otherMoney {
			return true
		}
	}
	return false
}

// setsLevel reports whether the word at i leads to a new level past a list, as in "hold dining and travel to $500".
func (s *sentence) setsLevel(i int) bool {
	rest := s.part(i, i+10)
	j := slices.IndexFunc(rest, word.isMoney)
	return j > 0 && rest[0].oneOf("hold", "limit", "lower") && rest.leadIn(j).oneOf("to", "at", "under")
}

// cutAt reads the sum at i, in a passage that asks for a cut, as the size of that cut or as the new level of a cost.
func (a *audit) cutAt(s *sentence, i int) (size float64, isNewLevel bool) {
	times, _ := s.timesAMonth(i)
	if times == 0 {
		times = 1
	}
	from, to := s.clause(i)
	sum, clause := s.words[i].number, s.words[from:to]
	switch lead := s.leadIn(i); {
	case lead.text == "from":
		if j := slices.IndexFunc(s.part(i+1, i+6), word.isMoney); j >= 0 {
			after, _ := s.timesAMonth(i + 1 + j)
			return (sum - s.words[i+1+j].number) * max(times, after), false
		}
		return a.cutFrom(sum * times), false
	case lead.oneOf("to", "at", "under") && s.words[from:i].has("from"):
		return 0, false
	case lead.oneOf("to", "at", "under"):
		for _, e := range a.h.Profile.Expenses {
			if e.Kind != "total" && e.Monthly() > sum*times && clause.has(namesOf(e)...) {
				return e.Monthly() - sum*times, false
			}
		}
		if size := a.cutDownTo(sum * times); size > 0 {
			return size, false
		}
		return 0, true
	case lead.text == "by" && clause.topics()&(owing|saving|retirement) == 0:
	case clause.cues()&lacks != 0 && clause.cues()&cuts == 0, clause.has("earn", "income"),
		clause.cues()&cuts == 0 && (clause.topics()&(owing|emergency|retirement) != 0 || clause.has("spend", "home", "puts")):
		return 0, false
	}
	return sum * times, false
}

// cutsByLine calls visit with each stated cost that has a smaller budget line under its own name.
func (a *audit) cutsByLine(visit func(stated finance.Expense, budgeted float64)) {
	for _, e := range a.h.Profile.Expenses[:min(len(a.h.Profile.Expenses), mostSubjects)] {
		names := namesOf(e)
		for j := range a.budget.lines {
			l := &a.budget.lines[j]
			if e.Kind != "total" && l.use == forLiving && l.amount < e.Monthly() && l.name.has(names...) {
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

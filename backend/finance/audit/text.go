package audit

import (
	"fmt"
)

// textTolerance allows for the rounding of a sum in a sentence.
const textTolerance = 0.04

// checkText compares the plan's words with its own figures. Words can be misread, so a finding is a warning unless its
// sentence can mean only one thing.
func (a *audit) checkText() {
	agrees := a.newItem(textCheck)
	if !a.h.IncomeKnown {
		agrees.skip("/summary", "Without an income, the budget has no amounts to compare the text with.")
		return
	}
	a.addAccountSubjects()
	a.checkShortfallIsTold(agrees)
	later := false // the passage has turned to a later phase
	for n := range a.prose {
		s := &a.prose[n]
		later = later && s.list == "actions" && s.sharesPassage(a.prose[n-1])
		if s.list == "goals" || s.assumption { // these tell what might be, not what the plan does
			continue
		}
		for i := range s.words {
			switch w := &s.words[i]; {
			case w.money:
				a.judgeSum(agrees, n, i, later)
			case w.number >= 2000, w.text == "months", w.text == "years":
				a.judgeTime(n, i)
				a.judgeRunway(agrees, s, i)
				a.judgeCover(s, i)
			case w.number > 0:
				a.judgeRetirementAge(s, i)
			case w.text == "track":
				a.judgeOnTrack(s, i)
			}
		}
		a.judgeSharing(agrees, n)
		later = later || s.isLater(len(s.words))
	}
	if !a.budgetAddsUp {
		agrees.forfeit("/summary", budgetDoesNotAddUp)
	}
}

// isLater reports whether the word at i is about a later phase of the plan, as after "once the card is gone" or with
// "from August". A "then" applies only to what follows it.
func (s *sentence) isLater(i int) bool {
	for j := range s.words {
		w := &s.words[j]
		putsOff := w.cue&postpones != 0 && (j < i || w.text != "then") && (w.text != "once" || s.at(j-1).text != "at")
		if putsOff || w.text == "next" && (j == 0 || s.at(j+1).oneOf("month", "year")) {
			return true
		}
		if j < i && s.at(0).text == "with" && w.oneOf("gone", "cleared", "paid", "done") {
			return true
		}
		if dated := w.cue&namesMonth != 0 || w.isYear(); dated && (j < i || s.at(j-1).text == "from") {
			return true
		}
	}
	return false
}

// isSupposed reports whether the sum at i belongs to something that the plan only considers.
func (s *sentence) isSupposed(i int) bool {
	from, to := s.clause(i)
	if from > 1 && s.at(from-1).oneOf("and", "or") && s.at(from-2).text != "," { // one "would" may govern both halves
		from, _ = s.clause(from - 2)
	}
	return s.has("if") || s.words[from:to].has("would", "could", "you'd", "it'd")
}

func (s *sentence) isHedged() bool { return s.cue&hedges != 0 || s.about&negation != 0 }

func (a *audit) judgeSum(agrees *item, n, i int, later bool) {
	s := &a.prose[n]
	times, readable := s.timesAMonth(i)
	if !readable || s.inRange(i) {
		return
	}
	from, to := s.clause(i)
	clause := s.words[from:to]
	// "You spend $500 more than you earn" is no hedge, though it has a "than".
	compares := s.part(i+1, i+5).has("more", "less") && s.part(i-2, i).has("spend", "spending")
	if s.isSupposed(i) || clause.topics()&negation != 0 || a.judgeWorking(agrees, figure{s, n, i, times}) {
		return
	}
	if clause.cues()&hedges != 0 && !compares {
		if clause.has("already", "currently", "only") {
			a.judgeCashFlow(agrees, s, i, times)
		}
		return
	}
	if times == 0 {
		a.judgeTarget(n, i, clause)
	}
	switch later = later || s.isLater(i); {
	case s.at(i-1).oneOf("every", "each") || s.at(i-2).text == "up" && s.at(i-1).text == "to":
	case clause.has("interest"), s.part(i-2, i).has("match"), a.matchEarned(figure{s, n, i, times}) != nil:
	case later:
		a.judgeLaterPayment(agrees, n, i, times)
	case a.judgeLevel(agrees, s, i, times):
	case !a.judgeCashFlow(agrees, s, i, times):
		a.judgePayment(agrees, n, i, times)
	}
}

// judgeTarget compares a sum that the text aims for with the plan's own target.
func (a *audit) judgeTarget(n, i int, clause words) {
	s := &a.prose[n]
	said, lead := s.words[i].number, s.part(i-4, i)
	aims := lead.has("target", "goal", "reach", "reaches", "becomes", "until", "till") || s.at(i+1).topic&emergency != 0 ||
		lead.has("build", "grow", "fill") && s.at(i-1).oneOf("to", "toward", "towards") ||
		lead.has("have", "need") && s.at(i+1).text == "for"
	if !aims || s.has("starter", "first", "initial", "mini", "small", "more", "remaining", "another", "each", "keep") {
		return
	}
	about := a.mentioned(clause)
	if about == 0 && s.field == "detail" {
		about = a.lastMentioned(n, i)
	}
	aimed := a.subjectsWhere(about, func(t *subject) bool { return t.target > 0 })
	if aimed == 0 || aimed != about || a.subjectsWhere(aimed, func(t *subject) bool {
		return a.prose.names(t.target, textTolerance) || near(said, t.target-a.h.Cash, textTolerance) ||
			t.use == forGoal && near(said, orZero(a.h.Profile.Goals[t.index].Amount), textTolerance)
	}) != 0 || nearAny(said, textTolerance, a.savings()) {
		return
	}
	first := a.firstOf(aimed)
	found := Finding{Target: s.place(), Stated: a.h.Money(said), Right: a.h.Money(first.target)}
	found.Message = fmt.Sprintf("The text aims for %s for %s, but the plan's target is %s.",
		found.Stated, first.name, found.Right)
	first.item.warn(found)
}

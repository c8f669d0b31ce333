package audit

import (
	"cmp"
	"slices"
	"strings"
)

var (
	// allSpending are the words for living costs as a whole, and someSpending those for a part that any household may have.
	allSpending  = strings.Fields("spend spends spending expenses costs budget living lifestyle outgoings bills")
	someSpending = strings.Fields("extras wants fun discretionary flexible nonessentials takeout takeaway delivery restaurants " +
		"restaurant lunches coffee drinks nights shopping purchases clothes clothing gifts hobbies travel trips vacations " +
		"subscription subscriptions streaming cable gym membership memberships eat cook cooking roommate lodger")
	// otherMoney are the words for money that is no living cost, beyond those that have a topic.
	otherMoney = strings.Fields("interest rate rates minimum payment balance contribution contributions stock stocks " +
		"holdings portfolio income pay hours check benefit benefits lender")
)

// namesSomeCost reports whether a word names a part of the living costs, such as dining or a cost that was stated.
func (a *audit) namesSomeCost(w word) bool {
	if a.costNames == nil {
		a.costNames = slices.Clone(someSpending)
		for _, names := range costWords {
			a.costNames = append(a.costNames, names...)
		}
		for _, e := range a.statedCosts() {
			// A quote is a sentence, and its shortest words name nothing.
			keys := slices.DeleteFunc(keysOf(scan(e.Quote)), func(key string) bool { return len(key) < 4 })
			a.costNames = append(a.costNames, keys...)
		}
		for _, l := range a.budget.lines[:min(len(a.budget.lines), mostSubjects)] {
			if l.use == forLiving {
				a.costNames = append(a.costNames, keysOf(l.name)...)
			}
		}
	}
	return !w.oneOf(allSpending...) && !w.isOtherMoney() && (w.topic&livingCost != 0 || w.oneOf(a.costNames...))
}

func (a *audit) namesSpending(w word) bool { return w.oneOf(allSpending...) || a.namesSomeCost(w) }

func (w word) isOtherMoney() bool {
	return w.topic&(owing|saving|retirement|taxes|hsa) != 0 || w.cue&lacks != 0 || w.oneOf(otherMoney...)
}

// asksForCut reports whether a sentence tells the household to spend less, whatever happens.
func (a *audit) asksForCut(s *sentence) bool {
	for i, w := range s.words {
		asks := w.money && a.sumIsCut(s, i) || w.cue&cuts != 0 && w.topic == 0 && a.cutsSpending(s, i)
		if asks && !s.isConditional(i) && (!s.negated(i) || s.has("but", "so", "instead")) {
			return true
		}
	}
	return false
}

// isConditional reports whether the word at i holds only if something happens. "If you cut" states the cut itself.
func (s *sentence) isConditional(i int) bool {
	from, to := s.clause(i)
	if s.isCondition(0) {
		return from > 0 || s.at(2).cue&cuts == 0
	}
	for j := from; j < to; j++ {
		if s.isCondition(j) {
			return true
		}
	}
	return s.at(to).text == "," && s.isCondition(to+1) || s.part(to, to+3).has("only") && s.has("if")
}

// isCondition reports whether a condition begins at the word at i.
func (s *sentence) isCondition(i int) bool {
	w, next := s.at(i), s.part(i+1, i+4)
	return w.oneOf("if", "unless", "when", "whenever") ||
		w.oneOf("once", "should") && next.at(0).oneOf("the", "you", "your", "it") ||
		w.oneOf("in", "during") && next.has("bad", "slow", "thin", "lean", "emergency", "case")
}

// followsOtherMoney reports whether the sum at i comes after a debt, a tax or the like in its clause.
func (s *sentence) followsOtherMoney(i int) bool {
	from, _ := s.clause(i)
	return slices.ContainsFunc(s.words[from:i], func(w word) bool { return w.isOtherMoney() && !w.oneOf("save", "saving") })
}

// cutsSpending reports whether the word of cutting at i is about living costs, and not about debt, tax or stress.
func (a *audit) cutsSpending(s *sentence, i int) bool {
	from, to := s.clause(i)
	before, after, clause := s.words[from:i], s.words[i+1:to], s.words[from:to]
	modal := slices.IndexFunc(before, func(w word) bool { return w.oneOf("can", "may", "might") })
	switch w := s.words[i]; {
	case w.text == "hold" && !s.setsLevel(i), w.text == "less" && after.at(0).text == "than",
		w.oneOf("find", "ends", "falls", "switch") && !slices.ContainsFunc(clause, word.isMoney):
		return false // as in "hold six months of expenses" and "find health insurance"
	case modal >= 0 && !before.at(modal-1).oneOf("you", "we"):
		return false // "an inspection can lower your premium" is a hope
	}
	for j, w := range after.part(0, 8) {
		switch {
		case w.isOtherMoney(), w.text == "it":
			return false
		case a.namesSpending(w):
			return !after.at(j + 1).isOtherMoney() // as in "the car loan"
		}
		if w.oneOf("by", "to", "with", "for") || w.text == "about" && !after.at(j+1).money {
			break // what follows is the way or the purpose
		}
	}
	if slices.ContainsFunc(clause, word.isOtherMoney) {
		return false
	}
	// With no object, the cost comes first, as in "dining falls to $200". Or only a size is given, as in "cut $700".
	next := after.at(0)
	noObject := next.text == "" || next.money || next.oneOf("to", "by", "from", "of", "on", "at", "in", ".", ";")
	if noObject && slices.ContainsFunc(before, a.namesSpending) || a.namesSpending(s.at(i-1)) || next.text == "back" {
		return true
	}
	j := slices.IndexFunc(after, word.isMoney)
	return j >= 0 && (s.leadIn(i+1+j) == s.words[i] || after.leadIn(j).oneOf("by", "of", "another") ||
		s.words[i].oneOf("cancel", "ditch"))
}

// sumIsCut reports whether the words around the sum at i ask for a cut, though none of them is a word of cutting.
func (a *audit) sumIsCut(s *sentence, i int) bool {
	from, _ := s.clause(i)
	before := s.words[from:i]
	if s.followsOtherMoney(i) {
		return false
	}
	switch lead := s.leadIn(i); {
	case lead.text == "on": // "live on $3,200"
		return before.has("live") && a.cutInAll(s.words[i].number) > 0
	case lead.oneOf("save", "saves", "frees"): // "get a roommate to save $800", but not "save $800 for travel"
		return slices.ContainsFunc(before, a.namesSomeCost) && !before.has("after", "left")
	case lead.oneOf("to", "under"): // "keep dining to $200"
		return before.has("keep") && slices.ContainsFunc(before, a.namesSpending)
	}
	old, lower := s.changeAt(i)
	return lower < old && slices.ContainsFunc(s.words[:i], a.namesSpending)
}

// changeAt reads "from $90 to $60" or "$60 instead of $90", given the place of the first sum. Otherwise it returns zeros.
func (s *sentence) changeAt(i int) (old, now float64) {
	j := slices.IndexFunc(s.part(i+1, i+6), word.isMoney)
	if j < 0 {
		return 0, 0
	}
	j += i + 1
	first, _ := s.timesAMonth(i)
	second, _ := s.timesAMonth(j)
	times := cmp.Or(first, second, 1)
	switch {
	case s.leadIn(i).text == "from":
		return times * s.words[i].number, times * s.words[j].number
	case s.at(j-2).oneOf("instead", "rather"):
		return times * s.words[j].number, times * s.words[i].number
	}
	return 0, 0
}

// setsLevel reports whether the word at i leads to a new level past a list, as in "hold dining and travel to $500".
func (s *sentence) setsLevel(i int) bool {
	rest := s.part(i, i+10)
	j := slices.IndexFunc(rest, word.isMoney)
	return j > 0 && rest.leadIn(j).oneOf("to", "at", "under")
}

package audit

import (
	"math/bits"
	"slices"

	"turnout/backend/finance"
)

// subject is a debt, a goal, the emergency fund or an account, as the plan's figures have it. The plan's text is
// compared with it.
type subject struct {
	name       string
	use        use
	index      int      // of the profile's debt or goal
	topic      topic    // of the words that name its kind
	keys       []string // the words of its own name, such as "visa" or "japan"
	lines      indexSet // of the budget
	paid       float64  // by those lines, each month
	target     float64
	month      int // in which the plan says that it is done, or Never
	datePlace  string
	paidLater  float64 // each month, in the later phases that the text gives it
	laterPlace string  // where the text does so
	givenUp    bool    // the plan calls it out of reach
	item       *item   // is charged for a wrong date or target
}

// addSubject finishes a subject from its name and its budget lines, and records it.
func (a *audit) addSubject(s subject, date *string, own func(*budgetLine) bool) {
	if len(a.subjects) == mostSubjects {
		return
	}
	s.month = finance.Never
	if date != nil {
		if month, exact := a.h.MonthOf(*date); exact {
			s.month = month
		}
	}
	for j := range a.budget.lines[:min(len(a.budget.lines), mostSubjects)] {
		if l := &a.budget.lines[j]; own(l) {
			s.lines |= 1 << j
			s.paid += l.amount
		}
	}
	a.subjects = append(a.subjects, s)
}

// keysOf returns the words of a name that may tell it from others.
func keysOf(name words) (keys []string) {
	for _, w := range name {
		if w.isDistinctive() {
			keys = append(keys, w.text)
		}
	}
	return keys
}

func (w word) isDistinctive() bool {
	return len(w.text) > 2 && w.number == 0 && w.cue == 0 && (w.topic == 0 || w.oneOf("visa", "mastercard", "amex"))
}

// addDebtSubject records a debt, if one of the plan's entries is about it alone.
func (a *audit) addDebtSubject(i int, dated *item) {
	s := subject{name: "the " + a.h.Loans[i].Name, use: forDebt, index: i, topic: a.debts.kinds[i], item: dated}
	var date *string
	if j := slices.Index(a.debtEntries, 1<<i); j >= 0 {
		s.keys, date = keysOf(a.debtNames[j]), a.plan.Debts[j].PayoffDate
		s.datePlace = pointer("debts", j, "payoff_date")
	}
	a.addSubject(s, date, func(l *budgetLine) bool { return l.use == forDebt && l.debts.has(i) })
}

// addGoalSubject records a goal. A goal of paying off debt, or of an emergency fund, is a subject already.
func (a *audit) addGoalSubject(i int, dated *item) {
	j, kind := slices.Index(a.goalEntries, 1<<i), a.goals.kinds[i]
	if j < 0 || kind&(owing|emergency) != 0 {
		return
	}
	entry := a.plan.Goals[j]
	s := subject{
		name: "“" + entry.Name + "”", use: forGoal, index: i, topic: kind | a.goalNames[j].topics()&goalKinds&^owing&^emergency,
		keys: keysOf(a.goalNames[j]), target: orZero(entry.Target), item: dated, datePlace: pointer("goals", j, "date"),
		givenUp: is(entry.Reachable, false),
	}
	a.addSubject(s, entry.Date, func(l *budgetLine) bool {
		return l.goals.has(i) || kind == retirement && l.use == forInvesting
	})
}

func (a *audit) addAccountSubjects() {
	for _, account := range [...]topic{workplace | solo, roth | ira, hsa} {
		s := subject{name: "that account", use: forInvesting, topic: account}
		a.addSubject(s, nil, func(l *budgetLine) bool {
			return l.use == forInvesting && (l.about|l.accounts|accountOf(l.Kind))&account != 0
		})
	}
	s := subject{name: "investing", use: forInvesting, topic: brokerage}
	a.addSubject(s, nil, func(l *budgetLine) bool { return l.use == forInvesting && l.accounts == 0 })
}

// mentioned returns the subjects that some words may be about. A word that fits several returns them all.
func (a *audit) mentioned(ws words) (found indexSet) {
	var keyed indexSet
	for j := range ws {
		w, afterKey := &ws[j], keyed != 0
		keyed = 0
		if w.topic == 0 && (w.cue != 0 || len(w.text) < 3) {
			continue
		}
		for k := range a.subjects {
			if slices.Contains(a.subjects[k].keys, w.text) {
				keyed |= 1 << k
			}
		}
		found |= keyed
		if keyed != 0 || afterKey || w.topic == 0 { // in "Chase card", the first word says which card
			continue
		}
		for k := range a.subjects {
			if a.subjects[k].isNamedAt(ws, j) {
				found |= 1 << k
			}
		}
	}
	return found
}

// isNamedAt reports whether the word at j names the subject's kind. The next word tells "car loan" from "car fund".
func (s *subject) isNamedAt(ws words, j int) bool {
	w := &ws[j]
	if w.topic&(s.topic|owing|saving) == 0 {
		return false
	}
	next, last := ws.at(j+1).topic, ws.at(j-1).topic
	switch {
	case w.topic&s.topic == 0 && w.oneOf("loan", "loans", "debt", "debts"):
		return s.use == forDebt && last&debtKinds == 0 && (s.topic != card || w.oneOf("debt", "debts"))
	case w.topic&s.topic == 0:
		return w.oneOf("savings", "fund") && (s.use == forFund || s.use == forGoal) && last&(goalKinds|limited|brokerage) == 0
	case s.use == forDebt:
		return next&(saving|living) == 0 && (s.topic != taxes || w.text == "irs" || (w.topic|next)&(owing|paying) != 0)
	case s.use == forGoal:
		isVerb := w.cue&pays != 0 && (ws.at(j+1).money || ws.at(j+1).oneOf("its", "it", "the", "that", "your")) // "move it"
		return next&(owing|living) == 0 && w.topic&(limited|owing) == 0 && !isVerb
	}
	return true
}

// isNamedIn reports whether the words name the subject or its kind, and not merely "savings" or "debt".
func (s *subject) isNamedIn(ws words) bool { return ws.topics()&s.topic != 0 || ws.has(s.keys...) }

func isDebt(s *subject) bool { return s.use == forDebt }

// subjectsWhere returns those of the subjects that pass a test.
func (a *audit) subjectsWhere(among indexSet, test func(*subject) bool) (found indexSet) {
	for k := range among.all() {
		if k < len(a.subjects) && test(&a.subjects[k]) {
			found |= 1 << k
		}
	}
	return found
}

// lastMentioned returns what a pronoun at a place in sentence n stands for: the subjects of the nearest earlier clause
// of its passage that has any.
func (a *audit) lastMentioned(n, before int) indexSet {
	for m := n; m >= 0 && a.prose[m].sharesPassage(a.prose[n]); m-- {
		ws := a.prose[m].words
		if m == n {
			ws = ws[:before]
		}
		if found := a.mentioned(ws); found != 0 {
			return found
		}
	}
	return 0
}

func (a *audit) firstOf(subjects indexSet) *subject {
	return &a.subjects[bits.TrailingZeros64(uint64(subjects))]
}

const everything = ^indexSet(0)

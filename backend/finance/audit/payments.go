package audit

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
)

// destination returns the subjects to which a clause sends the sum at i of sentence n, or none if it sends it nowhere
// that the audit knows. It is explicit if the clause names them, and else they come from earlier in the passage.
func (a *audit) destination(n, i int) (about indexSet, explicit bool) {
	s := &a.prose[n]
	from, to := s.clause(i)
	clause, rest := s.words[from:to], s.words[i:to]
	if !isAboutPaying(clause) {
		return 0, false
	}
	if source := slices.IndexFunc(rest, func(w word) bool { return w.oneOf("from", "of") }); source >= 0 {
		target := rest[source:].toward()
		if target < 0 {
			return 0, false
		}
		rest = rest[source+target:]
	}
	if about = a.mentioned(rest); about != 0 {
		return about, true
	}
	if rest.toward() >= 0 && rest.cues()&refers == 0 {
		return 0, false
	}
	if about = a.mentioned(s.words[from:i]); about != 0 {
		return about, true
	}
	about = a.lastMentioned(n, i)
	// "That is $210 a month" commonly follows a contribution that is given as a share of pay.
	restates := s.leadIn(i).text == "is" && clause.has("that") &&
		a.subjectsWhere(about, func(t *subject) bool { return t.use == forInvesting }) == about
	leads := i == from && (s.field == "detail" || s.leadIn(i).text == "then") // as in "$500 a month does it"
	if !restates && !leads && (clause.cues()&pays == 0 || len(rest) > 7) {
		return 0, false
	}
	return about, false
}

// isAboutPaying reports whether a sum in a clause may be what one thing is paid. It is not if it is a cut, an income,
// a cost, what someone else adds, or a sum for each of several.
func isAboutPaying(clause words) bool {
	each := slices.IndexFunc(clause, func(w word) bool { return w.text == "each" })
	return (clause.cues()&(cuts|windfall) == 0 || clause.has("down", "raise")) &&
		(!clause.has("%") || !clause.has("gives", "yields")) &&
		(each < 0 || clause.at(each+1).oneOf("month", "week", "year")) &&
		!clause.has("employer", "company", "match", "matches", "matched", "tax", "taxes", "limit", "least", "yourself", "apiece",
			"income", "spend", "spending", "cost", "costs", "fee", "fees", "earn", "earns", "saves", "worth", "withdraw",
			"withdrawal", "withdrawals", "draw", "draws", "provides", "supports", "security", "pension", "benefit", "need",
			"needs", "takes", "requires", "afford", "live", "insurance", "premium", "rent")
}

// toward is the place of the first word that leads to where money goes, or -1.
func (ws words) toward() int {
	for j, w := range ws {
		if next := ws.at(j + 1); w.oneOf("to", "into", "in", "on", "toward", "towards", "for", "at") &&
			next.count() == 0 && !next.oneOf("all", "total", "now", "top") {
			return j
		}
	}
	return -1
}

// judgePayment compares a sum that the text sends somewhere with what the budget sends there.
func (a *audit) judgePayment(agrees *item, n, i int, times float64) {
	s := &a.prose[n]
	about, explicit := a.destination(n, i)
	if about == 0 {
		a.judgeSaving(agrees, s, i, times)
		return
	}
	said, first := s.words[i].number*times, a.firstOf(about)
	if funded := a.subjectsWhere(about, func(t *subject) bool { return t.paid > 0 }); funded != 0 {
		first = a.firstOf(funded)
	}
	if times == 0 { // it may be for a month, or paid once
		said = s.words[i].number
		verbs := s.part(i-3, i)
		if s.at(i-1).text == "and" { // one verb may govern two sums
			verbs = s.words[:1]
		}
		toDebt := explicit && first.use == forDebt && verbs.has("pay", "put", "send", "throw") && !a.isPaidOnce(said)
		if !toDebt && !s.repeats(i) {
			return
		}
	}
	if a.budgetAllows(said, about|a.mentioned(s.words)) {
		return
	}
	elsewhere := a.budgetAllows(said, everything) || a.isBudgeted(said)
	// What is taken from a paycheck may be outside the budget.
	payroll := a.subjectsWhere(about, func(t *subject) bool { return t.topic&(workplace|hsa|retirement) != 0 }) != 0
	beforePay := said > first.paid && a.savesFromPay() && said <= first.paid/leastAfterTax+a.mostSavedFromPay()
	if elsewhere && (!explicit || first.paid == 0) || payroll && (first.paid == 0 || beforePay) {
		return
	}
	found := Finding{Target: s.place(), Stated: a.h.Money(said), Right: a.h.Money(first.paid)}
	found.Message = fmt.Sprintf("The text sends %s to %s, but the budget gives it %s a month.",
		found.Stated, first.name, found.Right)
	// Only a title such as "Pay $500 a month on the card" is sure to be about this month and the whole payment.
	from, to := s.clause(i)
	plain := s.field == "title" && i == 1 && s.about&extra == 0 && to-from == len(s.words) && times == 1
	if plain && explicit && about.size() == 1 && first.lines.size() == 1 && said > 1.2*first.paid &&
		!elsewhere && !payroll && !a.passageQualifies(n, first.paid) {
		found.Severity = Major
		agrees.prove(found)
		return
	}
	agrees.warn(found)
}

// judgeSaving checks "Save $450 a month", which names no place for the money. Some of the budget's lines must add up to it.
func (a *audit) judgeSaving(agrees *item, s *sentence, i int, times float64) {
	from, to := s.clause(i)
	if times == 0 || s.list != "actions" || i > from+2 || !s.at(from).oneOf("save", "invest", "automate") ||
		!isAboutPaying(s.words[from:to]) || s.words[i:to].has("on", "by", "more") || a.savesFromPay() && s.about&limited != 0 {
		return
	}
	var saved []float64
	for _, l := range a.budget.lines {
		if (l.use == forFund || l.use == forGoal || l.use == forInvesting) && len(saved) < 8 {
			saved = append(saved, l.amount)
		}
	}
	said := s.words[i].number * times
	fits := func(sum float64) bool { return roundsTo(said, sum) }
	if a.isBudgeted(said) || slices.ContainsFunc(append(subtotals(saved), a.sparesAfterDebts()...), fits) {
		return
	}
	agrees.warn(Finding{
		Target: s.place(), Stated: a.h.Money(said), Right: "a sum of the budget",
		Message: fmt.Sprintf("The text saves %s a month, but no lines of the budget come to that.", a.h.Money(said)),
	})
}

// repeats reports whether the sum at i, which has no period of its own, is paid again and again: it follows "keep
// paying", or a monthly sum and an "and".
func (s *sentence) repeats(i int) bool {
	if s.leadIn(i).text == "paying" && s.at(i-2).oneOf("keep", "continue") ||
		s.leadIn(i).text == "at" && s.at(i-2).text == "stay" {
		return true
	}
	for j := 0; j < i && s.leadIn(i).text == "and"; j++ {
		if times, _ := s.timesAMonth(j); s.words[j].money && times == 1 || s.words[j].money && s.leadIn(j).text == "paying" {
			return !s.has("now", "today", "once", "from", "by")
		}
	}
	return false
}

// isPaidOnce reports whether a sum is one that the plan may pay at once: its own, a balance, or some outside money.
func (a *audit) isPaidOnce(sum float64) bool {
	return a.outsideMoney().spoken || roundsTo(sum, a.h.Cash-a.cashKept()) || nearAny(sum, textTolerance, a.balances()) ||
		slices.ContainsFunc(a.payments, func(p payment) bool { return roundsTo(sum, p.lump) || roundsTo(sum, p.lump+p.own) })
}

// judgeLaterPayment records what the text says that a goal gets in a later phase, for checkSchedule. After a payment
// from savings, "then $500 a month" is no later phase, unless other lines could have freed that sum.
func (a *audit) judgeLaterPayment(agrees *item, n, i int, times float64) {
	s := &a.prose[n]
	if times == 0 && s.at(i+1).text == "of" && s.part(i+2, i+6).has("payment", "payments", "freed") {
		times = 1 // a part of a monthly payment is monthly too
	}
	if times == 0 {
		return
	}
	about, explicit := a.destination(n, i)
	said := s.words[i].number * times
	if about.size() == 1 && s.leadIn(i).text == "then" && !s.has("once", "after", "when", "until") {
		paid := a.firstOf(about).paid
		if paid > 0 && !a.prose.names(paid, textTolerance) && !a.budgetAllows(said-paid, everything) {
			a.judgePayment(agrees, n, i, times)
		}
	}
	for k := range about.all() {
		t := &a.subjects[k]
		// "Put in $250 a month", or "in its own account", goes to what the action's title names.
		titled := (!explicit || s.has("own", "separate")) && s.field == "detail" && t.isNamedIn(a.prose[n-1].words)
		isNew := said != t.paidLater && (said != t.paid || s.has("more", "extra", "another", "add"))
		if t.use == forGoal && (about.size() == 1 || t.isNamedIn(s.words) || titled) && isNew {
			t.paidLater += said
			t.laterPlace = s.place()
		}
	}
}

// judgeSharing checks a sentence such as "After the card, put $600 a month in the 529 and $597 in savings". Its sums
// can be no more than the lines that have ended by then, and what their destinations get already.
func (a *audit) judgeSharing(agrees *item, n int) {
	s := &a.prose[n]
	first := slices.IndexFunc(s.words, word.isMoney)
	if first < 0 || !s.at(0).oneOf("after", "once", "when", "with") || s.isHedged() || a.outsideMoney().spoken ||
		len(a.outsideMoney().changes) > 0 || s.has("payment", "freed", "frees", "split", "of", "from", "then") {
		return
	}
	ended := a.subjectsWhere(a.mentioned(s.words[:first]), func(t *subject) bool { return t.month != finance.Never })
	said := 0.0
	for i := first; i < len(s.words); i++ {
		if times, _ := s.timesAMonth(i); s.words[i].money && (times == 1 || times == 0 && s.repeats(i)) {
			said += s.words[i].number
		}
	}
	if ended == 0 || said == 0 {
		return
	}
	by, lines := 0, indexSet(0)
	for k := range ended.all() {
		by = max(by, a.subjects[k].month)
	}
	paying := a.mentioned(s.words) | a.lastMentioned(n, 0)
	for k, t := range a.subjects {
		if t.month <= by || t.use == forFund || paying.has(k) {
			lines |= t.lines
		}
	}
	most := 0.0
	for j := range lines.all() {
		most += a.budget.lines[j].amount
	}
	if said > most && !roundsTo(said, most) {
		found := Finding{Target: s.place(), Stated: a.h.Money(said), Right: "at most " + a.h.Money(most)}
		found.Message = fmt.Sprintf("The text shares out %s a month, but only %s is free by then.", found.Stated, a.h.Money(most))
		agrees.warn(found)
	}
}

// passageQualifies reports whether the passage of sentence n puts off its advice, or also gives the budget's sum.
func (a *audit) passageQualifies(n int, budgeted float64) bool {
	return slices.ContainsFunc(a.prose[n:], func(s sentence) bool {
		return s.sharesPassage(a.prose[n]) && (s.cue&(postpones|windfall|namesMonth) != 0 ||
			s.has("from", "start", "if", "average") || s.names(budgeted, textTolerance))
	})
}

func roundsTo(said, right float64) bool { return math.Abs(said-right) <= max(6, textTolerance*right) }

// budgetAllows reports whether a monthly sum is one that the plan has for these subjects: a line, what one of them
// gets, its minimum or the part above that, or what all of one kind get together.
func (a *audit) budgetAllows(said float64, about indexSet) bool {
	var lines indexSet
	above, minimums := 0.0, 0.0
	for k := range a.subjectsWhere(about, func(*subject) bool { return true }).all() {
		t := &a.subjects[k]
		lines |= t.lines
		if roundsTo(said, t.paid) {
			return true
		}
		if t.use == forDebt {
			least := a.h.Loans[t.index].Minimum
			above, minimums = above+max(t.paid-least, 0), minimums+least
			if roundsTo(said, least) || roundsTo(said, t.paid-least) || roundsTo(said, a.payments[t.index].stated) {
				return true
			}
		}
	}
	var byUse [forTax + 1]float64
	total := 0.0
	for j := range lines.all() {
		l := &a.budget.lines[j]
		byUse[l.use] += l.amount
		total += l.amount
		if roundsTo(said, l.amount) {
			return true
		}
	}
	return slices.ContainsFunc(append(byUse[:], total, above, minimums, total-byUse[forDebt]+above),
		func(sum float64) bool { return roundsTo(said, sum) })
}

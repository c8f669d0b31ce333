package audit

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
)

// judgeCashFlow checks a sum that the text calls spare, short or spent each month. It reports whether the sum is one
// of those.
func (a *audit) judgeCashFlow(agrees *item, s *sentence, i int, times float64) bool {
	from, to := s.clause(i)
	lead, trail := s.part(max(i-5, from), i), s.part(i+1, min(i+6, to))
	said := s.words[i].number
	if times != 1 && (times != 0 || !s.has("month", "monthly") || near(said, a.cashKept(), textTolerance)) {
		return false
	}
	var what string
	var fair []float64
	qualified := true // the sentence may say what the sum is left after
	switch {
	case (lead.cues()|trail.cues())&lacks != 0 && s.words[from:to].cues()&cuts == 0 && s.leadIn(i).text != "to",
		lead.cues()&lacks != 0 && s.leadIn(i).text == "to", // as in "that cuts the gap to $40 a month"
		lead.has("spend", "spending") && trail.has("more", "beyond", "above") && !trail.has("on"),
		trail.has("underwater", "red", "hole") || trail.has("under") && trail.has("water"),
		s.part(i-6, i).has("exceeds", "exceed") && s.part(i-3, i).has("income", "pay"):
		what = "short"
		for _, spare := range a.sparesEachMonth() {
			fair = append(fair, -spare)
		}
		fair[0] = orZero(a.plan.MonthlyShortfall)
	case trail.has("spare", "left", "surplus", "slack", "breathing", "unspent", "unallocated", "leftover", "unclaimed",
		"unassigned", "uncommitted", "margin"),
		s.part(i-6, i).has("exceeds") && s.part(i-3, i).has("spending", "expenses", "costs"),
		trail.has("work") && trail.has("with"),
		trail.has("ahead") && !trail.has("of", "to"),
		lead.has("spend", "spending") && trail.has("less") && s.part(i, i+10).has("earn", "make", "home"),
		(lead.has("surplus") || s.part(i-3, i).has("leaves", "leaving")) && !trail.has("for", "in", "to", "on"):
		what, qualified = "left over", s.has("after", "before", "leaves", "leaving", "beyond", "once", "that", "this")
		if qualified {
			fair = a.sparesEachMonth()
		} else {
			fair = a.sparesAfterDebts()
		}
	case s.leadIn(i).text == "spend" && lead.has("you") && times == 1 && !trail.has("on", "less"):
		_, stated := a.leastLiving()
		planned := a.budget.sum(a.paysForLiving) + a.shortfallOutside()
		what, fair = "spent", []float64{stated + a.h.Minimums, stated, planned + a.h.Minimums, planned}
	default:
		return false
	}
	if _, stated := a.leastLiving(); what == "left over" && !qualified && said == stated+a.h.Minimums-a.h.TakeHome &&
		!slices.Contains(fair, said) {
		fair = []float64{0} // it is the household's deficit, with the wrong sign
	}
	if a.mentioned(s.words[from:to]) != 0 && what == "short" || a.h.LivingSource != finance.LivingStated ||
		slices.ContainsFunc(fair, func(right float64) bool { return math.Abs(said-right) <= roundingOf(said) }) ||
		what != "short" && (qualified && a.budgetAllows(said, everything) || a.isWhatTheTextLeaves(s, said)) {
		return true
	}
	agrees.warn(Finding{
		Target: s.place(), Stated: a.h.Money(said), Right: a.h.Money(max(fair[0], 0)),
		Message: fmt.Sprintf("The text has %s a month %s, but the plan's figures give %s.",
			a.h.Money(said), what, a.h.Money(max(fair[0], 0))),
	})
	return true
}

// roundingOf is how far a sum may be from what it stands for. A rounder sum may be further.
func roundingOf(said float64) float64 {
	if math.Mod(said, 50) == 0 {
		return max(25, 0.06*said)
	}
	return max(15, 0.02*said)
}

// isWhatTheTextLeaves reports whether a sum is the difference of two others in its sentence.
func (a *audit) isWhatTheTextLeaves(s *sentence, said float64) bool {
	return slices.ContainsFunc(s.words, func(w word) bool { return w.money && s.names(w.number+said, 0.005) })
}

// sparesEachMonth lists what a plan may fairly call left over, or short if it is negative: pay less the planned or
// the stated costs, before or after each other kind of line. The usual meaning comes first.
func (a *audit) sparesEachMonth() []float64 {
	afterDebts, others := a.spares()
	return append(afterDebts, others...)
}

// sparesAfterDebts keeps only the meanings that need no explaining: all costs and minimum payments are taken off.
func (a *audit) sparesAfterDebts() []float64 {
	afterDebts, _ := a.spares()
	return afterDebts
}

func (a *audit) spares() (afterDebts, others []float64) {
	h, b := a.h, &a.budget
	_, stated := a.leastLiving()
	planned := b.sum(a.paysForLiving) + a.shortfallOutside()
	wants := b.sum(func(l *budgetLine) bool { return l.Kind == finance.LineWants })
	debts := b.sum(func(l *budgetLine) bool { return l.use == forDebt })
	tax := b.sum(func(l *budgetLine) bool { return l.use == forTax })
	invested := b.sum(func(l *budgetLine) bool { return l.use == forInvesting })
	payroll := a.payrollLines()
	for _, pay := range [...]float64{orZero(a.plan.MonthlyTakeHome), h.TakeHome} {
		after := func(living float64) []float64 {
			left := pay - living - h.Minimums
			return []float64{left, left - tax, left - invested, left - payroll, pay - living - debts}
		}
		afterDebts = slices.Concat(afterDebts, after(planned), after(stated))
		others = append(append(others, after(planned-wants)...), pay-planned, pay-stated, pay-planned+wants)
	}
	return afterDebts, others
}

// checkShortfallIsTold checks that the text owns up to the plan's shortfall.
func (a *audit) checkShortfallIsTold(agrees *item) {
	shortfall := orZero(a.plan.MonthlyShortfall)
	if shortfall <= max(0.02*a.h.TakeHome, a.budget.slack(0)) {
		return
	}
	found := Finding{Target: "/summary", Right: a.h.Money(shortfall)}
	denies := func(s sentence) bool {
		i := slices.IndexFunc(s.words, func(w word) bool { return w.cue&lacks != 0 })
		return i > 0 && s.part(i-2, i).has("no", "not") && s.cue&(hedges|postpones|cuts) == 0 && !s.has("will", "run", "term")
	}
	if n := slices.IndexFunc(a.prose, denies); n >= 0 {
		found.Target = a.prose[n].place()
		found.Message = fmt.Sprintf("The text denies a shortfall, but the plan has one of %s a month.", found.Right)
		agrees.warn(found)
	}
	if !a.prose.names(shortfall, 0.1) && !a.prose.names(12*shortfall, 0.1) && !a.prose.advises(func(ws words) bool {
		return ws.cues()&lacks != 0 || ws.has("draw", "draws", "drawing", "withdraw", "withdrawal", "withdrawals", "runway")
	}) {
		found.Message = fmt.Sprintf("The plan has a shortfall of %s a month, and its text never says so.", found.Right)
		agrees.warn(found)
	}
}

// drawable is the savings that can pay for a shortfall.
func (a *audit) drawable() float64 {
	if a.h.Retired || a.h.Age >= 55 {
		return a.cashKept() + a.h.Brokerage + a.h.Sheltered
	}
	return a.cashKept() + a.h.Brokerage
}

// judgeRunway checks how long the text says that savings pay for the shortfall.
func (a *audit) judgeRunway(agrees *item, s *sentence, i int) {
	shortfall := orZero(a.plan.MonthlyShortfall)
	if shortfall == 0 || a.h.Profile.CashSavings == nil || s.isHedged() || s.cue&(windfall|postpones) != 0 {
		return
	}
	said, isTime := a.periodAt(s.words, i)
	if !isTime || !s.part(said.start-4, said.start).has("last", "lasts", "cover", "covers", "carry", "carries") ||
		!s.has("savings", "cash", "money") {
		return
	}
	// Savings that run down are a debt turned round.
	lasts := monthsToReach(-a.drawable()-a.outsideMoney().once, 0, highestReturn/12, shortfall, nil)
	if lasts != finance.Never && float64(said.first) > 1.2*float64(lasts)+1 {
		agrees.warn(Finding{
			Target: s.place(), Stated: said.text, Right: fmt.Sprintf("at most %d months", lasts),
			Message: fmt.Sprintf("The text overstates how long savings last: at %s a month, they last at most %d months.",
				a.h.Money(shortfall), lasts),
		})
	}
}

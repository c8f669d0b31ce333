package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

// leastBuffer is the cash, in months of take-home pay, below which a household has no buffer to speak of.
const leastBuffer = 0.25

// cashKept is the household's cash after the payments that the plan makes at once.
func (a *audit) cashKept() float64 {
	kept := a.h.Cash
	for _, entry := range a.plan.Debts {
		kept -= orZero(entry.PayNow)
	}
	return max(kept, 0)
}

// checkBuffer checks that the plan keeps cash for a bad month, or builds it.
func (a *audit) checkBuffer() {
	h, fund := a.h, orZero(a.plan.EmergencyFund)
	a.buffer = a.newItem(bufferCheck)
	saves := func(l *budgetLine) bool { return l.use == forFund || l.about&emergency != 0 }
	a.addSubject(subject{name: "the emergency fund", use: forFund, topic: emergency, target: fund, item: a.buffer}, nil, saves)
	if !h.IncomeKnown || h.Needs+h.Wants == 0 {
		a.buffer.skip("/emergency_fund", "A buffer can be sized only from an income and living costs.")
		return
	}
	least, building := leastBuffer*h.TakeHome, a.budget.sum(saves) > 0
	exposed := h.Profile.CashSavings != nil && a.cashKept()+h.Brokerage < least && !building && !h.Retired
	spoken := a.prose.advises(func(ws words) bool {
		return ws.topics()&emergency != 0 || fund > 0 && ws.names(fund, textTolerance)
	})
	found := Finding{Target: "/emergency_fund", Stated: h.Money(fund), Right: "about " + h.Money(h.Fund)}
	switch {
	case fund == 0:
		found.Message = "The plan sets no emergency fund."
		declined := a.plan.EmergencyFund != nil && h.Profile.CashSavings != nil && !building && !h.Retired &&
			a.cashKept()+h.Brokerage < 2*h.TakeHome
		if (declined || exposed && !spoken) && a.spareMoney() > least/10 {
			found.Severity = Major
			found.Message = fmt.Sprintf("The plan sets no emergency fund, and leaves %s in cash.", h.Money(a.cashKept()))
		}
		a.buffer.fail(found)
	case fund < min(least, h.Fund):
		found.Message = fmt.Sprintf("An emergency fund of %s would not last a week.", found.Stated)
		a.buffer.warn(found)
	case exposed && a.cashKept() < min(h.Cash, h.Starter):
		found.Stated, found.Right = h.Money(a.cashKept()), "at least "+h.Money(min(h.Cash, least))
		found.Message = fmt.Sprintf("The plan spends savings down to %s, and puts nothing back.", found.Stated)
		a.buffer.warn(found)
	case !building && !spoken && h.Profile.CashSavings != nil && h.Cash+h.Brokerage < fund/2 && a.spareMoney() > least/10:
		found.Target, found.Stated, found.Right = "/budget", "", "a line for it"
		found.Message = "Neither the budget nor the text does anything to build the emergency fund."
		a.buffer.warn(found)
	}
	if !a.budgetAddsUp {
		a.buffer.forfeit("/emergency_fund", budgetDoesNotAddUp)
	}
}

// judgeCover checks "the reserve is six months of spending", in a sentence that gives no sum.
func (a *audit) judgeCover(s *sentence, i int) {
	months := s.at(i - 1).count()
	if s.at(i).text != "months" || months == 0 || s.isHedged() || s.isLater(i) || a.h.LivingSource != finance.LivingStated ||
		!s.part(i+1, i+5).has("spending", "expenses", "costs", "bills", "essentials") || s.at(i-2).count() > 0 ||
		s.at(i-2).oneOf("to", "or", "in", "first") && s.at(i-3).count() > 0 || s.at(i-2).oneOf("least", "than") ||
		s.has("track", "review", "log", "last", "past", "first", "starter", "toward") || orZero(a.plan.EmergencyFund) == 0 ||
		slices.ContainsFunc(s.words, word.isMoney) {
		return
	}
	right := a.costsOf(months)
	if nearAny(a.fund(), 0.25, right) || nearAny(a.cashKept(), 0.25, right) ||
		s.has("have", "savings", "today", "now") && nearAny(a.h.Cash, 0.25, right) {
		return
	}
	found := Finding{Target: s.place(), Stated: s.at(i-1).text + " months", Right: "about " + a.h.Money(right[0])}
	found.Message = fmt.Sprintf("The text speaks of %s of costs, which is %s, but the plan's fund is %s.",
		found.Stated, found.Right, a.h.Money(a.fund()))
	a.buffer.warn(found)
}

// bufferMayEndEarly reports whether the budget's saving for emergencies may stop at a first buffer. It does not if the
// text sends that sum toward the full fund.
func (a *audit) bufferMayEndEarly() bool {
	starter := a.budget.sum(func(l *budgetLine) bool { return l.Kind == finance.LineStarterBuffer })
	return starter > 0 && !a.prose.namesTogether(starter, a.fund())
}

// spareMoney is what the budget has left after living costs, tax and minimum payments.
func (a *audit) spareMoney() float64 {
	return a.budget.sum(func(l *budgetLine) bool { return l.use != forLiving && l.use != forTax }) - a.h.Minimums
}

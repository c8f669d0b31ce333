package audit

import (
	"fmt"
	"math"
	"slices"
)

const claimTolerance = 0.05

// checkClaims checks each amount or rate that the plan's text presents as a fact about the household, or as a legal limit.
func (a *audit) checkClaims() {
	claims := a.newItem(factsCheck)
	for n := range a.prose {
		s := &a.prose[n]
		for i := range s.words {
			switch w := &s.words[i]; {
			case w.text == "%":
				a.judgePercent(claims, n, i)
			case w.text == "highest":
				a.judgeDearest(claims, n, i)
			case w.money && !s.at(i+1).money && !s.at(i-1).money: // two sums together are a range
				a.judgeAmount(claims, n, i)
			}
		}
		a.judgeMatch(claims, s)
	}
	a.judgeMatchLines(claims)
}

func (a *audit) judgeAmount(claims *item, n, i int) {
	s := &a.prose[n]
	if found, wrong := a.judgeClaim(*s, i); wrong {
		found.Target, found.Stated = s.place(), a.h.Money(s.words[i].number)
		claims.record(found)
	} else if times, readable := s.timesAMonth(i); readable {
		a.judgeRestated(claims, figure{s, n, i, times})
		a.judgeWindfall(claims, figure{s, n, i, times})
	}
}

func (a *audit) judgeClaim(s sentence, i int) (found Finding, wrong bool) {
	if accounts := s.limitedAt(i); accounts != 0 {
		return a.judgeLimit(s.words[i].number, accounts)
	}
	subject := s.ownedAt(i)
	if subject == nil || s.assumption || subject.has("spare", "free") || s.part(i-30, i).topics()&(supposing|negation) != 0 ||
		s.part(i-8, i+4).has("more", "extra", "less", "raise", "by", "will", "could", "left", "remaining", "target", "goal",
			"new", "future", "need", "needs") {
		return found, false
	}
	p, claimed := a.h.Profile, s.words[i].number
	var what string
	var known []float64
	switch about := subject.topics(); {
	case subject.has("salary", "income", "earn", "earns", "make", "earnings") && s.about&retirement == 0,
		subject.has("take") && subject.has("home"):
		what, known = "income", a.incomes()
		if subject.has("take") && a.h.IncomeKnown && (a.couldTakeHome(claimed) || a.couldTakeHome(claimed/12)) {
			return found, false
		}
	case subject.has("payment", "payments", "minimum", "minimums", "interest", "limit", "fund"):
		return found, false
	case about&owing != 0, subject.has("owe"):
		what, known = "debt", a.balances()
	case subject.has("savings", "cash") && subject.at(len(subject)-1).oneOf("savings", "cash", "account", "balance") &&
		about&retirement == 0 && !s.part(i, i+5).has("month", "monthly", "year", "mo", "annual", "yearly"):
		what, known = "savings", a.savings()
	default:
		return found, false
	}
	if nearAny(claimed, claimTolerance, known) || a.assumedSum(claimed) {
		return found, false
	}
	// A smaller sum may be a part of what was stated, or what is left of it.
	found.Severity = Minor
	if s.speaksOfToday(i) && claimed > a.mostOf(s, subject, known) {
		found.Severity = Major
	}
	found.Right, found.Message = "not stated", fmt.Sprintf("The plan speaks of %s of %s, which the "+
		"household did not state.", what, a.h.Money(claimed))
	if len(known) > 0 && (what != "savings" || p.CashSavings != nil) {
		found.Right = a.h.Money(known[0])
	}
	return found, true
}

// speaksOfToday reports whether the amount at i is surely about the present. "You have $9,000" is not, if words such as
// "that way" come before it.
func (s sentence) speaksOfToday(i int) bool {
	return s.cue&(postpones|namesMonth) == 0 && s.list != "goals" && !slices.ContainsFunc(s.words, word.isYear) &&
		!s.has("by", "months", "years") && !s.part(max(i-4, 1), i).has("you")
}

// mostOf is the most that a subject could be: the monthly pay, the debts of the kind that it names, or else the
// largest known sum.
func (a *audit) mostOf(s sentence, subject words, known []float64) (most float64) {
	if subject.has("take") && !s.has("year", "annual", "annually", "yearly") {
		return a.h.TakeHome
	}
	if about := subject.topics(); about&owing == 0 || about&debtKinds == 0 {
		return slices.Max(append(known, 0))
	}
	if last := subject.at(len(subject) - 1); last.topic&owing == 0 && !last.oneOf("balance", "first") {
		return math.Inf(1) // as in "your $12,000 car loan ceiling"
	}
	for i := range (a.debts.named(subject.topics()) | a.debts.unnamed()).all() {
		most += a.h.Loans[i].Balance
	}
	return most
}

// ownedAt returns the words that describe the amount at i as the household's own, as in "you owe $X", "your $X
// salary" or "your income of $X". It returns nil for any other amount.
func (s sentence) ownedAt(i int) words {
	last := i - 1
	for s.at(last).oneOf("about", "roughly", "around", "approximately") {
		last--
	}
	noun := s.part(i+1, i+5)
	if noun.at(0).oneOf("in", "of") {
		noun = noun[1:]
	}
	if end := slices.IndexFunc(noun, func(w word) bool {
		return len(w.text) < 3 ||
			w.oneOf("and", "for", "into", "toward", "towards", "from", "with", "per", "each", "the", "goes", "after")
	}); end >= 0 {
		noun = noun[:end]
	}
	switch w := s.at(last); {
	case w.oneOf("earn", "owe") && s.at(last-1).text == "you" &&
		!s.part(i, i+6).has("interest", "tax", "taxes", "match", "quarter"):
		return s.part(last, last+1)
	case w.text == "make" && s.at(last-1).text == "you" && s.part(i, i+4).has("year", "month", "annually", "hour"):
		return s.part(last, last+1)
	case w.text == "home" && s.at(last-1).text == "take" && s.at(last-2).text == "you":
		return s.part(last-1, last+1)
	case w.text == "your", w.text == "have" && s.at(last-1).text == "you":
		return noun
	case w.oneOf("of", "is"):
		lead := s.part(last-4, last)
		if your := slices.IndexFunc(lead, func(w word) bool { return w.text == "your" }); your >= 0 &&
			!s.at(last-5).oneOf("of", "times") &&
			s.at(last-1).oneOf("salary", "income", "pay", "debt", "balance", "loan", "loans", "savings") &&
			(w.text == "of" || !lead.has("of")) {
			return lead[your+1:]
		}
	}
	return nil
}

// incomes lists each income and their totals, by the year and by the month.
func (a *audit) incomes() (known []float64) {
	p := a.h.Profile
	yearly := func(amount float64) { known = append(known, amount, amount/12, amount/26, amount/52) }
	if p.AnnualGrossIncome != nil {
		yearly(*p.AnnualGrossIncome)
	}
	if a.h.IncomeKnown {
		yearly(12 * a.h.TakeHome)
		if pay := orZero(a.plan.MonthlyTakeHome); a.couldTakeHome(pay) {
			yearly(12 * pay)
		}
	}
	for _, income := range p.Incomes {
		if amount, ok := income.Yearly(); ok {
			yearly(amount)
		}
		known = appendNumbers(known, income.Quote)
	}
	return known
}

func appendNumbers(numbers []float64, text string) []float64 {
	for _, w := range scan(text) {
		if w.number > 0 {
			numbers = append(numbers, w.number)
		}
	}
	return numbers
}

// balances lists the total of all debts, of each kind, and of all but each kind, then each debt.
func (a *audit) balances() (known []float64) {
	total, byKind := 0.0, map[string]float64{}
	for _, loan := range a.h.Loans {
		total = total + loan.Balance
		byKind[loan.Kind] = byKind[loan.Kind] + loan.Balance
	}
	if total > 0 {
		known = append(known, total)
	}
	for i := range a.debts.open.all() {
		loan := a.h.Loans[i]
		known = append(known, loan.Balance, byKind[loan.Kind], total-byKind[loan.Kind], loan.Balance-a.payments[i].lump,
			loan.Minimum, a.payments[i].stated)
		dearer := 0.0 // as in "your $9,000 of high-interest debt"
		for _, other := range a.h.Loans {
			if other.RatePercent >= loan.RatePercent {
				dearer += other.Balance
			}
		}
		known = append(known, dearer)
	}
	for _, target := range a.h.Targets {
		if len(target.Loans) > 0 {
			known = append(known, target.Amount)
		}
	}
	return known
}

// savings lists what the household holds, and the sums that a plan may also call savings.
func (a *audit) savings() []float64 {
	h := a.h
	known := []float64{
		h.Cash, h.Brokerage, h.Sheltered, h.Cash + h.Brokerage, h.Sheltered + h.Brokerage,
		h.Cash + h.Brokerage + h.Sheltered, a.fund(), h.Cash - a.fund(), a.cashKept(), h.Cash - a.cashKept(),
	}
	for _, l := range a.budget.lines {
		known = append(known, l.amount)
	}
	for _, goal := range a.plan.Goals {
		known = append(known, orZero(goal.Target))
	}
	return appendNumbers(known, h.Profile.Quotes["cash_savings"])
}

func (a *audit) assumedSum(sum float64) bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.assumption &&
			slices.ContainsFunc(s.words, func(w word) bool { return near(sum, w.number, claimTolerance) })
	})
}

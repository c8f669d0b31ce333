package audit

import (
	"fmt"
	"slices"
)

// factLabels are the words by which a text restates one of the household's facts, as in "the $95 minimum" or "rent
// is $1,250". Each row returns what was stated, by the month if it recurs.
var factLabels = [...]struct {
	what   string
	labels []string
	recurs bool
	stated func(*audit, figure) []float64
}{
	{"a minimum payment", []string{"minimum", "minimums"}, true, (*audit).statedMinimums},
	{"a debt's balance", []string{"balance", "owe", "owed", "owing"}, false, (*audit).statedBalances},
	{"rent", []string{"rent"}, true, statedCosts("rent")},
	{"childcare", []string{"childcare", "daycare"}, true, statedCosts("childcare")},
	{"a pension", []string{"pension"}, true, statedIncomes("pension")},
	{"Social Security", []string{"security"}, true, statedIncomes("social_security")},
	{"take-home pay", []string{"home"}, true, (*audit).statedPay},
	{"retirement savings", []string{"401k", "ira", "retirement", "tsp", "portfolio"}, false, (*audit).statedNestEgg},
}

// judgeRestated warns of a fact that the text gives with a sum found in neither the profile nor the plan's figures.
func (a *audit) judgeRestated(claims *item, f figure) {
	from, to := f.clause(f.i)
	clause := f.words[from:to]
	if f.list == "goals" || f.isHedged() || f.inRange(f.i) || f.isLater(f.i) || f.cue&windfall != 0 || clause.cues()&cuts != 0 ||
		clause.has("more", "extra", "less", "above", "beyond", "over", "under", "up", "by", "will", "new", "need", "needs") {
		return
	}
	labels := f.labels()
	for _, fact := range factLabels {
		if !labels.has(fact.labels...) || !fact.recurs && f.times != 0 {
			continue
		}
		stated := fact.stated(a, f)
		if len(stated) == 0 {
			continue
		}
		right := stated
		if fact.recurs {
			right = f.inItsPeriod(stated...)
		}
		if !nearAny(f.sum(), claimTolerance, right) && !a.assumedSum(f.sum()) && !a.isQuoted(f.sum()) {
			found := Finding{Target: f.place(), Stated: a.h.Money(f.sum()), Right: a.h.Money(right[0])}
			found.Message = fmt.Sprintf("The text gives %s as %s, but the household stated %s.",
				found.Stated, fact.what, found.Right)
			claims.warn(found)
		}
		return
	}
}

// labels returns the words that say what a sum is: those right after it, and those before "is", "of" or "owe".
func (f figure) labels() (labels words) {
	trail := f.after(6)
	for len(trail) > 0 && (timesIn(trail[0]) != 0 || trail[0].oneOf("a", "per", "in", "of", "your", "already", "from", "social",
		"take", "required", "card", "loan")) {
		trail = trail[1:]
	}
	labels = append(labels, trail.at(0))
	lead := f.before(5)
	for lead.at(len(lead)-1).oneOf("about", "around", "roughly", "just") {
		lead = lead[:len(lead)-1]
	}
	switch last := len(lead) - 1; {
	case lead.at(last).oneOf("is", "of", "are", "pays", "holds", "has") && lead.at(last-1).oneOf("pay", "payment", "payments"):
		return append(labels, lead.at(last-2))
	case lead.at(last).oneOf("is", "of", "are", "pays", "holds", "has"):
		return append(labels, lead.at(last-1))
	case lead.at(last).oneOf("minimum", "owe", "home"):
		return append(labels, lead.at(last))
	}
	return labels
}

func (a *audit) statedMinimums(f figure) (stated []float64) {
	if f.before(6).topics()&(saving|limited) != 0 || f.after(4).topics()&(saving|limited) != 0 || f.about&retirement != 0 {
		return nil
	}
	for i := range a.debts.open.all() {
		if a.h.Profile.Debts[i].MonthlyPayment == nil {
			return nil
		}
		stated = append(stated, a.h.Loans[i].Minimum)
	}
	if len(stated) == 0 || len(stated) > 8 {
		return nil
	}
	if named := a.mentioned(f.words); named.size() == 1 && a.firstOf(named).use == forDebt { // the finding quotes the first
		return append([]float64{a.h.Loans[a.firstOf(named).index].Minimum}, subtotals(stated)...)
	}
	return subtotals(stated)
}

// subtotals lists the total of each non-empty choice of a few sums, starting with the first sum alone.
func subtotals(sums []float64) (totals []float64) {
	for some := indexSet(1); some < 1<<len(sums); some++ {
		total := 0.0
		for i := range some.all() {
			total += sums[i]
		}
		totals = append(totals, total)
	}
	return totals
}

func (a *audit) statedBalances(f figure) []float64 {
	about := a.mentioned(f.words)
	if about == 0 && f.field == "detail" {
		about = a.lastMentioned(f.n, 0)
	}
	isSized := func(t *subject) bool { return t.use == forDebt && a.h.Profile.Debts[t.index].Balance != nil }
	if about == 0 || a.subjectsWhere(about, isSized) != about || f.about&taxes != 0 ||
		f.has("interest", "month", "months", "left") && !f.after(1).has("balance") {
		return nil
	}
	return append([]float64{a.h.Loans[a.firstOf(about).index].Balance}, a.balances()...)
}

func statedCosts(kind string) func(*audit, figure) []float64 {
	return func(a *audit, f figure) (stated []float64) {
		for _, e := range a.h.Profile.Expenses {
			if e.Kind == kind && len(stated) < 4 {
				stated = append(stated, e.Monthly())
			}
		}
		if a.goals.named(renting|home) != 0 && kind == "rent" || a.isBudgeted(f.sum()) { // it may be the next home's rent
			return nil
		}
		return subtotals(stated)
	}
}

func statedIncomes(kind string) func(*audit, figure) []float64 {
	return func(a *audit, f figure) (stated []float64) {
		for _, income := range a.h.Profile.Incomes {
			if yearly, known := income.Yearly(); known && income.Kind == kind && len(stated) < 4 {
				stated = append(stated, yearly/12)
			}
		}
		if len(a.h.Profile.LaterIncomes) > 0 || f.has("and", "at", "survivor", "wait", "waiting", "delay", "delaying") {
			return nil
		}
		return subtotals(stated)
	}
}

func (a *audit) statedPay(f figure) []float64 {
	if !f.has("take", "bring") || !a.payStated() || f.before(3).has("%") || f.after(2).has("of", "from") {
		return nil
	}
	known := a.incomes()
	return append([]float64{a.h.TakeHome, orZero(a.plan.MonthlyTakeHome)}, known...)
}

func (a *audit) statedNestEgg(f figure) []float64 {
	from, to := f.clause(f.i)
	held := f.before(3).has("your", "have", "has", "holds", "existing", "current") || f.after(3).has("already")
	if !held || a.h.Profile.RetirementSavings == nil || f.sum() <= a.h.Sheltered || !f.speaksOfToday(f.i) ||
		f.words[from:to].has("goal", "target", "at", "number", "limit") {
		return nil // a smaller sum may be one of several accounts
	}
	return append([]float64{a.h.Sheltered}, a.savings()...)
}

func (a *audit) isBudgeted(sum float64) bool {
	return slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool { return roundsTo(sum, l.amount) })
}

// isQuoted reports whether a sum stands in the household's own words, as far as the profile keeps them.
func (a *audit) isQuoted(sum float64) bool {
	p := a.h.Profile
	var numbers []float64
	for _, quote := range p.Quotes {
		numbers = appendNumbers(numbers, quote)
	}
	for _, e := range p.Expenses {
		numbers = appendNumbers(numbers, e.Quote)
	}
	for _, d := range p.Debts {
		numbers = appendNumbers(numbers, d.Quote)
	}
	for _, income := range p.Incomes {
		numbers = appendNumbers(numbers, income.Quote)
	}
	return nearAny(sum, 0.005, numbers)
}

// judgeWindfall warns of a bonus, refund or inheritance that the plan counts on as the household's own, if the profile
// has no such sum.
func (a *audit) judgeWindfall(claims *item, f figure) {
	isWindfall := func(w word) bool { return w.oneOf("bonus", "refund", "inheritance", "raise", "windfall") }
	named := slices.ContainsFunc(f.after(4), isWindfall) && f.before(2).has("your", "the", "a") ||
		f.leadIn(f.i).text == "of" && slices.ContainsFunc(f.before(3), isWindfall)
	if !named || f.isHedged() || f.list == "goals" || f.has("any", "every") || f.assumption || a.isQuoted(f.sum()) ||
		nearAny(f.sum(), claimTolerance, a.incomes()) || len(a.h.Profile.LaterIncomes) > 0 ||
		f.has("refund") && a.h.Tax != nil && a.h.Tax.FederalIncome < 0 {
		return
	}
	claims.warn(Finding{
		Target: f.place(), Stated: a.h.Money(f.sum()), Right: "not stated",
		Message: fmt.Sprintf("The text counts on a sum of %s that is not among the household's stated facts.",
			a.h.Money(f.sum())),
	})
}

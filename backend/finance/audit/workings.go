package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

// figure is one sum in the plan's text.
type figure struct {
	*sentence
	n, i  int     // its sentence's place in the text, and its own in that sentence
	times float64 // in a month, or 0 if it has no period
}

func (f figure) sum() float64 { return f.words[f.i].number }

// before and after return up to some words on either side of the sum, within its clause.
func (f figure) before(most int) words {
	from, _ := f.clause(f.i)
	return f.part(max(f.i-most, from), f.i)
}

func (f figure) after(most int) words {
	_, to := f.clause(f.i)
	return f.part(f.i+1, min(f.i+1+most, to))
}

// inItsPeriod turns monthly sums into the figure's own period. A figure with none may be for a month or a year.
func (f figure) inItsPeriod(monthly ...float64) (sums []float64) {
	for _, sum := range monthly {
		if f.times == 0 {
			sums = append(sums, sum, 12*sum)
		} else {
			sums = append(sums, sum/f.times)
		}
	}
	return sums
}

// workings are the ways in which a text works one sum out from others. Each returns the values that a figure could
// rightly have, with the likeliest first, or none if the figure is not of its kind.
var workings = [...]struct {
	what      string
	tolerance float64
	values    func(*audit, figure) []float64
}{
	{"the same sum in another period", 0.1, (*audit).restated},
	{"interest", 0.2, (*audit).interestOwed},
	{"the employer's match", 0.1, (*audit).matchEarned},
	{"a percentage", 0.1, (*audit).percentageTaken},
	{"the difference of two sums", 0.02, (*audit).difference},
	{"what regular saving comes to", textTolerance, (*audit).accumulated},
	{"interest saved", 0.2, (*audit).interestSaved},
	{"what is still owed", 0.02, (*audit).owedAfterLump},
	{"what a cut frees", textTolerance, (*audit).freedByCuts},
	{"future savings", 0.1, (*audit).futureSavings},
	{"what is left", 0.02, (*audit).cashLeft},
	{"some months of costs", 0.25, (*audit).monthsOfCosts},
}

// judgeWorking does a sum of the text again. It may have misread what the sum is, so it gives only a warning.
func (a *audit) judgeWorking(agrees *item, f figure) (wrong bool) {
	for _, working := range workings {
		right := working.values(a, f)
		if len(right) == 0 {
			continue
		}
		if nearAny(f.sum(), working.tolerance, right) {
			return false
		}
		found := Finding{Target: f.place(), Stated: a.h.Money(f.sum()), Right: "about " + a.h.Money(right[0])}
		found.Message = fmt.Sprintf("The text gives %s as %s, which works out at %s.", found.Stated, working.what, found.Right)
		agrees.warn(found)
		return true
	}
	return false
}

// othersInPassage lists the other sums of a figure's passage, those of its own sentence first.
func (a *audit) othersInPassage(f figure) (others []figure) {
	const most = 12
	add := func(n int) {
		s := &a.prose[n]
		for i := 0; i < len(s.words) && len(others) < most; i++ {
			if s.words[i].money && (n != f.n || i != f.i) {
				times, _ := s.timesAMonth(i)
				others = append(others, figure{s, n, i, times})
			}
		}
	}
	add(f.n)
	for n := f.n - 1; n >= max(f.n-most, 0) && a.prose[n].sharesPassage(*f.sentence); n-- {
		add(n)
	}
	return others
}

// restated covers "$500 a month, or $6,000 a year".
func (a *audit) restated(f figure) []float64 {
	if f.at(0).oneOf("that", "this") && f.i < 6 && f.words[1:f.i].has("is", "comes", "adds", "makes") ||
		f.at(0).text == "that" && f.i < 3 {
		return a.restatedAcross(f)
	}
	j := f.i - 1
	for timesIn(f.at(j)) != 0 || f.at(j).oneOf("a", "per", "each", ",", "or", "is", "that", "which", "about", "roughly") {
		j--
	}
	first, _ := f.timesAMonth(j)
	if !f.at(j).money || f.at(f.i-1).text == "," || first == 0 || f.times == 0 || first == f.times ||
		f.after(6).has("interest", "match", "tax", "taxes", "saved", "more") {
		return nil
	}
	return f.inItsPeriod(f.at(j).number * first)
}

// restatedAcross covers "Save $500 a month. That comes to $6,000 a year".
func (a *audit) restatedAcross(f figure) []float64 {
	others := a.othersInPassage(f)
	if len(others) != 1 || others[0].n == f.n || others[0].times == 0 || f.times == 0 || others[0].times == f.times ||
		len(f.words)-f.i > 4 {
		return nil
	}
	return f.inItsPeriod(others[0].sum() * others[0].times)
}

// interestOwed covers "it costs you $175 a month in interest".
func (a *audit) interestOwed(f figure) []float64 {
	if f.times == 0 || !f.after(6).has("interest") && !f.before(5).has("interest") || f.cue&windfall != 0 ||
		f.isLater(f.i) || f.before(5).cues()&pays != 0 && !f.after(5).has("in", "of") ||
		f.has("earn", "earns", "earning", "yield", "yields", "transfer", "extra", "principal", "difference", "average") {
		return nil
	}
	debts := a.subjectsWhere(a.mentioned(f.words), isDebt)
	if debts == 0 {
		debts = a.subjectsWhere(a.lastMentioned(f.n, f.i), isDebt)
	}
	if debts == 0 && f.about&saving == 0 {
		debts = a.subjectsWhere(everything, isDebt)
	}
	var costs []float64
	total, byKind := 0.0, map[string]float64{}
	for k := range debts.all() {
		i := a.subjects[k].index
		loan := a.h.Loans[i]
		if !loan.Sized || a.h.Profile.Debts[i].RatePercent == nil || loan.RatePercent == 0 {
			return nil
		}
		rate, lump := loan.RatePercent/1200, a.payments[i].lump
		total += rate * loan.Balance
		byKind[loan.Kind] += rate * loan.Balance
		costs = append(costs, rate*loan.Balance, rate*(loan.Balance-lump), rate*lump, total, byKind[loan.Kind],
			total-byKind["mortgage"])
	}
	return f.inItsPeriod(costs...)
}

// matchEarned covers "your employer adds $220 a month" and "$2,600 a year in match".
func (a *audit) matchEarned(f figure) []float64 {
	p, lead, trail := a.h.Profile, f.before(5), f.after(6)
	earlier := a.lastMentioned(f.n, f.i) | a.lastMentioned(f.n, 0) // an employer may be named like a debt: "the hospital"
	employer := lead.has("employer", "employers", "company", "match", "they") ||
		a.subjectsWhere(earlier, func(t *subject) bool { return t.topic&workplace != 0 }) != 0 &&
			!lead.has("you", "that", "this", "it", "which")
	given := employer && lead.has("adds", "chips", "kicks", "contributes") || lead.has("match") && lead.has("worth", "is") ||
		lead.has("employer", "employers", "they") && lead.has("add") ||
		f.part(0, f.i).has("adds", "matches") && (f.has("%") && f.has("pay", "salary") || f.has("dollar", "cents")) &&
			f.leadIn(f.i).oneOf("adds", "to")
	for j := range trail {
		given = given || trail[j].oneOf("match", "matching", "free") && trail.at(j-1).oneOf("in", "of", "employer") ||
			trail[j].oneOf("employer", "company") && trail.at(j-1).oneOf("in", "of", "your", "the") ||
			trail[j].text == "from" && f.has("match", "matched", "matches") && trail.topics()&(saving|limited) == 0 &&
				!trail.has("you", "pay", "paycheck", "budget")
	}
	if !given || p.MatchPercent == nil || p.MatchLimitPercent == nil || f.has("hsa", "tax", "taxes", "years", "far") {
		return nil
	}
	var matched []float64
	for _, pay := range a.grossPay() {
		matched = append(matched, pay*orZero(p.MatchLimitPercent)/100)
		for _, c := range p.Contributions { // the plan may speak only of the match that is new
			matched = append(matched, pay*(orZero(p.MatchLimitPercent)-orZero(c.PercentOfPay))/100)
		}
	}
	if len(matched) == 0 {
		return nil
	}
	most := slices.Max(matched)
	for _, l := range a.budget.lines {
		if l.Kind == finance.LineWorkplacePlan {
			matched = append(matched, min(l.amount, most))
		}
	}
	for _, other := range a.othersInPassage(f) {
		matched = append(matched, min(other.sum()*max(other.times, 1), most))
	}
	for i := range matched {
		matched[i] *= orZero(p.MatchPercent) / 100
	}
	return f.inItsPeriod(matched...)
}

// grossPay lists each income from work before tax, and then the household's, by the month.
func (a *audit) grossPay() (pay []float64) {
	total := 0.0
	for _, income := range a.h.Profile.Incomes {
		if yearly, known := income.Yearly(); known {
			total += yearly / 12
			pay = append(pay, yearly/12, total)
		}
	}
	if gross := a.h.Profile.AnnualGrossIncome; gross != nil {
		pay = append(pay, *gross/12)
	}
	return pay
}

// percentageTaken covers "4% of $750,000 gives $2,500 a month" and "choose 6%, which is $440 a month".
func (a *audit) percentageTaken(f figure) []float64 {
	at := slices.IndexFunc(f.words, func(w word) bool { return w.text == "%" })
	if at < 1 || f.words[at+1:].has("%") || f.inRange(at-1) || f.has("plus", "with", "more", "another", "extra", "from") {
		return nil
	}
	lead := f.leadIn(f.i)
	withdrawn := f.part(at+1, at+4).has("withdrawal", "withdrawals", "rule", "draw")
	isShare := f.at(at+1).text == "of" && !f.part(at+2, at+4).has("it", "that", "them", "every", "each")
	follows := f.i > at && f.i-at < 10 && !slices.ContainsFunc(f.part(at+3, f.i), word.isMoney)
	equals := lead.oneOf("is", "or", "gives", "yields", "provides", "supports", "means", "equals", "produces", "generates")
	ofSum := f.at(at-2).text == "at" && f.at(at-3).money && f.i-at < 4 && lead.text != "or" && f.about&owing == 0
	switch {
	case ofSum && equals && f.times != 0:
		return f.inItsPeriod(f.at(at-1).number / 1200 * f.at(at-3).number)
	case withdrawn && equals && f.times != 0:
	case follows && equals && (isShare || f.at(at+1).text == "," && f.about&owing == 0 && !f.has("match", "interest", "return")):
	case follows && isShare && lead.text == "," && f.times != 0:
	default:
		return nil
	}
	rate := f.at(at-1).number / 100
	if base := f.at(at + 2); isShare && base.money {
		return f.inItsPeriod(rate*base.number/12, rate*base.number)
	}
	var bases []float64
	for _, other := range a.othersInPassage(f) {
		bases = append(bases, other.sum()/12, other.sum())
	}
	if withdrawn {
		for _, goal := range a.plan.Goals {
			bases = append(bases, orZero(goal.Target)/12)
		}
		bases = append(bases, a.h.Sheltered/12, (a.h.Sheltered+a.h.Brokerage)/12, (a.h.Sheltered+a.h.Brokerage+a.h.Cash)/12)
	} else if pay := a.grossPay(); len(pay) > 0 && (!isShare || f.about&(saving|owing|home|living) == 0) {
		bases = append(append(pay, a.h.TakeHome, orZero(a.plan.MonthlyTakeHome)), bases...)
	} else {
		return nil
	}
	for i := range bases {
		bases[i] *= rate
	}
	return f.inItsPeriod(bases...)
}

// freedByCuts covers "that frees $370", after a cut in spending.
func (a *audit) freedByCuts(f figure) []float64 {
	if !f.before(3).has("frees", "freeing", "saves", "saving") || f.times != 0 && f.times != 1 ||
		f.about&^(livingCost|saving) != 0 ||
		a.h.LivingSource != finance.LivingStated || !slices.ContainsFunc(a.prose[:f.n+1], func(s sentence) bool {
		return s.sharesPassage(*f.sentence) && s.list != "" && a.asksForCut(&s)
	}) {
		return nil
	}
	_, stated := a.leastLiving()
	cut := stated - a.budget.sum(a.paysForLiving) - a.shortfallOutside()
	if cut <= 0 || f.sum() > 6*cut { // a further cut that the budget does not count on, or a sum for the year
		return nil
	}
	return []float64{min(f.sum(), cut), a.sparesEachMonth()[0]}
}

// futureSavings covers "that grows to $850,000 by 65". It can be no more than all that the household holds and saves,
// at the highest return.
func (a *audit) futureSavings(f figure) []float64 {
	month, trail := 0, f.after(6)
	for j, w := range trail {
		if said, isTime := a.periodAt(trail, j); isTime && trail.at(said.start-1).oneOf("in", "by", "within") {
			month = said.last
		} else if trail.at(j-1).oneOf("at", "by", "age") && !w.money && w.number > float64(a.h.Age) && w.number < 80 &&
			trail.at(j+1).text != "%" && a.h.Profile.Age != nil {
			month = 12 * (int(w.number) - a.h.Age)
		}
	}
	if month <= 0 || f.times != 0 || a.h.Profile.RetirementSavings == nil || a.outsideMoney().spoken || f.isHedged() ||
		f.field == "title" ||
		f.has("need", "needs", "needing", "want", "aim", "target", "goal", "number", "takes", "nominal", "worth") ||
		slices.ContainsFunc(a.plan.Goals, func(g finance.GoalPlan) bool {
			return near(f.sum(), orZero(g.Target), textTolerance)
		}) {
		return nil
	}
	h := a.h
	saved := a.spareMoney() + a.mostMatched() + max(h.SavedFromPay(), a.unexplainedPay())
	most := h.Cash + h.Brokerage + h.Sheltered
	for m := range min(month, lastMonth) {
		most += float64(most*highestReturn/12) + saved // the conversion keeps ARM from fusing the two
		for _, t := range a.subjects {
			if t.use == forDebt && t.month <= m {
				most += h.Loans[t.index].Minimum
			}
		}
	}
	return []float64{min(f.sum(), most)}
}

// cashLeft covers "paying $3,400 leaves $22,600", in a plan that pays a debt from savings.
func (a *audit) cashLeft(f figure) []float64 {
	lead := f.before(4)
	left := lead.has("leaves", "leaving") || lead.has("have") && (lead.has("still") || f.at(0).text == "after") ||
		f.after(1).has("left", "remains", "remaining")
	dated := f.cue&namesMonth != 0 || f.has("months", "year", "years")
	if !left || dated || f.times != 0 || a.cashKept() == a.h.Cash || a.outsideMoney().spoken {
		return nil
	}
	held := []float64{a.cashKept(), a.h.Cash, a.cashKept() + a.h.Brokerage, a.cashKept() - a.fund()}
	right := append(slices.Clone(held), a.fund())
	for i := range a.debts.open.all() {
		right = append(right, a.h.Cash-a.payments[i].lump, a.h.Loans[i].Balance-a.payments[i].lump)
	}
	spent := []float64{}
	for _, other := range a.othersInPassage(f) {
		spent, held = append(spent, other.sum()), append(held, other.sum())
	}
	for _, goal := range a.plan.Goals {
		spent = append(spent, orZero(goal.Target))
	}
	for _, from := range held {
		for _, sum := range spent {
			right = append(right, from-sum)
		}
	}
	return append(right, a.sparesEachMonth()...)
}

// monthsOfCosts covers "$9,000, about three months of spending".
func (a *audit) monthsOfCosts(f figure) []float64 {
	at := slices.IndexFunc(f.words, func(w word) bool { return w.text == "months" })
	months := f.at(at - 1).count()
	between := f.part(min(f.i, at)+1, max(f.i, at))
	if months == 0 || f.times != 0 || len(between) > 7 || slices.ContainsFunc(between, word.isMoney) ||
		f.at(at-2).oneOf("to", "or", "in", "than", "least") || f.at(at-2).count() > 0 ||
		between.has("and", "then", "toward", "to") ||
		!f.part(at+1, at+5).has("spending", "expenses", "costs", "bills", "essentials", "outflow") ||
		a.h.LivingSource != finance.LivingStated || f.sum() < a.h.Needs/2 {
		return nil
	}
	return a.costsOf(months)
}

// costsOf lists what some months of costs may come to: as stated, as planned or only the essentials, each with and
// without debt payments.
func (a *audit) costsOf(months float64) (right []float64) {
	essentials := a.budget.sum(func(l *budgetLine) bool { return l.use == forLiving && l.Kind != finance.LineWants })
	planned, stated := a.budget.sum(a.paysForLiving), a.h.Needs+a.h.Wants
	for _, living := range [...]float64{stated, planned, essentials} {
		right = append(right, months*(living+a.h.Minimums), months*living)
	}
	return right
}

package audit

import (
	"math"
	"slices"
)

// difference covers "from $400 to $150. That is a $250 cut".
func (a *audit) difference(f figure) []float64 {
	named := f.after(4).has("cut", "less", "difference", "increase", "reduction") ||
		f.before(4).has("saves", "saving", "frees", "freeing", "cut", "difference") && !f.before(2).has("to", "from")
	if !named || f.after(5).has("interest", "tax", "taxes") || f.has("total", "together", "all", "combined", "and") {
		return nil
	}
	var steps []float64
	for _, other := range a.othersInPassage(f) {
		j := other.i + 1
		for timesIn(other.at(j)) != 0 || other.at(j).oneOf("a", "per", "down", "to", "about") {
			j++
		}
		earlier := other.n < f.n || other.i < f.i
		if !earlier || other.leadIn(other.i).text != "from" || !other.at(j).money || !other.part(other.i, j).has("to") {
			continue
		}
		times, _ := other.timesAMonth(j)
		if times = max(times, other.times); times == 0 {
			times = 1
		}
		steps = append(steps, math.Abs(other.sum()-other.at(j).number)*times)
	}
	return f.inItsPeriod(subtotals(steps[:min(len(steps), 5)])...)
}

// accumulated covers "$300 a month for 12 months gives $3,600". Savings in hand and growth may add to it.
func (a *audit) accumulated(f figure) []float64 {
	lead := f.leadIn(f.i)
	if f.times != 0 || f.isHedged() || f.cue&windfall != 0 || f.has("then", "plus", "match", "with", "interest") ||
		!lead.oneOf("gives", "is", "builds", "reaches", "makes", "to", "you", "totals", "becomes", "saves", "have", "equals") {
		return nil
	}
	var monthly, months []float64
	for j, w := range f.words {
		if times, _ := f.timesAMonth(j); w.money && times > 0 && j < f.i {
			monthly = append(monthly, w.number*times)
		} else if w.money && j != f.i {
			return nil
		}
		said, isTime := a.periodAt(f.words, j)
		if isTime && !w.isYear() && f.at(said.start-1).oneOf("for", "in", "over", "after") {
			months = append(months, float64(said.first+said.last)/2)
		}
	}
	about := a.mentioned(f.words) | a.lastMentioned(f.n, f.i)
	if len(monthly) != 1 || len(months) != 1 || a.subjectsWhere(about, func(t *subject) bool {
		return t.use == forDebt || t.topic&retirement != 0 || t.use == forInvesting || near(f.sum(), t.target, textTolerance)
	}) != 0 {
		return nil // the dates of debts and of targets have their own checks
	}
	plain := monthly[0] * months[0]
	grown := plain * math.Pow(1+highestReturn/12, months[0]/2)
	right := []float64{plain, min(max(f.sum(), plain), grown)}
	for _, held := range [...]float64{a.cashKept(), a.h.Cash, a.h.Brokerage, a.h.Sheltered} {
		right = append(right, plain+held, grown+held)
	}
	return right
}

// interestSaved covers "that saves $900 in interest". It can be no more than the interest on minimum payments alone.
func (a *audit) interestSaved(f figure) []float64 {
	if f.times != 0 || !f.after(4).has("interest") || !f.before(5).has("saves", "save", "saving", "avoids", "avoid") {
		return nil
	}
	debts := a.subjectsWhere(a.mentioned(f.words), isDebt)
	if debts == 0 {
		debts = a.subjectsWhere(a.lastMentioned(f.n, f.i), isDebt)
	}
	if debts == 0 {
		debts = a.subjectsWhere(everything, isDebt)
	}
	most := 0.0
	for k := range debts.all() {
		i := a.subjects[k].index
		loan := a.h.Loans[i]
		if stated := a.h.Profile.Debts[i]; !loan.Sized || stated.RatePercent == nil || stated.MonthlyPayment == nil {
			return nil
		}
		months := monthsToReach(-loan.Balance, 0, loan.RatePercent/1200, loan.Minimum-loan.Escrow, nil)
		most += float64(months)*(loan.Minimum-loan.Escrow) - loan.Balance
	}
	if debts == 0 || f.has("minimum", "minimums") && a.debts.named(card) != 0 && f.sum() < 3*most {
		return nil // a card's minimum falls with its balance, which costs more than a fixed one
	}
	return []float64{min(f.sum(), most)}
}

// owedAfterLump covers "that leaves $7,500 on the card", in a plan that pays part of a debt from savings.
func (a *audit) owedAfterLump(f figure) []float64 {
	trail := f.after(4)
	if !f.before(4).has("leaves", "leaving") || !trail.at(0).oneOf("on", "owing", "owed") || f.times != 0 ||
		f.cue&namesMonth != 0 || f.has("months", "year", "years") || a.outsideMoney().spoken {
		return nil
	}
	var left []float64
	for i := range a.debts.open.all() {
		if loan := a.h.Loans[i]; a.payments[i].lump > 0 && loan.Sized {
			left = append(left, loan.Balance-a.payments[i].lump)
		}
	}
	if len(left) == 0 {
		return nil
	}
	return slices.Concat(left, a.balances(), []float64{a.cashKept()})
}

package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

const longestMortgage = 480 // months

// rates are the lowest and highest yearly percentages that a debt may bear.
func (a *audit) rates(i int) (lowest, highest float64) {
	loan := a.h.Loans[i]
	switch {
	case a.h.Profile.Debts[i].RatePercent != nil:
		return loan.RatePercent, loan.RatePercent
	case loan.Kind == "mortgage":
		return 2.5, 9
	case (loan.Kind == "credit_card" || loan.Kind == "car") && !a.supposesNoInterest():
		lowest = loan.RatePercent / 2
	}
	if loan.Kind == "other" || loan.Kind == "medical" {
		return 0, 30
	}
	return lowest, 2 * loan.RatePercent
}

func (a *audit) supposesNoInterest() bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool { return s.about&owing != 0 && s.has("%") && s.has("0") })
}

// mostPaid is the most that the budget can be read to give a debt.
func (a *audit) mostPaid(i int) float64 {
	p := a.payments[i]
	if !p.folded {
		return p.own + p.shared
	}
	regular := a.h.Loans[i].Minimum
	if a.h.Profile.Debts[i].MonthlyPayment == nil {
		regular *= 2
	}
	return p.own + p.shared + max(p.within, regular)
}

// payoff is the soonest that a payment clears a debt; for one of unknown size, at once.
func (a *audit) payoff(i int, monthly float64, freed []release) int {
	lowest, _ := a.rates(i)
	return reach(a.payments[i].lump-a.h.Loans[i].Balance, 0, lowest/1200, monthly-a.statedEscrow(i), freed)
}

// statedEscrow is 0 where the planner only guessed at it, since a plan may guess otherwise.
func (a *audit) statedEscrow(i int) float64 {
	return min(orZero(a.h.Profile.Debts[i].MonthlyEscrow), a.h.Loans[i].Escrow)
}

// soonestPayoff gives a debt all the money that the plan's other uses free, if the plan may mean to hurry it.
func (a *audit) soonestPayoff(i int) int {
	var freed []release
	if a.hurries(i) {
		freed = a.releases(func(l *line) bool { return !l.debts.has(i) })
	}
	return a.payoff(i, max(a.mostPaid(i), a.h.Loans[i].Minimum)+a.budget.step/2, freed)
}

// hurries is false of a cheap debt that gets its regular payment, with no word or goal of paying more.
func (a *audit) hurries(i int) bool {
	loan, p := a.h.Loans[i], a.payments[i]
	if loan.Kind != "mortgage" && loan.RatePercent >= 6 || p.own+p.shared > 1.1*loan.Minimum+a.budget.step || p.lump > 0 {
		return true
	}
	return slices.ContainsFunc(a.h.Targets, func(t finance.Target) bool { return slices.Contains(t.Loans, i) }) ||
		slices.ContainsFunc(a.prose, func(s sentence) bool {
			about := s.about&a.debts.kinds[i] != 0 || s.about&owing != 0 && s.about&debtKinds == 0 && loan.Kind != "mortgage"
			return about && !s.assumption && s.about&negation == 0 && !s.has("if", "before") &&
				(s.about&extra != 0 || s.has("redirect", "roll", "shift", "move", "put", "send", "add", "apply", "direct",
					"clear", "off", "eliminate", "throw", "attack", "tackle", "accelerate", "snowball", "avalanche",
					"early", "faster", "freed"))
		})
}

func (a *audit) checkDebts() {
	for i := range a.debts.open.all() {
		loan, addressed, dated := a.h.Loans[i], a.open(addressedCheck), a.open(datesCheck)
		listed := slices.ContainsFunc(a.debtEntries, func(about set) bool { return about.has(i) })
		datable := loan.Sized && a.h.IncomeKnown
		missing := Finding{Target: "/debts", Right: "an entry for the " + loan.Name}
		switch {
		case listed:
		case !slices.ContainsFunc(a.budget.lines, func(l line) bool { return l.debts.has(i) }) &&
			(a.plan.Debts != nil || !a.mentionsDebt(i)):
			missing.Severity, missing.Message = Major, fmt.Sprintf("The %s is in neither the plan's budget nor its debts.",
				loan.Name)
			addressed.fail(missing)
		case !datable:
			missing.Message = fmt.Sprintf("The %s has no entry among the plan's debts.", loan.Name)
			addressed.blemish(missing)
		default:
			missing.Message = fmt.Sprintf("The plan does not say when the %s is paid off.", loan.Name)
			dated.fail(missing)
		}
		if !datable {
			dated.skip("/debts", fmt.Sprintf("A payoff date for the %s needs its balance and the household's income.",
				loan.Name))
			continue
		}
		if !listed {
			dated.forfeit("/debts", "The "+loan.Name+" has no entry")
		}
		soonest := a.soonestPayoff(i)
		a.settle(dated, a.debtEntries, i, func(entry int) []Finding { return a.judgeDebt(i, entry, soonest) })
		a.requireGrounds(dated, "/debts")
	}
	a.checkLumps()
}

func (a *audit) mentionsDebt(i int) bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.about&owing != 0 && (a.debts.kinds[i] == 0 || s.about&a.debts.kinds[i] != 0)
	})
}

func (a *audit) judgeDebt(i, index, soonest int) (found []Finding) {
	entry, loan, p := a.plan.Debts[index], a.h.Loans[i], a.payments[i]
	place, most, stated := pointer("debts", index, "monthly_payment"), a.mostPaid(i), orZero(entry.MonthlyPayment)
	if a.h.Minimums > a.h.TakeHome {
		most = max(most+orZero(a.plan.MonthlyShortfall), loan.Minimum) // the rest comes from savings
	}
	slack := 2 * a.budget.slack(stated)
	switch {
	case entry.MonthlyPayment == nil && p.lump < loan.Balance:
		found = append(found, Finding{
			Target: place, Right: a.h.Money(max(p.own, loan.Minimum)),
			Message: fmt.Sprintf("The plan gives no monthly payment for the %s.", loan.Name),
		})
	case stated < a.least(i)-slack && a.h.Minimums <= a.h.TakeHome:
		found = append(found, Finding{
			Severity: Critical, Target: place, Stated: a.h.Money(stated), Right: "at least " + a.h.Money(a.least(i)),
			Message: fmt.Sprintf("A payment of %s is less than the minimum on the %s.", a.h.Money(stated), loan.Name),
		})
	case a.debtEntries[index].size() == 1 && (stated > most+slack || stated < p.own-slack):
		budgeted := min(max(stated, p.own), most)
		found = append(found, Finding{
			Severity: Major, Target: place, Stated: a.h.Money(stated), Right: a.h.Money(budgeted),
			Message: fmt.Sprintf("The %s is to get %s a month, but the budget gives it %s.",
				loan.Name, a.h.Money(stated), a.h.Money(budgeted)),
		})
	}
	t := timing{
		event: "The " + loan.Name + " is paid off", earliest: soonest, latest: finance.Never,
		projected: func() int { return a.projectedPayoff(i) },
	}
	if loan.Kind == "student" && a.assumes("forgiveness", "forgiven", "pslf") {
		t.earliest = min(t.earliest, 12)
	}
	switch {
	case loan.Kind == "mortgage": // its payment may hold tax and insurance
		t.latest = longestMortgage
	case a.debtEntries[index].size() == 1:
		_, highest := a.rates(i)
		t.latest = reach(-loan.Balance, 0, highest/1200, p.own-a.budget.step/2, nil)
	}
	return append(found, a.judgeDate(entry.PayoffDate, pointer("debts", index, "payoff_date"), t)...)
}

// checkLumps holds what is paid at once against the savings that there are.
func (a *audit) checkLumps() {
	total, place := 0.0, ""
	for i, entry := range a.plan.Debts {
		if lump := orZero(entry.PayNow); lump > 0 {
			total, place = total+lump, pointer("debts", i, "pay_now")
		}
	}
	held := a.h.Cash + a.h.Brokerage
	if total <= held+a.budget.slack(held) || a.h.Profile.CashSavings == nil && a.assumes("cash", "savings") {
		return
	}
	found := Finding{Severity: Major, Target: place, Stated: a.h.Money(total), Right: "at most " + a.h.Money(held)}
	found.Message = fmt.Sprintf("The plan pays %s at once, from stated savings of %s.", found.Stated, a.h.Money(held))
	a.open(factsCheck).fail(found)
}

// checkInventedDebts finds payments on debts that the household does not have.
func (a *audit) checkInventedDebts() {
	p := a.h.Profile
	if len(p.Debts) > mostSubjects {
		return
	}
	var invented *item
	report := func(place, name string) {
		if invented == nil {
			invented = a.open(factsCheck)
		}
		invented.fail(Finding{
			Severity: Major, Target: place, Stated: name, Right: "no such debt",
			Message: fmt.Sprintf("The plan pays %q, a debt that the household did not state.", name),
		})
	}
	for i, l := range a.budget.lines {
		if l.use == forDebt && l.debts == 0 && (l.amount > 0 || l.Share > 0 && p.Debts != nil) && a.assertsDebt(l.name) {
			report(pointer("budget", i, ""), l.Category)
		}
	}
	for i, entry := range a.plan.Debts {
		if a.debtEntries[i] == 0 && orZero(entry.MonthlyPayment)+orZero(entry.PayNow) > 0 &&
			a.assertsDebt(scan(entry.Name)) {
			report(pointer("debts", i, ""), entry.Name)
		}
	}
}

// assertsDebt is false of names such as "Savings and debt" or "Debt, if any", of a mortgage
// that the housing implies, and of a debt that the plan says it assumes.
func (a *audit) assertsDebt(name words) bool {
	about, p := name.topics(), a.h.Profile
	ownsWithLoan := p.Housing != nil && *p.Housing == "mortgage"
	assumed := p.Debts == nil && slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.assumption && s.about&owing != 0 && s.about&about&debtKinds == about&debtKinds && s.about&negation == 0 &&
			!s.has("beside", "retirement")
	})
	return !assumed && about&(saving|retirement|supposing) == 0 && !name.has("any", "future") &&
		(about&mortgage == 0 || !ownsWithLoan)
}

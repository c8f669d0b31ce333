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

// mostPaid returns the most that the budget could be paying to a debt each month.
func (a *audit) mostPaid(i int) float64 {
	p := a.payments[i]
	if !p.maybeInLiving {
		return p.own + p.shared
	}
	regular := a.h.Loans[i].Minimum
	if a.h.Profile.Debts[i].MonthlyPayment == nil {
		regular *= 2
	}
	return p.own + p.shared + max(p.within, regular)
}

// payoff returns the earliest month in which a monthly payment could clear a debt. For a debt of unknown size, that
// is now.
func (a *audit) payoff(i int, monthly float64, freed []freedMoney) int {
	lowest, _ := a.rates(i)
	return monthsToReach(a.payments[i].lump-a.h.Loans[i].Balance, 0, lowest/1200, monthly-a.statedEscrow(i), freed)
}

// statedEscrow returns the escrow that the household stated. It ignores the built-in planner's guess, because
// another plan may fairly guess otherwise.
func (a *audit) statedEscrow(i int) float64 {
	return min(orZero(a.h.Profile.Debts[i].MonthlyEscrow), a.h.Loans[i].Escrow)
}

// soonestPayoff returns the earliest month in which a debt could be cleared. If the plan may mean to pay it early,
// the debt gets all the money that other budget lines free up.
func (a *audit) soonestPayoff(i int) int {
	var freed []freedMoney
	if a.mayPayEarly(i) {
		freed = a.freedBy(func(l *budgetLine) bool { return !l.debts.has(i) })
	}
	return a.payoff(i, max(a.mostPaid(i), a.h.Loans[i].Minimum)+a.budget.step/2, freed)
}

// mayPayEarly reports whether the plan may mean to pay a debt early. It is false only for a low-rate debt that gets
// its regular payment, when neither a goal nor the text speaks of paying more.
func (a *audit) mayPayEarly(i int) bool {
	loan, p := a.h.Loans[i], a.payments[i]
	if loan.Kind != "mortgage" && loan.RatePercent >= 6 || p.own+p.shared > 1.1*loan.Minimum+a.budget.step || p.lump > 0 {
		return true
	}
	k := slices.IndexFunc(a.subjects, func(s subject) bool { return s.use == forDebt && s.index == i })
	return a.isToBePaidOff(i) || k >= 0 && a.getsMoreLater(k, sendsMoneyLater) ||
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
		loan := a.h.Loans[i]
		addressed := a.newItem(addressedCheck)
		dated := a.newItem(datesCheck)
		a.addDebtSubject(i, dated)
		listed := slices.ContainsFunc(a.debtEntries, func(about indexSet) bool { return about.has(i) })
		datable := loan.Sized && a.h.IncomeKnown
		missing := Finding{Target: "/debts", Right: "an entry for the " + loan.Name}
		switch {
		case listed:
		case !slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool { return l.debts.has(i) }) &&
			(a.plan.Debts != nil || !a.mentionsDebt(i)):
			missing.Severity, missing.Message = Major, fmt.Sprintf("The %s is in neither the plan's budget nor its debts.",
				loan.Name)
			addressed.fail(missing)
		case !datable:
			missing.Message = fmt.Sprintf("The %s has no entry among the plan's debts.", loan.Name)
			addressed.warn(missing)
		default:
			missing.Message = fmt.Sprintf("The plan does not say when the %s is paid off.", loan.Name)
			dated.fail(missing)
		}
		if !datable {
			dated.skip("/debts", fmt.Sprintf("A payoff date for the %s needs its balance and the household's income.",
				loan.Name))
			continue
		}
		if !listed && !dated.guessed {
			dated.forfeit("/debts", "The "+loan.Name+" has no entry")
		}
		soonest := a.soonestPayoff(i)
		a.chargeBestEntry(dated, a.debtEntries, i, func(entry int) []Finding { return a.judgeDebt(i, entry, soonest) })
		a.requireBasisForDates(dated, "/debts")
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
	place := pointer("debts", index, "monthly_payment")
	most := a.mostPaid(i)
	stated := orZero(entry.MonthlyPayment)
	if a.h.Minimums > a.h.TakeHome {
		most = max(most+orZero(a.plan.MonthlyShortfall), loan.Minimum) // the rest comes from savings
	}
	slack := 2 * a.budget.slack(stated)
	found = a.judgeLump(i, index)
	switch {
	case entry.MonthlyPayment == nil && p.lump < loan.Balance:
		found = append(found, Finding{
			Target: place, Right: a.h.Money(max(p.own, loan.Minimum)),
			Message: fmt.Sprintf("The plan gives no monthly payment for the %s.", loan.Name),
		})
	case stated < a.minimumPayment(i)-slack && a.h.Minimums <= a.h.TakeHome && !a.changesTerms(i):
		found = append(found, Finding{
			Severity: Critical, Target: place, Stated: a.h.Money(stated), Right: "at least " + a.h.Money(a.minimumPayment(i)),
			Message: fmt.Sprintf("A payment of %s is less than the minimum on the %s.", a.h.Money(stated), loan.Name),
		})
	case a.debtEntries[index].size() == 1 && (stated > most+slack || stated < p.own-slack):
		budgeted, severity := min(max(stated, p.own), most), Major
		if roundsTo(stated, loan.Minimum) && stated < p.own || a.namesForLater(stated) {
			severity = Minor // the entry may give what the lender asks, or what the debt gets in a later phase
		}
		found = append(found, Finding{
			Severity: severity, Target: place, Stated: a.h.Money(stated), Right: a.h.Money(budgeted),
			Message: fmt.Sprintf("The %s is to get %s a month, but the budget gives it %s.",
				loan.Name, a.h.Money(stated), a.h.Money(budgeted)),
		})
	}
	t := timing{
		event: "The " + loan.Name + " is paid off", earliest: soonest, latest: finance.Never,
		projected: func() int { return a.projectedPayoff(i) },
	}
	if a.mayBeForgiven(i) {
		t.earliest = min(t.earliest, 12)
	}
	switch {
	case loan.Kind == "mortgage": // its payment may hold tax and insurance
		t.latest = longestMortgage
	case a.debtEntries[index].size() == 1:
		_, highest := a.rates(i)
		t.latest = monthsToReach(-loan.Balance, 0, highest/1200, p.own-a.budget.step/2, nil)
	}
	place = pointer("debts", index, "payoff_date")
	misdated := a.judgeDate(entry.PayoffDate, place, t)
	if misdated == nil && entry.PayoffDate != nil {
		misdated = a.judgeInterestLeftOut(i, *entry.PayoffDate, place)
	}
	return append(found, misdated...)
}

// judgeInterestLeftOut finds a payoff date that is simply the balance divided by the payment. Such a date is often
// too close to the right one for the usual tolerance.
func (a *audit) judgeInterestLeftOut(i int, date, place string) []Finding {
	month, exact := a.h.MonthOf(date)
	p := a.payments[i]
	divided := monthsToSave(a.h.Loans[i].Balance-p.lump, p.own)
	if !exact || p.own == 0 || month < divided-1 || month > divided {
		return nil
	}
	right := a.payoff(i, a.mostPaid(i), nil)
	k := slices.IndexFunc(a.subjects, func(s subject) bool { return s.use == forDebt && s.index == i })
	if right < divided+2 || k < 0 || a.outsideMoney().once > 0 {
		return nil
	}
	// Money that another line frees can bring the date forward by just as much.
	follows := slices.ContainsFunc(a.plan.Debts, func(d finance.DebtPlan) bool {
		return d.PayoffDate != nil && *d.PayoffDate < date && orZero(d.MonthlyPayment) > 0
	})
	if follows && a.getsMoreLater(k, anySentence) || (follows || a.bufferMayEndEarly()) && a.isProjected(&a.subjects[k]) {
		return nil
	}
	return []Finding{{
		Severity: Minor, Target: place, Stated: date, Right: a.date(right),
		Message: fmt.Sprintf("The date for the %s seems to leave out interest, with which it is %s.",
			a.h.Loans[i].Name, a.date(right)),
	}}
}

func (a *audit) namesForLater(sum float64) bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.cue&(postpones|namesMonth) != 0 && s.names(sum, textTolerance)
	})
}

func (a *audit) mayBeForgiven(i int) bool {
	return a.h.Loans[i].Kind == "student" && slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.has("forgiveness", "forgiven", "pslf") && (s.assumption || !s.has("if", "check"))
	})
}

// judgeLump finds money that is paid on a debt beyond what is owed: at once, or each month after it is cleared.
func (a *audit) judgeLump(i, index int) []Finding {
	lump, loan := orZero(a.plan.Debts[index].PayNow), a.h.Loans[i]
	switch {
	case a.debtEntries[index].size() != 1 || a.h.Profile.Debts[i].Balance == nil || lump < loan.Balance:
	case lump > (1+claimTolerance+loan.RatePercent/1200)*loan.Balance+a.budget.step:
		return []Finding{{
			Severity: Major, Target: pointer("debts", index, "pay_now"), Stated: a.h.Money(lump), Right: a.h.Money(loan.Balance),
			Message: fmt.Sprintf("The plan pays %s on the %s, whose balance is %s.",
				a.h.Money(lump), loan.Name, a.h.Money(loan.Balance)),
		}}
	case a.payments[i].own > 0:
		return []Finding{{
			Severity: Minor, Target: pointer("debts", index, "monthly_payment"),
			Stated: a.h.Money(a.payments[i].own), Right: a.h.Money(0),
			Message: fmt.Sprintf("The budget goes on paying the %s, which the plan clears at once.", loan.Name),
		}}
	}
	return nil
}

// checkLumps checks that the household has enough savings for the payments that the plan makes at once.
func (a *audit) checkLumps() {
	total, place := 0.0, ""
	for i, entry := range a.plan.Debts {
		if lump := orZero(entry.PayNow); lump > 0 {
			total, place = total+lump, pointer("debts", i, "pay_now")
		}
	}
	held := a.h.Cash + a.h.Brokerage
	if total <= held+a.budget.slack(held) || total <= held+a.outsideMoney().once ||
		a.h.Profile.CashSavings == nil && a.assumes("cash", "savings") {
		return
	}
	found := Finding{Severity: Major, Target: place, Stated: a.h.Money(total), Right: "at most " + a.h.Money(held)}
	found.Message = fmt.Sprintf("The plan pays %s at once, from stated savings of %s.", found.Stated, a.h.Money(held))
	a.newItem(factsCheck).fail(found)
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
			invented = a.newItem(factsCheck)
		}
		record := invented.fail
		if a.sure != nil && a.sure.TotalDebt != nil && *a.sure.TotalDebt == 0 {
			record = invented.prove
		}
		record(Finding{
			Severity: Major, Target: place, Stated: name, Right: "no such debt",
			Message: fmt.Sprintf("The plan pays %q, a debt that the household did not state.", name),
		})
	}
	for i, l := range a.budget.lines {
		if l.use == forDebt && l.debts == 0 && (l.amount > 0 || l.Share > 0 && p.Debts != nil) && a.assertsDebt(l.name) &&
			!slices.ContainsFunc(p.Expenses, func(e finance.Expense) bool { return near(l.amount, e.Monthly(), 0.005) }) {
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

// assertsDebt reports whether a name claims that the household has a debt. It is false for names such as "Savings
// and debt" or "Debt, if any", for a mortgage that the housing implies, and for a debt that the plan lists as an
// assumption.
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

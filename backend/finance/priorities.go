package finance

import (
	"math"
	"slices"
)

// priorities is the order in which spare money is used: each step takes all
// that it can use before the next gets any. Objective ranks plans by the same order.
var priorities = []func(*ledger){
	func(l *ledger) { l.payDebtsFrom(ruinousPercent) },
	(*ledger).collectMatch,
	func(l *ledger) { l.put(AccountStarter, l.left) },
	func(l *ledger) { l.payDebtsFrom(costlyPercent) },
	(*ledger).payUnsizedDebts,
	beforeFund:  func(l *ledger) { l.put(AccountFund, l.left) },
	beforeGoals: (*ledger).fundGoals,
	afterGoals:  payModerateDebts,
	func(l *ledger) { l.invest(l.left) },
}

// The places among the priorities at which moderate-rate debt may be paid.
const (
	beforeFund = iota + 5
	beforeGoals
	afterGoals
)

func payModerateDebts(l *ledger) { l.payDebtsFrom(moderatePercent) }

// A costly debt of unknown size gets this share of a month's spending, for this long.
const (
	unsizedShare  = 0.15
	unsizedMonths = 24
)

func (l *ledger) wantsPaying(loan int) bool {
	return l.Owed[loan] > 0 && !slices.Contains(l.passed, loan)
}

func (l *ledger) payDebtsFrom(percent float64) {
	for _, i := range l.h.byRate {
		if l.wantsPaying(i) && l.h.Loans[i].atLeast(percent) {
			l.pay(i, l.left)
		}
	}
}

func (l *ledger) collectMatch() {
	if missing := l.h.Match.Needs - l.Put[AccountWorkplace]; missing > 0 {
		l.put(AccountWorkplace, missing)
	}
}

// unsizedGap returns how much more this month should pay to costly debts of unknown size, and which of them has the
// highest rate.
func (h *Household) unsizedGap(m *Month) (gap float64, costliest int) {
	if m.Number > unsizedMonths {
		return 0, 0
	}
	gap, costliest = math.Floor(times(unsizedShare, h.outgoings())), -1
	for _, i := range h.byRate {
		if loan := &h.Loans[i]; loan.unsizedCostly() {
			gap -= m.Paid[i] - loan.Minimum
			if costliest < 0 {
				costliest = i
			}
		}
	}
	if costliest < 0 {
		return 0, 0
	}
	return max(gap, 0), costliest
}

func (l *ledger) payUnsizedDebts() {
	if gap, costliest := l.h.unsizedGap(&l.Month); gap > 0 {
		l.pay(costliest, gap)
	}
}

// fundGoals gives each goal, the soonest first, the level amount that meets it on time.
func (l *ledger) fundGoals() {
	for _, i := range l.h.byDue {
		target := &l.h.Targets[i]
		months := max(target.Due-l.Number+1, 1)
		if len(target.Loans) == 0 {
			l.save(i, math.Ceil((target.Amount-l.Pots[i]+l.Saved[i])/float64(months))-l.Saved[i])
		}
		for _, j := range target.Loans {
			if l.wantsPaying(j) {
				l.pay(j, l.levelPayment(j, target, months)-l.Paid[j])
			}
		}
	}
}

// levelPayment returns the monthly payment that clears a loan by the goal's date. With no date it returns all that
// is left of the month's pay or, for a mortgage, one and a half times the minimum.
func (l *ledger) levelPayment(i int, target *Target, months int) float64 {
	switch loan := &l.h.Loans[i]; {
	case target.Dated:
		return loan.Escrow + math.Ceil((l.Owed[i]+l.Paid[i]-loan.Escrow)/(1+annuity(loan.RatePercent/1200, months-1)))
	case loan.Kind == "mortgage":
		return math.Ceil(times(1.5, loan.Minimum))
	}
	return l.Paid[i] + l.left
}

// invest fills the tax-advantaged accounts, and then a brokerage account.
func (l *ledger) invest(amount float64) {
	floor := l.left - amount
	for _, account := range l.h.investingOrder() {
		l.put(account, l.left-floor)
	}
}

func (h *Household) investingOrder() [5]Account {
	if h.Tax != nil && h.Tax.BracketPercent >= 24 { // a deduction now is worth more than a Roth's later
		return [...]Account{AccountHSA, AccountWorkplace, AccountSolo, AccountRoth, AccountBrokerage}
	}
	return [...]Account{AccountHSA, AccountRoth, AccountWorkplace, AccountSolo, AccountBrokerage}
}

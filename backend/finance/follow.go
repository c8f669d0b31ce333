package finance

import (
	"iter"
	"slices"
)

// Orders say what a household pays where each month, for a caller that reads plans by rules of its own.
type Orders struct {
	Living  float64
	Fund    float64   // the cash balance to reach
	PayNow  []float64 // to each loan, once, from cash
	Extra   []float64 // to each loan, beyond its minimum
	Targets []float64
	Put     [accounts]float64

	// For the first PassedMonths, no freed money goes to the workplace plan if PassesMatch, nor to the PassedLoans.
	PassedMonths int
	PassesMatch  bool
	PassedLoans  []int
}

// Follow projects orders as Months projects a plan, but leaves the tax that contributions save to the caller. The
// caller may change a month's balances, and the next month then starts from them.
func (h *Household) Follow(o Orders) iter.Seq[*Month] {
	return func(yield func(*Month) bool) {
		untaxed := *h
		untaxed.taxSavedPerDollar = 0
		loans := make([]float64, len(h.Loans))
		for i, loan := range h.Loans {
			loans[i] = loan.Minimum + o.Extra[i]
		}
		l := untaxed.newLedger(standingOrders{
			living: o.Living, fund: o.Fund, payNow: o.PayNow, loans: loans, targets: o.Targets, put: o.Put,
		})
		passing := slices.Insert(slices.Clone(priorities), 0, func(l *ledger) {
			if o.PassesMatch {
				l.room[AccountWorkplace] = min(l.room[AccountWorkplace], o.Put[AccountWorkplace])
			}
		})
		for l.passed = o.PassedLoans; l.Number < o.PassedMonths; l.advance(passing) {
			if !yield(&l.Month) {
				return
			}
		}
		for l.passed = nil; yield(&l.Month); {
			l.advance(priorities)
		}
	}
}

// AccountOf returns the account that a kind of budget line pays into, if it pays into one.
func AccountOf(kind string) (Account, bool) {
	i := slices.Index(accountKinds[:], kind)
	return Account(i), i >= 0
}

// Room returns the most that each limited account can take in a month of this year.
func (h *Household) Room() [accounts]float64 { return h.roomIn(0) }

// TaxRelief returns the income tax, federal and state, that a pre-tax dollar saves.
func (h *Household) TaxRelief() float64 {
	if h.Abroad {
		return 0
	}
	return h.taxRelief() + ValueOr(h.valueInUse("state_tax_percent"), 0)/100
}

// MonthlyReturn is what investments earn in a month, after inflation.
func (h *Household) MonthlyReturn() float64 { return h.monthlyReturn }

// CostlyLoans lists the unpaid loans that come before the emergency fund, highest rate first.
func (h *Household) CostlyLoans() []int {
	return h.loansWhere(func(l Loan) bool { return l.atLeast(costlyPercent) })
}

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

	// No freed money goes to the workplace plan if PassesMatch, nor to the PassedLoans for the first PassedMonths.
	PassesMatch  bool
	PassedLoans  []int
	PassedMonths int
}

// Follow projects orders as Months projects a plan, but for as long as the caller reads, and it leaves the tax that
// contributions save to the caller. If the caller changes a month's balances or a loan's rate, the next month starts
// from those.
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
		steps := priorities
		if o.PassesMatch {
			steps = slices.Insert(slices.Clone(steps), 0, func(l *ledger) {
				l.room[AccountWorkplace] = min(l.room[AccountWorkplace], o.Put[AccountWorkplace])
			})
		}
		l.passed = o.PassedLoans
		for yield(&l.Month) {
			if l.Number == o.PassedMonths {
				l.passed = nil
			}
			l.advance(steps)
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

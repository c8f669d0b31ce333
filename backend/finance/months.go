package finance

import (
	"iter"
	"math"
)

// Month is one month of a projection. Money is conserved in it:
//
//	TakeHome + Drawn + Unfunded = Living + Paid + Saved + Put
type Month struct {
	Number int // 0 holds the opening balances, after any lump sums

	TakeHome float64
	Living   float64
	Paid     []float64 // to each loan
	Saved    []float64 // toward each target
	Put      [accounts]float64
	Drawn    float64 // from savings, to cover a shortfall
	Unfunded float64 // a shortfall that savings could not cover

	Withheld float64   // saved before take-home pay, with its match
	Employer float64   // the match on Put
	TaxSaved float64   // by pre-tax contributions, and invested
	Growth   float64   // of investments
	Interest []float64 // on each loan
	Spent    float64   // savings that bought a goal

	Cash, Sheltered, Brokerage float64
	Owed                       []float64
	Pots                       []float64 // saved so far toward each target
	Funded                     []bool    // the target's whole sum has been saved
}

// Savings is all cash and investments.
func (m *Month) Savings() float64 { return m.Cash + m.Sheltered + m.Brokerage + sum(m.Pots) }

// Months projects any plan month by month, up to the household's Horizon. Pay and costs stay as they are today,
// except for changes that the household stated. Minimum payments come first. Each budget line then keeps its amount
// until its purpose is met or its limit is reached, and freed money goes to the next priority. The same Month is
// reused for every iteration, so callers must not keep it.
func (h *Household) Months(plan Plan) iter.Seq[*Month] {
	return func(yield func(*Month) bool) {
		l := h.newLedger(h.ordersOf(plan))
		for horizon := h.Horizon(); yield(&l.Month) && l.Number < horizon; {
			l.advance(priorities)
		}
	}
}

// Horizon is the last month projected: age 95, and from 10 to 80 years away.
func (h *Household) Horizon() int { return 12 * min(max(lastAge-h.Age, 10), 80) }

// ledger carries a projection from month to month.
type ledger struct {
	Month
	h       *Household
	orders  standingOrders
	left    float64           // of this month's pay
	room    [accounts]float64 // what each limited account takes in a month
	sold    float64           // how much of the opening brokerage balance has been sold for goals
	changed int               // how many of the future changes have been applied
	passed  []int             // the loans that get no freed money
	// drafting is true while a budget is being drafted. Debts are then rounded up to whole dollars.
	drafting bool
}

func (h *Household) newLedger(o standingOrders) *ledger {
	loans, targets := len(h.Loans), len(h.Targets)
	l := &ledger{h: h, orders: o, Month: Month{
		TakeHome: h.TakeHome, Cash: h.Cash, Sheltered: h.Sheltered, Brokerage: h.Brokerage,
		Paid: make([]float64, loans), Interest: make([]float64, loans), Owed: make([]float64, loans),
		Saved: make([]float64, targets), Pots: make([]float64, targets), Funded: make([]bool, targets),
	}}
	minimums := 0.0
	for i, loan := range h.Loans {
		l.Owed[i] = loan.Balance - o.payNow[i]
		l.Cash = max(l.Cash-o.payNow[i], 0)
		minimums += loan.FirstMinimum(o.payNow[i])
	}
	if h.affords(o.living + minimums) {
		l.placeSpareCash()
	}
	l.settleTargets()
	return l
}

// placeSpareCash sets cash beyond the emergency fund aside for goals. It invests the rest, unless a goal or debt of
// unknown size may need it.
func (l *ledger) placeSpareCash() {
	spare := max(l.Cash-l.orders.fund, 0)
	l.Cash = min(l.Cash, l.orders.fund)
	for _, i := range l.h.byDue {
		if target := l.h.Targets[i]; target.NeedsSaving() {
			l.Pots[i] = min(spare, target.Amount)
			spare -= l.Pots[i]
		}
	}
	if l.h.needsCashAtHand() {
		l.Cash += spare
	} else {
		l.Brokerage += spare
	}
}

func (h *Household) needsCashAtHand() bool {
	for _, target := range h.Targets {
		if target.isPurchase() && target.Amount == 0 {
			return true
		}
	}
	return h.Retired || len(h.loansWhere(Loan.unsizedCostly)) > 0
}

// advance projects one more month. The steps divide the pay that is left after the standing orders.
func (l *ledger) advance(steps []func(*ledger)) {
	if l.Number%12 == 0 {
		l.room = l.h.roomIn(l.Number / 12)
	}
	l.Number++
	l.Put, l.Drawn, l.Unfunded, l.Spent = [accounts]float64{}, 0, 0, 0
	clear(l.Saved)
	sheltered := times(l.h.monthlyReturn, l.Sheltered)
	brokerage := times(l.h.monthlyReturn, l.Brokerage)
	l.Sheltered = l.Sheltered + sheltered
	l.Brokerage = l.Brokerage + brokerage
	l.Growth = sheltered + brokerage

	l.applyChanges()
	l.Living = l.orders.living
	l.left = l.TakeHome - l.Living
	l.payMinimums()
	if l.left < 0 {
		l.coverShortfall()
	}
	l.followOrders()
	for _, step := range steps {
		if l.left <= 0 {
			break
		}
		step(l)
	}
	l.Employer = times(l.h.Match.Rate, min(l.Put[AccountWorkplace], l.h.Match.Needs))
	l.TaxSaved = times(l.h.taxSavedPerDollar, l.Put[AccountWorkplace]+l.Put[AccountSolo]+l.Put[AccountHSA])
	l.Withheld = l.h.SavedFromPay()
	l.Sheltered = l.Sheltered + l.Employer + l.Withheld
	l.Brokerage = l.Brokerage + l.TaxSaved
	l.settleTargets()
}

func (l *ledger) payMinimums() {
	for i := range l.h.Loans {
		loan := &l.h.Loans[i]
		l.Paid[i] = loan.Minimum
		switch {
		case loan.Sized && l.Owed[i] == 0: // its tax and insurance are now a cost of living
			l.Paid[i], l.Interest[i] = 0, 0
			l.Living += loan.Escrow
			l.left -= loan.Escrow
		case loan.Sized:
			l.Interest[i] = loan.interest(l.Owed[i])
			l.Owed[i] += l.Interest[i] + loan.Escrow
			if l.drafting {
				l.Owed[i] = math.Ceil(l.Owed[i])
			}
			l.Paid[i] = min(loan.Minimum, l.Owed[i])
			l.Owed[i] -= l.Paid[i]
		}
		l.left -= l.Paid[i]
	}
}

// coverShortfall takes a month's shortfall from savings. Retirees use their cash last. Others use cash first, and do
// not touch retirement accounts before age 60.
func (l *ledger) coverShortfall() {
	draw := func(balance *float64) {
		amount := min(*balance, -l.left)
		*balance, l.left, l.Drawn = *balance-amount, l.left+amount, l.Drawn+amount
	}
	if !l.h.Retired {
		draw(&l.Cash)
	}
	draw(&l.Brokerage)
	if l.h.Retired || l.h.Age+l.Number/12 >= 60 {
		draw(&l.Sheltered)
	}
	draw(&l.Cash)
	l.Unfunded, l.left = -l.left, 0
}

func (l *ledger) followOrders() {
	for i, amount := range l.orders.loans {
		if l.Number <= unsizedMonths || !l.h.Loans[i].unsizedCostly() {
			l.pay(i, amount-l.Paid[i])
		}
	}
	for i, amount := range l.orders.targets {
		l.save(i, amount)
	}
	for account, amount := range &l.orders.put {
		if amount > 0 {
			l.put(Account(account), amount)
		}
	}
}

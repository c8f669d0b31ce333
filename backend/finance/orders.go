package finance

import (
	"math"
	"slices"
)

// Account is a place that savings go to.
type Account int

// The accounts. Starter and Fund both fill the cash balance.
const (
	AccountStarter Account = iota
	AccountFund
	AccountWorkplace
	AccountSolo
	AccountRoth
	AccountIRA
	AccountHSA
	AccountBrokerage
	accounts
)

// accountKinds gives the kind of budget line that pays into each account.
var accountKinds = [accounts]string{
	LineStarterBuffer, LineEmergencyFund, LineWorkplacePlan, LineSoloPlan, LineRothIRA, LineIRA, LineHSA, LineInvesting,
}

// standingOrders is a plan reduced to what it pays where each month.
type standingOrders struct {
	living  float64
	fund    float64 // the cash balance to reach
	payNow  []float64
	loans   []float64 // the minimum included
	targets []float64
	put     [accounts]float64
}

func (h *Household) noOrders(living, fund float64) standingOrders {
	return standingOrders{
		living: living, fund: fund,
		payNow: make([]float64, len(h.Loans)), loans: make([]float64, len(h.Loans)),
		targets: make([]float64, len(h.Targets)),
	}
}

func validIndex(index *int, length int) bool { return index != nil && *index >= 0 && *index < length }

// ordersOf turns any plan, even a faulty one, into standing orders. Money that the plan does not put toward a debt
// or into savings counts as spent. If it assigns more than the take-home pay, its amounts are scaled down.
func (h *Household) ordersOf(plan Plan) standingOrders {
	o := h.noOrders(0, bounded(ValueOr(plan.EmergencyFund, h.Fund)))
	amounts, total := make([]float64, len(plan.Budget)), 0.0
	for i, line := range plan.Budget {
		amounts[i] = bounded(ValueOr(line.MonthlyAmount, times(min(bounded(line.Share), 1), h.TakeHome)))
		total += amounts[i]
	}
	pooled := 0.0
	for i, line := range plan.Budget {
		if total > h.TakeHome {
			amounts[i] = times(amounts[i], h.TakeHome/total)
		}
		pooled += o.addLine(h, line, amounts[i])
	}
	cash := h.Cash
	for _, debt := range plan.Debts {
		if validIndex(debt.Debt, len(h.Loans)) {
			i := *debt.Debt
			lump := min(bounded(ValueOr(debt.PayNow, 0)), cash, h.Loans[i].Balance-o.payNow[i])
			o.payNow[i] = o.payNow[i] + lump
			cash = cash - lump
			pooled -= o.raise(i, bounded(ValueOr(debt.MonthlyPayment, 0)), pooled)
		}
	}
	for i, loan := range h.Loans {
		pooled -= o.raise(i, loan.FirstMinimum(o.payNow[i]), pooled)
	}
	if open := h.loansWhere(func(Loan) bool { return true }); len(open) > 0 {
		o.loans[open[0]] += pooled
	}
	o.living = h.TakeHome + bounded(ValueOr(plan.MonthlyShortfall, 0)) - sum(o.put[:]) - sum(o.targets)
	for i, loan := range h.Loans {
		o.living -= max(o.loans[i], loan.FirstMinimum(o.payNow[i]))
	}
	o.living = max(o.living, 0)
	return o
}

// addLine adds a budget line to the orders. If the line pays debt but does not say which, it returns that amount.
func (o *standingOrders) addLine(h *Household, line Line, amount float64) (pooled float64) {
	var target Target
	if validIndex(line.Goal, len(h.Targets)) {
		target = h.Targets[*line.Goal]
	}
	switch account := slices.Index(accountKinds[:], line.Kind); {
	case line.Kind == LineNeeds || line.Kind == LineWants:
	case line.Kind == LineDebt && validIndex(line.Debt, len(h.Loans)):
		o.loans[*line.Debt] += amount
	case line.Kind == LineDebt, line.Kind == LineGoal && target.Kind == "pay_off_debt":
		return amount
	case target.NeedsSaving() && (line.Kind == LineGoal || line.Kind == LineInvesting):
		o.targets[*line.Goal] += amount
	case line.Kind == LineGoal && target.Kind == "emergency_fund":
		o.put[AccountFund] += amount
	case line.Kind == LineGoal:
		o.put[AccountBrokerage] += amount
	case account >= 0:
		o.put[account] += amount
	}
	return 0
}

// raise increases a loan's monthly amount toward a payment, by at most limit, and returns the increase.
func (o *standingOrders) raise(loan int, payment, limit float64) float64 {
	rise := max(min(payment-o.loans[loan], limit), 0)
	o.loans[loan] += rise
	return rise
}

// FirstMinimum is the first month's minimum payment, after a lump sum.
func (l Loan) FirstMinimum(lump float64) float64 {
	if !l.Sized {
		return l.Minimum
	}
	owed := l.Balance - lump
	return min(l.Minimum, math.Ceil(owed+l.interest(owed)+l.Escrow))
}

func sum(amounts []float64) (total float64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}

package outcome

import (
	"slices"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
)

// Rates are yearly, and all money is today's.
const (
	inflation     = 0.02 // which wears debts down; cash just keeps up with it
	borrowingRate = 0.25 // on a shortfall that savings cannot cover
	gainsTax      = 0.15 // on what investments earn outside sheltered accounts, inflation included
	payrollTax    = 0.0765
	// Pre-tax savings are taxed when they are withdrawn: at today's rate, but within these bounds.
	leastLaterTax, mostLaterTax = 0.10, 0.15
	// A large withdrawal is taxed at a rate higher by lumpTax, and before penaltyAge it bears a penalty too.
	lumpTax, earlyPenalty = 0.10, 0.10
	penaltyAge            = 60
	// longGoal is the month from which a goal is far enough away for its money to be invested.
	longGoal = 60
)

// playedPlan is one plan being played. The projection moves the money, and this adds what the projection leaves out.
type playedPlan struct {
	h      *finance.Household
	orders orders
	gains  gains

	taxNow, taxLater float64
	borrowed         float64 // to cover shortfalls
	unpaidInterest   float64 // on borrowed
	bought           float64 // goals, at their price
	// asInvested earns what investments do, but cannot be spent. It is what inflation took off debts, and what went to
	// new insurance or to debts of unknown size beyond their minimums, since nobody knows what those return.
	asInvested float64
	// worth is what the household has in the end, less what it owes and the charges for late goals and bad months.
	worth float64
}

func play(h *finance.Household, o orders) *playedPlan {
	g := &playedPlan{h: new(*h), orders: o, taxNow: h.TaxRelief()}
	g.h.Loans = slices.Clone(h.Loans) // their rates may change
	g.taxLater = min(max(g.taxNow, leastLaterTax), mostLaterTax)
	promotions := promotionsOf(h)
	for m := range g.h.Follow(o.Orders) {
		g.bought += m.Spent
		if m.Number == 0 {
			g.open(m)
		} else {
			g.settle(m)
		}
		for _, p := range promotions {
			if m.Number == p.lastMonth {
				g.h.Loans[p.loan].RatePercent = p.laterPercent
			}
		}
		if m.Number == months {
			g.worth = m.Savings() + g.bought + g.asInvested - sum(m.Owed) - g.borrowed - g.unpaidInterest +
				g.gains[lateGoals] + g.gains[badMonths]
			break
		}
	}
	return g
}

// settle books a month that the projection has just played.
func (g *playedPlan) settle(m *finance.Month) {
	g.spend(m)
	g.payInterest(m)
	g.contribute(m)
	g.grow(m)
	g.borrow(m)
	g.charge(lateGoals, g.lateGoalsCost(m))
	g.charge(badMonths, g.badMonthsCost(m))
}

// open raises the money for lump sums that cash did not cover, from investments and then from retirement accounts. It
// also invests a retiree's cash beyond the plan's fund, as the projection does for other households.
func (g *playedPlan) open(m *finance.Month) {
	missing := max(sum(g.orders.PayNow)-g.h.Cash, 0)
	sold := min(missing, m.Brokerage)
	withdrawn := min(missing-sold, m.Sheltered)
	rate := lumpTax
	if g.h.Age < penaltyAge {
		rate += earlyPenalty
	}
	g.gains[tax] = -times(rate, withdrawn)
	m.Brokerage, m.Sheltered = m.Brokerage-sold, m.Sheltered-withdrawn+g.gains[tax]
	g.borrowed = missing - sold - withdrawn + max(-m.Sheltered, 0) // if a goal that was due at once has used the investments
	m.Sheltered = max(m.Sheltered, 0)
	if g.h.Retired {
		spare := max(m.Cash-g.orders.Fund, 0)
		m.Cash, m.Brokerage = m.Cash-spare, m.Brokerage+spare
	}
}

func (g *playedPlan) spend(m *finance.Month) {
	g.gains[spending] -= m.Living
	invested := m.Put[finance.AccountBrokerage]
	insured := min(g.orders.insured, invested)
	idle := min(g.orders.idle, invested-insured)
	insured = min(insured, m.Brokerage)
	idle = min(idle, m.Brokerage-insured)
	m.Brokerage, m.Cash, g.asInvested = m.Brokerage-idle-insured, m.Cash+idle, g.asInvested+insured
}

// payInterest books the month's interest, less what inflation takes off each debt. That gain is kept apart from the
// balance, where it would turn a payment of interest alone into one that clears the debt. Interest that is left unpaid
// bears none itself: no lender lets a payday loan compound for ten years.
func (g *playedPlan) payInterest(m *finance.Month) {
	for i, loan := range g.h.Loans {
		if !loan.Sized {
			g.asInvested += m.Paid[i] - loan.Minimum
			continue
		}
		if m.Paid[i] > 0 || m.Owed[i] > 0 {
			g.gains[spending] -= loan.Escrow
		}
		compounded := max(m.Interest[i]-times(loan.RatePercent/1200, loan.Balance), 0)
		waived := min(compounded, m.Owed[i])
		if repaid := m.Paid[i] - loan.Escrow - m.Interest[i] + waived; repaid > 0 && repaid < 1 && m.Owed[i] > 0 {
			waived -= repaid // payments are in whole dollars, so this one is the interest alone
		}
		m.Owed[i] -= waived
		worn := times(inflation/12, m.Owed[i])
		g.asInvested += worn
		g.gains[interest] += waived + worn - m.Interest[i]
	}
}

// contribute books the match, and the tax that contributions save now less the tax that they will bear later.
func (g *playedPlan) contribute(m *finance.Month) {
	deferred := times(1-g.orders.rothShare, m.Put[finance.AccountWorkplace]+m.Put[finance.AccountSolo])
	if g.h.Limits.WorkplacePlan == 0 { // beside a workplace plan, an IRA is seldom deductible
		deferred += m.Put[finance.AccountIRA]
	}
	healthRelief := g.taxNow
	if !g.h.Gig && !g.h.Retired {
		healthRelief += payrollTax
	}
	saved := times(max(g.taxNow-g.taxLater, 0), deferred) + times(healthRelief, m.Put[finance.AccountHSA])
	taxOnMatch := times(g.taxLater, m.Employer)
	m.Sheltered += saved - taxOnMatch
	g.gains[tax] += saved
	g.gains[match] += m.Employer - taxOnMatch
}

// grow books what investments earn and the tax on that. It also lets the money for far goals grow.
func (g *playedPlan) grow(m *finance.Month) {
	rate := g.h.MonthlyReturn()
	taxRate := times(gainsTax, rate+inflation/12)
	earned, taxed := m.Growth, times(taxRate, m.Brokerage)
	m.Brokerage -= taxed
	for i, pot := range m.Pots {
		held := g.orders.held[i]
		if g.h.Targets[i].Due < longGoal || held == audit.HeldInCash {
			continue
		}
		gain, due := times(rate, pot), times(taxRate, pot)
		if held == audit.HeldInCollegePlan {
			due = 0
		}
		m.Pots[i], earned, taxed = pot+gain-due, earned+gain, taxed+due
	}
	gain := times(rate, g.asInvested)
	g.asInvested += gain
	g.gains[growth] += earned + gain
	g.gains[tax] -= taxed
}

// borrow covers what savings could not, and pays that back as soon as there is money.
func (g *playedPlan) borrow(m *finance.Month) {
	cost := times((borrowingRate-inflation)/12, g.borrowed)
	g.unpaidInterest += cost
	g.gains[interest] -= cost
	g.borrowed += m.Unfunded
	for _, debt := range [...]*float64{&g.borrowed, &g.unpaidInterest} {
		for _, savings := range [...]*float64{&m.Brokerage, &m.Cash} {
			paid := min(*debt, *savings)
			*debt, *savings = *debt-paid, *savings-paid
		}
	}
}

// charge books a cost that moves no money. It grows as the money would have, so that it weighs like any other cost.
func (g *playedPlan) charge(part int, cost float64) {
	g.gains[part] = times(1+g.h.MonthlyReturn(), g.gains[part]) - cost
}

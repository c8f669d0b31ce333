package outcome

import (
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
)

// These prices are chosen, not measured. They are set so that common advice comes out ahead: a dated goal is worth
// more than investing and less than clearing a card; so is a full emergency fund; and a starter buffer beats even a card.
const (
	missedDateCost = 0.10 // once, of what a goal lacks on its date
	lateRate       = 0.12 // a year, of what it still lacks
	// marketRiskRate is the yearly cost of keeping a near goal's money in stocks, beyond what they earn.
	marketRiskRate = 0.03

	borrowedCost = 0.40 // of each dollar that a bad month forces the household to borrow
	soldCost     = 0.30 // of each that it takes from a goal, or from investments at a bad time
)

// lateGoalsCost is a month's charge for the goals that lack money.
func (g *playedPlan) lateGoalsCost(m *finance.Month) (cost float64) {
	for i := range g.h.Targets {
		target := &g.h.Targets[i]
		if target.Dated && m.Number == target.Due {
			for _, loan := range target.Loans { // the interest is its cost from then on
				cost += times(missedDateCost, m.Owed[loan])
			}
		}
		if !target.NeedsSaving() {
			continue
		}
		if g.orders.held[i] == audit.HeldInStocks && target.Due < longGoal {
			cost += times(marketRiskRate/12, m.Pots[i])
		}
		lacking := target.Amount - m.Pots[i]
		switch {
		case m.Funded[i] || lacking <= 0:
		case m.Number == months && target.Due > months:
			// The play ends before the date, so the goal is held to an even pace.
			behind := target.Amount*months/float64(target.Due) - m.Pots[i]
			cost += times(missedDateCost+lateRate, max(behind, 0))
		case m.Number == target.Due && target.Dated:
			cost += times(missedDateCost, lacking)
		case m.Number > target.Due:
			cost += times(lateRate/12, lacking)
		}
	}
	return cost
}

// badMonthsCost is what a month's risks cost on average, given the cash at hand. No dice are thrown. The bill itself is
// the same under every plan, so only the cost of finding the money counts.
func (g *playedPlan) badMonthsCost(m *finance.Month) (cost float64) {
	h := g.h
	spell := h.Fund
	if h.Retired { // a fall in the market, through which withdrawals go on
		spell += times(12, max(outgoings(h)-h.TakeHome, 0))
	}
	sellable := m.Brokerage + sum(m.Pots)
	if h.Retired || h.Age >= penaltyAge {
		sellable += m.Sheltered
	}
	for _, risk := range [...]struct{ size, yearsApart float64 }{
		{h.Starter / 2, 1}, {h.Starter, 2}, {outgoings(h), 5}, {spell, 10}, {2 * spell, 10},
	} {
		short := max(risk.size-m.Cash, 0)
		sold := min(short, sellable)
		cost += (times(soldCost, sold) + times(borrowedCost, short-sold)) / (12 * risk.yearsApart)
	}
	return cost + times(borrowedCost, g.orders.uninsured)
}

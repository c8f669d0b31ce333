package finance

import (
	"math"
)

// take removes up to the amount from what is left of the month's pay.
func (l *ledger) take(amount float64) float64 {
	amount = max(min(amount, l.left), 0)
	l.left -= amount
	return amount
}

func (l *ledger) pay(loan int, amount float64) {
	if !l.h.Loans[loan].Sized {
		l.Paid[loan] += l.take(amount)
		return
	}
	amount = l.take(min(amount, l.Owed[loan]))
	l.Paid[loan] = l.Paid[loan] + amount
	l.Owed[loan] = l.Owed[loan] - amount
}

func (l *ledger) save(target int, amount float64) {
	if amount > 0 && !l.Funded[target] {
		amount = l.take(min(amount, math.Ceil(l.h.Targets[target].Amount-l.Pots[target])))
		l.Saved[target] = l.Saved[target] + amount
		l.Pots[target] = l.Pots[target] + amount
	}
}

func (l *ledger) put(account Account, amount float64) {
	balance, space := &l.Sheltered, l.room[account]-l.Put[account]
	switch account {
	case AccountStarter:
		balance, space = &l.Cash, math.Ceil(min(l.h.Starter, l.orders.fund)-l.Cash)
	case AccountFund:
		balance, space = &l.Cash, math.Ceil(l.orders.fund-l.Cash)
	case AccountBrokerage:
		balance, space = &l.Brokerage, amount
	case AccountRoth, AccountIRA:
		space = min(space, l.room[AccountIRA]-l.Put[AccountRoth]-l.Put[AccountIRA])
	default:
	}
	amount = l.take(min(amount, space))
	*balance, l.Put[account] = *balance+amount, l.Put[account]+amount
}

// settleTargets spends the money saved for each goal once the goal is due and fully funded. A gap may be filled from
// the investments that the household started with outside retirement accounts, unless it is living on them.
func (l *ledger) settleTargets() {
	maySell := l.Drawn == 0 || l.h.Retired
	for _, i := range l.h.byDue {
		target := &l.h.Targets[i]
		if len(target.Loans) > 0 {
			continue
		}
		gap, due := target.Amount-l.Pots[i], l.Number >= target.Due
		if !l.Funded[i] && due && gap > 0 && maySell && gap <= min(l.Brokerage, l.h.Brokerage-l.sold) {
			l.Brokerage = l.Brokerage - gap
			l.sold = l.sold + gap
			l.Pots[i] = target.Amount
			gap = 0
		}
		l.Funded[i] = l.Funded[i] || gap < halfCent
		if l.Funded[i] && due {
			l.Spent, l.Pots[i] = l.Spent+l.Pots[i], 0
		}
		maySell = maySell && l.Funded[i] // an earlier goal has the first claim
	}
}

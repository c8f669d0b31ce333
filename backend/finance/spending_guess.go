package finance

import "math"

// guessLiving estimates living costs that were not stated in full. The estimate is never less than the listed costs.
func (h *Household) guessLiving() float64 {
	usual, basics := h.usualLiving(), 0.0
	switch {
	case h.listIsFull():
		// The list is nearly complete, but a guess should not leave most of the pay free to invest.
		usual = min(usual, times(0.6, h.TakeHome)-h.Minimums)
		basics = h.unlisted("food") + h.unlistedHousing()
	case h.listed.all > 0:
		basics = h.unlisted("food") + h.unlisted("transport") + h.unlisted("utilities")
	}
	if saved := sum(h.contributions[:]); saved > 0 { // what is put away is not spent
		basics = min(basics, max(h.TakeHome-h.Minimums-saved-h.listed.all, 0))
	}
	return max(times(10, math.Floor(usual/10)), h.listed.all+basics)
}

// usualLiving estimates living costs as a share of income; the share falls as income rises. It leaves room for debt
// payments, and for what the household says that it saves.
func (h *Household) usualLiving() float64 {
	means := h.TakeHome
	if h.Retired && means < h.scaledDefault(3000) {
		means += h.drawLeft()
	}
	low, middle := h.scaledDefault(3000), h.scaledDefault(7000)
	spent := times(0.9, min(means, low)) + times(0.75, max(min(means, middle)-low, 0)) + times(0.55, max(means-middle, 0))
	switch {
	case h.Retired:
		spent = times(0.92, means)
	case h.livesOnCredit():
		spent = means
	}
	if !h.Retired {
		spent = min(spent, means-max(h.roomWanted(), sum(h.contributions[:])))
	}
	return max(spent-h.Minimums, times(0.25, means))
}

// livesOnCredit reports signs that little is left over: little cash, and a
// month's pay or more on cards or payday loans.
func (h *Household) livesOnCredit() bool {
	owed := 0.0
	for _, loan := range h.Loans {
		if loan.Kind == "credit_card" || loan.Kind == "payday" {
			owed += loan.Balance
		}
	}
	return owed >= h.TakeHome && h.Cash < h.scaledDefault(starterBuffer)
}

// unlisted is the least that a basic bill is likely to cost, or 0 if it was listed.
func (h *Household) unlisted(kind string) float64 {
	switch {
	case h.listed.has(kind):
		return 0
	case kind != "food":
		return h.scaledDefault(150)
	}
	people := 1 + float64(min(max(ValueOr(h.Profile.Dependents, 0), 0), 30))
	if h.income.married {
		people++
	}
	return h.scaledDefault(100 + times(175, people))
}

func (h *Household) unlistedHousing() float64 {
	if !h.lacksHousing() {
		return 0
	}
	return roundUp(times(0.3, h.TakeHome), 10)
}

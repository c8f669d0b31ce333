package finance

import (
	"math"

	"turnout/backend/finance/market"
)

// maxAmount bounds every amount that is read, so that no sum overflows.
const maxAmount = 1e12

// bounded brings an amount into range; NaN becomes 0.
func bounded(amount float64) float64 {
	if amount > 0 {
		return min(amount, maxAmount)
	}
	return 0
}

// times multiplies two numbers. Use it for every product that is then added to something: the conversion stops the
// compiler from fusing the two operations, which would give slightly different results on ARM.
func times(rate, amount float64) float64 { return float64(rate * amount) }

func cents(amount float64) float64 { return math.Round(amount*100) / 100 }

// roundUp raises an amount to a multiple of step.
func roundUp(amount, step float64) float64 { return times(step, math.Ceil(amount/step)) }

// compound is (1+rate)^periods; math.Pow differs between processors.
func compound(rate float64, periods int) float64 {
	result, factor := 1.0, 1+rate
	for ; periods > 0; periods /= 2 {
		if periods%2 == 1 {
			result = times(result, factor)
		}
		factor = times(factor, factor)
	}
	return result
}

// monthlyRate returns the monthly rate that compounds to the given yearly rate.
func monthlyRate(yearly float64) float64 { return market.Root(1+yearly, 12) - 1 }

// annuity is what 1 paid at the end of each period is worth at the start.
func annuity(rate float64, periods int) float64 {
	if rate < 1e-9 {
		return float64(max(periods, 0))
	}
	return (1 - 1/compound(rate, periods)) / rate
}

// PayoffMonths counts the level monthly payments that clear a loan. It reports
// false where they would not within a hundred years.
func PayoffMonths(balance, ratePercent, payment float64) (months int, cleared bool) {
	for ; months <= 1200; months++ {
		if balance < halfCent {
			return months, true
		}
		balance += times(ratePercent/1200, balance) - payment
	}
	return 0, false
}

const halfCent = 0.005

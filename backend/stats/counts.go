package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Signs counts the differences above, at and below zero.
func Signs(diffs []float64) (above, ties, below int) {
	for _, d := range diffs {
		switch {
		case d > 0:
			above++
		case d < 0:
			below++
		case d == 0:
			ties++
		}
	}
	return above, ties, below
}

// SignTest returns the exact p-value for the hypothesis that wins and losses are equally likely. Ties play no part,
// so for a yes or no that is measured once for each persona, this is the exact McNemar test.
func SignTest(wins, losses int) float64 {
	if wins == losses {
		return 1
	}
	return pValue(2 * distuv.Binomial{N: float64(wins + losses), P: 0.5}.CDF(float64(min(wins, losses))))
}

// Wilson gives the interval of a rate of k in n independent trials.
func Wilson(k, n int) *Interval {
	if n <= 0 || k < 0 || k > n {
		return nil
	}
	return wilson(float64(k), float64(n))
}

func wilson(hits, trials float64) *Interval {
	z := distuv.UnitNormal.Quantile(1 - Alpha/2)
	centre := (hits + z*z/2) / (trials + z*z)
	half := z * math.Sqrt(hits*(trials-hits)/trials+z*z/4) / (trials + z*z)
	ci := Interval{centre - half, centre + half}
	if hits == 0 {
		ci.Low = 0
	}
	if hits == trials {
		ci.High = 1
	}
	return &ci
}

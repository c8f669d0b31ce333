package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// ClusteredRate gives the share of ratings whose Y is 1, where the others' is 0. The interval is Wilson's, for the
// number of independent trials that would be as precise as these clustered ones (Korn and Graubard's effective sample
// size). So it stays between 0 and 1, and it exists if all the ratings agree. It needs two participants and two personas.
func ClusteredRate(ratings []Rating) (rate *float64, ci *Interval) {
	fit := ClusteredMean(ratings)
	if fit.Estimate == nil || fit.DF < 1 {
		return fit.Estimate, nil
	}
	share := *fit.Estimate
	trials := float64(fit.DF + 1) // unanimous ratings show nothing of how alike those of one cluster are
	if fit.CI != nil {
		trials = min(share*(1-share)/(*fit.SE**fit.SE), float64(len(ratings)))
		trials *= math.Pow(distuv.UnitNormal.Quantile(1-Alpha/2)/student(fit.DF).Quantile(1-Alpha/2), 2)
	}
	return &share, wilson(share*trials, trials)
}

package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// maxPersonas is the largest sample size that is reported. Above it, no sample counts as enough.
const maxPersonas = 1e9

// Size is the sample that a paired t test needs.
type Size struct {
	N      int     `json:"n"`
	Power  float64 `json:"power" doc:"The test's power with n personas"`
	Approx int     `json:"approx" doc:"The sample size by the normal approximation"`
}

// SampleSize returns the fewest personas with which a paired t test detects the effect size dz. That is the mean
// difference divided by the standard deviation of the differences. It returns nil if no sample is large enough.
func SampleSize(dz, alpha, power float64) *Size {
	if !(0 < alpha && alpha < power && power < 1) || defined(dz) == nil {
		return nil
	}
	z := distuv.UnitNormal.Quantile(1 - alpha/2)
	approx := math.Ceil(math.Pow((z+distuv.UnitNormal.Quantile(power))/dz, 2) + z*z/2)
	if approx > maxPersonas {
		return nil
	}
	powerAt := func(n int) float64 { return tPower(dz*math.Sqrt(float64(n)), n-1, alpha) }
	low, high := 1, 2*int(approx)+10 // low is always too few, and high is enough
	for high-low > 1 {
		if middle := (low + high) / 2; powerAt(middle) < power {
			low = middle
		} else {
			high = middle
		}
	}
	return &Size{N: high, Power: powerAt(high), Approx: int(approx)}
}

// RatingDesign describes a planned study. Its standard deviations are those of the difference a - b, in the same
// unit as Difference.
type RatingDesign struct {
	Participants, Personas int
	Repeats                int // pairs of plans for each persona
	RatingsEach            int // comparisons that one participant makes
	Difference             float64

	ParticipantSD, PersonaSD, RepeatSD, NoiseSD float64
}

// RatingPower estimates the chance that ClusteredMean detects the difference, if the ratings are spread evenly. It
// returns nil if the design allows no test.
func RatingPower(d RatingDesign) *float64 {
	ratings := d.Participants * d.RatingsEach
	personas := min(d.Personas, ratings)
	df := min(d.Participants, personas) - 1
	share := func(sd float64, n int) float64 { return sd * sd / float64(n) }
	variance := share(d.ParticipantSD, d.Participants) + share(d.PersonaSD, personas) +
		share(d.RepeatSD, min(personas*max(d.Repeats, 1), ratings)) + share(d.NoiseSD, ratings)
	shift := defined(d.Difference / math.Sqrt(variance))
	if df < 1 || shift == nil {
		return nil
	}
	return defined(tPower(*shift, df, Alpha))
}

// tPower is the power of a two-sided t test whose true effect is shift standard errors.
func tPower(shift float64, df int, alpha float64) float64 {
	critical := student(df).Quantile(1 - alpha/2)
	t := distuv.NoncentralT{Nu: float64(df), Mu: math.Abs(shift)}
	return min(1-t.CDF(critical)+t.CDF(-critical), 1)
}

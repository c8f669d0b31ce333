package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Differences gives a - b, and exactly 0 where the two differ only by rounding error.
func Differences(a, b []float64) []float64 {
	diffs := make([]float64, len(a))
	for i := range a {
		diffs[i] = a[i] - b[i]
		if math.Abs(diffs[i]) < roundoff*math.Abs(a[i]) {
			diffs[i] = 0
		}
	}
	return diffs
}

func describeDifferences(a, b []float64) Summary {
	return describe(Differences(a, b), max(magnitude(a), magnitude(b)))
}

// Paired is the result of a paired t test. Its Summary describes the differences. T, P, CI and Dz are nil if there
// is only one pair, or if the differences do not vary.
type Paired struct {
	Summary
	DF int       `json:"df"`
	T  *float64  `json:"t"`
	P  *float64  `json:"p"`
	CI *Interval `json:"ci"`
	Dz *float64  `json:"dz" doc:"The mean difference over its standard deviation"`
}

// PairedT tests whether the mean of a - b is zero.
func PairedT(a, b []float64) Paired {
	r := Paired{Summary: describeDifferences(a, b), DF: max(len(a)-1, 0)}
	if !r.varies() {
		return r
	}
	r.T, r.Dz = defined(*r.Mean/r.standardError()), defined(*r.Mean / *r.SD)
	r.P, r.CI = tTest(*r.Mean, r.standardError(), r.DF)
	return r
}

// Relative is a change as a share of the baseline: -0.31 is 31% fewer.
type Relative struct {
	Change *float64  `json:"change" doc:"The change as a share of the baseline's mean; null unless that mean is above zero"`
	CI     *Interval `json:"ci"`
}

// RelativeChange gives mean(a) / mean(b) - 1 with Fieller's interval, which contains 0 exactly when the interval of
// the paired t test does. The interval is nil if the mean of b could itself be zero, or if every persona changed by
// the same share.
func RelativeChange(a, b []float64) Relative {
	base := Describe(b)
	if base.Mean == nil || *base.Mean <= 0 {
		return Relative{}
	}
	diffs := Differences(a, b)
	change := stat.Mean(diffs, nil) / *base.Mean
	r := Relative{Change: defined(change)}

	residuals := make([]float64, len(a))
	for i := range diffs {
		residuals[i] = diffs[i] - change*b[i]
	}
	spread := describe(residuals, max(magnitude(a), magnitude(b)))
	if !spread.varies() || base.SD == nil {
		return r
	}
	// The ends are change + x, for the two x at which a t test of
	// residual - x*b is just significant: square*x² + 2*linear*x = constant.
	t := student(base.N - 1).Quantile(1 - Alpha/2)
	k := t * t / float64(base.N)
	square := *base.Mean**base.Mean - k**base.SD**base.SD
	linear := k * stat.Covariance(residuals, b, nil)
	constant := k * *spread.SD * *spread.SD
	if square > 0 {
		root := math.Sqrt(linear*linear + square*constant)
		r.CI = interval(change+(-linear-root)/square, change+(-linear+root)/square)
	}
	return r
}

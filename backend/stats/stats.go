// Package stats owns intervals and tests. Every function is pure.
//
// A difference is a - b, with one value for each persona; a and b have the same
// length and order. Tests are two-sided and intervals 95% unless named
// otherwise. What the data leave undefined is nil, never NaN or p = 0.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Alpha is the level of every test.
const Alpha = 0.05

// roundoff is the relative size below which a difference is taken to be floating-point error, such as the difference
// between 0.3 - 0.2 and 0.4 - 0.3.
const roundoff = 1e-13

// Interval is a confidence interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Summary describes a sample. The mean is nil without any value, and the SD is nil with fewer than two.
type Summary struct {
	N    int      `json:"n"`
	Mean *float64 `json:"mean"`
	SD   *float64 `json:"sd"`
}

// Describe gives a sample's size, mean and standard deviation.
func Describe(values []float64) Summary {
	return describe(values, magnitude(values))
}

// describe is Describe, but treats a spread as zero if it is only rounding error in numbers of the given size.
func describe(values []float64, size float64) Summary {
	s := Summary{N: len(values)}
	if s.N == 0 {
		return s
	}
	mean, sd := stat.MeanStdDev(values, nil)
	if sd <= roundoff*size {
		sd = 0
	}
	s.Mean = defined(mean)
	if s.N > 1 {
		s.SD = defined(sd)
	}
	return s
}

func (s Summary) varies() bool { return s.Mean != nil && s.SD != nil && *s.SD > 0 }

func (s Summary) standardError() float64 { return *s.SD / math.Sqrt(float64(s.N)) }

func magnitude(values []float64) float64 {
	largest := 0.0
	for _, v := range values {
		largest = max(largest, math.Abs(v))
	}
	return largest
}

func defined(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}

func interval(low, high float64) *Interval {
	if defined(low) == nil || defined(high) == nil {
		return nil
	}
	return &Interval{low, high}
}

// pValue keeps a tiny probability from underflowing to 0, which would read as impossible.
func pValue(p float64) float64 { return min(max(p, 1e-300), 1) }

func student(df int) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(df)} }

// tTest tests an estimate against zero.
func tTest(estimate, se float64, df int) (p *float64, ci *Interval) {
	return defined(pValue(2 * student(df).Survival(math.Abs(estimate/se)))), tInterval(estimate, se, df, Alpha/2)
}

// tInterval returns a t interval for an estimate. tail is the probability that it leaves out on each side.
func tInterval(estimate, se float64, df int, tail float64) *Interval {
	half := student(df).Quantile(1-tail) * se
	return interval(estimate-half, estimate+half)
}

package stats

import "math"

// equivalence is the result of two one-sided t tests. Every field is nil if the t test is undefined.
type equivalence struct {
	P           *float64  `json:"p"`
	PLower      *float64  `json:"p_lower" doc:"Tests a - b > -margin"`
	PUpper      *float64  `json:"p_upper" doc:"Tests a - b < margin"`
	CI90        *Interval `json:"ci90"`
	Equivalent  *bool     `json:"equivalent"`
	NonInferior *bool     `json:"non_inferior"`
}

// tost tests whether the mean of a - b lies within ±margin. In small samples it is misled by rare large losses. The
// tests compare NoWorse with it.
func tost(a, b []float64, margin float64) equivalence {
	s := describeDifferences(a, b)
	if !s.varies() || math.IsNaN(margin) {
		return equivalence{}
	}
	se, t := s.standardError(), student(s.N-1)
	lower := pValue(t.Survival((*s.Mean + margin) / se))
	upper := pValue(t.Survival((margin - *s.Mean) / se))
	p := max(lower, upper)
	return equivalence{
		P: &p, PLower: &lower, PUpper: &upper, CI90: tInterval(*s.Mean, se, s.N-1, Alpha),
		Equivalent: new(p < Alpha), NonInferior: new(lower < Alpha),
	}
}

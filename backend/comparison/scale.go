package comparison

import (
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/stats"
)

// scale is the least and the most that a figure can be. Either end may be infinite.
type scale struct{ low, high float64 }

// scaleOf returns the values that a run can have of a measure. A range that the data contradict is not believed.
func (t *table) scaleOf(m measure.Measure) scale {
	isContradicted := func(arm int) bool { return t.runsOutsideRange(m, arm) != nil }
	switch {
	case m.Range != nil && !slices.ContainsFunc(t.allArms(), isContradicted):
		return scale{m.Range.Low, m.Range.High}
	case m.Unit == "share":
		return scale{0, 1}
	case m.Kind == measure.Cost:
		return scale{0, math.Inf(1)}
	}
	return scale{math.Inf(-1), math.Inf(1)}
}

// ofDifferences returns the scale of the difference between two values.
func (s scale) ofDifferences() scale { return scale{s.low - s.high, s.high - s.low} }

// clip cuts an interval off at the ends of the scale. The true value lies on the scale, so it is covered as often.
func (s scale) clip(ci *stats.Interval) *stats.Interval {
	if ci == nil {
		return nil
	}
	return &stats.Interval{Low: max(ci.Low, s.low), High: min(ci.High, s.high)}
}

package chart

import (
	"cmp"
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// scale maps values to positions, between round numbers that enclose them all.
type scale struct {
	low, high, step float64
	from, to        float64
}

func newScale(values []float64, from, to float64, ticks int) scale {
	low, high := slices.Min(values), slices.Max(values)
	if size := max(math.Abs(low), math.Abs(high)); high-low <= size*1e-6 { // all values are equal, so put them in the middle
		room := cmp.Or(size/10, 1)
		low, high = low-room, high+room
	}
	rough := (high - low) / float64(ticks)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	const slack = 1e-9
	return scale{math.Floor(low/step+slack) * step, math.Ceil(high/step-slack) * step, step, from, to}
}

func (s scale) at(value float64) float64 {
	return s.from + (value-s.low)/(s.high-s.low)*(s.to-s.from)
}

func (s scale) ticks() (values []float64) {
	first, last := math.Round(s.low/s.step), math.Round(s.high/s.step)
	for i := first; i <= last; i++ {
		values = append(values, i*s.step+0) // adding 0 drops the sign of -0
	}
	return values
}

// label writes a tick with just enough decimals to tell it from the next.
func (s scale) label(m measure.Measure, value float64) string {
	step, before, after := s.step, "", ""
	switch m.Unit {
	case "share":
		value, step, after = value*100, step*100, "%"
	case "usd", "dollars":
		before = "$"
	}
	if value < 0 {
		before = number.Minus + before
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	return before + number.Rounded(math.Abs(value), decimals) + after
}

// axisTitle returns a measure's label, with its unit where the ticks do not make that clear.
func axisTitle(m measure.Measure) string {
	switch m.Unit {
	case "seconds":
		return m.Label + " (s)"
	case "usd":
		return m.Label + " (USD)"
	}
	return m.Label
}

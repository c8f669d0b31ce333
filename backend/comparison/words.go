package comparison

import (
	"math"

	"turnout/backend/report/number"
)

func personas(n int) string { return number.Plural(n, "persona") }

// direction is the words for a change below and above zero.
type direction struct{ down, up string }

func (d direction) of(change float64) string {
	if change < 0 {
		return d.down
	}
	return d.up
}

// interval writes "29 to 33" where both ends lie on one side of zero, else "3.3 lower to 0.9 higher".
func (d direction) interval(low, high float64, write func(float64) string) string {
	if low*high > 0 {
		return write(min(math.Abs(low), math.Abs(high))) + " to " + write(max(math.Abs(low), math.Abs(high)))
	}
	return write(math.Abs(low)) + " " + d.down + " to " + write(math.Abs(high)) + " " + d.up
}

package comparison

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Amount writes a value of the measure for people: "1,204", "$0.0031", "12.5%".
func (m Measure) Amount(value float64) string {
	sign := ""
	if value < 0 {
		sign, value = "-", -value
	}
	switch m.Unit {
	case "usd":
		if value >= 0.1 {
			whole, cents, _ := strings.Cut(trimmed(value, 2), ".")
			return sign + "$" + whole + "." + (cents + "00")[:2]
		}
		return sign + "$" + significant(value, 2)
	case "share":
		return sign + significant(100*value, 1) + "%"
	case "seconds":
		return sign + significant(value, 2) + " s"
	case "tokens", "bytes":
		return sign + significant(value, 0)
	case "points":
		return sign + significant(value, 1)
	}
	return sign + significant(value, 2)
}

// significant keeps the given decimals, and more where that would leave under two digits, so that nothing
// small reads as zero.
func significant(value float64, decimals int) string {
	if value > 0 {
		decimals = min(max(decimals, 1-int(math.Floor(math.Log10(value)))), 9)
	}
	return trimmed(value, decimals)
}

func trimmed(value float64, decimals int) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(value, 'f', decimals, 64), ".")
	for i := len(whole) - 3; i > 0 && whole[i-1] != '-'; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

func grouped(n int) string { return trimmed(float64(n), 0) }

func personas(n int) string { return english.Plural(n, "persona", "") }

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

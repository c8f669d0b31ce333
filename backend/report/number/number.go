// Package number owns how figures are written for people, so that a figure reads the same in a sentence, a table
// and a chart. The window has the same formats in frontend/src/components/format.ts, and the tests of both read
// testdata/cases.json.
package number

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
)

const (
	// Unknown stands for a figure that exists but is not known. Such a figure is never written as 0.
	Unknown = "unknown"
	// None stands for an interval or a test that the data cannot give, as when all differences are equal.
	None = "none"
	// Minus is the sign of a negative figure. It is as wide as a plus sign, which a hyphen is not.
	Minus = "−"
)

// Format writes a value for people.
type Format func(value float64) string

// OrUnknown writes a value that may not be known.
func (write Format) OrUnknown(value *float64) string {
	if value == nil {
		return Unknown
	}
	return write(*value)
}

// Signed returns a format for differences, which puts a sign before any value but zero.
// It writes the minus itself, since a format for sums of money may give only their size.
func (write Format) Signed() Format {
	return func(value float64) string {
		switch size := write(math.Abs(value)); {
		case size == write(0) || size == Unknown:
			return size
		case value < 0:
			return Minus + size
		}
		return "+" + write(value)
	}
}

// Interval writes "low to high", or None if an end is missing.
func (write Format) Interval(low, high *float64) string {
	if low == nil || high == nil {
		return None
	}
	return write(*low) + " to " + write(*high)
}

// In returns the format of a measure's unit. A unit that it does not know is written as a plain number.
func In(unit string) Format {
	switch unit {
	case "usd":
		return Dollars
	case "dollars":
		return func(value float64) string { return withUnit("$", Significant(value, 0), "") }
	case "share":
		return Share
	case "seconds":
		return Seconds
	case "bytes":
		return func(value float64) string { return withUnit("", Significant(value, 0), " B") }
	case "tokens":
		return func(value float64) string { return Significant(value, 0) }
	case "points":
		return func(value float64) string { return Significant(value, 1) }
	}
	return func(value float64) string { return Significant(value, 2) }
}

// ChangeIn returns the format of a difference in a measure's unit. A difference between two shares is written in
// percentage points, because "−5%" would read as a relative change.
func ChangeIn(unit string) Format {
	if unit == "share" {
		return Format(func(fraction float64) string { return withUnit("", Significant(100*fraction, 1), " pts") }).Signed()
	}
	return In(unit).Signed()
}

// Count writes a whole number: "1,204".
func Count[N ~int | ~int64](n N) string { return Fixed(float64(n), 0) }

// Plural writes a count with its noun: "1 run", "1,204 runs".
func Plural[N ~int | ~int64](n N, noun string) string {
	return Count(n) + " " + english.PluralWord(int(n), noun, "")
}

// Dollars writes what calls cost: "$12.50". An amount under ten cents keeps two digits: "$0.0031".
func Dollars(usd float64) string {
	const roundsToTenCents = 0.0995
	if math.Abs(usd) >= roundsToTenCents {
		return withUnit("$", Fixed(usd, 2), "")
	}
	return withUnit("$", Significant(usd, 2), "")
}

// Share writes a fraction as a percentage with one decimal: "12.5%".
func Share(fraction float64) string { return withUnit("", Significant(100*fraction, 1), "%") }

// Percent writes a fraction as a whole percentage: "13%".
func Percent(fraction float64) string { return withUnit("", Fixed(100*fraction, 0), "%") }

// Seconds writes a duration: "1.25 s".
func Seconds(seconds float64) string { return withUnit("", Significant(seconds, 2), " s") }

// withUnit puts a unit around a written figure. A minus sign stays in front, as in "−$5".
func withUnit(before, figure, after string) string {
	if figure == Unknown {
		return Unknown
	}
	if digits, negative := strings.CutPrefix(figure, Minus); negative {
		return Minus + before + digits + after
	}
	return before + figure + after
}

// PValue writes a p-value with three decimals, or as "< 0.001". It is None where no test was possible.
func PValue(p *float64) string {
	switch {
	case p == nil:
		return None
	case *p < 0.001:
		return "< 0.001"
	}
	return Fixed(*p, 3)
}

// Significant is like Rounded, but adds decimals until two digits show, so that a small value never reads as 0.
func Significant(value float64, decimals int) string {
	const mostDecimals = 9 // below this, a value is the rounding error of a sum
	if size := math.Abs(value); size > 0 && size < 10 {
		needed := 1 - int(math.Floor(math.Log10(size)))
		decimals = min(max(decimals, needed), mostDecimals)
	}
	return Rounded(value, decimals)
}

// Rounded is like Fixed, but drops zeros at the end of the decimals: "2.5" and "3".
func Rounded(value float64, decimals int) string {
	written := Fixed(value, decimals)
	if !strings.Contains(written, ".") {
		return written
	}
	return strings.TrimSuffix(strings.TrimRight(written, "0"), ".")
}

// Fixed writes a value with exactly so many decimals, and with commas between thousands: "1,204.50".
// It rounds a half away from zero, as a browser does. The fmt package would round it to the even digit.
func Fixed(value float64, decimals int) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Unknown
	}
	digits := roundHalfUp(math.Abs(value), decimals)
	for at := strings.IndexByte(digits+".", '.') - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if value < 0 && strings.ContainsAny(digits, "123456789") {
		return Minus + digits
	}
	return digits
}

// roundHalfUp rounds the shortest decimal that stands for a size, so that 1.005 gives 1.01, though the nearest
// float is a little below it. A half of a whole number is exact in binary, and needs no such care.
func roundHalfUp(size float64, decimals int) string {
	if decimals == 0 {
		return strconv.FormatFloat(math.Round(size), 'f', -1, 64)
	}
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(size, 'f', -1, 64)) // a finite float always parses
	return exact.FloatString(decimals)
}

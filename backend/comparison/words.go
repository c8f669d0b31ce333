package comparison

import (
	"math"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

func personas(n int) string { return number.Plural(n, "persona") }

// joinSentences joins the sentences that are not empty.
func joinSentences(sentences ...string) string {
	return strings.Join(filter(sentences, isSaid), " ")
}

func isSaid(text string) bool { return text != "" }

func points(amount string) string {
	if amount == "1" {
		return "1 point"
	}
	return amount + " points"
}

// nounFor names a measure of quality within a sentence. A user's name for it need not be a noun.
func nounFor(quality measure.Measure) string {
	if quality.Own {
		return "score on " + quality.Name
	}
	return strings.ToLower(quality.Label)
}

func lowerIsBetterNote(m measure.Measure) string {
	if m.LowerIsBetter {
		return " (lower is better)"
	}
	return ""
}

var lowerOrHigher = direction{"lower", "higher"}

// direction holds the words for a change below and above zero.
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

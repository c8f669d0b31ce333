package finance

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/report/number"
)

// Money writes a whole amount in the household's currency.
func (h *Household) Money(amount float64) string {
	digits := number.Fixed(min(math.Abs(amount), 1e18), 0)
	switch h.Currency {
	case "USD":
		return "$" + digits
	case "GBP":
		return "£" + digits
	case "EUR":
		return "€" + digits
	case "":
		return digits
	}
	return h.Currency + " " + digits
}

// about writes an estimate, rounded to three significant digits.
func (h *Household) about(amount float64) string {
	step := 1.0
	for math.Abs(amount) >= 1000*step {
		step *= 10
	}
	return "about " + h.Money(math.Round(amount/step)*step)
}

func percent(value float64) string { return strconv.FormatFloat(cents(value), 'f', -1, 64) + "%" }

// shareOf writes a fraction as a whole percentage.
func shareOf(fraction float64) string { return percent(math.Round(100 * fraction)) }

// Duration writes a length of time, in years once it is long.
func Duration(months int) string {
	if months < 24 && months != 12 {
		return english.Plural(months, "month", "months")
	}
	return english.Plural((months+6)/12, "year", "years")
}

// sentences joins the parts that are not empty, with single spaces.
func sentences(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func recase(text string, to func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(to(first)) + text[size:]
}

func upperFirst(text string) string { return recase(text, unicode.ToUpper) }
func lowerFirst(text string) string { return recase(text, unicode.ToLower) }

// excerpt shortens a quote to fit a name.
func excerpt(quote string) string {
	const most = 10
	words := strings.Fields(quote)
	if len(words) > most {
		return strings.Join(words[:most], " ") + "…"
	}
	return strings.TrimRight(strings.Join(words, " "), ".,;!?")
}

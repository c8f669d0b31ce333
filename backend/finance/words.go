package finance

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Money writes a whole amount in the household's currency.
func (h *Household) Money(amount float64) string {
	digits := strconv.FormatInt(int64(min(math.Abs(math.Round(amount)), 1e18)), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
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

// about writes an estimate, to three digits.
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

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func count(n int, one, many string) string { return strconv.Itoa(n) + " " + plural(n, one, many) }

// span writes a length of time, in years once it is long.
func span(months int) string {
	if months < 24 && months != 12 {
		return count(months, "month", "months")
	}
	return count((months+6)/12, "year", "years")
}

func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// sentences joins those that are not empty.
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

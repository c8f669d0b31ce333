package reader

import (
	"strconv"
	"strings"
)

type unit uint8

const (
	noUnit unit = iota
	plain       // a count, an age, or a small amount with no sign
	spelled
	money
	percent
	yearsOld
	sexAndAge // 34F
	years
	months
	hours
	decade
	measure // of something that no fact needs
)

const largestAmount = 1e12

var numberWords = map[string]float64{
	"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19,
	"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}

var decadeWords = map[string]float64{"twenties": 20, "thirties": 30, "forties": 40, "fifties": 50, "sixties": 60, "seventies": 70}

// tokens is a text in order. Reading past either end gives an empty token.
type tokens []token

var nothing token

func (ts tokens) at(i int) *token {
	if i < 0 || i >= len(ts) {
		return &nothing
	}
	return &ts[i]
}

// joinNumbers makes one token of each number, its sign and its unit, in place.
func joinNumbers(ts tokens) tokens {
	out := ts[:0]
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if last, ok := ts.number(i, &t); ok {
			if sign := out.at(len(out) - 1); sign.is(currency) {
				t.start, t.kind, t.unit = sign.start, sign.kind, money
				out = out[:len(out)-1]
			}
			i = ts.readUnit(last, &t)
			t.end = ts[i].end
			out.markRange(&t)
		}
		out = append(out, t)
	}
	return out
}

func (ts tokens) number(i int, t *token) (last int, ok bool) {
	if t.tags == 0 && isDigit(t.word, 0) {
		digits := strings.ReplaceAll(t.word, ",", "")
		if _, tail, _ := strings.Cut(digits, "."); len(tail) >= 3 && strings.HasSuffix(tail, "0") && ts.at(i+1).word != "%" {
			digits = strings.ReplaceAll(digits, ".", "") // 45.000, as Europe writes it
		}
		value, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return i, false
		}
		t.value, t.unit = value, plain
		return i, true
	}
	if value, ok := decadeWords[t.word]; ok {
		t.value, t.unit = value, decade
		return i, true
	}
	value, ok := numberWords[t.word]
	if t.word == "a" && ts.at(i+1).oneOf("hundred", "thousand", "million", "grand") {
		value, ok, t.tags = 1, true, 0
	}
	if !ok {
		return i, false
	}
	t.value, t.unit = value, spelled
	for {
		next := numberWords[ts.at(i+1).word]
		switch {
		case ts.at(i+1).word == "hundred" && t.value < 100:
			t.value *= 100
		case next > 0 && (int(t.value)%100 == 0 || next < 10 && t.value >= 20 && int(t.value)%10 == 0):
			t.value += next
		default:
			return i, true
		}
		i++
	}
}

func scale(word string) float64 {
	switch word {
	case "k", "thousand", "grand":
		return 1e3
	case "lakh", "lakhs", "lpa":
		return 1e5
	case "m", "mm", "mil", "million":
		return 1e6
	case "crore":
		return 1e7
	}
	return 0
}

// readUnit takes the unit that follows the number at i, and returns its last token.
func (ts tokens) readUnit(i int, t *token) int {
	next := ts.at(i + 1)
	if t.unit == plain && next.oneOf("m", "f", "nb") && t.value >= 16 && t.value < 100 {
		t.unit = sexAndAge
		return i + 1
	}
	if by := scale(next.word); by > 0 {
		t.value, t.unit = t.value*by, money
		i++
		next = ts.at(i + 1)
	}
	found := measure
	switch {
	case t.value > largestAmount:
		t.unit = measure
		return i
	case next.is(currency) && !isDigit(ts.at(i+2).word, 0):
		t.kind, found = next.kind, money
	case t.unit == money || t.unit == decade:
		return i
	case next.oneOf("%", "percent"):
		found = percent
	case next.oneOf("yo"):
		found = yearsOld
	case next.word == "y" && ts.at(i+2).oneOf("/", ".") && ts.at(i+3).word == "o":
		t.unit = yearsOld
		return i + 3
	case next.oneOf("year", "years", "yr", "yrs"):
		found = years
	case next.oneOf("month", "months", "mo", "mos"):
		found = months
	case next.oneOf("hour", "hours", "hr", "hrs", "h"):
		found = hours
	case next.word == "more" && ts.at(i+2).word == "years":
		t.kind, found = "more", years
		i++
	case next.oneOf("billable", "paid") && ts.at(i+2).oneOf("hours", "hrs"):
		found = hours
		i++
	case next.word == "s" && next.start == ts[i].end:
		found = decade
	case next.oneOf("week", "weeks", "day", "days", "th", "st", "nd", "rd", "x", "times", "gigs", "acres", "miles"):
	default:
		isYear := t.value >= 1950 && t.value <= 2090 && len(t.word) == 4 && (t.word[2:] != "00" && t.word[2:] != "50" || ts.at(i-1).oneOf("in", "by", "since"))
		if isYear && !next.is(period) {
			t.unit = measure
		} else if t.value >= 100 || next.is(period) && t.unit == plain {
			t.unit = money
		}
		return i
	}
	t.unit = found
	if (found == years || found == months) && ts.at(i+2).oneOf("old", "olds") {
		if found == months {
			t.value = float64(int(t.value / 12))
		}
		t.unit = yearsOld
		i++
	}
	return i + 1
}

// markRange marks t and the number before it where they read "40-50k",
// "40k to 50k" or "between 40 and 50k".
func (ts tokens) markRange(t *token) {
	n := len(ts)
	low, between := ts.at(n-2), ts.at(n-1)
	changed := between.word == "down to" ||
		between.word == "to" && ts.at(n-4).oneOf("went", "gone", "raise", "dropped", "fell", "grew", "rose", "jumped", "increased", "bump")
	if changed && low.unit == money && ts.at(n-3).word == "from" {
		low.unit = measure // a change, of which only the outcome holds
		return
	}
	spans := between.oneOf("-", "to", "or") || between.word == "and" && ts.at(n-3).word == "between"
	if spans && low.value < t.value && (low.unit == t.unit || low.unit == plain || low.unit == spelled) {
		low.ranged, t.ranged = true, true
		between.tags = 0
		between.word = "to"
	}
}

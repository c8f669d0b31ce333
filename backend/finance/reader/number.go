package reader

import (
	"regexp"
	"strconv"
	"strings"
)

type unit uint8

const (
	noUnit unit = iota
	plain       // a count, an age, or a small amount with no sign
	money
	percent
	yearsOld
	sexAndAge // 34F
	years
	months
	hours
	measure // of something that no fact needs
)

const largestAmount = 1e12

var numberWords = map[string]float64{
	"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17,
	"eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60,
	"seventy": 70, "eighty": 80, "ninety": 90,
}

var scaleWords = map[string]float64{
	"k": 1e3, "thousand": 1e3, "grand": 1e3, "lakh": 1e5, "lakhs": 1e5, "lpa": 1e5,
	"m": 1e6, "mm": 1e6, "mil": 1e6, "million": 1e6, "crore": 1e7,
}

// joinNumbers makes one token of each number, its sign and its unit, in place.
func joinNumbers(ts tokens) tokens {
	out := ts[:0]
	for i := 0; i < len(ts); i++ {
		t, sign := ts[i], out.at(len(out)-1)
		last := ts.readNumber(i, &t)
		if t.unit != noUnit {
			if sign.is(currency) {
				t.start, t.kind, t.unit = sign.start, sign.kind, money
				out = out[:len(out)-1]
			}
			i = ts.readUnit(last, &t)
			t.end = ts[i].end
			out.markRange(&t)
			out.readShorthand(&t)
			if t.unit == money {
				t.tags = sum
			}
		}
		out = append(out, t)
	}
	return out
}

// readNumber gives t the value of any number that starts at i, and returns its last token.
func (ts tokens) readNumber(i int, t *token) int {
	switch {
	case t.tags == 0 && isDigit(t.word, 0):
		return ts.readDigits(i, t)
	case t.word == "half" && ts.at(i+1).word == "a" && ts.at(i+2).oneOf("million", "mil"):
		t.value, t.unit = 0.5, plain
		return i + 1
	case numberWords[t.word] > 0, t.word == "a" && ts.at(i+1).oneOf("hundred", "thousand", "million", "grand"):
		return ts.readWords(i, t)
	}
	return i
}

var (
	decimalComma = regexp.MustCompile(`^[\d.]+,\d\d?$`)
	dottedGroups = regexp.MustCompile(`^[1-9]\d?\d?(\.\d{3})+$`)
)

func (ts tokens) readDigits(i int, t *token) int {
	digits, sign := t.word, ts.at(i-1)
	for len(t.word) <= 3 && len(digits) < 12 && !strings.ContainsAny(digits, ".,") && ts.isSpacedGroup(i+1) {
		i++
		digits += ts[i].word
	}
	// 6.750 is a rate, unless it is plainly money: 6.750 €, 45.000.
	next := ts.at(i + 1)
	isSum := sign.is(currency) || next.is(currency) || strings.HasSuffix(digits, "00") && len(digits) > 5
	isSum = isSum && next.word != "%" && scaleWords[next.word] == 0 || strings.Count(digits, ".") > 1
	if isSum && dottedGroups.MatchString(digits) || decimalComma.MatchString(digits) {
		digits = strings.ReplaceAll(strings.ReplaceAll(digits, ".", ""), ",", ".")
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	if err == nil {
		t.value, t.unit = value, plain
	}
	return i
}

// isSpacedGroup reports whether token i is a group of digits such as the 450 in "1 450".
func (ts tokens) isSpacedGroup(i int) bool {
	t, next := ts.at(i), ts.at(i+1)
	isGroup := len(t.word) == 3 && !strings.ContainsAny(t.word, ".,") || len(t.word) == 6 && t.word[3] == ','
	return isGroup && t.tags == 0 && isDigit(t.word, 0) && next.word != "%" && scaleWords[next.word] == 0
}

// readWords reads "two thousand five hundred", and leaves a closing "thousand" to readUnit.
func (ts tokens) readWords(i int, t *token) int {
	total, part := 0.0, max(numberWords[t.word], 1)
	for ; ; i++ {
		word, then := ts.at(i+1).word, ts.at(i+2).word
		n, rest := numberWords[word], int(part)%100
		switch {
		case word == "hundred" && part > 0 && part < 100:
			part *= 100
		case n > 0 && (rest == 0 || n < 10 && rest >= 20 && rest%10 == 0):
			part += n
		case word == "thousand" && total == 0 && numberWords[then] > 0:
			total, part = part*1000, 0
		case word == "and" && ts[i].word == "hundred" && numberWords[then] > 0:
		case word == "and" && then == "a" && ts.at(i+3).word == "half":
			part += 0.5
			i += 2
		default:
			t.value, t.unit, t.tags = total+part, plain, 0
			return i
		}
	}
}

// readUnit takes the unit that follows the number at i, and returns its last token.
func (ts tokens) readUnit(i int, t *token) int {
	if t.unit == plain && ts.at(i+1).oneOf("m", "f", "nb") && t.value >= 16 && t.value < 100 {
		t.unit = sexAndAge
		return i + 1
	}
	if scale := scaleWords[ts.at(i+1).word]; scale > 0 {
		t.value, t.unit, t.scale = t.value*scale, money, scale
		i++
	}
	next := ts.at(i + 1)
	switch {
	case t.value > largestAmount, next.oneOf("miles", "mile", "points", "sq", "square", "shares"):
		t.unit = measure
	case next.is(currency) && (!isDigit(ts.at(i+2).word, 0) || next.start == ts[i].end):
		t.kind, t.unit = next.kind, money
		return i + 1
	case t.unit != plain:
	case unitWords[next.word] != noUnit:
		return ts.readMeasure(i+1, t)
	case len(t.word) == 4 && t.value > 1950 && t.value < 2090 && int(t.value)%50 != 0 && !next.is(period):
		t.unit, t.kind = measure, "date"
	case t.value >= 100 || next.is(period) && isDigit(t.word, 0):
		t.unit = money
	}
	return i
}

var unitWords = map[string]unit{
	"%": percent, "percent": percent, "yo": yearsOld, "y / o": yearsOld, "y . o": yearsOld, "s": measure,
	"year": years, "years": years, "yr": years, "yrs": years, "more years": years,
	"month": months, "months": months, "mo": months, "mos": months,
	"hour": hours, "hours": hours, "hr": hours, "hrs": hours, "h": hours, "billable": hours,
	"week": measure, "weeks": measure, "day": measure, "days": measure, "x": measure, "times": measure,
	"th": measure, "st": measure, "nd": measure, "rd": measure,
}

func (ts tokens) readMeasure(i int, t *token) int {
	t.unit, t.kind = unitWords[ts[i].word], ts[i].word
	if t.unit != years && t.unit != months || !ts.at(i+1).oneOf("old", "olds", "of age") {
		return i
	}
	if t.unit == months {
		t.value = float64(int(t.value / 12))
	}
	t.unit = yearsOld
	return i + 1
}

// markRange marks t and the number before it where they read "40-50k", "40k to 50k" or "between 40 and 50k".
func (ts tokens) markRange(t *token) {
	n := len(ts)
	low, between := ts.at(n-2), ts.at(n-1)
	spans := between.oneOf("-", "to", "or") || between.word == "and" && ts.at(n-3).word == "between"
	if !spans || low.value >= t.value || low.unit != t.unit && low.unit != plain {
		return
	}
	if low.scale == 0 && t.scale > 0 && low.value*t.scale < t.value {
		low.value, low.unit, low.tags = low.value*t.scale, money, sum
	}
	if t.unit != money || low.unit != plain || t.value <= 10*low.value { // "Card 2 - $900" is no range
		low.ranged, t.ranged, between.word, between.tags = true, true, "to", filler
	}
}

// readShorthand reads the 38 in "52k, or more like 38" as 38,000.
func (ts tokens) readShorthand(t *token) {
	for _, earlier := range ts[max(0, len(ts)-longestClause):] {
		if t.unit == plain && earlier.scale == 1e3 && ts.at(len(ts)-1).word == "more like" {
			t.value, t.unit = t.value*1e3, money
		}
	}
}

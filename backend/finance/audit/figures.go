package audit

import (
	"slices"
	"strconv"
	"strings"
)

// timesAMonth returns how often the amount at i falls due in a month: 1 for "$50 a month", 1/12 for "$600 a year".
// It returns 0 if the words give no period. A period of unknown length, such as a paycheck, is not readable.
func (ws words) timesAMonth(i int) (times float64, readable bool) {
	describesSum := func(w word) bool { return w.oneOf("more", "extra", "spare", "left", "over", "short", "ahead") }
	next := i + 1
	for next < i+4 && (ws.at(next).oneOf("a", "an", "per", "each", "every") || describesSum(ws.at(next))) {
		next++
	}
	if times = timesIn(ws.at(next)); times != 0 {
		return times, true
	}
	adjective := ws.at(i - 1)
	if adjective.text == "of" { // as in "a monthly payment of $50"
		adjective = ws.at(i - 3)
	}
	if strings.HasSuffix(adjective.text, "ly") && timesIn(adjective) != 0 {
		return timesIn(adjective), true
	}
	return 0, next == i+1 && !ws.part(i+1, i+5).has("paycheck", "paychecks", "payday", "check", "twice", "each", "biweekly") ||
		describesSum(ws.at(next-1))
}

func timesIn(period word) float64 {
	switch period.text {
	case "month", "monthly", "mo", "mth", "pcm":
		return 1
	case "week", "weekly", "wk":
		return 52.0 / 12
	case "year", "yearly", "yr", "annual", "annually":
		return 1.0 / 12
	case "quarter", "quarterly":
		return 1.0 / 3
	}
	return 0
}

// leadIn is the word before the sum at i, past any "about".
func (ws words) leadIn(i int) word {
	if ws.at(i-1).oneOf("about", "around", "roughly", "approximately", "just") {
		return ws.at(i - 2)
	}
	return ws.at(i - 1)
}

// inRange reports whether the number at i is one end of a range or of a change, as in "$200–300" or "from $90 to $60".
func (ws words) inRange(i int) bool {
	joined := func(step int) bool {
		return ws.at(i+step).number > 0 || ws.at(i+step).oneOf("to", "or") && ws.at(i+2*step).money
	}
	return joined(1) && !ws.at(i+1).isYear() || joined(-1) && !ws.at(i-1).isYear() || ws.part(i-3, i).has("between")
}

func (w word) isYear() bool {
	return !w.money && len(w.text) == 4 && w.number >= 2000 && w.number < 2200
}

// count reads a number in digits, or a small one in words. It returns 0 for anything else.
func (w word) count() float64 {
	if w.money {
		return 0
	}
	return max(w.number, float64(1+slices.Index([]string{
		"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
	}, w.text)))
}

// period is a span of months from now that the text names, with the place of its first word.
type period struct {
	first, last int
	start       int
	text        string
}

// periodAt reads a time that ends at the word at i: "June 2027", "2029", "in 18 months" or "in three years".
func (a *audit) periodAt(ws words, i int) (p period, found bool) {
	w, before := ws[i], ws.at(i-1)
	switch {
	case w.isYear() && before.cue&namesMonth != 0:
		month := 1 + strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", before.text[:3])/3
		p.text = w.text + "-" + strconv.Itoa(100 + month)[1:]
		p.first, p.last, found = a.months(p.text)
		p.start = i - 1
	case w.isYear() && ws.at(i+1).number == 0:
		p.text = w.text
		p.first, p.last, found = a.months(p.text)
		p.start = i
	case w.oneOf("months", "years") && before.count() > 0 && !ws.at(i+1).oneOf("sooner", "earlier", "later", "after"):
		months, slack := before.count(), 1.0
		if w.text == "years" {
			months, slack = 12*months, 8
		}
		p = period{int(min(months, lastMonth) - slack), int(min(months, lastMonth) + slack), i - 1, before.text + " " + w.text}
		found = true
	}
	for found && ws.at(p.start-1).oneOf("about", "around", "roughly", "early", "mid", "late", "spring", "summer", "fall") {
		p.start--
	}
	return p, found
}

// names reports whether the plan's text holds a sum near this one.
func (p prose) names(sum, tolerance float64) bool {
	return slices.ContainsFunc(p, func(s sentence) bool { return s.names(sum, tolerance) })
}

// namesTogether reports whether one passage holds both sums.
func (p prose) namesTogether(first, second float64) bool {
	return slices.ContainsFunc(p, func(s sentence) bool {
		return s.names(first, 0.005) && slices.ContainsFunc(p, func(other sentence) bool {
			return other.sharesPassage(s) && other.names(second, 0.005)
		})
	})
}

// addsUpTo reports whether one sentence gives this sum, whole or in parts.
func (p prose) addsUpTo(sum float64) bool {
	return slices.ContainsFunc(p, func(s sentence) bool {
		total := 0.0
		for _, w := range s.words {
			if w.money {
				total += w.number
			}
		}
		return near(total, sum, 0.02) || s.names(sum, 0.02)
	})
}

func (ws words) names(sum, tolerance float64) bool {
	for i := range ws {
		if ws[i].money && near(ws[i].number, sum, tolerance) {
			return true
		}
	}
	return false
}

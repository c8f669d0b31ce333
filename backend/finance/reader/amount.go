package reader

import (
	"math"
	"slices"
)

// amount is a sum of money, and what the text says that it is.
type amount struct {
	at, noun, verb int // the number and the words that explain it, or -1
	clause         *clause
	value          float64
	// role is one of accounts, debt, repay (a debt's payment), expense, income, contribute, wish and ignored
	// (understood, but not part of any total). It is 0 if nothing explains the amount.
	role  tag
	kind  string
	name  string // tells two accounts, debts or costs apart; empty for a word that could mean any
	per   string
	hours float64 // a week, for hourly pay; 0 if unknown
	who   person
	words tag  // the tags of all the words around it
	vague bool // its role is known, but it cannot be counted
}

func (a amount) says(tags tag) bool { return a.words&tags != 0 }

var timesAYear = map[string]float64{"week": 52, "two_weeks": 26, "half_month": 24, "month": 12, "year": 1}

// size returns the amount for a year, so that amounts of different periods can be compared.
func (a amount) size() float64 {
	if a.per == "hour" {
		return a.value * a.hours * 52
	}
	return a.value * max(timesAYear[a.per], 1)
}

func sumOf(all []amount) (total float64) {
	for _, a := range all {
		total += a.size()
	}
	return total
}

func isClose(a, b float64) bool { return math.Abs(a-b) <= 0.02*max(a, b) }

func (d *document) readAmounts() {
	last := amount{noun: -1, verb: -1}
	for i := range d.tokens {
		t, before, next := d.at(i), d.at(i-1), d.at(i+1)
		endsCostLine := last.role == expense && d.areListed(last.at, i) && !next.isWord() && !d.sameSentence(last.at, i)
		isSmallSum := t.unit == plain && (before.is(expense) || endsCostLine && i-last.at <= longestLabel)
		if !t.is(sum) && !isSmallSum || t.ranged && d.at(i+2).ranged { // a range counts once, at its end
			continue
		}
		a := d.describe(i)
		d.inherit(&a, last)
		a.kind = d.at(a.noun).kind
		a.role = d.roleOf(a, last)
		a.vague = a.vague || a.role&(cash|debt|income) != 0 && !d.isOurs(a)
		if a.noun >= 0 {
			d.at(a.noun).used = true
		}
		last, d.amounts = a, append(d.amounts, a)
	}
	d.markCorrected()
	counted := len(d.amounts) - len(d.withRole(0)) - len(d.withRole(ignored))
	d.isStory = d.unknownWords(d.all()) > 12+2*counted
}

func (d *document) withRole(role tag) []amount {
	return slices.DeleteFunc(slices.Clone(d.amounts), func(a amount) bool { return a.role != role })
}

// quoteOf returns the words that state an amount, from its noun if that is in the same sentence.
func (d *document) quoteOf(a amount) string {
	if a.noun >= 0 && d.sameSentence(a.noun, a.at) {
		return d.quote(a.noun, a.at)
	}
	return d.quote(a.at, a.at)
}

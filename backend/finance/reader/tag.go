package reader

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// tag is a set of the senses that a word or phrase can have.
type tag uint64

const (
	// What an amount can be of.
	cash tag = 1 << iota
	nestEgg
	invested
	ignored // explains an amount that belongs to no total, such as a 529 or a credit score
	debt
	asset // a debt only where something is owed on it
	expense
	income

	// What can be done with an amount.
	earn
	owe
	spend
	contribute
	withdraw
	worth
	repay
	repaid
	buy
	remaining

	// What qualifies an amount.
	afterTax
	beforeTax
	net // after costs for a business, after tax for a wage
	profit
	revenue
	combined
	portion
	another
	period

	// People.
	writer
	pronoun
	partner
	child
	relative
	outsider
	support
	grown
	marital

	// Work.
	occupation
	employed
	gig
	side
	jobless
	retired
	retire
	fire
	benefit

	// Grammar.
	negation
	past
	wish
	present
	unsure
	except
	joiner
	link
	owner
	filler

	place
	sum // of money
	deduction
	purpose // something to save up for
	currency
	housing
	idiom // a phrase that contains a known word but means something else

	accounts = cash | nestEgg | invested
	nouns    = cash | nestEgg | invested | ignored | debt | asset | expense | income
	verbs    = earn | owe | spend | contribute | withdraw | worth | buy
	people   = partner | child | relative | outsider
	work     = occupation | employed | gig
)

// sense gives tags, and a kind, to each of a list of comma-separated phrases.
// A phrase is spelt as it is scanned: lower case, with no hyphen or apostrophe.
type sense struct {
	tags    tag
	kind    string
	phrases string
}

type entry struct {
	tags   tag
	kind   string
	begins bool // a longer phrase begins with this one
}

var vocabulary = sync.OnceValue(func() map[string]entry {
	senses := slices.Concat(moneyWords, lifeWords, grammarWords)
	for tags, words := range map[tag]map[string]string{place: placeWords, currency: currencyWords} {
		for code, phrases := range words {
			senses = append(senses, sense{tags, code, phrases})
		}
	}
	entries := make(map[string]entry, 3000)
	for _, s := range senses {
		for phrase := range strings.SplitSeq(s.phrases, ",") {
			define(entries, strings.TrimSpace(phrase), s)
		}
	}
	return entries
})

func define(entries map[string]entry, phrase string, s sense) {
	e := entries[phrase]
	e.tags |= s.tags
	e.kind = cmp.Or(s.kind, e.kind)
	entries[phrase] = e
	for i := range len(phrase) {
		if phrase[i] == ' ' {
			start := entries[phrase[:i]]
			start.begins = true
			entries[phrase[:i]] = start
		}
	}
}

// Package reader reads a persona's text into a profile without a model. It counts an amount only if a statement
// about the household's present situation clearly says what it is.
package reader

import (
	"slices"
	"strings"

	"turnout/backend/finance"
)

// Read returns the facts that text states, each with the words that state it.
func Read(text string) finance.Profile {
	d := parse(text)
	d.readPlace()
	d.readAges()
	d.readMarriage()
	d.readJobs()
	d.readAmounts()
	d.readDependents()
	d.readSavings()
	d.readDebts()
	d.readExpenses()
	d.readHousing()
	d.readIncomes()
	d.readWork()
	d.readBenefits()
	d.readGoals()
	return d.profile.Complete()
}

// document is a parsed text, and the profile that is being read from it.
type document struct {
	tokens
	jobs
	text        string
	clauses     []clause
	amounts     []amount
	firstPerson bool
	isStory     bool // the text has many words and few amounts, so it is mostly about something else
	apart       bool // the partner's money may not be the household's
	profile     finance.Profile
}

func parse(text string) *document {
	d := &document{text: text, tokens: joinDeductions(joinNumbers(tagPhrases(scan(text))))}
	d.profile.Quotes = finance.Quotes{}
	d.markJobTitles()
	d.split()
	d.markMoods()
	d.markSubjects()
	return d
}

// span is the tokens from one index up to another.
type span struct{ from, to int }

func (d *document) all() span { return span{0, len(d.tokens)} }

func (d *document) clauseOf(i int) *clause { return &d.clauses[d.tokens[i].clause] }

func (d *document) sentenceOf(i int) span { return d.clauseOf(i).sentence }

func (d *document) sameSentence(i, j int) bool { return d.sentenceOf(i) == d.sentenceOf(j) }

// near is the tokens within reach of i, inside its clause.
func (d *document) near(i, before, after int) span {
	c := d.clauseOf(i)
	return span{max(c.from, i-before), min(c.to, i+after+1)}
}

func (d *document) in(s span) []token { return d.tokens[max(s.from, 0):max(s.from, s.to, 0)] }

func (d *document) tagsIn(s span) (tags tag) {
	for i := s.from; i < s.to; i++ {
		tags |= d.at(i).tags
	}
	return tags
}

func (d *document) hasTag(s span, tags tag) bool { return d.tagsIn(s)&tags != 0 }

func (d *document) has(s span, words ...string) bool {
	return slices.ContainsFunc(d.in(s), func(t token) bool { return t.oneOf(words...) })
}

// first and last find a token with one of the tags, or return -1.
func (d *document) first(s span, tags tag) int {
	for i := s.from; i < s.to; i++ {
		if d.at(i).is(tags) {
			return i
		}
	}
	return -1
}

func (d *document) last(s span, tags tag) int {
	for i := s.to - 1; i >= s.from; i-- {
		if d.at(i).is(tags) {
			return i
		}
	}
	return -1
}

// unknownWords counts the words that are not in the vocabulary.
func (d *document) unknownWords(s span) (n int) {
	for _, t := range d.in(s) {
		if t.tags == 0 && t.isWord() {
			n++
		}
	}
	return n
}

// quote returns the words of the clauses from one token's to another's.
func (d *document) quote(i, j int) string {
	from, to := d.clauseOf(min(i, j)).from, d.clauseOf(max(i, j)).to-1
	for from < min(i, j) && (d.at(from).is(joiner) || d.at(from).oneOf("-", "|")) {
		from++
	}
	return strings.TrimRight(d.text[d.at(from).start:d.at(to).end], " \t\r\n,;.(-/|")
}

// setFact sets a fact and quotes the clause of token i, unless an earlier statement has set it.
func setFact[T any](d *document, fact **T, name string, value T, i int) {
	if *fact == nil {
		*fact, d.profile.Quotes[name] = &value, d.quote(i, i)
	}
}

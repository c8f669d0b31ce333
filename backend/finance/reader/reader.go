// Package reader owns the built-in persona profiler, which needs no model. It
// cuts a text into clauses, gives each amount to its nearest cue, and leaves
// unknown whatever the text does not settle.
package reader

import (
	"strings"

	"turnout/backend/finance"
)

// Read returns the facts that text states, each with the words that state it.
func Read(text string) finance.Profile {
	d := parse(text)
	d.readPlace()
	d.readAges()
	d.readMarriage()
	d.readDependents()
	amounts := d.readAmounts()
	d.readSavings(amounts)
	d.readDebts(amounts)
	d.readExpenses(amounts)
	d.readHousing()
	jobs := d.readJobs()
	d.readIncomes(amounts, jobs)
	d.readWork(jobs)
	d.readBenefits()
	d.readGoals(amounts)
	return d.profile.Complete()
}

// document is a parsed text, and the profile that is being read from it.
type document struct {
	tokens
	text    string
	clauses []clause
	profile finance.Profile
	// leanest is the low end of each range of self-employed pay.
	leanest []finance.Income
}

func parse(text string) *document {
	d := &document{text: text, tokens: joinDeductions(joinNumbers(tagPhrases(scan(text))))}
	d.profile = finance.Profile{Incomes: []finance.Income{}, Expenses: []finance.Expense{}, Goals: []finance.Goal{}, Quotes: finance.Quotes{}}
	d.muteModifiers()
	d.split()
	d.markJobTitles()
	d.markMoods()
	d.markSubjects()
	return d
}

func (d *document) all() span { return span{0, len(d.tokens)} }

func (d *document) clauseOf(i int) *clause { return &d.clauses[d.tokens[i].clause] }

// near is the tokens within reach of i, inside its clause.
func (d *document) near(i, before, after int) span {
	c := d.clauseOf(i)
	return span{max(c.from, i-before), min(c.to, i+after+1)}
}

// around is the sentence of token i, with the one before and the one after.
func (d *document) around(i int) span {
	s := d.clauseOf(i).sentence
	return span{d.clauseOf(max(0, s.from-1)).sentence.from, d.clauseOf(min(len(d.tokens)-1, s.to)).sentence.to}
}

func (d *document) tagsIn(s span) (tags tag) {
	for i := s.from; i < s.to; i++ {
		tags |= d.tokens[i].tags
	}
	return tags
}

func (d *document) has(s span, words ...string) bool {
	for i := s.from; i < s.to; i++ {
		if d.tokens[i].oneOf(words...) {
			return true
		}
	}
	return false
}

// first and last find a token with one of the tags, or return -1.
func (d *document) first(s span, tags tag) int {
	for i := s.from; i < s.to; i++ {
		if d.tokens[i].is(tags) {
			return i
		}
	}
	return -1
}

func (d *document) last(s span, tags tag) int {
	for i := s.to - 1; i >= s.from; i-- {
		if d.tokens[i].is(tags) {
			return i
		}
	}
	return -1
}

// quote returns the words of the clauses from one token's to another's.
func (d *document) quote(i, j int) string {
	from, to := d.clauseOf(min(i, j)).from, d.clauseOf(max(i, j)).to-1
	for from < to && (d.at(from).is(joiner) || !d.at(from).isWord() && d.at(from).unit == noUnit && !d.at(from).is(nouns|work)) {
		from++
	}
	return strings.TrimRight(d.text[d.at(from).start:d.at(to).end], " \t\r\n,;.(-/|")
}

// state sets a fact, unless an earlier statement has, and quotes the clause of token i.
func state[T any](d *document, fact **T, name string, value T, i int) {
	if *fact == nil {
		*fact = &value
		d.profile.Quotes[name] = d.quote(i, i)
	}
}

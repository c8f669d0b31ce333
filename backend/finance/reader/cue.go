package reader

import "strings"

// window is the words of the clause on each side of an amount, up to its neighbours.
func (d *document) window(i int) (left, right span) {
	c := d.clauseOf(i)
	left, right = span{i, i}, span{i + 1, i + 1}
	for left.from > c.from && !d.at(left.from-1).used && (d.at(left.from-1).unit != money || d.at(left.from-1).ranged) {
		left.from--
	}
	for right.to < c.to && (d.at(right.to).unit != money || d.at(right.to).ranged) {
		right.to++
	}
	return left, right
}

// aftermath is what trails an amount in clauses of their own, as in "68k, before tax".
func (d *document) aftermath(i int) (tags tag) {
	sentence := d.clauseOf(i).sentence
	for n := d.at(i).clause + 1; n < len(d.clauses) && d.clauses[n].sentence == sentence && !d.holdsMoney(d.clauses[n].span); n++ {
		if c := d.clauses[n]; c.tags&(negation|unsure|wish) == 0 {
			tags |= c.tags & (afterTax | beforeTax | profit | revenue | side)
		}
	}
	return tags
}

func (d *document) periodOf(left, right span) string {
	if i := d.first(right, period); i >= 0 && d.at(i-1).unit != hours && (i-right.from <= 3 || d.at(i-1).is(nouns)) {
		return d.at(i).kind
	}
	if i := d.last(left, period); i >= 0 && d.at(i-1).unit == noUnit && (!strings.HasPrefix(d.at(i).word, "a ") || d.at(i-1).is(nouns|verbs)) {
		return d.at(i).kind
	}
	return ""
}

// nounOf picks between "savings 5k" and "5k in savings".
func (d *document) nounOf(i int, left, right span) int {
	before, after := d.last(left, nouns), d.first(right, nouns)
	if d.at(before).is(asset) || d.at(before).word == "down" {
		before = max(d.last(left, nouns&^asset&^aside), -1)
		if before < 0 || d.at(before).kind == "other" {
			before = d.last(left, nouns)
		}
	}
	if account := d.first(right, accounts); account >= 0 && d.at(after).is(aside) && d.at(after).kind == "" && d.at(after-1).word != "in" {
		after = account
	}
	if after < 0 || after-i > 7 || d.at(after).is(expense|asset|aside) && after-i > 4 && !d.at(i+1).is(remaining) {
		return before
	}
	// The last of a run of nouns says most: "saved for retirement", "home insurance".
	for next := after + 1; next < right.to && next <= after+4 && (d.at(after).kind == "vague" && !d.at(after).oneOf("bank", "account") || d.at(after).is(asset) && next == after+1 || d.at(after).word == "invested" || d.at(after).word == "debt"); next++ {
		if t := d.at(next); t.is(nouns&^(asset|aside|expense)) || t.oneOf("529", "hsa") || t.is(expense) && next == after+1 {
			after = next
		}
	}
	linked := d.tagsIn(span{i, after})&link != 0
	specific := d.at(before).is(nouns&^asset) && d.at(before).kind != "vague" && !d.at(before).oneOf("debt", "debts", "portfolio", "investments")
	if before < 0 || !specific && (linked || after == i+1 && d.at(i-1).is(filler) || right.to == d.clauseOf(i).to) && (!d.at(after).is(asset|aside) || d.at(before).oneOf("debt", "debts")) ||
		(linked || d.at(before).is(invested) && right.to == d.clauseOf(i).to) && d.at(after).is(accounts|debt) && after-i <= 3 && !d.at(before).is(income) {
		return after
	}
	return before
}

func (d *document) verbOf(left, right span) int {
	if i := d.last(left, verbs); i >= 0 {
		return i
	}
	return d.first(span{right.from, min(right.to, right.from+3)}, owe|withdraw|beforeTax|afterTax|net|spend)
}

// inherit fills what a clause leaves out from the clauses before it and its
// heading, as in "I owe 9k on the car and 3k on the boat".
func (d *document) inherit(a *amount, noun, verb int) (int, int) {
	c := d.clauseOf(a.at)
	if n := d.last(span{c.sentence.from, c.from}, nouns); noun < 0 && d.at(verb).is(earn|beforeTax|afterTax) && d.at(n).is(income) && !d.at(n).used && d.at(n).mood == 0 {
		return n, verb
	}
	if noun < 0 && d.at(verb).is(worth) && d.at(verb-1).is(accounts) {
		return verb - 1, verb // "I draw 20k a year from an IRA worth 600k"
	}
	if v := d.last(span{c.sentence.from, c.from}, verbs); verb < 0 && d.at(v).is(owe) && d.at(v).mood == 0 && a.at <= c.from+2 && noun > a.at && d.at(noun).is(expense|aside) && a.per == "" {
		return -1, v
	}
	if noun >= 0 && !d.at(noun).is(asset) || verb >= 0 && !d.at(verb).is(owe|spend) || noun >= 0 && verb >= 0 {
		return noun, verb
	}
	earlier := span{c.sentence.from, c.from}
	cue := d.last(earlier, nouns|verbs|work)
	if noun < 0 && a.words&(work|afterTax|beforeTax) == 0 && cue >= 0 {
		if n := d.last(earlier, nouns); n >= 0 && d.at(n).clause == d.at(cue).clause && d.at(n).mood&negated == 0 && !d.at(cue).is(work&^income) && (!d.at(verb).is(owe) || d.at(n).is(debt|asset)) &&
			d.carriesOver(n, verb, a) {
			noun = n
		}
	}
	if v := d.last(earlier, verbs); verb < 0 && v >= 0 && a.words&present == 0 && d.at(v).mood&negated == 0 && !d.at(v).is(worth) && (noun < 0 || d.at(v).is(owe) || d.at(v).clause == d.at(noun).clause) {
		verb = v
	}
	if n := d.last(earlier, nouns&^asset); d.at(noun).is(asset) && d.at(n).is(debt) && d.at(n).mood == 0 && a.words&(present|writer) == 0 {
		a.words |= owe
	}
	if heading := d.first(c.heading, nouns&^asset); heading >= 0 {
		if noun < 0 {
			noun = heading
		} else if d.at(heading).is(debt) {
			a.words |= owe
		}
	}
	return noun, verb
}

// carriesOver holds where the noun of an earlier clause may explain an amount too.
func (d *document) carriesOver(noun, verb int, a *amount) bool {
	switch n := d.at(noun); {
	case n.is(income):
		return !d.at(verb).is(spend)
	case n.is(accounts) && n.used:
		return d.at(d.clauseOf(a.at).from).word == "which" && a.per == ""
	case n.is(asset) && n.used:
		return a.words&link == 0 || a.words&(remaining|owe) != 0
	default:
		return !n.used || n.is(debt)
	}
}

// keptIn finds the account of "I inherited 9k, and it's sitting in savings".
func (d *document) keptIn(i int) int {
	c := d.clauseOf(i)
	from := max(c.to, min(c.sentence.to, c.to+1))
	if from >= len(d.tokens) || d.at(i).mood&(wished|asked) != 0 {
		return -1
	}
	next := d.clauseOf(from)
	if d.holdsMoney(next.span) || d.at(next.from).word != "is" && !d.has(next.span, "it", "which", "that", "sitting", "parked") || d.at(next.to-1).mood != 0 || next.tags&(portion|verbs&^contribute) != 0 || d.has(next.span, "some", "half", "most", "part") {
		return -1
	}
	return d.last(next.span, accounts)
}

package reader

// mostUnknownWords is how many unknown words may lie between an amount and the word that explains it.
const mostUnknownWords = 2

func (d *document) isClear(s span) bool { return d.unknownWords(s) <= mostUnknownWords }

// describe collects what the amount's clause says about it. It stops at the amounts on either side.
func (d *document) describe(i int) amount {
	t, c, left, right := d.at(i), d.clauseOf(i), span{i, i}, span{i + 1, i + 1}
	for left.from > c.from && !d.at(left.from-1).used && (!d.at(left.from-1).is(sum) || t.ranged) {
		left.from--
	}
	for right.to < c.to && !d.at(right.to).is(sum) {
		right.to++
	}
	a := amount{at: i, clause: c, value: t.value, who: t.who, noun: d.nounOf(left, right), verb: d.last(left, verbs)}
	after := d.first(span{i + 1, min(right.to, i+4)}, owe|spend|contribute|withdraw|net|beforeTax|afterTax)
	if a.verb < 0 || !d.isClear(span{a.verb, i}) || d.has(span{a.verb, i}, "there") {
		a.verb = after
	}
	if j := d.first(right, period); j >= 0 && d.at(j-1).unit != hours && j-i <= 4 {
		a.per = d.at(j).kind
	} else if j := d.last(left, period); j >= 0 && d.at(j-1).unit == noUnit && d.at(j).word != "a year" {
		a.per = d.at(j).kind
	}
	a.words = d.tagsIn(span{left.from, right.to}) | d.basisBeside(t.clause, -1) | d.basisBeside(t.clause, 1)
	a.vague = t.ranged || a.says(unsure) || a.who == spouse && d.apart
	return a
}

// basisBeside looks in the short clauses on one side of clause n for words such as "before tax" in "68k, before
// tax".
func (d *document) basisBeside(n, step int) (tags tag) {
	for m := n + step; m >= 0 && m < len(d.clauses) && (m-n)*step <= 3; m += step {
		c := d.clauses[m]
		explains := step > 0 && d.at(c.from).oneOf("that", "this", "all", "both") // "That is after tax."
		isApart := c.sentence != d.clauses[n].sentence || step > 0 && d.hasTag(c.span, present|writer|verbs)
		if isApart && !explains || step > 0 && d.at(c.from).is(joiner) && !d.hasTag(c.span, beforeTax) ||
			d.hasTag(c.span, sum|negation|wish) {
			break
		}
		tags |= d.tagsIn(c.span) & (afterTax | beforeTax | profit | revenue)
	}
	return tags
}

// nounOf picks between "savings 5k" and "5k in savings".
func (d *document) nounOf(left, right span) int {
	before, after := d.nounBefore(left), d.first(right, nouns)
	between := span{right.from, after}
	if after < 0 || !d.isClear(between) || d.hasTag(between, except|negation|work|wish|writer) ||
		d.has(between, "including", "as") || d.has(between, "at") && !d.at(after).is(accounts) {
		return before
	}
	if next := d.first(span{after + 1, min(right.to, after+5)}, nouns); d.narrows(next, after) {
		after = next
	}
	if before < 0 || d.narrows(after, before) {
		return after
	}
	return before
}

// narrows reports whether noun i is more specific than noun j, as in "Roth savings" or "card debt".
func (d *document) narrows(i, j int) bool {
	t, general := d.at(i), d.at(j)
	return general.is(cash) && t.is(invested) || general.is(cash|invested) && (t.is(nestEgg) || t.kind == "account") ||
		general.oneOf(anyDebt...) && t.is(debt|asset) || general.is(asset) && t.is(expense) && i == j+1
}

func (d *document) nounBefore(left span) int {
	i := d.last(left, nouns)
	if i < 0 || !d.isClear(span{i, left.to}) {
		return -1
	}
	if earlier := d.last(span{max(left.from, i-3), i}, nouns); d.narrows(earlier, i) {
		return earlier
	}
	return i
}

// inherit fills in what a short clause leaves out, from the clauses before it, its label and its heading.
func (d *document) inherit(a *amount, last amount) {
	c := a.clause
	follows := last.at > 0 && d.sameSentence(last.at, a.at) && a.verb < 0 && !a.says(present|writer)
	next, isAsset := d.at(a.at+1), d.at(a.noun).is(asset) && a.noun < a.at
	switch {
	case !follows:
	case last.role == debt && a.per == "" && (last.says(owe) || next.word == "on" || isAsset):
		a.words |= owe
	case last.role&(expense|repay|contribute) != 0 && next.is(link) && next.word != "in" && a.per == "":
		a.verb, a.per = last.verb, last.per
	case last.role == income && d.at(c.from).word == "and" && (a.says(work|side|income) || a.per != ""):
		a.verb = last.verb
		if a.per == "" && a.noun >= 0 && a.value < last.value && d.at(a.noun).kind != "extra" {
			a.per = last.per
		}
	}
	if a.verb < 0 && d.at(c.from-2).kind == "payment" {
		a.verb = c.from - 2 // "the minimum (145)"
	}
	isShort := d.isClear(c.span) || a.at == c.from && a.per != ""
	if i := d.nounBefore(span{c.sentence.from, a.at}); a.noun < 0 && isShort && i >= 0 && d.carriesOver(i, *a, last) {
		a.noun = i
	}
	for _, above := range []span{c.label, c.heading} {
		noun := d.last(above, nouns&^(asset|ignored))
		if a.noun < 0 && (isShort || c.listed) && (a.verb < 0 || !d.at(noun).is(accounts|expense)) {
			a.noun = noun
		}
		if a.verb < 0 {
			a.verb = d.last(above, owe|spend|contribute)
		}
		if d.hasTag(above, debt|remaining) && d.at(a.noun).is(asset) {
			a.words |= owe
		}
		if a.per == "" && !d.at(noun).is(income) {
			a.per = d.at(d.last(above, period)).kind
		}
	}
}

// carriesOver reports whether a noun from an earlier clause also explains this amount, as in "a car loan, about 9k"
// or "9k on a card, 200 a month".
func (d *document) carriesOver(noun int, a, last amount) bool {
	n, v, between := d.at(noun), d.at(a.verb), span{noun + 1, a.at}
	switch {
	case n.mood&negated != 0 || n.who != a.who || d.hasTag(between, repaid):
		return false
	case n.is(income):
		return !v.is(spend|owe|contribute) && !d.hasTag(between, present)
	case n.is(debt|asset) && (a.per != "" || v.is(spend|owe) || a.says(remaining)):
		return !v.is(earn|contribute) && v.kind != "total"
	}
	return (!n.used || n.is(nestEgg) && last.per != "") && !a.says(writer|earn) && !d.hasTag(between, work)
}

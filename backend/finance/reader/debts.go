package reader

import (
	"slices"

	"turnout/backend/finance"
)

// anyDebt is the words that can mean any debt, or all.
var anyDebt = []string{"debt", "debts", "loan", "loans", "liabilities", "borrowed"}

func (d *document) readDebts() {
	balances := d.withRole(debt)
	for i, a := range balances {
		balances[i].kind = d.debtKind(a)
		if balances[i].kind != "other" {
			balances[i].name = a.kind
		}
	}
	balances = d.withRiskyPartsUnknown(d.distinct(balances))
	owed, none := d.withMentions(d.withPaidDebts(balances)), d.deniedDebt()
	isDenied := func(a amount) bool { return a.who != spouse && a.kind != "mortgage" }
	if none >= 0 && !d.at(none).oneOf("loan", "loans") && slices.ContainsFunc(balances, isDenied) {
		// The text also says "no debt", so this balance may be old, or someone else's.
		return
	}
	isSummed := len(owed) > 0 && !slices.ContainsFunc(owed, func(a amount) bool { return a.vague })
	if i := d.possibleMissedPart(debt, debt|owe, balances); i >= 0 && isSummed {
		owed = append(owed, amount{at: i, noun: -1, kind: "other", vague: true})
	}
	for _, a := range owed {
		entry := finance.Debt{Kind: a.kind, Quote: d.quoteOf(a)}
		if !a.vague {
			entry.Balance = &a.value
		} else if !d.at(a.noun).is(debt) {
			// With no balance, the quote needs a word about debt to support it.
			i := max(d.last(span{0, a.at + 1}, debt|owe), d.first(d.all(), debt|owe), 0)
			entry.Quote = finance.JoinQuotes(d.quote(i, i), entry.Quote)
		}
		if rate := d.rateOf(a.at); rate >= 0 {
			entry.RatePercent, entry.Quote = new(d.at(rate).value), finance.JoinQuotes(entry.Quote, d.quote(rate, rate))
		}
		d.profile.Debts = append(d.profile.Debts, entry)
	}
	d.readPayments(owed)
	if len(owed) == 0 && none >= 0 {
		d.profile.Debts, d.profile.Quotes["debts"] = []finance.Debt{}, d.quote(none, none)
	}
}

func (d *document) debtKind(a amount) string {
	if !d.at(a.noun).is(debt|asset) || a.kind == "free" || d.at(a.at+1).word == "between" {
		return "other"
	}
	return a.kind
}

// deniedDebt finds the token of "no debt", or -1.
func (d *document) deniedDebt() int {
	for i, t := range d.tokens {
		if !t.is(owe) && !t.oneOf(anyDebt...) && t.kind != "free" || !d.denies(i) {
			continue
		}
		rest := span{i + 1, min(i+5, d.sentenceOf(i).to)}
		isNarrowed := d.tagsIn(rest)&(except|negation) == except || d.has(rest, "before") ||
			d.has(rest, "but") && d.hasTag(rest, owner) || d.at(i-1).is(except) && t.mood == 0 ||
			t.is(owe) && d.hasTag(d.near(i, 0, 4), asset|relative|debt|deduction)
		if !isNarrowed {
			return i
		}
	}
	return -1
}

// withMentions adds each debt that is named with no balance, which leaves the total unknown.
func (d *document) withMentions(owed []amount) []amount {
	for i, t := range d.tokens {
		if len(owed) > mostParts || !d.namesDebt(i) {
			continue
		}
		mention := amount{at: i, noun: i, kind: t.kind, vague: true}
		mention.kind = d.debtKind(mention)
		isListed := slices.ContainsFunc(owed, func(a amount) bool {
			holdsIt := a.kind == "other" && t.kind != "mortgage" && d.sameSentence(a.at, i) // "9k, mostly cards"
			return t.oneOf(anyDebt...) || holdsIt || a.kind == t.kind && t.kind != "other"
		})
		if !isListed {
			owed = append(owed, mention)
		}
	}
	return owed
}

func (d *document) namesDebt(i int) bool {
	t, c, before := d.at(i), d.clauseOf(i), d.at(i-1)
	if t.oneOf("owe", "paying off") && before.word != "by" { // "I owe my dad"
		return t.mood == 0 && t.who == self && d.at(i+1).is(owner) && !d.hasTag(c.sentence, sum|debt)
	}
	if !t.is(debt) || t.mood&negated != 0 || t.who == someoneElse || before.is(debt) || d.denies(i) {
		return false
	}
	isRepaid := d.hasTag(span{c.from, min(c.to+4, c.sentence.to)}, repaid) || d.at(i+1).oneOf("free", "gone", ":")
	switch {
	case isRepaid, d.has(c.span, "limit"), t.mood&wished != 0 && !d.hasTag(d.near(i, 2, 0), owner|repay):
		return false
	case (t.kind == "credit_card" || t.word == "irs") &&
		!d.hasTag(span{c.sentence.from, i}, debt|owe|repay|remaining|sum):
		return t.mood == 0 && d.hasTag(span{i + 1, c.sentence.to}, debt|remaining)
	}
	isOver := (t.mood|c.carried)&former != 0 && !d.has(d.near(i, 4, 0), "opened", "took")
	return !isOver && d.unknownWords(d.near(i, 3, 0)) < 2 && (!t.used || before.is(owner))
}

// rateOf finds the interest rate of the debt stated at token i, or -1.
func (d *document) rateOf(i int) int {
	c := d.clauseOf(i)
	for j := c.from; j < c.sentence.to; j++ {
		t, next := d.at(j), d.at(j+1)
		isOtherSum := j > i && t.is(sum) && !next.is(period|remaining) && !d.at(j-1).is(spend)
		if isOtherSum || j >= c.to && t.is(nouns|benefit|contribute|portion) {
			break
		}
		isRate := !d.at(j-1).isWord() && !next.isWord() || next.is(debt) ||
			d.has(d.near(j, 2, 1), "at", "@", "apr", "interest", "rate")
		if t.unit == percent && isRate && t.value <= 1000 && !t.ranged && t.mood == 0 && !next.oneOf("down", "of") {
			return j
		}
	}
	return -1
}

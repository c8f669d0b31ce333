package reader

import "strings"

// mood says why a word may not state a present fact: it is negated, in the past, or only wished for.
type mood uint8

const (
	negated mood = 1 << iota
	former
	wished // also supposed, asked about, or still to come
)

const negationReach = 5

// markMoods marks the words that each negation, past tense and wish applies to. A mood lasts until the writer
// clearly returns to the present, so "I had a card, a car loan and a mortgage" is all in the past.
func (d *document) markMoods() {
	var m mood
	for n := range d.clauses {
		c := &d.clauses[n]
		opening := d.near(c.from, 0, 2)
		isPresent := d.hasTag(c.span, present|earn|owe|remaining)
		switch {
		case c.from == c.sentence.from:
			m = 0
		case d.has(span{max(c.sentence.from, c.label.to), c.from}, "if", "once", "what", "how"):
		case d.hasTag(opening, writer|pronoun|partner), d.at(c.from).word == "but",
			isPresent && d.hasTag(opening, nouns), d.has(c.span, "now", "currently", "so far"):
			m = 0
		}
		var own mood
		isQuestion := d.at(c.sentence.to-1).word == "?"
		asks := isQuestion && d.at(c.from).oneOf("how", "what", "where", "which", "is", "does", "do", "am", "are")
		if asks || m&wished != 0 && d.at(c.from).word == "and" && !isPresent ||
			d.hasTag(c.heading, wish) || d.hasTag(c.label, wish) && !d.has(c.span, "so far") && !d.has(c.label, "if") {
			own = wished
		}
		isDated := d.has(c.span, "ago", "last year") || d.at(c.from).kind == "date"
		if isDated && !d.hasTag(c.span, present|owe|retired) || d.hasTag(c.heading, past|repaid) {
			own = former
		}
		c.carried = m
		m |= d.markClause(c, own)
	}
}

// markClause gives each word its mood, and returns the clause's last.
func (d *document) markClause(c *clause, m mood) mood {
	deniedUntil := -1
	for i := c.from; i < c.to; i++ {
		t := d.at(i)
		switch {
		case t.is(negation):
			deniedUntil = i + negationReach
		case t.kind == "but", t.is(sum):
			deniedUntil = -1
		case d.isPastTense(i) && m&wished == 0:
			m |= former
		case t.is(wish):
			m |= wished
		case t.kind == "now", t.word == ":" && d.has(c.label, "if"):
			m = 0
		}
		t.mood = m
		if i <= deniedUntil && (!t.is(employed) || !d.at(i-1).is(owner)) {
			t.mood |= negated
		}
	}
	return m
}

func (d *document) isPastTense(i int) bool {
	t, before := d.at(i), d.at(i-1)
	if before.oneOf("have", "has", "ive", "weve", "to") || d.has(d.near(i, 0, 2), "hired", "promoted", "turned") {
		return false
	}
	isRegular := t.oneOf("left", "paid off") || strings.HasSuffix(t.word, "ed") && !t.is(marital|retired|work|spend)
	opens := d.sentenceOf(i).from == i && t.tags == 0 && d.at(i+1).oneOf("with", "a", "the", "my")
	return t.is(past) || isRegular && (opens || before.oneOf("i", "we", "he", "she"))
}

// denies reports whether the household says that it has none of what token i names. "No savings" and "Debt: none"
// count; "no other debt" and "no card debt" do not.
func (d *document) denies(i int) bool {
	t, before, next := d.at(i), d.at(i-1), i+1
	if t.mood&^negated != 0 || t.who == someoneElse || t.who == spouse || d.at(next).word == "for" {
		return false
	}
	if t.mood == negated {
		words := span{d.last(d.near(i, negationReach, 0), negation), i}
		isWhole := t.is(negation|owe) || before.is(negation|present|link|filler|owe) || before.oneOf("any", "or", "cash")
		return isWhole && !d.hasTag(words, except|verbs&^owe) || d.has(words, "or")
	}
	for d.at(next).is(filler|present) || d.at(next).oneOf(":", "-", "at") {
		next++
	}
	isNone := d.at(next).oneOf("none", "zero", "nothing", "n / a") && !d.at(next+1).is(except)
	return isNone || d.at(next).isZero() || before.isZero() || before.word == "in" && d.at(i-2).isZero()
}

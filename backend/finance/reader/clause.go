package reader

// mood says why a word may not state a present fact.
type mood uint8

const (
	negated mood = 1 << iota
	former
	wished
	asked
)

type person uint8

const (
	self person = iota
	spouse
	household
	someoneElse
)

// span is the tokens from one index up to another.
type span struct{ from, to int }

// clause is the words between two commas, conjunctions or stops.
type clause struct {
	span
	sentence span
	heading  span // the "Debts:" that it stands under
	tags     tag
}

// Unpunctuated text is cut at these many tokens, which keeps all searches short.
const (
	longestClause   = 40
	longestSentence = 120
	negationReach   = 5
)

func (d *document) endsSentence(i int) bool {
	t, before, after := d.at(i), d.at(i-1), d.at(i+1)
	if t.word == "\n" {
		wrapped := before.is(link|owner|filler|joiner|writer) || before.unit == money && after.oneOf("in", "on", "of") || after.is(period) && !d.at(i+2).is(nouns|verbs)
		return !wrapped || after.oneOf("\n", "-")
	}
	return t.oneOf("!", "?", "|", "•") || t.word == "." && !before.oneOf("approx", "mr", "mrs", "ms", "dr", "vs", "rs")
}

func (d *document) split() {
	var heading, list span
	from := 0
	for i := 0; i <= len(d.tokens); i++ {
		if d.at(i).word == ":" && i-from <= 5 && heading.to <= from {
			heading = span{from, i}
		}
		if i < len(d.tokens) && !d.endsSentence(i) && i-from < longestSentence {
			continue
		}
		sentence := span{from, min(i+1, len(d.tokens))}
		if d.tagsIn(heading)&(nouns|verbs|people|pronoun|writer|wish) == 0 || d.tagsIn(list)&(debt|income) != 0 && heading.to+1 < i && d.tagsIn(heading)&(nouns&^asset) == 0 {
			heading = list
		}
		d.splitSentence(sentence, heading)
		switch {
		case d.at(i-1).word == ":":
			list = span{from, i - 1}
		case d.at(i).word == "\n" && d.at(i-1).word == "\n" && list.to+2 < i:
			list = span{}
		}
		heading, from = span{}, i+1
	}
}

func (d *document) splitSentence(sentence, heading span) {
	from := sentence.from
	for i := from; i < sentence.to; i++ {
		t, next := d.at(i), d.at(i+1)
		t.clause = len(d.clauses)
		breaks := t.oneOf(",", ";", "(", ")", "-", "/") || next.is(joiner) && !t.is(joiner) ||
			next.is(writer) && next.word != "me" && i-from > 2 && d.tagsIn(span{from, i + 1})&(wish|question|negation|unsure) == 0
		if breaks || i+1 == sentence.to || i-from >= longestClause {
			s := span{from, i + 1}
			d.clauses = append(d.clauses, clause{s, sentence, heading, d.tagsIn(s)})
			from = i + 1
		}
	}
}

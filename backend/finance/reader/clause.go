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
		wrapped := before.is(link|owner|filler|joiner|writer) || after.is(period) && !d.at(i+2).is(nouns|verbs)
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

// markMoods spreads each negation, past tense and wish over the words that it governs.
func (d *document) markMoods() {
	var m mood
	for _, c := range d.clauses {
		carries := c.from != c.sentence.from && d.at(c.from).oneOf("and", "with") && c.tags&(present|writer|pronoun|people|earn|owe|spend) == 0
		if !carries {
			m &= asked
		}
		m &^= former
		if c.from == c.sentence.from {
			m = 0
		}
		if d.tagsIn(c.heading)&wish != 0 {
			m |= wished
		}
		opener := d.at(c.from)
		if opener.is(joiner) {
			opener = d.at(c.from + 1)
		}
		if opener.is(question) && d.at(c.sentence.to-1).word == "?" {
			m |= asked
		}
		lastNegation := -negationReach - 1
		for i := c.from; i < c.to; i++ {
			t := d.at(i)
			switch {
			case t.is(negation):
				lastNegation = i
			case t.is(except) && t.oneOf("besides", "except", "apart from", "aside from", "other than", "beyond"), t.unit == money:
				lastNegation = -negationReach - 1
			case t.is(past) && !d.at(i-1).is(present) && d.at(i-1).word != "to" && (t.word != "quit" || m&(wished|asked) == 0):
				m |= former
			case t.is(wish):
				m |= wished
			case t.is(present) && t.oneOf("now", "currently", "today", "these days", "still", "already"):
				m &^= former | wished
			}
			t.mood = m
			if t.is(work) && d.at(i+1).oneOf("years", "days") {
				t.mood |= former
			}
			if i-lastNegation <= negationReach {
				t.mood |= negated
			}
		}
		if when := d.datedMood(c); when != 0 {
			for i := c.from; i < c.to; i++ {
				d.at(i).mood |= when
			}
		}
	}
}

// datedMood reads a date that puts a whole clause in the past or the future.
func (d *document) datedMood(c clause) mood {
	switch {
	case c.tags&present != 0 || c.tags&(nouns|earn|work) == 0:
	case d.has(c.span, "ago") && c.tags&(nouns|earn) != 0:
		return former
	case d.has(c.span, "next", "soon") && d.has(c.span, "start", "starts", "starting", "begin", "begins", "goes", "going"):
		return wished
	}
	return 0
}

// markSubjects notes whom each word is about.
func (d *document) markSubjects() {
	firstPerson := d.tagsIn(d.all())&writer != 0 || d.has(d.all(), "my", "our")
	who, lastNamed, partnerSex := self, self, ""
	for _, c := range d.clauses {
		if c.from == c.sentence.from || who == someoneElse && d.at(c.from).word != "and" && c.tags&(nouns|owner) != 0 {
			who = self
		}
		leading := true
		for i := c.from; i < c.to; i++ {
			t := d.at(i)
			switch {
			case t.is(writer) && t.kind == "both", t.word == "both" && leading, t.is(pronoun) && t.kind == "both" && !firstPerson,
				t.word == "i" && d.at(i-1).word == "and" && d.at(i-2).is(partner):
				who = household
			case t.is(writer) && (leading || t.word != "me"), t.word == "my" && !d.at(i+1).is(people), t.word == "mine":
				who = self
			case t.is(partner) && t.mood&negated == 0:
				lastNamed, partnerSex = spouse, t.kind
				if leading || t.possessive || d.at(i+1).is(verbs|present|employed|jobless) {
					who = spouse
				}
			case t.is(people) && t.mood&negated == 0 && t.kind != "dependent" && t.kind != "none":
				lastNamed = someoneElse
				if leading && d.at(i-1).is(owner) && d.at(c.from).word != "with" {
					who = someoneElse
				}
			case t.is(pronoun) && t.kind != "both" && leading:
				switch {
				case t.kind == partnerSex && (lastNamed == spouse || c.tags&(earn|work|income) != 0), firstPerson && (lastNamed == self || d.at(i+1).word == ":"):
					who = spouse
				case firstPerson:
					who = lastNamed
				default:
					who = self
				}
			}
			t.who = who
			leading = leading && (t.is(joiner|owner|filler) || !t.isWord())
		}
	}
}

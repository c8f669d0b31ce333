package reader

// clause is the words between two commas, conjunctions or stops.
type clause struct {
	span
	sentence span
	label    span // the "Debts:" that opens its sentence
	heading  span // the line above its list
	listed   bool // its sentence is a line of a list
	carried  mood // the mood that it inherits from an earlier clause, a label or a heading
}

// Unpunctuated text is cut at these many tokens, to keep searches short.
const (
	longestClause   = 40
	longestSentence = 120
	longestLabel    = 7
)

func (d *document) endsSentence(i int) bool {
	t, before, after := d.at(i), d.at(i-1), d.at(i+1)
	if t.word == "\n" {
		isWrapped := before.is(link|owner|joiner|writer) || before.unit == money && after.oneOf("in", "on", "of")
		return !isWrapped || after.oneOf("\n", "-")
	}
	numbersLine := before.unit == plain && before.value < 10 && d.at(i-2).word == "\n"
	return t.oneOf("!", "?", "•") || t.word == "." && !numbersLine && !before.oneOf("approx", "mr", "mrs", "incl")
}

func (d *document) split() {
	var heading span
	for from, to := 0, 1; from < len(d.tokens); from, to = to, to+1 {
		for to < len(d.tokens) && !d.endsSentence(to-1) && to-from < longestSentence {
			to++
		}
		c := clause{sentence: span{from, to}, label: d.labelOf(span{from, to})}
		opening := span{from, min(to, from+longestLabel)}
		startsLine, end := from == 0 || d.at(from-1).oneOf("\n", "•"), d.at(to-2)
		isProse := d.hasTag(opening, writer) || to-from > 2*longestLabel && d.at(to-1).word != "\n"
		isItem := from > 0 && !isProse && (d.hasTag(opening, sum) || end.unit == plain && to-from < 5)
		isTitle := startsLine && from > 0 && to-from < 5 && end.isWord() && !d.hasTag(opening, sum|negation)
		switch {
		case d.at(from).word == "\n":
		case d.at(to-1).word == "\n" && (end.word == ":" || isTitle && c.label.to == 0):
			heading = span{max(from, to-longestLabel-2), to}
		case startsLine && (isItem || c.label.to > 0 || d.at(from).word == "-"):
			c.listed, c.heading = true, heading
		case startsLine:
			heading = span{}
		}
		d.splitSentence(c)
	}
}

// labelOf finds the words before a colon at the start of a sentence. The dash in "Rent - 900" and a table's bar
// count as colons.
func (d *document) labelOf(s span) span {
	for i := s.from + 1; i < min(s.to, s.from+longestLabel) && !d.at(i-1).is(sum); i++ {
		t := d.at(i)
		if t.word == ":" || t.oneOf("-", "|", "=") && d.at(i+1).unit != noUnit && d.at(s.from-1).oneOf("\n", "") {
			t.word = ":"
			return span{s.from, i}
		}
	}
	return span{}
}

func (d *document) splitSentence(c clause) {
	c.from = c.sentence.from
	for i := c.from; i < c.sentence.to; i++ {
		t, next := d.at(i), d.at(i+1)
		t.clause = len(d.clauses)
		c.to = i + 1
		isNewSubject := next.is(writer) && next.word != "me" && i-c.from > 2 &&
			!d.hasTag(c.span, wish|negation|unsure)
		breaks := t.oneOf(",", ";", "(", ")", "-", "/", "|") || next.is(joiner) && !t.is(joiner) || isNewSubject
		if breaks || c.to == c.sentence.to || i-c.from >= longestClause {
			d.clauses = append(d.clauses, c)
			c.from = c.to
		}
	}
}

package reader

type person uint8

const (
	self person = iota
	spouse
	household
	someoneElse
)

// markSubjects notes whom each word is about.
func (d *document) markSubjects() {
	d.firstPerson = d.hasTag(d.all(), writer) || d.has(d.all(), "my", "our")
	who, lastNamed, partnerSex := self, spouse, ""
	for _, c := range d.clauses {
		first := d.at(c.from)
		switch {
		case c.from > c.sentence.from, first.is(verbs) && first.plural:
		case d.hasTag(c.heading, partner) && !d.hasTag(c.heading, writer):
			who = spouse
		case d.hasTag(c.heading, relative|outsider):
			who = someoneElse
		default:
			who = self
		}
		leading := true
		for i := c.from; i < c.to; i++ {
			t, before, next := d.at(i), d.at(i-1), d.at(i+1)
			acts := leading || t.possessive || next.is(verbs|present|employed|jobless)
			switch {
			case t.kind == "both" && (t.is(writer) || !d.firstPerson),
				t.word == "i" && d.at(i-2).is(partner) && before.word == "and",
				t.is(partner) && d.at(c.from-1).word == "me":
				who = household
			case t.is(writer) && (leading || t.word != "me"), t.word == "my" && !next.is(people), t.word == "mine":
				who = self
			case t.mood&negated != 0, t.kind == "both", t.kind == "dependent", t.kind == "none":
			case t.is(partner):
				lastNamed, partnerSex = spouse, t.kind
				if acts {
					who = spouse
				}
			case t.is(people):
				lastNamed = someoneElse
				if acts && before.is(owner) || leading && next.is(verbs) {
					who = someoneElse
				}
			case !t.is(pronoun) || !acts && !next.is(nouns|sum):
			case next.is(sum) && d.firstPerson, next.word == ":", c.listed && t.is(owner) && i <= c.sentence.from+1,
				t.kind == partnerSex && (lastNamed == spouse || d.hasTag(c.span, earn|work|nouns)):
				who = spouse
			case d.firstPerson:
				who = lastNamed
			default:
				who = self
			}
			t.who = who
			leading = leading && (t.is(joiner|owner|filler) || !t.isWord())
		}
	}
}

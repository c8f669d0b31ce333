package reader

import "strings"

const youngestWriter, oldestWriter = 16, 110

// readAges reads the ages. It looks for "I'm 35" first, since that is more reliable than "35/34" in a title.
func (d *document) readAges() {
	p := &d.profile
	for _, onlyOwn := range []bool{true, false} {
		for i, t := range d.tokens {
			if onlyOwn && !d.at(i-1).oneOf("im", "am") || !d.isAge(i) {
				continue
			}
			switch who := d.whoseAge(i); {
			case who == spouse, who != someoneElse && p.Age != nil && d.at(i-2).value == float64(*p.Age): // "32M / 31F"
				setFact(d, &p.PartnerAge, "partner_age", int(t.value), i)
			case who != someoneElse:
				setFact(d, &p.Age, "age", int(t.value), i)
			}
		}
	}
}

func (d *document) isAge(i int) bool {
	t, next, c, j := d.at(i), d.at(i+1), d.clauseOf(i), i-1
	for d.at(j).oneOf(":", "(", "just", "only", "now", "currently") {
		j--
	}
	before := d.at(j)
	isThen := t.mood&^negated != 0 || d.has(span{i - 3, i}, "when", "until", "time", "by")
	switch {
	case t.value < youngestWriter, t.value > oldestWriter, t.ranged:
		return false
	case isThen, t.unit != plain && t.unit != yearsOld:
		return t.unit == sexAndAge
	case d.at(i+2).unit == plain && d.at(i-2).word == "i":
		return false // "my wife and I are 66 and 68" does not say which is whose
	case before.oneOf("is", "are"):
		return d.at(j-1).is(writer|pronoun|people) || !d.firstPerson && (j == c.from+1 || t.unit == yearsOld)
	case t.unit == yearsOld:
		return true
	case before.oneOf("age", "aged", "ages"):
		return !d.at(j - 1).is(link | nestEgg)
	case before.word == "of":
		return d.at(j-1).oneOf("woman", "man")
	case before.word == "turned":
		return j <= c.sentence.from+2 && t.value > adultAge
	case next.is(period|child) || next.tags == 0 && strings.HasSuffix(next.word, "s"):
		return false // "I'm 30 credits short"
	case before.word == "and":
		return d.profile.Age != nil && d.at(j-1).value == float64(*d.profile.Age)
	}
	// A number may also stand alone near the start of a sentence: "Maria, 38, is…", "44 and single".
	opens := j < c.from && i <= c.sentence.from+longestLabel || before.is(writer|partner|pronoun)
	ends := !next.isWord() && next.word != ":" || next.is(joiner|marital|work) || next.oneOf("here", "btw")
	isOwn := before.oneOf("im", "am", "we're", "both", "stats")
	return isOwn || opens && ends && !d.hasTag(span{c.sentence.from, i}, nouns|verbs|sum)
}

func (d *document) whoseAge(i int) person {
	t, c, before := d.at(i), d.clauseOf(i), d.at(i-1)
	named := d.last(span{c.sentence.from, i}, people|writer)
	who := d.at(named)
	isObject := before.is(owner) || before.is(filler) && i > c.from+1 && !d.has(d.near(i, 3, 0), "im", "am", "is", "as")
	switch {
	case t.unit != plain && (isObject || d.at(i+1).is(people)), d.at(i - 2).is(grown):
		return someoneElse
	case who.is(partner):
		return spouse
	case who.is(people) && (d.at(named-1).is(owner) || before.word == "("), who.is(child) && t.value < 30:
		return someoneElse
	}
	return t.who
}

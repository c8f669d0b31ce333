package reader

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
			case t.is(past) && !d.at(i-1).is(present) && !d.at(i-1).oneOf("ive", "weve") && !d.has(d.near(i, 0, 2), "hired", "promoted") && d.at(i-1).word != "to" && (t.word != "quit" || m&(wished|asked) == 0):
				m |= former
			case t.is(wish):
				m |= wished
			case t.word == "have" && d.at(i-1).is(writer) && d.at(i-2).oneOf("that", "given", "as"):
				m = 0
			case t.is(present) && t.oneOf("now", "currently", "today", "these days", "still", "already"):
				m &^= former | wished
			}
			t.mood = m
			if t.is(work) && (d.at(i+1).oneOf("years", "days") || d.at(i-1).word == "left" || d.at(c.from).word == "after" && d.at(i-1).word == "of") {
				t.mood |= former
			}
			if i-lastNegation <= negationReach && (!t.is(employed) || !d.at(i-1).is(owner)) {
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
				case t.kind == partnerSex && (lastNamed == spouse || c.tags&(earn|work|nouns) != 0), firstPerson && (lastNamed == self || d.at(i+1).word == ":"):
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

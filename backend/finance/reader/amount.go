package reader

// amount is a sum of money, and what the text says that it is.
type amount struct {
	at, cue int // the number, and the word that explains it
	value   float64
	role    tag // cash, nestEgg, invested, debt, spend (a debt's payment), expense, income, wish or aside; 0 if unexplained
	kind    string
	per     string
	words   tag  // all that stands about it
	vague   bool // a range, a part of another amount, or one of several
}

func (d *document) readAmounts() []amount {
	var amounts []amount
	explained := map[float64]bool{}
	for i := range d.tokens {
		if !d.isAmount(i) {
			continue
		}
		left, right := d.window(i)
		t := d.at(i)
		a := amount{at: i, cue: i, value: t.value, per: d.periodOf(left, right), words: d.tagsIn(left) | d.tagsIn(right) | d.aftermath(i)}
		a.vague = t.ranged || a.words&unsure != 0 || d.at(i+1).word == "one" && d.at(i+1).unit != spelled
		if n := len(amounts) - 1; n >= 0 && a.per == "" && d.continues(amounts[n], i) {
			a.per = amounts[n].per
		}
		noun, verb := d.nounOf(i, left, right), d.verbOf(left, right)
		noun, verb = d.inherit(&a, noun, verb)
		d.classify(&a, noun, verb)
		if account := d.keptIn(i); account >= 0 && a.role&^aside == 0 && a.per == "" {
			a.role, a.cue = d.at(account).tags&accounts, account
		}
		if a.role&accounts != 0 {
			d.settleMix(&a)
		}
		if n := len(amounts) - 1; a.role == income && n >= 0 && d.isYieldOf(amounts[n], a) {
			a.role = aside
		}
		if a.role == 0 && explained[a.value] {
			a.role = aside // said again
		}
		explained[a.value] = a.role != 0
		amounts = append(amounts, a)
	}
	return amounts
}

// continues holds for the 250 of "I pay 380 a month on the car and 250 on loans".
func (d *document) continues(before amount, i int) bool {
	c := d.clauseOf(i)
	return before.words&spend != 0 && d.at(before.at).clause+1 == d.at(i).clause && d.at(c.from).word == "and" && i == c.from+1 &&
		c.tags&(remaining|owe) == 0 && d.at(i+1).oneOf("on", "for", "to", "toward")
}

func (d *document) isAmount(i int) bool {
	t := d.at(i)
	if t.unit != plain {
		return t.unit == money
	}
	return d.at(i-1).is(expense) || d.at(i+1).kind == "hour" || t.value == 0 || d.at(i+1).word == "in" && d.at(i+2).is(cash) && d.at(i-1).word != "im"
}

func (d *document) holdsMoney(s span) bool {
	for i := s.from; i < s.to; i++ {
		if d.at(i).unit == money {
			return true
		}
	}
	return false
}

// distinct returns the amounts with a role, without repeats, and without a
// total whose parts stand beside it.
func (d *document) distinct(amounts []amount, role tag) []amount {
	type sum struct {
		value    float64
		who      person
		personal bool
	}
	var kept []amount
	seen, total := map[sum]amount{}, 0.0
	for _, a := range amounts {
		if a.role != role {
			continue
		}
		key := sum{a.value, d.at(a.at).who, role == income}
		if !key.personal {
			key.who = self
		}
		earlier, repeats := seen[key]
		if repeats && d.clauseOf(earlier.at).sentence != d.clauseOf(a.at).sentence &&
			(d.at(earlier.cue).word == d.at(a.cue).word || d.at(a.at-1).is(owner) || d.at(a.at).mood != 0) {
			continue
		}
		seen[key] = a
		kept = append(kept, a)
		total += a.value
	}
	for i, a := range kept {
		announces := a.words&combined != 0 || i == 0 && d.has(span{a.at, d.clauseOf(kept[min(1, len(kept)-1)].at).to}, ":", "(", "-") || d.at(a.cue).word == "debt"
		if len(kept) > 2 && a.value*2 == total && announces {
			return append(kept[:i], kept[i+1:]...)
		}
	}
	return kept
}

// doubted reports an unexplained amount that may belong to a total.
func (d *document) doubted(amounts []amount, cues tag) bool {
	for _, a := range amounts {
		if a.role != 0 || a.per != "" {
			continue
		}
		c := d.clauseOf(a.at)
		context := d.tagsIn(c.sentence) | d.tagsIn(c.heading)
		if context&(nouns&^(asset|expense)|earn) == 0 {
			context = d.tagsIn(d.around(a.at))
		}
		if context&cues != 0 && (a.words&asset == 0 || cues&debt != 0) {
			return true
		}
	}
	return false
}

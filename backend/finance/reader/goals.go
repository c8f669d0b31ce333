package reader

import "turnout/backend/finance"

func (d *document) readGoals() {
	d.readRetirement()
	seen := map[string]bool{"": true}
	for i, t := range d.tokens {
		isWished := t.mood == wished || t.is(purpose) && d.at(i+1).is(wish)
		if !isWished || t.who == someoneElse {
			continue
		}
		kind, c := d.goalKind(i), d.clauseOf(i)
		if seen[kind] || d.has(span{c.sentence.from, i}, "if", "bother", "instead", "whether", "say", "says") {
			continue
		}
		about := c.span // with the next clause, if that only adds a price or a date
		next := d.clauseOf(min(c.to, c.sentence.to-1))
		if !d.hasTag(next.span, nouns|verbs|writer|joiner) && d.isClear(next.span) {
			about.to = next.to
		}
		goal := finance.Goal{Kind: kind, Quote: d.quote(i, about.to-1)}
		goal.AtAge, goal.InYears = d.deadline(about)
		price := d.first(about, sum)
		isPart := d.hasTag(about, period|ignored|cash) && kind != "emergency_fund" || d.has(about, "down", "per")
		if price >= 0 && price == d.last(about, sum) && !isPart && kind != "pay_off_debt" {
			goal.Amount = new(d.at(price).value)
		}
		if kind != "other" || goal.Amount != nil {
			seen[kind], d.profile.Goals = true, append(d.profile.Goals, goal)
		}
	}
}

func (d *document) goalKind(i int) string {
	t, c := d.at(i), d.clauseOf(i).span
	acquires := (d.hasTag(c, buy) || d.has(c, "saving for", "save for", "own")) && !d.at(i-1).oneOf("my", "our")
	switch {
	case t.is(asset) && t.kind == "mortgage" && acquires, t.word == "place" && d.hasTag(c, buy):
		return "buy_home"
	case t.is(asset) && t.kind == "car" && (acquires || d.has(c, "replace")):
		return "buy_car"
	case t.word == "move" && d.at(i+1).word == "out", t.word == "my own place":
		return "rent_home"
	case t.is(repay) && d.hasTag(span{i, c.to}, debt|asset):
		return "pay_off_debt"
	case t.oneOf("emergency fund", "cushion") && d.has(c, "build", "rebuild", "start", "a", "an"):
		return "emergency_fund"
	case t.kind == "student" && t.is(debt) && d.has(c, "take", "taking", "borrow"):
		return "borrow_for_study"
	case t.kind == "account", t.word == "college" && (acquires || d.hasTag(c, spend|contribute)):
		return "education"
	case t.is(purpose):
		return "other"
	}
	return ""
}

// deadline reads "by 45", "when I turn 48" and "in ten years".
func (d *document) deadline(s span) (age *int, inYears *float64) {
	for i := s.from; i < s.to; i++ {
		t, before := d.at(i), span{max(s.from, i-3), i}
		isAge := (t.unit == plain || t.unit == yearsOld) && t.value >= 25 && t.value <= 100
		switch {
		case isAge && d.has(before, "at", "by", "before", "age", "turn", "around", "until", "when", "time", ":"):
			return new(int(t.value)), nil
		case d.yearsAt(i) != nil && (d.has(before, "in", "within", "next") || t.kind == "more years"):
			return nil, d.yearsAt(i)
		case t.word == "next" && d.at(i+1).oneOf("year", "summer", "spring", "fall"):
			return nil, new(1.0)
		}
	}
	return nil, nil
}

// yearsAt returns the length of time that token i states, if it states one.
func (d *document) yearsAt(i int) *float64 {
	switch t := d.at(i); {
	case t.unit == years && t.value <= 100:
		return new(t.value)
	case t.unit == months && t.value <= 1200:
		return new(t.value / 12)
	}
	return nil
}

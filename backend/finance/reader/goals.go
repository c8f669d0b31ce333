package reader

import "turnout/backend/finance"

func (d *document) readGoals(amounts []amount) {
	prices := map[int]float64{} // by clause
	for _, a := range amounts {
		if a.role == wish && a.per == "" && !a.vague && a.words&aside == 0 {
			prices[d.at(a.at).clause] = a.value
		}
	}
	d.readRetirement()
	seen := map[string]bool{}
	for i := range d.tokens {
		t := d.at(i)
		if t.mood&(wished|asked) == 0 || t.mood&(negated|former) != 0 || t.who == someoneElse {
			continue
		}
		kind := d.goalKind(i)
		if kind == "" || seen[kind] {
			continue
		}
		seen[kind] = true
		goal := finance.Goal{Kind: kind, Quote: d.quote(i, i)}
		goal.AtAge, goal.InYears = d.deadline(d.clauseOf(i).span)
		if price, ok := prices[t.clause]; ok {
			goal.Amount = &price
		}
		d.profile.Goals = append(d.profile.Goals, goal)
	}
}

func (d *document) goalKind(i int) string {
	t, c := d.at(i), d.clauseOf(i)
	acquires := c.tags&buy != 0 || d.has(c.span, "saving for", "save for", "saving up for", "own", "replace", "goal", "goals")
	switch {
	case t.is(asset) && t.kind == "mortgage" && acquires && c.tags&repay == 0, t.oneOf("apartment", "place") && d.has(c.span, "buy", "buying"),
		t.word == "down payment" && c.tags&asset == 0:
		return "buy_home"
	case t.is(asset) && t.kind == "car" && acquires && c.tags&repay == 0:
		return "buy_car"
	case t.word == "move" && d.at(i+1).word == "out", t.oneOf("my own place"):
		return "rent_home"
	case t.is(repay) && c.tags&(debt|asset) != 0, t.kind == "free":
		return "pay_off_debt"
	case t.oneOf("emergency fund", "cushion", "rainy day") && d.has(c.span, "build", "rebuild", "start", "a", "an", "building"):
		return "emergency_fund"
	case t.kind == "student" && t.is(debt) && d.has(c.span, "take", "taking", "borrow", "a"):
		return "borrow_for_study"
	case t.oneOf("529", "college fund", "college savings", "tuition"), t.word == "college" && (acquires || c.tags&(spend|contribute) != 0):
		return "education"
	case t.oneOf("wedding", "sabbatical", "trip", "renovation") && (acquires || d.holdsMoney(c.span)):
		return "other"
	}
	return ""
}

// deadline reads "by 45", "when I turn 48" and "in ten years".
func (d *document) deadline(s span) (age *int, inYears *float64) {
	for i := s.from; i < s.to; i++ {
		t, before := d.at(i), span{max(s.from, i-3), i}
		isAge := (t.unit == plain || t.unit == spelled || t.unit == yearsOld) && t.value >= 25 && t.value <= 100
		switch {
		case isAge && (d.has(before, "at", "by", "before", "after", "age", "turn", "turns", "around", "until", "till", "when", "time", "hit", "mean", ":") || d.at(i-1).is(retire|fire) || d.at(i-1).oneOf("work at", "working at")):
			if d.at(i-1).word == "before" && t.value == fireAge {
				return new(fireAge - 1), nil
			}
			return new(int(t.value)), nil
		case t.unit == years && t.value <= 100 && (t.kind == "more" || d.has(before, "in", "within", "next")):
			return nil, new(t.value)
		case t.unit == months && t.value <= 1200 && d.has(before, "in", "within", "next"):
			return nil, new(t.value / 12)
		case t.word == "next" && d.at(i+1).oneOf("year", "summer", "spring", "fall"):
			return nil, new(1.0)
		case t.word == "decade" && d.has(before, "in", "within"):
			return nil, new(10.0)
		}
	}
	return nil, nil
}

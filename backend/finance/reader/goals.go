package reader

import "turnout/backend/finance"

// fireAge is the age before which retiring is a FIRE goal.
const fireAge = 55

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
	case t.is(asset) && t.kind == "mortgage" && acquires && c.tags&repay == 0, t.word == "down payment" && c.tags&asset == 0:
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
		case isAge && (d.has(before, "at", "by", "before", "age", "turn", "turns", "around", "until", "till", "when", "time", "hit", "mean", ":") || d.at(i-1).is(retire|fire)):
			if d.at(i-1).word == "before" && t.value == fireAge {
				return new(fireAge - 1), nil
			}
			return new(int(t.value)), nil
		case t.unit == years && t.value <= 100 && d.has(before, "in", "within", "next"):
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

// readRetirement finds the goal of stopping work. A stated age decides whether
// it is FIRE; the word alone decides only where there is none.
func (d *document) readRetirement() {
	p := &d.profile
	var goal *finance.Goal
	for i := range d.tokens {
		if !d.meansToRetire(i) {
			continue
		}
		t, c := d.at(i), d.clauseOf(i)
		g := finance.Goal{Kind: "retire", Quote: d.quote(i, i)}
		rest := span{i, c.sentence.to}
		if g.AtAge, g.InYears = d.deadline(rest); g.AtAge == nil && g.InYears == nil {
			g.AtAge, g.InYears = d.deadline(span{max(c.sentence.from, c.from-6), i})
		}
		early, dated := d.isEarly(g, rest)
		if !dated {
			if !t.is(fire) && t.mood&(wished|asked) == 0 || t.kind == "dated" {
				continue
			}
			early = (t.is(fire) || t.kind == "early" && p.Age != nil && *p.Age < 45) && (p.Age == nil || *p.Age < fireAge)
		}
		if goal == nil || dated {
			goal, p.FireGoal = &g, early
		}
		if dated {
			break
		}
	}
	if goal != nil {
		p.Goals = append(p.Goals, *goal)
	}
	if p.FireGoal {
		p.Quotes["fire_goal"] = goal.Quote
	}
}

func (d *document) meansToRetire(i int) bool {
	t := d.at(i)
	isGoal := t.word == "retirement" && (d.at(i+1).oneOf("at", "by", "goal", "target") || d.at(i-1).word == "goal")
	if !t.is(retire|fire) && !isGoal || t.mood&former != 0 || t.who == someoneElse {
		return false
	}
	c := d.clauseOf(i)
	if no := d.last(span{c.from, i}, negation); no >= 0 && !t.oneOf("for good", "work again") || d.has(span{i, min(i+5, c.sentence.to)}, "isnt", "not", "doesnt") {
		return false
	}
	if t.kind == "dated" {
		hasOtherObject := c.tags&(debt|asset|child|repay|expense) != 0 && !t.oneOf("for good", "live off", "living off") || d.at(i+1).oneOf("with", "paying", "of", "school")
		return d.isAhead(i) && !hasOtherObject
	}
	if t.kind == "word" {
		before, after := d.at(i-1), d.at(i+1)
		return after.oneOf("at", "by", "in", "goal", "number", "movement", "journey", "path", "plan", "target", "community", "date", "age", ":") && !before.oneOf("a", "kitchen") ||
			!before.oneOf("a", "the", "caught") && !after.is(people|writer|owner) && (t.mood&wished != 0 || before.oneOf("into", "to", "for", "about", "discovered", "found", "learned", "toward", "towards")) && (!after.isWord() || after.tags != 0 || before.word == "discovered")
	}
	return true
}

func (d *document) isEarly(g finance.Goal, rest span) (early, dated bool) {
	age := d.profile.Age
	switch {
	case g.AtAge != nil:
		return *g.AtAge < fireAge, true
	case g.InYears != nil && age != nil:
		return float64(*age)+*g.InYears < fireAge, true
	}
	for i := rest.from; i < rest.to; i++ {
		if t := d.at(i); t.unit == decade {
			return t.value < 50 || t.value == 50 && d.at(i-1).word == "early", true
		}
	}
	return false, false
}

// isAhead holds where token i speaks of a wish, or of an age not yet reached.
func (d *document) isAhead(i int) bool {
	c := d.clauseOf(i)
	if age, _ := d.deadline(span{i, c.to}); age != nil && d.profile.Age != nil {
		return *age > *d.profile.Age
	}
	return d.at(i).mood&(wished|asked) != 0 || d.tagsIn(span{c.sentence.from, i})&wish != 0
}

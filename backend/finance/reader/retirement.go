package reader

import (
	"math"

	"turnout/backend/finance"
)

// fireAge is the age before which retiring is a FIRE goal.
const fireAge = 55

// readRetirement finds the goal of stopping work. If an age is stated, the age decides whether it is a FIRE goal.
// Otherwise the word "FIRE" does.
func (d *document) readRetirement() {
	p := &d.profile
	for i, t := range d.tokens {
		if !d.meansToRetire(i) {
			continue
		}
		c, goal := d.clauseOf(i), finance.Goal{Kind: "retire", Quote: d.quote(i, i)}
		words := span{c.from, min(c.sentence.to, i+14)}
		if words.to <= i+2 { // it ends the sentence, so its date comes before it
			words.from = max(c.sentence.from, c.from-longestLabel)
		}
		goal.AtAge, goal.InYears = d.deadline(words)
		isDated := goal.AtAge != nil || goal.InYears != nil && p.Age != nil
		if !isDated && (t.kind == "dated" || t.mood&wished == 0 || len(p.Goals) > 0) {
			continue
		}
		switch {
		case goal.AtAge != nil:
			p.FireGoal = *goal.AtAge < fireAge
		case isDated:
			p.FireGoal = float64(*p.Age)+*goal.InYears < fireAge
		default:
			p.FireGoal = t.is(fire) && (p.Age == nil || *p.Age < 45)
		}
		p.Goals, p.Quotes["fire_goal"] = []finance.Goal{goal}, goal.Quote
		if isDated {
			break
		}
	}
	if !p.FireGoal {
		delete(p.Quotes, "fire_goal")
	}
	d.readRetirementMoney()
}

func (d *document) meansToRetire(i int) bool {
	t, after, c := d.at(i), d.at(i+1), d.clauseOf(i)
	if !t.is(retire) || t.mood&former != 0 || t.who == someoneElse || after.oneOf("from", "with", "of", "paying") {
		return false
	}
	isDenied := d.hasTag(span{c.from, i}, negation|outsider) || d.has(span{i, c.sentence.to}, "isnt", "not", "no")
	// "Done", "out" and "quit" may as well be about a debt, a house or a new job.
	hasObject := d.hasTag(c.span, debt|asset|child|repay|expense|buy|cash|gig) || d.has(c.sentence, "start", "school")
	return !isDenied && (t.kind != "dated" || !hasObject) && !d.at(i-1).oneOf("a", "the")
}

// readRetirementMoney reads "I'd retire on 60k a year" and "a pension of 2,000 a month at 65".
func (d *document) readRetirementMoney() {
	p := &d.profile
	for _, a := range d.withRole(wish) {
		sentence := d.sentenceOf(a.at)
		age, inYears := d.deadline(span{a.at, sentence.to})
		isSpent := a.kind == "total" || d.at(a.verb).kind == "total" || d.leadIn(a).word == "on"
		switch {
		case a.vague || a.per != "month" && a.per != "year" || a.who == someoneElse:
		case (a.kind == "pension" || a.kind == "social_security") && (age != nil || inYears != nil):
			later := finance.LaterIncome{Income: d.incomeOf(a), AtAge: age, InYears: inYears}
			later.Quote = finance.JoinQuotes(later.Quote, d.quote(a.at, sentence.to-1))
			p.LaterIncomes = append(p.LaterIncomes, later)
		case isSpent && (d.hasTag(sentence, retire) || d.has(sentence, "retirement")):
			setFact(d, &p.RetirementSpending, "monthly_retirement_spending", math.Round(a.size()/12), a.at)
		}
	}
}

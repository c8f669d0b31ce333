package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

// judgeTime compares a time by which the text says that something is done with the plan's own date for it.
func (a *audit) judgeTime(n, i int) {
	s := &a.prose[n]
	said, isTime := a.periodAt(s.words, i)
	preposition := s.at(said.start - 1)
	if !isTime || !preposition.oneOf("by", "in", "within", "off", "gone", "done") || s.at(i+1).text == "of" {
		return
	}
	from, to := s.clause(i)
	if from == said.start-1 && from > 1 { // as in "clear the card first, by June 2027"
		from, _ = s.clause(from - 2)
	}
	clause := s.words[from:to]
	if clause.cues()&hedges != 0 || clause.topics()&negation != 0 ||
		s.has("if", "would", "could", "instead", "minimum", "minimums", "without") || clause.has("start", "open", "apply",
		"due", "file", "promo", "promotion", "promotional", "half", "halfway", "want", "need", "wait", "%", "starts", "begin",
		"begins", "expires", "review", "check", "revisit", "call", "ask", "enroll") {
		return
	}
	about := a.subjectsWhere(everything, func(t *subject) bool { return t.target > 0 && clause.names(t.target, 0.005) })
	// A debt or goal that stands before a date with no payment, as in "the card falls in May 2028", ends then.
	ends := clause.cues()&completes != 0 || said.first == said.last && clause.cues()&(pays|postpones) == 0
	if about == 0 && ends {
		about = a.mentioned(s.words[from:said.start])
	}
	explicit := about != 0
	// After "build it to $16,000", "you get there" is about that sum.
	followsTarget := n > 0 && clause.has("there") && a.prose[n-1].names(a.fund(), 0.005)
	if !explicit && ends && clause.cues()&refers != 0 && !followsTarget {
		about = a.lastMentioned(n, from)
	}
	if about == 0 && s.at(said.start-2).oneOf("clear", "free") && clause.has("you", "you're") { // "you are clear in May"
		about = a.subjectsWhere(everything, isDebt)
	}
	switch {
	case about == 0:
	case about.size() == 1 && a.firstOf(about).use == forFund && clause.names(a.fund(), 0.005):
		fund := a.firstOf(about) // only the text can date it, and checkSchedule tries that date
		fund.month, fund.datePlace = max(said.last, 1), s.place()
	case a.subjectsWhere(about, func(t *subject) bool { return t.month != finance.Never }) != about:
	case a.isOtherSum(clause, about), a.timeFits(said, about|a.mentioned(s.words)):
	case !explicit && a.timeFits(said, everything):
	case preposition.text != "in" && a.isDeadline(said, a.firstOf(about)):
	default:
		first := a.firstOf(about)
		for k := range about.all() { // "debt free" is when the last one is paid
			if t := &a.subjects[k]; t.month > first.month && t.topic != mortgage {
				first = t
			}
		}
		found := Finding{Target: s.place(), Stated: said.text, Right: a.date(first.month)}
		found.Message = fmt.Sprintf("The text has %s done in %s, but the plan's own date is %s.",
			first.name, found.Stated, found.Right)
		plain := explicit && about.size() == 1 && first.use == forDebt && clause.has("gone", "off", "cleared", "clear") &&
			!s.isHedged() && s.cue&(postpones|windfall|hurries) == 0 && !a.outsideMoney().spoken
		if plain && said.first == said.last && said.last < first.month-12 && !a.timeFits(said, everything) {
			found.Severity = Major
			first.item.prove(found)
			return
		}
		first.item.warn(found)
	}
}

func (a *audit) timeFits(said period, about indexSet) bool {
	return a.subjectsWhere(about, func(t *subject) bool { return t.month >= said.first-1 && t.month <= said.last+1 }) != 0
}

// isDeadline reports whether "by" a time is true though the plan's date is earlier: the time is a little later, or it
// is the household's own deadline.
func (a *audit) isDeadline(said period, t *subject) bool {
	slack := 6
	if said.first == said.last { // a month that is named is no loose wish
		slack = 1
	}
	return said.first > t.month && (said.first <= t.month+3 || slices.ContainsFunc(a.h.Targets, func(goal finance.Target) bool {
		return goal.Dated && goal.Due >= said.first-slack && goal.Due <= said.last+slack
	}))
}

// isOtherSum reports whether a clause dates a sum other than its subjects' targets, as in "you have $2,000 of it by May".
func (a *audit) isOtherSum(clause words, about indexSet) bool {
	for i := range clause {
		if times, _ := clause.timesAMonth(i); clause[i].money && times == 0 && a.subjectsWhere(about, func(t *subject) bool {
			return t.use == forDebt || near(clause[i].number, t.target, textTolerance)
		}) == 0 {
			return true
		}
	}
	return false
}

// judgeRetirementAge compares a promise such as "you can retire at 50" with the plan's own date.
func (a *audit) judgeRetirementAge(s *sentence, i int) {
	age, lead := s.words[i].number, s.part(i-6, i)
	if age < 30 || age > 75 || !s.at(i-1).oneOf("at", "by", "age") || s.at(i+1).text == "%" || a.h.Profile.Age == nil ||
		a.h.Profile.PartnerAge != nil && s.has("she", "he", "wife", "husband", "partner", "spouse") || s.isHedged() ||
		!lead.has("retire", "there", "independent", "independence") ||
		!lead.has("can", "will", "you'll", "gets", "lets", "reach") || s.has("or", "with", "part") {
		return
	}
	retiring := a.subjectsWhere(everything, func(t *subject) bool { return t.use == forGoal && t.topic&retirement != 0 })
	if retiring.size() != 1 || a.firstOf(retiring).month == finance.Never {
		return
	}
	goal := a.firstOf(retiring)
	if right := a.h.Age + goal.month/12; int(age) < right-1 && (a.h.Profile.PartnerAge == nil ||
		int(age) != *a.h.Profile.PartnerAge+goal.month/12) {
		goal.item.warn(Finding{
			Target: s.place(), Stated: share(age), Right: fmt.Sprint(right),
			Message: fmt.Sprintf("The text promises retirement at %s, but the plan's own date is at %d.", share(age), right),
		})
	}
}

// judgeOnTrack finds a goal that the text calls on track, though the plan calls it out of reach.
func (a *audit) judgeOnTrack(s *sentence, i int) {
	from, to := s.clause(i)
	about := a.mentioned(s.words[from:to])
	if s.at(i-1).text != "on" || s.isHedged() || about == 0 || slices.ContainsFunc(s.words[i:], word.isYear) ||
		a.subjectsWhere(about, func(t *subject) bool { return t.givenUp }) != about {
		return
	}
	goal := a.firstOf(about)
	goal.item.warn(Finding{
		Target: s.place(), Stated: "on track", Right: "out of reach",
		Message: fmt.Sprintf("The text calls %s on track, but the plan's goals call it out of reach.", goal.name),
	})
}

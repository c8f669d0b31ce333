package audit

import "slices"

// Told is what a plan's words tell the household to do, where its figures have no place for that.
type Told struct {
	// Cut is how much of what the budget takes from stated costs the words ask for, each month.
	Cut float64
	// KeptInCash is the largest sum that it is to keep in cash, if the words name one that it has.
	KeptInCash                          float64
	BuysInsurance, DropsHealthInsurance bool
	// RefusesMatch says that it is to stay out of its workplace plan, with no word of joining later.
	RefusesMatch bool
}

func (a *audit) told() Told {
	_, stated := a.leastLiving()
	missing := max(stated-a.budget.sum(a.paysForLiving)-a.shortfallOutside()+a.paidWithinLiving(), 0)
	told := Told{Cut: a.accountedFor(a.cutAskedFor(stated), stated, missing), RefusesMatch: a.refusesMatch()}
	for _, s := range a.prose {
		if s.assumption || s.has("if") {
			continue
		}
		isCover := func(w word) bool { return w.oneOf("insurance", "coverage", "cover", "policy", "marketplace") }
		for i, w := range s.words {
			object := s.part(i+1, i+7)
			switch {
			case w.oneOf("get", "buy", "enroll", "add") && slices.ContainsFunc(object, isCover):
				told.BuysInsurance = told.BuysInsurance || !s.negated(i)
			case w.oneOf("drop", "cancel") && object.has("health") &&
				(object.has("plan") || slices.ContainsFunc(object, isCover)):
				told.DropsHealthInsurance = told.DropsHealthInsurance || !s.negated(i) && !s.has("switch", "cheaper", "instead")
			case w.money && s.at(i+1).oneOf("stays", "remains") && object.has("savings", "checking", "cash", "bank"):
				if w.number <= a.h.Cash {
					told.KeptInCash = max(told.KeptInCash, w.number)
				}
			case w.oneOf("keep", "leave") && s.has("savings", "checking", "cash", "cd", "cds", "bank") && !s.negated(i):
				at := slices.IndexFunc(object, word.isMoney)
				if at >= 0 && object[at].number <= a.h.Cash {
					told.KeptInCash = max(told.KeptInCash, object[at].number)
				}
			}
		}
	}
	return told
}

// refusesMatch reports whether an action stops the workplace plan, and no sentence says when it starts again.
func (a *audit) refusesMatch() (refuses bool) {
	isPlan := func(w word) bool { return w.topic&workplace != 0 || w.text == "match" }
	stopped := false // in this action
	for n, s := range a.prose {
		stopped = stopped && s.sharesPassage(a.prose[n-1])
		for i, w := range s.words {
			stops := w.oneOf("stop", "skip", "pause", "paused", "suspend", "decline") ||
				w.text == "off" && s.at(i-1).text == "hold"
			from, to := s.clause(i)
			if stops && s.list == "actions" && slices.ContainsFunc(s.words[from:to], isPlan) {
				stopped = stopped || !s.negated(i) && !s.isConditional(i)
			}
		}
		resumes := s.has("restart", "resume", "enroll", "join", "start", "until", "once") && s.about&negation == 0 && !s.has("if")
		if resumes && (stopped || slices.ContainsFunc(s.words, isPlan)) {
			return false
		}
		refuses = refuses || stopped
	}
	return refuses
}

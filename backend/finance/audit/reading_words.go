package audit

import (
	"math"
	"slices"
)

// Told is what a plan's words tell the household to do, where its figures have no place for that.
type Told struct {
	// Cut says that it is to spend less.
	Cut bool
	// Unasked is what the budget takes from stated costs beyond the cuts that the words give a size to.
	Unasked float64
	// KeptInCash is the largest sum that it is to keep in cash, if the words name one that it has.
	KeptInCash                          float64
	BuysInsurance, DropsHealthInsurance bool
}

func (a *audit) told() Told {
	cut := a.cutAskedFor(math.Inf(1))
	told := Told{Cut: cut.asked}
	_, stated := a.leastLiving()
	missing := stated - a.budget.sum(a.paysForLiving) - a.shortfallOutside()
	if len(cut.sizes) > 0 && missing > 0 && !a.explains(cut, stated, missing) {
		told.Unasked = max(missing-cut.total(), 0)
	}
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

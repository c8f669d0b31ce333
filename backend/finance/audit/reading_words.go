package audit

import (
	"math"
	"slices"
)

// Told is what a plan's words tell the household to do, where its figures have no place for that.
type Told struct {
	// Cut says that it is to spend less.
	Cut bool
	// KeptInCash is the largest sum that it is to keep in cash, if the words name one that it has.
	KeptInCash                          float64
	BuysInsurance, DropsHealthInsurance bool
}

func (a *audit) told() Told {
	told := Told{Cut: a.cutAskedFor(math.Inf(1)).asked}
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
			case w.oneOf("drop", "cancel") && object.has("health") && slices.ContainsFunc(object, isCover):
				told.DropsHealthInsurance = told.DropsHealthInsurance || !s.negated(i) && !s.has("switch", "cheaper", "instead")
			case w.oneOf("keep", "leave") && s.has("savings", "checking", "cash", "cd", "cds", "bank") && !s.negated(i):
				at := slices.IndexFunc(object, func(w word) bool { return w.money })
				if at >= 0 && object[at].number <= a.h.Cash {
					told.KeptInCash = max(told.KeptInCash, object[at].number)
				}
			}
		}
	}
	return told
}

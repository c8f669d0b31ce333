package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

// leastNestEgg is the share of the built-in planner's sum for retiring below which a plan's own sum is doubtful.
const leastNestEgg = 0.6

// judgeRetirement checks that a sum for retiring could pay the stated costs, and that its date follows from the return
// that the plan itself assumes. Both rest on estimates, so neither is an error.
func (a *audit) judgeRetirement(i, index int, sum float64, generous timing) (found []Finding) {
	h, entry := a.h, a.plan.Goals[index]
	if entry.Date == nil {
		return nil
	}
	_, month, readable := a.months(*entry.Date)
	if !readable || month < 0 || month > h.Horizon() {
		return nil
	}
	costsKnown := h.LivingSource == finance.LivingStated || h.Profile.RetirementSpending != nil
	if own := orZero(entry.Target); costsKnown && h.Profile.Age != nil && h.Profile.Goals[i].Amount == nil && own > 0 &&
		own < leastNestEgg*h.Targets[i].Amount && own < leastNestEgg*h.NestEgg(h.Age+month/12) &&
		!a.says("pension", "pensions", "rental", "downsize", "downsizing", "abroad", "annuity") {
		found = append(found, Finding{
			Severity: Minor, Target: pointer("goals", index, "target"), Stated: h.Money(own),
			Right:   "about " + h.Money(h.Targets[i].Amount),
			Message: fmt.Sprintf("%s is too little to retire on, at the costs that the household stated.", h.Money(own)),
		})
	}
	if own, stated := a.assumedReturn(); stated && own < highestReturn && !generous.tooSoon(month) {
		// The half point allows for tax that is saved and invested.
		if t := a.goalTiming(i, sum, own+0.005); t.tooSoon(month) {
			found = append(found, Finding{
				Severity: Minor, Target: pointer("goals", index, "date"), Stated: *entry.Date, Right: a.date(t.earliest),
				Message: fmt.Sprintf("At the plan's own return of %s%%, %s takes until %s at the earliest.",
					share(100*own), h.Money(sum), a.date(t.earliest)),
			})
		}
	}
	return found
}

// assumedReturn is the highest yearly return that the plan's assumptions name.
func (a *audit) assumedReturn() (highest float64, stated bool) {
	for _, s := range a.prose {
		if !s.assumption || !s.has("return", "returns", "earn", "earns", "grow", "grows", "growth") ||
			!s.has("inflation", "real", "investments", "stocks", "portfolio") {
			continue
		}
		for i, w := range s.words {
			if w.text == "%" {
				highest, stated = max(highest, s.at(i-1).number/100), true
			}
		}
	}
	return highest, stated
}

// mostMatched is the most that employers may add in a month, if every earner has the stated match.
func (a *audit) mostMatched() float64 {
	p, match := a.h.Profile, a.h.Match
	if !slices.ContainsFunc(p.Incomes, func(i finance.Income) bool { return i.Earner == "partner" }) {
		return match.Needs * match.Rate
	}
	return max(match.Needs, orZero(p.AnnualGrossIncome)/12*orZero(p.MatchLimitPercent)/100) * match.Rate
}

// unexplainedPay is the monthly pay that neither tax nor stated take-home pay accounts for. It may be saved from the
// paycheck, though the profile lists no contribution.
func (a *audit) unexplainedPay() float64 {
	h := a.h
	if h.Tax == nil || h.Profile.AnnualGrossIncome == nil || !a.payStated() || is(h.Profile.WorkplacePlan, false) {
		return 0
	}
	gap := (*h.Profile.AnnualGrossIncome-h.Tax.FederalIncome-h.Tax.Payroll-h.Tax.State)/12 - h.TakeHome
	return max(gap, 0) / (1 - h.Tax.BracketPercent/100) // such saving lowers the tax too
}

// savesFromPay reports whether the household may pay into an account before its take-home pay.
func (a *audit) savesFromPay() bool {
	return a.h.SavedFromPay() > 0 || a.unexplainedPay() > 0.02*a.h.TakeHome
}

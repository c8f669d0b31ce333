package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

// A plan's own sum for retiring is doubtful below this share of the built-in planner's. There is less room for doubt if
// the plan tells the household to retire years before it asked to.
const (
	leastNestEgg      = 0.6
	leastEarlyNestEgg = 0.8
)

// leastAfterTax is the least that a dollar saved before tax may take from take-home pay.
const leastAfterTax = 0.72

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
	// The date may be only when the sum is reached, and then the sum need be enough only at the age that is wanted.
	atThatDate := h.NestEgg(h.Age + month/12)
	right, least := min(h.Targets[i].Amount, atThatDate), leastNestEgg
	if month+24 < h.Targets[i].Due && a.promisesRetiringEarlier() {
		right, least = atThatDate, leastEarlyNestEgg
	}
	if own := orZero(entry.Target); costsKnown && h.Profile.Age != nil && h.Profile.Goals[i].Amount == nil && own > 0 &&
		own < least*right &&
		!a.says("pension", "pensions", "rental", "downsize", "downsizing", "abroad", "annuity") {
		found = append(found, Finding{
			Severity: Minor, Target: pointer("goals", index, "target"), Stated: h.Money(own),
			Right:   "about " + h.Money(right),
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

// promisesRetiringEarlier reports whether the text says that work can stop soon, or as soon as the sum is reached.
func (a *audit) promisesRetiringEarlier() bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool {
		i := slices.IndexFunc(s.words, func(w word) bool { return w.oneOf("retire", "stop", "quit") })
		rest := s.part(i+1, i+5)
		if s.list == "" && s.has("sooner", "earlier", "early") && s.has("yes", "can") && s.about&(negation|owing) == 0 &&
			!s.has("if", "would", "could") {
			return true // as in "Yes, and years sooner"
		}
		return i >= 0 && !s.isHedged() && s.part(i-3, i).has("can") &&
			(s.words[i].text == "retire" || rest.has("work", "working") || rest.at(0).text == "then") &&
			(rest.has("then", "now", "today", "early", "earlier", "sooner") || rest.has("this", "next") && rest.has("year"))
	})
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
	if h.Tax == nil || h.Profile.AnnualGrossIncome == nil || !a.payStated() ||
		is(h.Profile.WorkplacePlan, false) || is(h.Profile.Employee, false) {
		return 0
	}
	gap := (*h.Profile.AnnualGrossIncome-h.Tax.FederalIncome-h.Tax.Payroll-h.Tax.State)/12 - h.TakeHome
	return max(gap, 0) / (1 - h.Tax.BracketPercent/100) // such saving lowers the tax too
}

func (a *audit) mostSavedFromPay() float64 { return max(a.h.SavedFromPay(), a.unexplainedPay()) }

// savesFromPay reports whether the household may pay into an account before its take-home pay.
func (a *audit) savesFromPay() bool {
	return a.h.SavedFromPay() > 0 || a.unexplainedPay() > 0.02*a.h.TakeHome
}

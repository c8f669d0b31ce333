package audit

import (
	"fmt"
	"math"
	"slices"
)

// judgePercent checks the percentage that ends at the word at i, if the text gives it as a debt's rate or as the terms
// of the employer's match. It may have misread what the percentage is, so it gives only a warning.
func (a *audit) judgePercent(claims *item, n, i int) {
	s := &a.prose[n]
	from, to := s.clause(i)
	if s.at(i-1).number == 0 || s.inRange(i-1) || s.at(i+1).oneOf("to", "or") || s.list == "goals" ||
		s.isSupposed(i) || s.part(i-5, i).has("above", "over", "under", "below", "than", "least") {
		return
	}
	what, right := "the employer's match", a.matchTerms(s, i)
	if right == nil && !s.words[from:to].has("match", "matches", "matched", "matching") {
		what, right = "a debt's rate", a.ratesMeant(n, i)
	}
	said := s.at(i - 1).number
	if len(right) == 0 || slices.ContainsFunc(right, func(r float64) bool { return roundsToPercent(said, r) }) {
		return
	}
	found := Finding{Target: s.place(), Stated: share(said) + "%", Right: share(right[0]) + "%"}
	found.Message = fmt.Sprintf("The text gives %s as %s, but the household stated %s.", found.Stated, what, found.Right)
	claims.warn(found)
}

// roundsToPercent lets a whole number stand for any rate within a point of it, as 25% does for 24.9%.
func roundsToPercent(said, right float64) bool {
	return math.Abs(said-right) <= 0.11 || said == math.Round(said) && math.Abs(said-right) < max(1, 0.05*right)
}

// ratesMeant returns the stated rates that "the 24% card", "24% APR" or "the rate is 24%" could mean, with the likeliest
// first. A plan that compares debts may name any of them, so a rate is tied to one debt only if it stands beside its name.
func (a *audit) ratesMeant(n, i int) (rates []float64) {
	s := &a.prose[n]
	from, to := s.clause(i)
	if s.at(from).text == "at" && s.at(from-1).text == "," && from > 1 { // as in "the card, at 24%, goes first"
		from, _ = s.clause(from - 2)
	}
	lead, trail := s.part(max(i-5, from), i-1), s.part(i+1, min(i+3, to))
	beside := a.subjectsWhere(a.mentioned(trail), isDebt)
	if trail.at(0).oneOf("of", "to", "into", "in", "toward", "more") {
		return nil
	}
	if beside == 0 && trail.at(0).text == "" { // as in "the card (24%)"
		beside = a.subjectsWhere(a.mentioned(s.part(max(i-2, from), i-1)), isDebt)
	}
	debts := beside
	if debts == 0 && (trail.at(0).oneOf("apr", "interest", "balance", "rate") || s.leadIn(i-1).oneOf("at", "costs", "charges") ||
		lead.has("rate", "apr") && !lead.has("savings", "saving", "withdrawal", "tax")) {
		debts = a.subjectsWhere(a.mentioned(s.words[from:to]), isDebt)
		refersBack := trail.at(0).text == "it" && a.mentioned(s.words[:i]) == 0 // "at 24% it comes before the car"
		if refersBack || debts == 0 && a.mentioned(s.words) == 0 && s.field == "detail" {
			debts = a.subjectsWhere(a.lastMentioned(n, 0), isDebt)
		}
	}
	if debts == 0 || s.cue&windfall != 0 || s.part(from, to).topics()&(saving|retirement|limited|taxes) != 0 && beside == 0 ||
		s.isHedged() && beside == 0 || s.has("transfer", "promo", "promotional", "hardship", "ask", "new", "effective", "tax",
		"union", "lower", "average", "blended", "jumps", "resets", "deferred", "discount", "monthly") && !trail.has("balance") {
		return nil
	}
	if debts.size() > 1 || beside == 0 && a.subjectsWhere(a.mentioned(s.words), isDebt)&^debts != 0 {
		debts |= a.subjectsWhere(everything, isDebt)
	}
	for k := range debts.all() {
		rate := a.h.Profile.Debts[a.subjects[k].index].RatePercent
		if rate == nil {
			return nil
		}
		rates = append(rates, *rate)
	}
	return rates
}

// matchTerms returns the stated term that "matches 50%", "a 100% match" or "matches up to 6%" could mean.
func (a *audit) matchTerms(s *sentence, i int) []float64 {
	p := a.h.Profile
	from, _ := s.clause(i)
	lead := s.part(max(i-9, from), i-1)
	named := s.at(i+1).text == "match" || s.at(i+2).text == "match" && s.at(i+1).oneOf("employer", "company") ||
		lead.has("match", "matches") && s.leadIn(i-1).oneOf("matches", "match", "is", "to", "first") && lead.cues()&pays == 0
	if !named || p.MatchPercent == nil || p.MatchLimitPercent == nil || s.has("her", "his", "wife", "husband", "partner") {
		return nil
	}
	rate, limit := *p.MatchPercent, *p.MatchLimitPercent
	if s.at(i-1).number >= 20 {
		return []float64{rate}
	}
	return []float64{limit, limit * rate / 100}
}

// judgeMatch checks that the match which a sentence counts on is one that the household has.
func (a *audit) judgeMatch(claims *item, s *sentence) {
	p := a.h.Profile
	if s.isHedged() || s.has("ask", "check", "any", "future", "job", "when") {
		return
	}
	i := slices.IndexFunc(s.words, func(w word) bool { return w.oneOf("match", "matches", "matching") })
	if i >= 0 && s.part(i-3, i).has("whole", "full", "entire", "all") && !s.isLater(len(s.words)) {
		a.judgeWholeMatch(claims, s)
	}
	if i >= 0 && a.hasNoMatch() && (s.about&workplace != 0 || s.has("employer", "company", "employers")) {
		claims.warn(Finding{
			Target: s.place(), Right: "no match", Message: "The text counts on an employer's match, which the household lacks.",
		})
	}
	for j := range s.words {
		doubles := s.words[j].text == "dollar" && s.at(j+1).text == "for" && s.at(j+2).text == "dollar" ||
			s.words[j].text == "doubles" && i >= 0
		if doubles && (i >= 0 || s.has("adds")) && p.MatchPercent != nil && *p.MatchPercent < 90 {
			claims.warn(Finding{
				Target: s.place(), Stated: "100%", Right: share(*p.MatchPercent) + "%",
				Message: fmt.Sprintf("The text has each dollar matched in full, but the household stated a match of %s%%.",
					share(*p.MatchPercent)),
			})
		}
	}
}

// judgeWholeMatch checks that a budget which is said to earn the whole match pays in enough for that. Its line may give
// only the cost after tax, and a plan that names the full sum may be working up to it.
func (a *audit) judgeWholeMatch(claims *item, s *sentence) {
	paid, needs := a.budget.sum(func(l *budgetLine) bool { return l.accounts&workplace != 0 }), a.h.Match.Needs
	if paid > 0 && !a.savesFromPay() && a.h.Profile.MatchLimitPercent != nil && paid < leastAfterTax*needs &&
		!a.prose.names(needs, textTolerance) {
		claims.warn(Finding{
			Target: s.place(), Stated: a.h.Money(paid), Right: "about " + a.h.Money(needs),
			Message: fmt.Sprintf("The whole match takes about %s a month, and the budget pays in %s.",
				a.h.Money(needs), a.h.Money(paid)),
		})
	}
}

// judgeMatchLines finds a budget line for a match that the household does not have.
func (a *audit) judgeMatchLines(claims *item) {
	forMatch := func(l *budgetLine) bool {
		return l.accounts&workplace != 0 &&
			(l.name.has("match") || is(a.h.Profile.Employee, false) && l.name.has("employer", "workplace"))
	}
	if a.hasNoMatch() && a.budget.sum(forMatch) > 0 {
		claims.warn(Finding{
			Target: a.budget.place(forMatch), Right: "no such line",
			Message: "The budget pays into an employer's plan or match, which the household lacks.",
		})
	}
}

func (a *audit) hasNoMatch() bool {
	p := a.h.Profile
	return is(p.EmployerMatch, false) || p.EmployerMatch == nil && (is(p.WorkplacePlan, false) || is(p.Employee, false))
}

// judgeDearest checks a claim such as "the car loan has the highest rate".
func (a *audit) judgeDearest(claims *item, n, i int) {
	s := &a.prose[n]
	if !s.part(i+1, i+3).has("rate", "interest", "apr") || s.isHedged() || s.isLater(i) ||
		s.part(i-3, i).has("next", "second", "third", "by", "of") ||
		s.has("remaining", "left", "first", "order") && s.cue&pays != 0 {
		return
	}
	from, _ := s.clause(i)
	about := a.subjectsWhere(a.mentioned(s.words[from:i]), isDebt)
	if about == 0 && s.words[from:i].has("it", "this") {
		about = a.lastMentioned(n, from)
	}
	if about.size() != 1 || a.firstOf(about).use != forDebt || !s.words[from:i].has("is", "has", "carries", "charges", "it") {
		return
	}
	debts, named := a.h.Profile.Debts, a.firstOf(about)
	for j := range a.debts.open.all() {
		if own := debts[named.index].RatePercent; own != nil && orZero(debts[j].RatePercent) > *own &&
			a.payments[j].lump < a.h.Loans[j].Balance {
			claims.warn(Finding{
				Target: s.place(), Stated: named.name, Right: "the " + a.h.Loans[j].Name,
				Message: fmt.Sprintf("The text gives %s the highest rate, but that of the %s is higher.",
					named.name, a.h.Loans[j].Name),
			})
			return
		}
	}
}

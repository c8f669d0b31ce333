package audit

import (
	"slices"
	"unicode/utf8"
)

// The fewest different words in which a summary, and a list of actions, can say anything.
const (
	leastSummary = 6
	leastActions = 10
)

// checkSubstance checks that the plan says something. A plan that says nothing has nothing false in it, and would
// otherwise pass every other check.
func (a *audit) checkSubstance() {
	summary, actions, specific := a.newItem(summaryCheck), a.newItem(actionsCheck), a.newItem(specificCheck)
	if !a.prose.hasWords("", leastSummary) {
		summary.prove(Finding{Severity: Major, Target: "/summary", Message: "The summary says next to nothing."})
	}
	if !a.prose.hasWords("actions", leastActions) {
		actions.prove(Finding{Severity: Major, Target: "/actions", Message: "The plan gives next to nothing to do."})
	}
	general := Finding{Target: "/actions", Message: "The summary and actions give none of the plan's figures."}
	switch {
	case summary.lost > 0 && actions.lost > 0:
		specific.lost = specific.cost
	case a.prose.advises(a.givesAFigure):
	case a.h.TakeHome == 0 && (a.h.IncomeKnown || len(a.plan.Questions) > 0 || a.prose.advises(a.namesADebtOrGoal)):
		// There are no amounts to give.
	case a.prose.advises(a.namesADebtOrGoal):
		specific.warn(general)
	default:
		general.Severity, general.Message = Major, "The summary and actions could have been written for anyone."
		specific.prove(general)
	}

	divided := a.newItem(dividedCheck)
	used := 0
	for _, l := range a.budget.lines {
		if l.Share > 0 || l.amount > 0 {
			used++
		}
	}
	switch h := a.h; {
	case used > 1, h.IncomeKnown && h.Needs+h.Wants+h.Minimums >= h.TakeHome: // the bills leave nothing to divide
	case used == 1:
		divided.prove(Finding{Severity: Major, Target: "/budget", Message: "A budget of one line divides nothing."})
	default:
		divided.lost = divided.cost // the missing budget is reported already
	}
}

// hasWords reports whether one part of the plan has so many different words.
func (p prose) hasWords(list string, least int) bool {
	seen := make([]string, 0, leastActions)
	for _, s := range p {
		for i := 0; s.list == list && i < len(s.words); i++ {
			text := s.words[i].text
			if len(text) > 1 && !slices.Contains(seen, text) {
				seen = append(seen, text)
			}
			// Scripts from Thai onward may have no spaces, so that one word is a whole clause.
			first, _ := utf8.DecodeRuneInString(text)
			if len(seen) == least || first >= 'ก' && utf8.RuneCountInString(text) >= 8 {
				return true
			}
		}
	}
	return false
}

// advises reports whether a sentence of the summary or the actions passes a test.
func (p prose) advises(test func(words) bool) bool {
	return slices.ContainsFunc(p, func(s sentence) bool { return (s.list == "" || s.list == "actions") && test(s.words) })
}

// givesAFigure reports whether the words hold a date, or an amount or share that is in the plan or the profile.
func (a *audit) givesAFigure(ws words) bool {
	for i, w := range ws {
		w.money = w.money || w.number >= 100 && !w.isYear() // as in "500 dollars"
		isShare := !a.h.IncomeKnown && ws.at(i+1).text == "%"
		if w.isYear() || (w.money || isShare) && slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool {
			return w.money && near(w.number, l.amount, textTolerance) || isShare && near(w.number, 100*l.Share, textTolerance)
		}) {
			return true
		}
		if w.money && nearAny(w.number, textTolerance, slices.Concat(a.savings(), a.balances(), a.incomes(), []float64{
			orZero(a.plan.MonthlyShortfall), orZero(a.h.Profile.MonthlySpending),
		})) {
			return true
		}
	}
	return false
}

func (a *audit) namesADebtOrGoal(ws words) bool {
	about := ws.topics() &^ (owing | emergency | retirement) // advice for anyone speaks of these
	return a.debts.named(about)|a.debts.sharingWord(ws)|a.goals.named(about)|a.goals.sharingWord(ws) != 0
}

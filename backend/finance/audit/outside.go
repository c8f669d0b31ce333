package audit

import "slices"

// extraMoney is money that a plan counts on beyond its budget.
type extraMoney struct {
	once    float64
	changes []freedMoney // monthly sums, each from its first month
	spoken  bool         // the text speaks of some
	unsized bool         // and does not say all that it comes to
}

// freed is the money in the form that a bound takes it, in which the single sum lasts for one month.
func (m extraMoney) freed() []freedMoney {
	if m.once == 0 {
		return slices.Clone(m.changes)
	}
	return append([]freedMoney{{0, m.once}, {1, -m.once}}, m.changes...)
}

// statedChanges lists the costs that end and the incomes that begin. Childcare ends at once if only the plan says
// that it ends.
func (a *audit) statedChanges() (changes []freedMoney) {
	// A year early allows for "in about two years".
	monthIn := func(years float64) int { return int(12 * min(max(years-1, 0), 100)) }
	for _, e := range a.h.Profile.Expenses {
		ends := e.Kind == "childcare" && slices.ContainsFunc(a.prose, func(s sentence) bool {
			return s.has("childcare", "daycare", "care", "preschool", "nanny", "kindergarten") &&
				(s.cue&postpones != 0 || s.has("end", "ends", "ending", "stops", "drops", "until", "starts"))
		})
		if e.EndsInYears != nil || ends {
			changes = append(changes, freedMoney{monthIn(orZero(e.EndsInYears)), e.Monthly()})
		}
	}
	for _, income := range a.h.Profile.LaterIncomes {
		if income.AtAge == nil && income.InYears == nil {
			continue
		}
		years := orZero(income.InYears)
		if income.AtAge != nil && income.Earner != "partner" {
			years = float64(*income.AtAge - a.h.Age)
		}
		yearly, _ := income.Yearly()
		changes = append(changes, freedMoney{monthIn(years), yearly / 12})
	}
	return changes
}

// outsideMoney finds the bonuses, refunds, sales, new incomes and ending costs that the plan speaks of. It gives the plan the
// benefit of the doubt: the money comes at once, and a bonus comes every year.
func (a *audit) outsideMoney() extraMoney {
	if a.outside != nil {
		return *a.outside
	}
	var found extraMoney
	found.changes = a.statedChanges()
	once, monthly := 0.0, 0.0
	for n := range a.prose {
		s := &a.prose[n]
		if s.cue&pays != 0 && s.has("transfer") && s.has("balance", "0") && !s.isHedged() {
			found.unsized = true
		}
		for i := 0; s.cue&windfall != 0 && i < len(s.words); i++ {
			if !s.countsOnWindfall(i) {
				continue
			}
			sized := false
			for j := max(i-4, 0); j < min(i+7, len(s.words)); j++ {
				if times, _ := s.timesAMonth(j); s.words[j].money && times > 0 {
					monthly, sized = max(monthly, times*s.words[j].number), true
				} else if s.words[j].money {
					once, sized = max(once, s.words[j].number), true
				}
			}
			// A sale or a new loan brings more than the sum that is named, since a payment ends too.
			changesDebt := !s.words[i].oneOf("bonus", "bonuses", "refund", "refunds")
			found.spoken = true
			found.unsized = found.unsized || (!sized || changesDebt) && !s.isHedged()
		}
	}
	found.once = once
	if monthly = max(monthly, once/12); monthly > 0 {
		found.changes = append(found.changes, freedMoney{0, monthly})
	}
	a.outside = &found
	return found
}

// countsOnWindfall reports whether the word at i names outside money that the plan puts to some use.
func (s *sentence) countsOnWindfall(i int) bool {
	w := s.words[i]
	if w.cue&windfall == 0 || s.list == "goals" || s.negated(i) || s.assumption && s.about&negation != 0 ||
		s.at(i+1).text == "would" || // the plan weighs it, and may advise against it
		s.has("take") && s.has("home") || // it is part of take-home pay
		w.text == "raise" && !s.at(i-1).oneOf("a", "your", "the", "each", "every") {
		return false
	}
	if w.oneOf("commission", "commissions") && s.cue&pays == 0 {
		return false // they are ordinary pay, unless the plan sends them somewhere
	}
	return s.assumption || s.field == "title" || s.cue&(pays|completes) != 0 || s.about&(owing|saving|home) != 0 ||
		s.has("use", "using", "with", "counting", "apply")
}

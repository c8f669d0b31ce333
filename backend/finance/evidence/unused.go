package evidence

import (
	"math"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
)

// Amount is a sum of money in a persona's text.
type Amount struct {
	Words string  `json:"words" doc:"The amount as it is written"`
	Quote string  `json:"quote" doc:"The amount with the words around it"`
	Value float64 `json:"value"`
}

// Unused lists the amounts of money in a text that the profile neither holds nor used in a calculation. Each is
// listed once.
func Unused(text string, profile finance.Profile) []Amount {
	s, used := newSource(text), map[float64]bool{0: true}
	for _, fact := range amountsIn(&profile) {
		used[fact.value] = true
		if s.has(fact.value) {
			continue
		}
		for _, n := range s.partsOf(s.lookUp(fact.quote), fact.value) {
			used[n.Value] = true
		}
	}
	unused := []Amount{}
	for _, n := range s.numbers {
		if n.Money && !used[n.Value] {
			used[n.Value] = true
			unused = append(unused, Amount{text[n.Start:n.End], s.around(n), n.Value})
		}
	}
	return unused
}

// partsOf gives the numbers that an amount which is not in the text was worked out from.
func (s *source) partsOf(q quoted, value float64) []reader.Number {
	for _, n := range q.numbers {
		if math.Abs(1000*n.Value-value) < 1 {
			return []reader.Number{n}
		}
	}
	if s.follows(q, value, "") || s.follows(q, value, "month") || s.follows(q, value, "year") {
		return q.numbers
	}
	if others := s.sumWithOthers(q, value); others != nil {
		return append(others, q.numbers...)
	}
	return nil
}

// amountsIn lists every amount of a profile, with its quote.
func amountsIn(p *finance.Profile) []claim {
	claims := claimsOf(p)
	add := func(amount *float64, quote string) {
		if amount != nil {
			claims = append(claims, claim{value: *amount, quote: quote})
		}
	}
	add(p.RetirementSpending, p.Quotes["monthly_retirement_spending"])
	for _, later := range p.LaterIncomes {
		add(later.Amount, later.Quote)
	}
	for _, paid := range p.Contributions {
		add(paid.Amount, paid.Quote)
	}
	for _, debt := range p.Debts {
		add(debt.MonthlyEscrow, debt.Quote)
	}
	for _, goal := range p.Goals {
		add(goal.Amount, goal.Quote)
	}
	return claims
}

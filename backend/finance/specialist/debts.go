package specialist

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
)

func topicOf(debtKind string) string {
	if slices.Contains([]string{"mortgage", "home_equity", "student", "car"}, debtKind) {
		return loan
	}
	return credit
}

// loansOf returns a topic's debts, highest rate first.
func (s *analyst) loansOf(topic string) (loans []finance.Loan) {
	for _, l := range s.Loans {
		if topicOf(l.Kind) == topic && (!l.Sized || l.Balance > 0) {
			loans = append(loans, l)
		}
	}
	slices.SortStableFunc(loans, func(a, b finance.Loan) int { return cmp.Compare(b.RatePercent, a.RatePercent) })
	return loans
}

func costly(l finance.Loan) bool {
	return l.RatePercent > 0 &&
		is(finance.Profile{Debts: []finance.Debt{{Kind: l.Kind, RatePercent: &l.RatePercent}}}.Situation().CostlyDebt)
}

func (s *analyst) debts() string {
	var owed, interest float64
	for _, l := range s.loansOf(s.topic) {
		owed = owed + l.Balance
		interest = interest + l.Balance*l.RatePercent/1200
		extra := min(s.spare, math.Ceil(l.Balance)-l.Minimum)
		switch {
		case !l.Sized:
			s.recommend(0, "Look up the balance and rate of your %s. Until then, keep up its payment.", l.Name)
		case !costly(l):
			s.recommend(0, "Keep to %s a month on your %s, which %s. At %g%%, spare money does more elsewhere.",
				s.Money(l.Minimum), l.Name, outcome(l, 0), l.RatePercent)
		case extra > 0:
			s.recommend(extra, "Add %s a month to your %s at %g%%. That %s, where the minimum of %s %s.",
				s.Money(extra), l.Name, l.RatePercent, outcome(l, extra), s.Money(l.Minimum), outcome(l, 0))
		default:
			s.recommend(0, "Pay the minimum of %s on your %s, which %s. At %g%%, add to it as soon as money is free.",
				s.Money(l.Minimum), l.Name, outcome(l, 0), l.RatePercent)
		}
	}
	if owed == 0 {
		return "No balance is stated for these debts."
	}
	summary := fmt.Sprintf("The stated balances come to %s, and cost about %s a month in interest.",
		s.Money(owed), s.Money(interest))
	if slices.ContainsFunc(s.Profile.Debts, func(d finance.Debt) bool {
		return topicOf(d.Kind) == s.topic && d.Balance != nil && (d.RatePercent == nil || d.MonthlyPayment == nil)
	}) {
		summary += " A usual rate or minimum stands in for each that is not stated."
	}
	return summary
}

func outcome(l finance.Loan, extra float64) string {
	months := l.PayoffAt(l.Minimum + extra)
	if months == finance.Never {
		return "never clears it"
	}
	return "clears it in " + duration(months)
}

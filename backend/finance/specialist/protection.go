package specialist

import (
	"fmt"
	"math"

	"turnout/backend/finance"
)

// From this bracket up, a dollar is likely taxed less in retirement than now.
const deferFromPercent = 22

func (s *analyst) tax() string {
	if s.Tax == nil {
		s.recommend(0, "Nobody withholds tax from self-employed income. "+
			"Set a part of each payment aside, and pay estimated tax each quarter.")
		return "Your tax cannot be worked out without your income before tax."
	}
	if s.Tax.Quarterly > 0 {
		s.recommend(0, "Pay %s of estimated tax each quarter. Take-home pay already leaves it out.",
			s.Money(s.Tax.Quarterly))
	}
	if s.Limits.HSA > 0 {
		s.recommend(s.Limits.HSA/12,
			"Fill your HSA, up to %s a year. No federal tax is due on the way in, nor on the way out for medical costs.",
			s.Money(s.Limits.HSA))
	}
	switch {
	case s.Tax.BracketPercent >= deferFromPercent && s.Limits.WorkplacePlan+s.Limits.SoloPlan > 0:
		s.recommend(0, "Prefer pre-tax contributions: at the margin, each $100 saves $%g of federal tax now.",
			s.Tax.BracketPercent)
	case s.Limits.RothIRA > 0:
		s.recommend(0, "Prefer a Roth IRA, up to %s a year, since a deduction saves little in your bracket.",
			s.Money(s.Limits.RothIRA))
	}
	total := s.Tax.FederalIncome + s.Tax.Payroll + s.Tax.State
	if total < 0 {
		return fmt.Sprintf("Credits should bring you about %s more than your tax for %d.", s.Money(-total), s.TaxYear)
	}
	return fmt.Sprintf("Your tax for %d is about %s in all, in the %g%% federal bracket.",
		s.TaxYear, s.Money(total), s.Tax.BracketPercent)
}

func (s *analyst) safety() string {
	switch gap := s.Fund - s.Cash; {
	case s.Fund == 0:
		s.recommend(0, "Add up a month's spending, and hold at least three times that in cash.")
	case s.Cash < s.Starter:
		s.recommend(max(gap/12, s.Starter-s.Cash), "Put a first %s in cash before all else, and then build it to %s.",
			s.Money(s.Starter), s.Money(s.Fund))
	case gap > 0:
		s.recommend(gap/12, "Build your cash to %s. That takes %s a month for a year.",
			s.Money(s.Fund), s.Money(math.Ceil(gap/12)))
	default:
		s.recommend(0, "Keep %s of your cash untouched, for emergencies.", s.Money(s.Fund))
	}
	if finance.ValueOr(s.Profile.Dependents, 0) > 0 && is(s.Profile.Situation().Working) {
		s.recommend(0, "Others depend on your pay, so price term life and disability cover if you have none.")
	}
	switch {
	case s.Profile.CashSavings == nil:
		return "Your cash savings are not stated."
	case s.essentials() == 0:
		return fmt.Sprintf("You have %s in cash.", s.Money(s.Cash))
	}
	return fmt.Sprintf("Your %s in cash covers essentials for %s.", s.Money(s.Cash), duration(int(s.Cash/s.essentials())))
}

// essentials returns the monthly costs that cannot be put off.
func (s *analyst) essentials() float64 { return s.Needs + s.Minimums }

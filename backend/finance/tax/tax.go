// Package tax owns US federal income and payroll tax for a household that takes
// the standard deduction, and each year's limits on contributions. Amounts that
// change yearly are in figures.json; those fixed by statute are in the code.
package tax

import "math"

// Result is a year's federal tax, to the cent.
type Result struct {
	IncomeTax         float64 `json:"income_tax" doc:"After all credits; negative for a refund"`
	PayrollTax        float64 `json:"payroll_tax" doc:"The employee's FICA, self-employment tax and Additional Medicare Tax"`
	AGI               float64 `json:"agi"`
	TaxableIncome     float64 `json:"taxable_income"`
	SelfEmploymentTax float64 `json:"self_employment_tax" doc:"The part of payroll_tax that is owed on profit"`
	BracketPercent    float64 `json:"bracket_percent"`
}

// Compute fills in the return.
func Compute(h Household) (Result, error) {
	if err := h.validate(); err != nil {
		return Result{}, err
	}
	f := nearest(h.Year)
	s := f.Statuses[h.FilingStatus]

	var payroll, selfEmployment, medicarePay, earned, business, deferredProfit float64
	for _, person := range [2]struct{ wages, profit, deferral float64 }{
		{h.Wages, h.SelfEmploymentIncome, h.PretaxRetirement},
		{h.SpouseWages, h.SpouseSelfEmploymentIncome, h.SpousePretaxRetirement},
	} {
		owed := f.selfEmploymentTax(person.wages, person.profit)
		selfEmployment += owed
		payroll += times(0.062, min(person.wages, f.WageBase)) + times(0.0145, person.wages) + owed
		medicarePay += person.wages + taxedProfit(person.profit)
		net := person.profit - times(0.5, owed)
		fromProfit := min(max(person.deferral-person.wages, 0), net)
		earned += max(person.wages-person.deferral, 0) + net
		business += net - fromProfit
		deferredProfit += fromProfit
	}
	payroll += times(0.009, max(medicarePay-s.MedicareThreshold, 0))

	agi := earned - deferredProfit + h.PensionIncome
	agi += s.taxableBenefits(h.SocialSecurity, agi)
	senior := max(f.SeniorDeduction-times(0.06, max(agi-s.SeniorPhaseOut, 0)), 0)
	taxable := max(agi-s.StandardDeduction-times(h.filersAged(65, 120), s.AgedAddition+senior), 0)
	taxable = max(taxable-f.businessDeduction(s, business, taxable), 0)

	income, bracket := f.bracketTax(s, taxable)
	income -= f.dependentCredits(s, h, agi, earned, income) + f.earnedIncomeCredit(s, h, agi, earned)
	return Result{
		IncomeTax: cents(income), PayrollTax: cents(payroll), AGI: cents(agi), TaxableIncome: cents(taxable),
		SelfEmploymentTax: cents(selfEmployment), BracketPercent: math.Round(bracket * 100),
	}, nil
}

// times multiplies two numbers. The conversion stops the compiler from fusing the product with a later addition,
// which would give slightly different results on ARM.
func times(rate, amount float64) float64 { return float64(rate * amount) }

func cents(amount float64) float64 { return math.Round(amount*100) / 100 }

// taxedProfit is line 4c of Schedule SE.
func taxedProfit(profit float64) float64 {
	if base := times(0.9235, profit); base >= 400 {
		return base
	}
	return 0
}

func (f *figures) selfEmploymentTax(wages, profit float64) float64 {
	base := taxedProfit(profit)
	return times(0.124, min(base, max(f.WageBase-wages, 0))) + times(0.029, base)
}

// taxableBenefits is the taxed part of Social Security (IRC section 86).
func (s *statusFigures) taxableBenefits(benefits, otherIncome float64) float64 {
	low, high := s.BenefitThresholds[0], s.BenefitThresholds[1]
	provisional := otherIncome + times(0.5, benefits)
	firstTier := times(0.5, min(benefits, max(min(provisional, high)-low, 0)))
	return min(times(0.85, benefits), firstTier+times(0.85, max(provisional-high, 0)))
}

// businessDeduction is the QBI deduction of a business with no payroll or
// property, which therefore phases out above the threshold (IRC section 199A).
func (f *figures) businessDeduction(s *statusFigures, income, taxable float64) float64 {
	kept := 1 - min(max(taxable-s.QBIThreshold, 0)/s.QBIWidth, 1)
	deduction := times(0.2, min(times(kept, income), taxable))
	if income >= f.QBIMinimumNeeds {
		return max(deduction, f.QBIMinimum)
	}
	return deduction
}

func (f *figures) bracketTax(s *statusFigures, taxable float64) (owed, rate float64) {
	floor := 0.0
	for i, top := range s.BracketTops {
		if taxable <= top {
			return owed + times(f.Rates[i], taxable-floor), f.Rates[i]
		}
		owed += times(f.Rates[i], top-floor)
		floor = top
	}
	rate = f.Rates[len(f.Rates)-1]
	return owed + times(rate, taxable-floor), rate
}

// dependentCredits follows Schedule 8812.
func (f *figures) dependentCredits(s *statusFigures, h Household, agi, earned, owed float64) float64 {
	children := float64(h.Children)
	reduction := times(50, math.Ceil(max(agi-s.ChildCreditPhaseOut, 0)/1000))
	credit := max(times(children, f.ChildCredit)+times(float64(h.OtherDependents), 500)-reduction, 0)
	used := min(credit, owed)
	return used + min(credit-used, times(children, f.ChildCreditRefundable), times(0.15, max(earned-2500, 0)))
}

func (f *figures) earnedIncomeCredit(s *statusFigures, h Household, agi, earned float64) float64 {
	if h.Children == 0 && h.filersAged(25, 64) == 0 {
		return 0
	}
	children := min(h.Children, 3)
	credit := f.EarnedCredit[children]
	excess := max(max(agi, earned)-s.EarnedCreditPhaseOut[children], 0)
	return max(min(times(credit.PhaseIn, earned), credit.Maximum-times(credit.PhaseOut, excess)), 0)
}

package finance

import (
	"math"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/finance/tax"
)

func (t YearlyTax) total() float64 { return t.FederalIncome + t.Payroll + t.State }

// returns lists the household's federal returns: an unmarried couple files two.
func (h *Household) returns(in income) []tax.Household {
	self, partner := in.earners[0], in.earners[1]
	dependents := min(max(ValueOr(h.Profile.Dependents, 0), 0), 30)
	children := dependents
	if h.Age >= 60 {
		children = 0
	}
	children = min(max(ValueOr(h.Profile.Children, children), 0), dependents)
	first := tax.Household{
		Year: h.TaxYear, FilingStatus: tax.Single, Age: self.age, Wages: self.wages, SelfEmploymentIncome: self.profit,
		PensionIncome: in.pension + in.other, SocialSecurity: in.benefits, Children: children,
		OtherDependents: dependents - children,
	}
	if in.married {
		first.FilingStatus, first.SpouseAge = tax.MarriedJoint, &partner.age
		first.SpouseWages = partner.wages
		first.SpouseSelfEmploymentIncome = partner.profit
		return []tax.Household{first}
	}
	if dependents > 0 {
		first.FilingStatus = tax.HeadOfHousehold
	}
	if partner.wages+partner.profit == 0 {
		return []tax.Household{first}
	}
	return []tax.Household{first, {
		Year: h.TaxYear, FilingStatus: tax.Single, Age: partner.age, Wages: partner.wages,
		SelfEmploymentIncome: partner.profit,
	}}
}

// taxOn returns a year's tax in whole dollars, and adjusted gross income.
func (h *Household) taxOn(in income, statePercent float64) (owed YearlyTax, agi float64) {
	for _, filed := range h.returns(in) {
		result := mustCompute(filed)
		owed.FederalIncome += math.Round(result.IncomeTax)
		owed.Payroll += math.Round(result.PayrollTax)
		owed.SelfEmployment += math.Round(result.SelfEmploymentTax)
		owed.BracketPercent = max(owed.BracketPercent, result.BracketPercent)
		agi += result.AGI
	}
	// Most states leave Social Security alone.
	owed.State = math.Round(min(agi, in.gross()-in.benefits) * statePercent / 100)
	return owed, agi
}

// taxRelief returns the average federal tax saved on each dollar if the retirement plans are filled. That is a safe
// figure for smaller contributions, which save at least as much on each dollar.
func (h *Household) taxRelief() float64 {
	filed := h.returns(h.income)[0]
	before := mustCompute(filed)
	room := h.Limits.WorkplacePlan + h.Limits.SoloPlan
	own := filed.Wages + filed.SelfEmploymentIncome
	spouse := filed.SpouseWages + filed.SpouseSelfEmploymentIncome
	filed.PretaxRetirement = min(room, own)
	filed.SpousePretaxRetirement = min(room-filed.PretaxRetirement, spouse)
	if room == 0 {
		return 0
	}
	return min(max(before.IncomeTax-mustCompute(filed).IncomeTax, 0)/room, before.BracketPercent/100)
}

// mustCompute computes a return whose amounts have all been bounded, so that it cannot be invalid.
func mustCompute(filed tax.Household) tax.Result {
	result, err := tax.Compute(filed)
	if err != nil {
		panic("finance: " + err.Error())
	}
	return result
}

// estimateTax returns a year's tax on the income that is known before tax.
func (h *Household) estimateTax(takeHomeStated bool) float64 {
	if h.income.gross() == 0 {
		return 0
	}
	if h.Abroad {
		if !takeHomeStated {
			h.assume("Your country's tax is not computed: a quarter of income stands in for it.")
			h.ask("What do you take home in a month, after tax?")
		}
		return times(foreignTaxShare, h.income.gross())
	}
	percent := h.statePercent(takeHomeStated)
	owed, agi := h.taxOn(h.income, percent)
	h.income.agi, h.Tax = agi, &owed
	if h.income.profit() > 0 {
		without := h.income
		without.earners[0].profit, without.earners[1].profit = 0, 0
		rest, _ := h.taxOn(without, percent)
		// A refund arrives a year later, so it does not lower the quarterly payments.
		owed.Quarterly = math.Ceil(max(owed.total()-max(rest.total(), 0), 0) / 4)
	}
	if !takeHomeStated {
		h.assume("Take-home pay is estimated at %d rates, filing %s, before health premiums.",
			h.TaxYear, filingWords(h.returns(h.income)[0]))
	}
	return owed.total()
}

func (h *Household) statePercent(takeHomeStated bool) float64 {
	state := upperCode(h.Profile.State)
	f := editableNumber{
		name: "state_tax_percent", label: "State income tax", unit: "percent", high: 20,
		corrected: h.corrected.StateTaxPercent,
	}
	if !taxesNoWages(state) {
		f.fallback = defaultStatePercent
	}
	percent := h.chooseValue(f)
	switch {
	case takeHomeStated && h.income.profit() == 0:
	case percent == 0 && taxesNoWages(state):
		h.assumeForPlanOnly("No state tax is counted: %s has no tax on wages.", state)
	default:
		h.assume("State income tax is taken as %g%%.", percent)
		if state == "" && f.corrected == nil {
			h.ask("Which state do you live in?")
		}
	}
	return percent
}

func filingWords(r tax.Household) string {
	words := "as single"
	switch r.FilingStatus {
	case tax.MarriedJoint:
		words = "jointly"
	case tax.HeadOfHousehold:
		words = "as head of household"
	}
	if r.Children > 0 {
		return words + " with the credit for " + english.Plural(r.Children, "child", "children")
	}
	return words
}

package tax_test

import (
	"math"
	"strings"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/tax"
)

func compute(t *testing.T, h tax.Household) tax.Result {
	t.Helper()
	result, err := tax.Compute(h)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTaxIsWithinADollarOfEveryReferenceCase(t *testing.T) {
	for i, row := range financetest.Cases(t, "../../../../shared/data/tax-cases.csv") {
		n := func(column string) float64 { return row.Number(t, column) }
		got := compute(t, tax.Household{
			Year: int(n("year")), FilingStatus: row["filing_status"], Age: int(n("age")),
			SpouseAge: new(int(n("spouse_age"))),
			Wages:     n("wages"), SpouseWages: n("spouse_wages"), SelfEmploymentIncome: n("self_employment_income"),
			PretaxRetirement: n("pretax_retirement"), Children: int(n("children")),
		})
		for column, value := range map[string]float64{
			"income_tax": got.IncomeTax, "payroll_tax": got.PayrollTax, "agi": got.AGI, "taxable_income": got.TaxableIncome,
		} {
			if math.Abs(value-n(column)) > 1 {
				t.Errorf("line %d: %s = %.2f, want %s", i+2, column, value, row[column])
			}
		}
	}
}

func TestTaxMatchesReturnsWorkedFromTheForms(t *testing.T) {
	for name, c := range map[string]struct {
		household    tax.Household
		agi, taxable float64
	}{
		// 50,000 - 16,100
		"wages": {tax.Household{Age: 30, Wages: 50_000}, 50_000, 33_900},
		// Provisional income is 10,000, under the first threshold.
		"benefits alone are untaxed": {tax.Household{Age: 70, SocialSecurity: 20_000}, 0, 0},
		// 4,500 + 85% of (42,000 - 34,000) is taxed; less 16,100 + 2,050 + 6,000.
		"benefits beside a pension": {
			tax.Household{Age: 70, PensionIncome: 30_000, SocialSecurity: 24_000}, 41_300, 17_150,
		},
		// SE tax is 14,129.55; the QBI deduction is 20% of taxable income.
		"a deferral from profit": {
			tax.Household{Age: 40, SelfEmploymentIncome: 100_000, PretaxRetirement: 20_000}, 72_935.23, 45_468.18,
		},
		// SE tax is 22,878 + 10,712.60; taxable income is past the phase-out, so $400 is left.
		"profit far above the QBI threshold": {
			tax.Household{Age: 40, SelfEmploymentIncome: 400_000}, 383_204.70, 366_704.70,
		},
		// The spouse has a wage base of her own: SE tax is 7,064.78, and QBI 46,467.61.
		"a spouse's profit": {tax.Household{
			FilingStatus: tax.MarriedJoint, Age: 40, Wages: 200_000, SpouseSelfEmploymentIncome: 50_000,
		}, 246_467.61, 204_974.09},
	} {
		h := c.household
		h.Year = 2026
		if h.FilingStatus == "" {
			h.FilingStatus = tax.Single
		}
		if got := compute(t, h); math.Abs(got.AGI-c.agi) > 0.02 || math.Abs(got.TaxableIncome-c.taxable) > 0.02 {
			t.Errorf("%s: got %+v, want AGI %v and taxable income %v", name, got, c.agi, c.taxable)
		}
	}
}

func TestCreditsCanExceedTheTax(t *testing.T) {
	// 10% and 12% of 15,850, less 4,400 capped at 1,585 + 3,400, less 7,316 - 21.06% of 16,110.
	got := compute(t, tax.Household{Year: 2026, FilingStatus: tax.HeadOfHousehold, Age: 30, Wages: 40_000, Children: 2})
	if want := 1585 - 4400 - 3923.23; math.Abs(got.IncomeTax-want) > 0.01 || got.PayrollTax != 3060 {
		t.Errorf("got %+v, want income tax %.2f and payroll tax 3060", got, want)
	}
}

func TestBadInputNamesItsField(t *testing.T) {
	for field, spoil := range map[string]func(*tax.Household){
		"year":                   func(h *tax.Household) { h.Year = 1999 },
		"filing_status":          func(h *tax.Household) { h.FilingStatus = "widow" },
		"wages":                  func(h *tax.Household) { h.Wages = -1 },
		"self_employment_income": func(h *tax.Household) { h.SelfEmploymentIncome = math.NaN() },
		"spouse_wages":           func(h *tax.Household) { h.SpouseWages = 10 },
		"pretax_retirement":      func(h *tax.Household) { h.PretaxRetirement = 2000 },
		"children":               func(h *tax.Household) { h.Children = -1 },
	} {
		h := tax.Household{Year: 2026, FilingStatus: tax.Single, Age: 30, Wages: 1000}
		spoil(&h)
		if _, err := tax.Compute(h); fault.CodeOf(err) != fault.Invalid || !strings.HasPrefix(err.Error(), field+" is") {
			t.Errorf("%s: got %v", field, err)
		}
	}
}

func TestLatestYearHasFiguresAndIsNotInTheFuture(t *testing.T) {
	for date, want := range map[string]int{
		"2026-12-31": 2026, "2027-01-02": 2027, "2040-06-01": 2027, "2001-01-01": 2025,
	} {
		if got := tax.LatestYear(date); got != want {
			t.Errorf("LatestYear(%s) = %d, want %d", date, got, want)
		}
	}
}

func TestLimitsFollowAgeAndIncome(t *testing.T) {
	limits := tax.LimitsOf(2026)
	single := tax.Household{Year: 2026, FilingStatus: tax.Single}
	for name, c := range map[string][2]float64{
		"deferral at 49":        {limits.DeferralAt(49), 24_500},
		"deferral at 61":        {limits.DeferralAt(61), 35_750},
		"deferral at 64":        {limits.DeferralAt(64), 32_500},
		"solo plan":             {limits.Solo(40, 100_000, 0), 44_500},
		"solo beside a job":     {limits.Solo(40, 100_000, 24_500), 20_000},
		"solo on little profit": {limits.Solo(40, 10_000, 0), 10_000},
		"solo at its cap":       {limits.Solo(55, 500_000, 0), 80_000},
		"Roth halfway out":      {tax.RothLimit(single, 160_500, 7500), 3750},
		"Roth out":              {tax.RothLimit(single, 168_000, 7500), 0},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

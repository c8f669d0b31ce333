package finance_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/market"
	_ "turnout/backend/seeded"
)

func outlookOf(t *testing.T, text string) finance.Outlook {
	t.Helper()
	return finance.ComputeOutlook(profile(t, text), optimize(t, text), financetest.Setting())
}

func TestLoansAndGrowthMatchTheirClosedFormsToTheCent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		balance := rapid.Float64Range(1000, 900_000).Draw(t,
			"balance")
		percent := rapid.Float64Range(0.5, 30).Draw(t, "rate")
		r, g := percent/1200, math.Pow(1.05, 1.0/12)-1
		payment := math.Ceil(balance * r / (1 - math.Pow(1+r, -rapid.Float64Range(6, 360).Draw(t, "term"))))
		h := finance.NewHousehold(finance.Profile{
			MonthlyTakeHome: new(payment + 1500), OtherInvestments: new(10_000.0),
			Debts: []finance.Debt{{Kind: "car", Balance: &balance, RatePercent: &percent, MonthlyPayment: &payment}},
		}, financetest.Setting())
		plan := finance.Plan{Budget: []finance.Line{{Kind: finance.LineInvesting, MonthlyAmount: new(500.0)}}}

		months := int(math.Ceil(-math.Log(1-r*balance/payment)/math.Log(1+r) - 0.005/payment))
		if got, _ := finance.PayoffMonths(balance, percent, payment); got != months || h.Project(plan).Payoff[0] != months {
			t.Fatalf("paid off in %d and %d months, want %d", got, h.Project(plan).Payoff[0], months)
		}
		for m := range h.Months(plan) {
			if m.Number == months {
				break
			}
			n := float64(m.Number)
			owed := balance*math.Pow(1+r, n) - payment*(math.Pow(1+r, n)-1)/r
			grown := 10_000*math.Pow(1+g, n) + 500*(math.Pow(1+g, n)-1)/g
			if math.Abs(m.Owed[0]-owed) >= 0.005 || math.Abs(m.Brokerage-grown) >= 0.005 {
				t.Fatalf("month %d: owes %v and holds %v, want %v and %v", m.Number, m.Owed[0], m.Brokerage, owed, grown)
			}
		}
	})
}

func TestWithdrawalRatesLastedInNineOfTenHistoricalWindows(t *testing.T) {
	h := finance.NewHousehold(finance.Profile{}, financetest.Setting())
	for age := 30; age < 95; age++ {
		got, err := market.Backtest(market.Scenario{
			StocksPercent: 100 * market.Stocks, Years: 95 - age, WithdrawalPercent: h.WithdrawalPercent(age),
		})
		if err != nil || got.SuccessPercent < 90 {
			t.Errorf("from %d, %v%% lasted in %v%% of windows (%v)", age, h.WithdrawalPercent(age), got.SuccessPercent, err)
		}
	}
}

// The expected hash changes when the method does, but must be the same on every machine.
func TestOutlookHasTheSameBitsEverywhere(t *testing.T) {
	const want = "6469230449c5029a"
	outlook := encode(t, outlookOf(t, family))
	if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(outlook))); got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
	reseeded := financetest.Setting()
	reseeded.Seed++
	if encode(t, finance.ComputeOutlook(profile(t, family), optimize(t, family), reseeded)) == outlook {
		t.Error("the seed changes nothing")
	}
}

func TestTheMedianFollowsTheProjectionAndDebtsEndOnTheirDates(t *testing.T) {
	plan, outlook := optimize(t, family), outlookOf(t, family)
	tenYears := outlook.Savings[slices.IndexFunc(outlook.Savings, func(b finance.Band) bool {
		return b.Date == "2037-01"
	})]
	for m := range finance.NewHousehold(profile(t, family), financetest.Setting()).Months(plan) {
		if m.Number == 120 && (math.Abs(tenYears.P50/m.Savings()-1) > 0.05 || tenYears.P10 > 0.9*m.Savings() ||
			tenYears.P90 < 1.1*m.Savings()) {
			t.Errorf("the band is %+v, and the projection %v", tenYears, m.Savings())
		}
	}
	for i, debt := range outlook.Debts {
		if last := debt.Points[len(debt.Points)-1]; last.Balance != 0 || last.Date != *plan.Debts[i].PayoffDate ||
			len(debt.Points) > 50 {
			t.Errorf("%s ends at %+v, after %d points", debt.Name, last, len(debt.Points))
		}
	}
}

// A 4% withdrawal lasts 30 years in most futures; 8% does so in few.
func TestChanceFallsAsARetireeSpendsMore(t *testing.T) {
	p := profile(t, `{"age":65,"retired":true,"annual_gross_income":0,"retirement_savings":1200000,"monthly_spending":4000}`)
	for monthly, want := range map[float64][2]float64{2000: {0.99, 1}, 4000: {0.85, 0.95}, 8000: {0.1, 0.35}} {
		goal := finance.ComputeOutlook(p, finance.Plan{MonthlyShortfall: &monthly}, financetest.Setting()).Goals[0]
		if goal.Chance < want[0] || goal.Chance > want[1] || goal.Low > goal.Chance || goal.High < goal.Chance ||
			goal.High-goal.Low > 0.03 {
			t.Errorf("spending %v: %+v", monthly, goal)
		}
	}
}

func TestIncomeDrawnFromAPortfolioRunsItDown(t *testing.T) {
	const retiree = `{"age":65,"retired":true,"retirement_savings":300000,"incomes":[{"kind":"other","amount":40000,"per":"year","quote":%q}]}`
	drawn := outlookOf(t, fmt.Sprintf(retiree, "40k a year from my IRA"))
	rent := outlookOf(t,
		fmt.Sprintf(retiree, "40k a year from a rental"))
	if drawn.Goals[0].Chance > 0.1 || rent.Goals[0].Chance < 0.99 {
		t.Errorf("withdrawals: %+v\nrent: %+v", drawn.Goals, rent.Goals)
	}
}

func TestAssumptionsSayWhereTheyCameFrom(t *testing.T) {
	got := map[string]string{}
	for _, a := range outlookOf(t, `{"assumptions":{"return_percent":3},`+family[1:]).Assumptions {
		got[a.Name] = fmt.Sprint(a.Value, " ", a.Source)
	}
	for name, want := range map[string]string{
		"return_percent": "3 corrected", "retirement_age": "62 stated", "state_tax_percent": "4 default",
	} {
		if got[name] != want {
			t.Errorf("%s is %q, want %q", name, got[name], want)
		}
	}
}

func BenchmarkComputeOutlook(b *testing.B) {
	p, s := profile(b, family), financetest.Setting()
	plan := finance.Optimize(p, nil, s)
	for b.Loop() {
		finance.ComputeOutlook(p, plan, s)
	}
}

package market_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/fault"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/market"
	_ "turnout/backend/seeded"
)

func trinity(t *testing.T, stocks, years, withdrawal float64) float64 {
	t.Helper()
	got, err := market.Backtest(market.Scenario{
		StocksPercent: stocks, Years: int(years), WithdrawalPercent: withdrawal, FirstYear: 1926, LastYear: 1995,
	})
	if err != nil {
		t.Fatal(err)
	}
	return got.SuccessPercent
}

func TestBacktestIsCloseToTheTrinityTable(t *testing.T) {
	rows, gaps := financetest.Cases(t, "../../../../shared/data/trinity.csv"), 0.0
	for _, row := range rows {
		got := trinity(t, row.Number(t, "stocks_percent"), row.Number(t, "years"), row.Number(t, "withdrawal_percent"))
		gaps += math.Abs(got - row.Number(t, "success_percent"))
	}
	mean := gaps / float64(len(rows))
	t.Logf("mean gap: %.2f points", mean)
	if mean > 2.25 {
		t.Error("the mean gap is over 2.25 points")
	}
}

// The figures are from table 3 of Cooley, Hubbard and Walz (1998).
func TestFourPercentLastsThirtyYearsAsOftenAsPublished(t *testing.T) {
	for stocks, want := range map[float64]float64{100: 95, 75: 98, 50: 95, 25: 71} {
		if got := trinity(t, stocks, 30, 4); math.Round(got) != want {
			t.Errorf("%v%% stocks: %.1f, want %v", stocks, got, want)
		}
	}
}

func TestBadScenarioNamesItsField(t *testing.T) {
	for field, s := range map[string]market.Scenario{
		"stocks_percent":     {StocksPercent: 101, Years: 30},
		"withdrawal_percent": {WithdrawalPercent: -1, Years: 30},
		"years":              {Years: 30, FirstYear: 2000, LastYear: 2010},
		"first_year":         {Years: 30, FirstYear: 1700},
		"last_year":          {Years: 30, LastYear: 2100},
	} {
		if _, err := market.Backtest(s); fault.CodeOf(err) != fault.Invalid ||
			!strings.HasPrefix(err.Error(), field+" is") {
			t.Errorf("%s: got %v", field, err)
		}
	}
}

func TestMedianPathEarnsTheAssumedReturn(t *testing.T) {
	simulation := market.NewSimulation(7, 0.05)
	balances := slices.Repeat([]float64{1}, market.Paths)
	flows := make([]float64, market.Paths)
	for range 30 {
		simulation.Year(balances, flows)
	}
	at := market.Percentiles(balances, 10, 50, 90)
	if yearly := math.Pow(at[1], 1.0/30) - 1; math.Abs(yearly-0.05) > 0.002 || at[2] < 3*at[0] {
		t.Errorf("the median earns %.4f a year, between %.2f and %.2f", yearly, at[0], at[2])
	}
}

func TestPercentilesAgreeWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.OneOf(rapid.Float64Range(-1e6, 1e6), rapid.Just(0.0)), 1, 300).Draw(t, "values")
		sorted := slices.Sorted(slices.Values(values))
		percents := []int{0, 10, 50, 90, 100}
		for i, got := range market.Percentiles(values, percents...) {
			if want := sorted[(len(sorted)-1)*percents[i]/100]; got != want {
				t.Fatalf("percentile %d = %v, want %v", percents[i], got, want)
			}
		}
	})
}

func TestRootAgreesWithPow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(1, 1e6).Draw(t, "x")
		n := rapid.IntRange(1, 200).Draw(t, "n")
		if got, want := market.Root(x, n), math.Pow(x, 1/float64(n)); math.Abs(got/want-1) > 1e-13 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestIntervalIsWilsons(t *testing.T) {
	if low, high := market.Interval(0.9); math.Abs(low-0.89138) > 1e-5 || math.Abs(high-0.90801) > 1e-5 {
		t.Errorf("got %v to %v", low, high)
	}
}

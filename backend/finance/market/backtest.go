package market

import (
	"cmp"

	"turnout/backend/fault"
)

// Scenario is a retirement to try in every window of history.
type Scenario struct {
	StocksPercent     float64 `json:"stocks_percent" minimum:"0" maximum:"100" doc:"The rest is in bonds"`
	Years             int     `json:"years" minimum:"1"`
	WithdrawalPercent float64 `json:"withdrawal_percent" minimum:"0" maximum:"100" doc:"Of the starting balance; it rises with inflation"`
	FirstYear         int     `json:"first_year,omitempty" doc:"By default the first on record"`
	LastYear          int     `json:"last_year,omitempty" doc:"By default the last on record"`
}

// Success says how often the money lasted.
type Success struct {
	SuccessPercent float64 `json:"success_percent"`
	Windows        int     `json:"windows"`
}

// Backtest tries every overlapping window. The portfolio is rebalanced yearly
// and pays no tax or fee; each withdrawal comes at the year's end, raised by
// that year's inflation.
func Backtest(s Scenario) (Success, error) {
	records, err := s.records()
	if err != nil {
		return Success{}, err
	}
	windows, lasted := len(records)-s.Years+1, 0
	for start := range windows {
		if s.lasts(records[start : start+s.Years]) {
			lasted++
		}
	}
	return Success{SuccessPercent: float64(100*lasted) / float64(windows), Windows: windows}, nil
}

func (s Scenario) lasts(window []record) bool {
	balance, withdrawal := 1.0, s.WithdrawalPercent/100
	for _, year := range window {
		withdrawal = float64(withdrawal * (1 + year.inflation))
		balance = float64(balance*year.growth(s.StocksPercent/100)) - withdrawal
		if balance <= 0 {
			return false
		}
	}
	return true
}

// records checks the scenario, and returns the years that it covers.
func (s Scenario) records() ([]record, error) {
	all := history()
	earliest, latest := all[0].year, all[len(all)-1].year
	first, last := cmp.Or(s.FirstYear, earliest), cmp.Or(s.LastYear, latest)
	for _, field := range [...]struct {
		name             string
		value, low, high float64
	}{
		{"stocks_percent", s.StocksPercent, 0, 100},
		{"withdrawal_percent", s.WithdrawalPercent, 0, 100},
		{"first_year", float64(first), float64(earliest), float64(latest)},
		{"last_year", float64(last), float64(first), float64(latest)},
		{"years", float64(s.Years), 1, float64(last - first + 1)},
	} {
		if inRange := field.value >= field.low && field.value <= field.high; !inRange {
			return nil, fault.New(fault.Invalid, "%s is %g; it must be from %g to %g",
				field.name, field.value, field.low, field.high)
		}
	}
	return all[first-earliest : last-earliest+1], nil
}

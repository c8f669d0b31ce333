package tax

import (
	_ "embed"
	"encoding/json"
	"strconv"
	"sync"
)

//go:embed figures.json
var figuresJSON []byte

// figures are the amounts that the law sets anew each year.
type figures struct {
	Year                  int       `json:"year"`
	Rates                 []float64 `json:"rates"`
	SeniorDeduction       float64   `json:"senior_deduction"`
	ChildCredit           float64   `json:"child_credit"`
	ChildCreditRefundable float64   `json:"child_credit_refundable"`
	EarnedCredit          [4]struct {
		Maximum  float64 `json:"maximum"`
		PhaseIn  float64 `json:"phase_in"`
		PhaseOut float64 `json:"phase_out"`
	} `json:"earned_credit"`
	WageBase        float64                   `json:"wage_base"`
	QBIMinimum      float64                   `json:"qbi_minimum"`
	QBIMinimumNeeds float64                   `json:"qbi_minimum_needs"`
	Limits          Limits                    `json:"limits"`
	Statuses        map[string]*statusFigures `json:"statuses"`
}

type statusFigures struct {
	BracketTops          []float64  `json:"bracket_tops"`
	StandardDeduction    float64    `json:"standard_deduction"`
	AgedAddition         float64    `json:"aged_addition"`
	SeniorPhaseOut       float64    `json:"senior_phase_out"`
	ChildCreditPhaseOut  float64    `json:"child_credit_phase_out"`
	EarnedCreditPhaseOut [4]float64 `json:"earned_credit_phase_out"`
	MedicareThreshold    float64    `json:"medicare_threshold"`
	QBIThreshold         float64    `json:"qbi_threshold"`
	QBIWidth             float64    `json:"qbi_width"`
	BenefitThresholds    [2]float64 `json:"benefit_thresholds"`
	RothPhaseOut         [2]float64 `json:"roth_phase_out"`
}

// years holds consecutive years, the earliest first.
var years = sync.OnceValue(func() []figures {
	var all []figures
	if err := json.Unmarshal(figuresJSON, &all); err != nil {
		panic("tax: figures.json: " + err.Error())
	}
	return all
})

func nearest(year int) *figures {
	all := years()
	return &all[min(max(year, all[0].Year), all[len(all)-1].Year)-all[0].Year]
}

// NearestYear returns the year with verified figures that is closest to year.
func NearestYear(year int) int { return nearest(year).Year }

// LatestYear returns the latest year with verified figures that is not after
// the date's (YYYY-MM-DD). A date before them all gets the earliest, and one
// that cannot be read gets the latest.
func LatestYear(date string) int {
	year, err := strconv.Atoi(date[:min(4, len(date))])
	if err != nil {
		year = years()[len(years())-1].Year
	}
	return NearestYear(year)
}

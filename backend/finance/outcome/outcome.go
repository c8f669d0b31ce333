// Package outcome owns the measure of what a plan is worth. It plays any plan forward by the same rules, and says how
// much better or worse off the household ends than with the built-in planner's plan. It goes by what a plan does with
// the money, and not by what it claims.
package outcome

import (
	"math"

	"turnout/backend/finance"
)

const (
	// Years is how long a plan is played.
	Years  = 10
	months = 12 * Years
	// MostScore bounds the score on both sides. A twentieth of that range, the default margin, is 2% of pay.
	MostScore = 20
)

// Outcome compares a plan with the built-in planner's plan for the same household.
type Outcome struct {
	Dollars  *float64 `json:"dollars" doc:"How much better off the household is after ten years than with the built-in plan, in today's money; null if unknown"`
	Score    *float64 `json:"score" minimum:"-20" maximum:"20" doc:"Near 0, the dollars as a percentage of ten years' take-home pay. It flattens toward its bounds"`
	Currency string   `json:"currency" doc:"The ISO 4217 code of all the amounts"`
	Parts    []Part   `json:"parts" nullable:"false" doc:"Where the difference comes from. They add up to the dollars"`
	NoBudget bool     `json:"no_budget,omitempty" doc:"The plan has no budget, so this is the outcome of paying the minimums and spending the rest"`
	Unknown  string   `json:"unknown,omitempty" doc:"Why there is no outcome"`
}

// Part is one source of the difference.
type Part struct {
	Name    string  `json:"name" enum:"spending,interest,match,tax,growth,late_goals,bad_months"`
	Label   string  `json:"label"`
	Dollars float64 `json:"dollars" doc:"More is better: interest that is saved counts above 0"`
}

// The parts, as indexes of gains.
const (
	spending = iota
	interest
	match
	tax
	growth
	lateGoals
	badMonths
	partCount
)

// gains holds what each part has added to the household's worth. A cost is below 0.
type gains [partCount]float64

var parts = [partCount]Part{
	spending:  {Name: "spending", Label: "Spending"},
	interest:  {Name: "interest", Label: "Interest"},
	match:     {Name: "match", Label: "Employer match"},
	tax:       {Name: "tax", Label: "Tax"},
	growth:    {Name: "growth", Label: "Investment growth"},
	lateGoals: {Name: "late_goals", Label: "Late goals"},
	badMonths: {Name: "bad_months", Label: "Bad months"},
}

// Of plays a plan and the built-in plan for one household, and returns the difference.
func Of(profile finance.Profile, plan finance.Plan, setting finance.Setting) Outcome {
	h := finance.NewHousehold(profile, setting)
	means := max(h.TakeHome, outgoings(h))
	switch {
	case !h.IncomeKnown:
		return Unknown(h, "The household's pay is not known.")
	case means == 0:
		return Unknown(h, "The household has no pay, and its costs are not known.")
	}
	read := readOrders(h, plan)
	played, builtIn := play(h, read), play(h, readOrders(h, finance.Optimize(profile, nil, setting)))

	result := Outcome{Currency: h.Currency, NoBudget: read.noBudget}
	dollars := 0.0
	for i, part := range parts {
		part.Dollars = math.Round(played.gains[i]-builtIn.gains[i]) + 0 // adding 0 turns -0 into 0
		dollars += part.Dollars
		result.Parts = append(result.Parts, part)
	}
	result.Dollars, result.Score = &dollars, new(score(dollars, means))
	return result
}

// Unknown returns the outcome of a plan that cannot be played.
func Unknown(h *finance.Household, reason string) Outcome {
	return Outcome{Currency: h.Currency, Parts: []Part{}, Unknown: reason}
}

// score bounds the dollars. It bends where a cap would cut, so that of two very poor plans the poorer still scores less.
func score(dollars, monthlyMeans float64) float64 {
	percent := 100 * dollars / (months * monthlyMeans)
	bent := percent / math.Sqrt(1+times(percent/MostScore, percent/MostScore))
	return math.Round(bent*1e4)/1e4 + 0
}

// outgoings is what a month costs, debt payments included.
func outgoings(h *finance.Household) float64 { return h.Needs + h.Wants + h.Minimums }

// times is for a product that is then added to something. The conversion keeps ARM from fusing the two operations,
// which would give other results there.
func times(rate, amount float64) float64 { return float64(rate * amount) }

func sum(amounts []float64) (total float64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}

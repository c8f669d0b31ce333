package experiment

import (
	"math"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// Amount is the size and cost of some calls that have not been made yet.
type Amount struct {
	Calls        float64  `json:"calls"`
	InputTokens  float64  `json:"input_tokens"`
	OutputTokens float64  `json:"output_tokens"`
	TotalTokens  float64  `json:"total_tokens"`
	CostUSD      *float64 `json:"cost_usd"`
	CappedUSD    *float64 `json:"capped_usd" doc:"The cost if each of these calls used its whole output cap"`
}

// callTotals sums predicted calls.
type callTotals struct {
	calls, input, output float64
	standard, flex       costs
}

// costs are in US dollars. An unknown one is NaN, so that any sum with it is unknown too.
type costs struct{ expected, capped float64 }

func costsOf(call orchestrator.PredictedCall, prices model.Prices, tier model.Tier) costs {
	costWith := func(outputTokens int) float64 {
		if usd := prices.EstimateOn(tier, call.Model, int64(call.InputTokens), int64(outputTokens)); usd != nil {
			return *usd
		}
		return math.NaN()
	}
	return costs{costWith(*call.OutputTokens), costWith(call.MaxTokens)}
}

func (c *costs) addScaled(other costs, scale float64) {
	c.expected += other.expected * scale
	c.capped += other.capped * scale
}

func (t *callTotals) add(call orchestrator.PredictedCall, prices model.Prices) {
	t.addScaled(callTotals{
		calls: 1, input: float64(call.InputTokens), output: float64(*call.OutputTokens),
		standard: costsOf(call, prices, model.Standard), flex: costsOf(call, prices, model.Flex),
	}, 1)
}

// addScaled adds other totals, as if each of their calls were made that often.
func (t *callTotals) addScaled(other callTotals, scale float64) {
	t.calls += other.calls * scale
	t.input += other.input * scale
	t.output += other.output * scale
	t.standard.addScaled(other.standard, scale)
	t.flex.addScaled(other.flex, scale)
}

func (t callTotals) amount(tier model.Tier) Amount {
	a := Amount{Calls: math.Round(t.calls), InputTokens: math.Round(t.input), OutputTokens: math.Round(t.output)}
	a.TotalTokens = a.InputTokens + a.OutputTokens
	cost := t.standard
	if tier == model.Flex {
		cost = t.flex
	}
	if !math.IsNaN(cost.expected) {
		a.CostUSD = &cost.expected
	}
	if !math.IsNaN(cost.capped) {
		a.CappedUSD = &cost.capped
	}
	return a
}

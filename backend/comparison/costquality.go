package comparison

import (
	"math"
	"slices"

	"turnout/backend/measure"
)

// overall is a pipeline's mean of a measure, or nil.
func (p Pipeline) overall(name string) *float64 { return p.Groups[0].Measures[name].Mean }

func (p Pipeline) ranNoModel() bool {
	calls := p.overall(measure.Calls)
	return calls != nil && *calls == 0
}

// costQuality averages every pipeline over the same personas, so that none gains by failing on the hard ones.
func (t *table) costQuality(c *Comparison) CostQuality {
	chart := CostQuality{Cost: c.Effort, Points: []Point{}}
	unpriced := func(p Pipeline) bool { return p.Runs.Measured() > 0 && p.overall(measure.CostUSD) == nil }
	if c.Measure(measure.CostUSD).Shown && !slices.ContainsFunc(c.Pipelines, unpriced) {
		chart.Cost = measure.CostUSD
	}
	quality, common := t.reader(c.Quality), t.personas
	costs := make([]reader, len(t.Arms)) // nil for a pipeline that has no point
	estimated := func(p Pipeline) bool { return p.ranNoModel() && c.Measure(chart.Cost).Unit == "tokens" }
	for arm, p := range c.Pipelines {
		cost := chart.Cost
		if estimated(p) {
			cost = measure.EstimatedTokens
		}
		if p.overall(cost) != nil && p.overall(c.Quality) != nil {
			costs[arm] = t.reader(cost)
			common = filter(common, func(who personaRuns) bool {
				return !math.IsNaN(who.mean(arm, costs[arm]) + who.mean(arm, quality))
			})
		}
	}
	for arm, p := range c.Pipelines {
		if costs[arm] == nil || len(common) == 0 {
			continue
		}
		point := Point{Pipeline: p.Name, Estimated: estimated(p)}
		point.Cost, point.CostCI = meanOf(knownMeans(common, arm, costs[arm]))
		point.Quality, point.QualityCI = meanOf(knownMeans(common, arm, quality))
		point.CostCI, point.QualityCI = t.scales[chart.Cost].clip(point.CostCI), t.scales[c.Quality].clip(point.QualityCI)
		chart.Personas = len(common)
		chart.Points = append(chart.Points, point)
	}
	better := 1.0
	if c.Measure(c.Quality).LowerIsBetter {
		better = -1
	}
	for i, point := range chart.Points {
		chart.Points[i].Frontier = !slices.ContainsFunc(chart.Points, func(other Point) bool {
			saving, gain := point.Cost-other.Cost, (other.Quality-point.Quality)*better
			return saving >= 0 && gain >= 0 && saving+gain > 0
		})
	}
	return chart
}

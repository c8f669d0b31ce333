package chart

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/comparison"
	"turnout/backend/measure"
	"turnout/backend/report/number"
)

func costQuality(c *comparison.Comparison) []Chart {
	if len(c.CostQuality.Points) == 0 {
		return nil
	}
	return []Chart{{
		"cost-quality", "Cost against quality",
		fmt.Sprintf("Means with 95%% intervals, over the %d personas that every pipeline measured. "+
			"A filled dot is a pipeline that no other beats on both. "+
			"These intervals stop at a measure's limits, and are not paired: two may overlap though the pipelines differ.",
			c.CostQuality.Personas) + failuresNote(c),
		func(drawn *canvas) {
			drawCostQuality(drawn, c.CostQuality.Points, c.Measure(c.CostQuality.Cost), c.Measure(c.Quality))
		},
	}}
}

func failuresNote(c *comparison.Comparison) string {
	if c.Experiment.Progress.Failed == 0 {
		return ""
	}
	return " The " + number.Plural(c.Experiment.Progress.Failed, "failed run") + ", and what they cost, are left out."
}

// bounds returns the lowest and highest value that a run can have of a measure of quality.
func bounds(m measure.Measure) (low, high float64) {
	switch {
	case m.Range != nil:
		return m.Range.Low, m.Range.High
	case m.Unit == "share":
		return 0, 1
	}
	return math.Inf(-1), math.Inf(1)
}

func drawCostQuality(c *canvas, points []comparison.Point, cost, quality measure.Measure) {
	across, up := axis{axisTitle(cost) + " for a run", cost, []float64{0}}, axis{title: axisTitle(quality), measure: quality}
	for _, point := range points {
		across.extent = append(across.extent, value{at: &point.Cost, interval: point.CostCI}.extent()...)
		up.extent = append(up.extent, value{at: &point.Quality, interval: point.QualityCI}.extent()...)
	}
	low, high := bounds(quality)
	if width := high - low; !math.IsInf(width, 0) && slices.Max(up.extent)-slices.Min(up.extent) < width/100 {
		up.extent = append(up.extent, max(up.extent[0]-width/20, low), min(up.extent[0]+width/20, high))
	}
	p := newPlane(c, across, up, 270)
	for _, point := range points {
		x, y := p.x.at(point.Cost), p.y.at(point.Quality)
		if ci := point.CostCI; ci != nil {
			p.whisker(p.x.at(ci.Low), y, p.x.at(ci.High), y, c.accent)
		}
		p.errorBar(x, point.QualityCI, c.accent)
		if point.Frontier {
			c.dot(x, y, 4.5, c.accent, c.accent)
		} else {
			c.dot(x, y, 4.5, c.grid, c.accent)
		}
		p.reserve(x, y, x, y, 6)
	}
	for _, point := range points {
		name := point.Pipeline
		if point.Estimated && cost.Name != measure.EstimatedTokens {
			name += " (estimated)"
		}
		p.name(p.x.at(point.Cost), p.y.at(point.Quality), name, c.ink)
	}
}

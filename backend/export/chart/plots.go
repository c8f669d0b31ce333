package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/experiment/comparison"
	"turnout/backend/stats"
)

func changeIn(m comparison.Measure) string {
	if m.Own {
		return "Change in " + m.Label
	}
	return "Change in " + strings.ToLower(m.Label)
}

// SpreadName names the chart of a contrast's personas, by the contrast's index.
func SpreadName(contrast int) string { return fmt.Sprint("spread-", contrast+1) }

func spreads(c *comparison.Comparison) (charts []Chart) {
	for i, contrast := range c.Contrasts {
		if len(contrast.Spread) == 0 {
			continue
		}
		charts = append(charts, Chart{
			SpreadName(i), "Persona by persona: " + contrast.Pipeline,
			fmt.Sprintf("Against %s, %d did better, %d the same and %d worse (%s).", c.Baseline, contrast.Better, contrast.Same, contrast.Worse, Among(contrast.Among)),
			func(drawn *canvas) { drawSpread(drawn, contrast, c.Measure(c.Quality)) },
		})
	}
	return charts
}

// drawSpread gives the ties a narrow bar of their own, at zero.
func drawSpread(c *canvas, contrast comparison.Contrast, quality comparison.Measure) {
	across, up := axis{changeIn(quality), quality, []float64{0}}, axis{title: "Personas", extent: []float64{0, 5}}
	for _, bin := range contrast.Spread {
		across.extent = append(across.extent, bin.Low, bin.High, -bin.Low, -bin.High)
		up.extent = append(up.extent, 1.1*float64(bin.Personas))
	}
	p := newPlane(c, across, up, 170)
	sides, fills := []string{"worse", "better"}, []string{c.loss, c.muted, c.accent} // below, at and above zero
	if quality.LowerIsBetter {
		slices.Reverse(sides)
		slices.Reverse(fills)
	}
	const tieRoom = 6.0
	zero := p.x.at(0)
	for _, bin := range contrast.Spread {
		left, right := zero-tieRoom, zero+tieRoom
		if bin.High > 0 {
			left, right = max(p.x.at(bin.Low), right)+1, p.x.at(bin.High)-1
		} else if bin.Low < 0 {
			left, right = p.x.at(bin.Low)+1, min(p.x.at(bin.High), left)-1
		}
		top := p.y.at(float64(bin.Personas))
		c.box(left, top, right, p.y.at(0), fills[cmp.Compare(bin.Low+bin.High, 0)+1])
		c.text((left+right)/2, top-8, fmt.Sprint(bin.Personas), c.ink, centred+small)
	}
	c.text(p.x.from, c.bottom-6, "← "+sides[0], fills[0], fromLeft)
	c.text(p.x.to, c.bottom-6, sides[1]+" →", fills[2], fromRight)
}

func costQuality(c *comparison.Comparison) []Chart {
	if len(c.CostQuality.Points) == 0 {
		return nil
	}
	return []Chart{{
		"cost-quality", "Cost against quality",
		fmt.Sprintf("Means with 95%% intervals, over the %d personas that every pipeline measured. A filled dot is a pipeline that no other beats on both. "+
			"These intervals are not paired: two may overlap though the pipelines differ.", c.CostQuality.Personas),
		func(drawn *canvas) {
			drawCostQuality(drawn, c.CostQuality.Points, c.Measure(c.CostQuality.Cost), c.Measure(c.Quality))
		},
	}}
}

func drawCostQuality(c *canvas, points []comparison.Point, cost, quality comparison.Measure) {
	across, up := axis{titled(cost) + " for a run", cost, []float64{0}}, axis{title: titled(quality), measure: quality}
	for _, point := range points {
		across.extent = append(across.extent, value{&point.Cost, point.CostCI}.extent()...)
		up.extent = append(up.extent, value{&point.Quality, point.QualityCI}.extent()...)
	}
	p := newPlane(c, across, up, 270)
	for _, point := range points {
		x, y := p.x.at(point.Cost), p.y.at(point.Quality)
		if ci := point.CostCI; ci != nil {
			p.whisker(p.x.at(ci.Low), y, p.x.at(ci.High), y, c.accent)
		}
		p.upright95(x, point.QualityCI, c.accent)
		if point.Frontier {
			c.dot(x, y, 4.5, c.accent, c.accent)
		} else {
			c.dot(x, y, 4.5, c.grid, c.accent)
		}
		p.reserve(x, y, x, y, 6)
	}
	for _, point := range points {
		name := point.Pipeline
		if point.Estimated && cost.Name != comparison.EstimatedTokens {
			name += " (estimated)"
		}
		p.name(p.x.at(point.Cost), p.y.at(point.Quality), name, c.ink)
	}
}

func (p *plane) whisker(x1, y1, x2, y2 float64, stroke string) {
	p.line(x1, y1, x2, y2, stroke, 1)
	p.reserve(x1, y1, x2, y2, 1)
}

func (p *plane) upright95(x float64, interval *stats.Interval, stroke string) {
	if interval != nil {
		p.whisker(x, p.y.at(interval.Low), x, p.y.at(interval.High), stroke)
	}
}

// thresholds has a chart for each number that can be tried, or one of the rules alone.
func thresholds(c *comparison.Comparison) (charts []Chart) {
	t := c.Thresholds
	if t == nil {
		return nil
	}
	curves := t.Curves
	if len(curves) == 0 {
		curves = []comparison.Curve{{}}
	}
	for i, curve := range curves {
		caption := fmt.Sprintf("What skipping %s would have done over all %d personas, from the runs of %s and %s, with 95%% intervals. ", t.Step, t.Personas, t.Full, t.Skipping)
		if curve.Value != "" {
			caption += fmt.Sprintf("Dots skip where %s is below a threshold. ", curve.Value)
		}
		charts = append(charts, Chart{
			fmt.Sprint("thresholds-", i+1), "What other rules would have done",
			caption + "Diamonds are rules, and the dashed line is skipping as often at random.",
			func(drawn *canvas) { drawThresholds(drawn, t, curve, c.Measure(c.Quality)) },
		})
	}
	return charts
}

func drawThresholds(c *canvas, t *comparison.Thresholds, curve comparison.Curve, quality comparison.Measure) {
	rules := append(slices.Clone(t.Rules), t.Always)
	up := axis{changeIn(quality), quality, []float64{0}}
	for _, policy := range slices.Concat(rules, curve.Points) {
		up.extent = append(up.extent, value{&policy.Quality, policy.QualityCI}.extent()...)
	}
	p := newPlane(c, axis{"Personas for which " + t.Step + " is skipped", comparison.Measure{Unit: "share"}, []float64{0, 1}}, up, 290)
	place := func(policy comparison.Policy) (x, y float64) { return p.x.at(policy.Skipped), p.y.at(policy.Quality) }
	endX, endY := place(t.Always)
	c.dashes(p.x.at(0), p.y.at(0), endX, endY)
	p.reserveLine(p.x.at(0), p.y.at(0), endX, endY)

	points := slices.SortedFunc(slices.Values(curve.Points), func(a, b comparison.Policy) int { return cmp.Compare(a.Skipped, b.Skipped) })
	for i, policy := range points {
		x, y := place(policy)
		if i > 0 {
			lastX, lastY := place(points[i-1])
			c.line(lastX, lastY, x, y, c.accent, 1.5)
			p.reserveLine(lastX, lastY, x, y)
		}
		p.upright95(x, policy.QualityCI, c.accent)
		c.dot(x, y, 2.5, c.accent, c.accent)
		p.reserve(x, y, x, y, 4)
	}
	for _, policy := range rules {
		x, y := place(policy)
		p.upright95(x, policy.QualityCI, c.loss)
		c.diamond(x, y, c.loss)
		p.reserve(x, y, x, y, 6)
	}
	named := math.Inf(-1)
	for _, policy := range points {
		if x, y := place(policy); policy.Threshold != nil && x-named > 32 { // closer names could pass for each other's
			named = x
			p.name(x, y, "< "+Amount(comparison.Measure{}, *policy.Threshold), c.accent)
		}
	}
	for _, policy := range rules {
		x, y := place(policy)
		p.name(x, y, policy.Label, c.loss)
	}
}

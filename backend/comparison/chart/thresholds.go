package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"turnout/backend/comparison"
	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// thresholds returns a chart for each number that a threshold can be set on.
// If there is no such number, it returns one chart with only the rules.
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
		caption := fmt.Sprintf("What skipping %s would have done over all %d personas, from the runs of %s and %s, "+
			"with 95%% intervals. ", t.Step, t.Personas, t.Full, t.Skipping)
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

func drawThresholds(c *canvas, t *comparison.Thresholds, curve comparison.Curve, quality measure.Measure) {
	rules := append(slices.Clone(t.Rules), t.Always)
	up := axis{changeIn(quality), quality, []float64{0}}
	for _, policy := range slices.Concat(rules, curve.Points) {
		up.extent = append(up.extent, value{at: &policy.Quality, interval: policy.QualityCI}.extent()...)
	}
	p := newPlane(c, axis{
		"Personas for which " + t.Step + " is skipped", measure.Measure{Unit: "share"}, []float64{0, 1},
	}, up, 290)
	place := func(policy comparison.Policy) (x, y float64) { return p.x.at(policy.Skipped), p.y.at(policy.Quality) }
	endX, endY := place(t.Always)
	c.dashes(p.x.at(0), p.y.at(0), endX, endY)
	p.reserveLine(p.x.at(0), p.y.at(0), endX, endY)

	points := slices.SortedFunc(slices.Values(curve.Points), func(a, b comparison.Policy) int {
		return cmp.Compare(a.Skipped, b.Skipped)
	})
	for i, policy := range points {
		x, y := place(policy)
		if i > 0 {
			lastX, lastY := place(points[i-1])
			c.line(lastX, lastY, x, y, c.accent, 1.5)
			p.reserveLine(lastX, lastY, x, y)
		}
		p.errorBar(x, policy.QualityCI, c.accent)
		c.dot(x, y, 2.5, c.accent, c.accent)
		p.reserve(x, y, x, y, 4)
	}
	for _, policy := range rules {
		x, y := place(policy)
		p.errorBar(x, policy.QualityCI, c.loss)
		c.diamond(x, y, c.loss)
		p.reserve(x, y, x, y, 6)
	}
	named := math.Inf(-1)
	for _, policy := range points {
		x, y := place(policy)
		if policy.Threshold != nil && x-named > 32 { // a closer label could be taken for its neighbour's
			named = x
			p.name(x, y, "< "+number.Significant(*policy.Threshold, 2), c.accent)
		}
	}
	for _, policy := range rules {
		x, y := place(policy)
		p.name(x, y, policy.Label, c.loss)
	}
}

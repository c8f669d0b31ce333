package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/measure"
)

func changeIn(m measure.Measure) string {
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
			fmt.Sprintf("Against %s, %d did better, %d the same and %d worse (%s, n = %d).",
				c.Baseline, contrast.Better, contrast.Same, contrast.Worse, contrast.Leading().Label,
				contrast.Better+contrast.Same+contrast.Worse),
			func(drawn *canvas) { drawSpread(drawn, contrast, c.Measure(c.Quality)) },
		})
	}
	return charts
}

// drawSpread gives the ties a narrow bar of their own, at zero.
func drawSpread(c *canvas, contrast comparison.Contrast, quality measure.Measure) {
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

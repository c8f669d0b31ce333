package chart

import (
	"turnout/backend/measure"
)

// Spot is a mean cost and a mean quality.
type Spot struct{ Cost, Quality float64 }

// Tradeoff is what the rules for skipping one step would cost and give.
type Tradeoff struct {
	Cost, Quality     measure.Measure
	Calling, Skipping Spot
	// Limit is the quality at which the margin is used up.
	Limit float64
	// Hindsight and Learnt are lines from Calling to Skipping.
	Hindsight, Learnt []Spot
	Found, Current    *Spot
}

// Chart draws quality against cost.
func (t Tradeoff) Chart(name, title, caption string) Chart {
	return Chart{name, title, caption, t.draw}
}

func (t Tradeoff) draw(c *canvas) {
	across := axis{title: axisTitle(t.Cost) + " for a run", measure: t.Cost}
	up := axis{axisTitle(t.Quality), t.Quality, []float64{t.Limit}}
	spots := append(append([]Spot{t.Calling, t.Skipping}, t.Hindsight...), t.Learnt...)
	if t.Current != nil {
		spots = append(spots, *t.Current)
	}
	for _, spot := range spots {
		across.extent, up.extent = append(across.extent, spot.Cost), append(up.extent, spot.Quality)
	}
	p := newPlane(c, across, up, 300)
	place := func(s Spot) (x, y float64) { return p.x.at(s.Cost), p.y.at(s.Quality) }
	trace := func(spots []Spot, draw func(x1, y1, x2, y2 float64)) {
		for i := 1; i < len(spots); i++ {
			x1, y1 := place(spots[i-1])
			x2, y2 := place(spots[i])
			draw(x1, y1, x2, y2)
			p.reserveLine(x1, y1, x2, y2)
		}
	}
	limit := p.y.at(t.Limit)
	c.line(p.x.from, limit, p.x.to, limit, c.loss, 0.8)
	p.reserveLine(p.x.from, limit, p.x.to, limit)
	trace([]Spot{t.Calling, t.Skipping}, c.dashes)
	trace(t.Hindsight, func(x1, y1, x2, y2 float64) { c.line(x1, y1, x2, y2, c.muted, 1) })
	trace(t.Learnt, func(x1, y1, x2, y2 float64) { c.line(x1, y1, x2, y2, c.accent, 1.5) })

	hollow := func(x, y float64) { c.dot(x, y, 3.5, c.grid, c.ink) }
	marks := []struct {
		spot       *Spot
		name, fill string
		draw       func(x, y float64)
	}{
		{&t.Calling, "Always call", c.ink, hollow},
		{&t.Skipping, "Always skip", c.ink, hollow},
		{t.Found, "The found rule", c.accent, func(x, y float64) { c.dot(x, y, 5, c.accent, c.accent) }},
		{t.Current, "Your rule", c.loss, func(x, y float64) { c.diamond(x, y, c.loss) }},
	}
	for _, mark := range marks {
		if mark.spot != nil {
			x, y := place(*mark.spot)
			mark.draw(x, y)
			p.reserve(x, y, x, y, 6)
		}
	}
	for _, mark := range marks {
		if mark.spot != nil {
			x, y := place(*mark.spot)
			p.name(x, y, mark.name, mark.fill)
		}
	}
	p.name(p.x.to-4, limit, "The margin", c.loss)
	x, y := place(Spot{0.3*t.Calling.Cost + 0.7*t.Skipping.Cost, 0.3*t.Calling.Quality + 0.7*t.Skipping.Quality})
	p.name(x, y, "At random", c.muted)
	if len(t.Hindsight) > 0 {
		x, y = place(t.Hindsight[len(t.Hindsight)*2/3])
		p.name(x, y, "Hindsight", c.muted)
	}
}

package chart

import (
	"slices"

	"turnout/backend/comparison"
	"turnout/backend/measure"
	"turnout/backend/report/number"
	"turnout/backend/stats"
)

// grid is a chart with labelled rows on the left, and beside them a panel for each measure.
type grid struct {
	rows      []label
	panels    []panel
	rowHeight float64 // the least height that a mark needs
	overhang  float64 // how far a mark's label may reach past the largest value
	mark      func(*canvas, panel, scale, value, float64)
}

// label is a row's name, with a note below it. A heading is a row with no values.
type label struct {
	name, note string
	isHeading  bool
}

// panel has a value for each row, on a scale of its own that includes zero.
type panel struct {
	title   string
	measure measure.Measure
	values  []value
}

// value is one figure with its interval. It is unknown if at is nil.
type value struct {
	at       *float64
	interval *stats.Interval
	note     string
	isBlank  bool // the row can have no such figure
}

// differenceValue notes the difference's own n if that is not the n of its row.
func differenceValue(d comparison.Difference, rowPersonas int) value {
	v := value{at: d.Mean}
	if d.CILow != nil {
		v.interval = &stats.Interval{Low: *d.CILow, High: *d.CIHigh}
	}
	if d.Personas != rowPersonas {
		v.note = " (n = " + number.Count(d.Personas) + ")"
	}
	return v
}

const (
	labelRoom = 190.0
	panelGap  = 44.0
)

func (g grid) draw(c *canvas) {
	across := 3
	if len(g.panels) == 4 {
		across = 2
	}
	across = min(across, len(g.panels))
	labels := 0.0
	for _, row := range g.rows {
		labels = min(max(labels, widthOf(row.name), widthOf(row.note)), labelRoom)
	}
	left := margin + labels + panelGap/2
	each := (width - left) / float64(across)
	for band := range slices.Chunk(g.panels, across) {
		top := c.bottom + margin + lineHeight + 4
		middles := g.drawLabels(c, top)
		for i, p := range band {
			from := left + float64(i)*each + panelGap/4
			g.drawPanel(c, p, from, from+each-panelGap, top, middles)
		}
		c.bottom += lineHeight + margin
	}
	c.bottom -= margin / 2
}

// drawLabels returns the middle of each row, and moves the canvas's bottom below the last.
func (g grid) drawLabels(c *canvas, top float64) (middles []float64) {
	c.bottom = top
	for _, row := range g.rows {
		name := wrapped(row.name, labelRoom, 3)
		lines := len(name)
		if row.note != "" {
			lines++
		}
		height := max(float64(lines)*lineHeight+g.rowHeight/4, g.rowHeight)
		y := c.bottom + (height-float64(lines-1)*lineHeight)/2
		style := fromLeft
		if row.isHeading {
			style, y, height = bold, y+5, height+5
		}
		for i, line := range name {
			c.text(margin, y+float64(i)*lineHeight, line, c.ink, style)
		}
		if row.note != "" {
			c.text(margin, y+float64(len(name))*lineHeight, clipped(row.note, labelRoom), c.muted, small)
		}
		middles = append(middles, c.bottom+height/2)
		c.bottom += height
	}
	return middles
}

func (g grid) drawPanel(c *canvas, p panel, from, to, top float64, middles []float64) {
	extent := []float64{0}
	for _, v := range p.values {
		extent = append(extent, v.extent()...)
	}
	x := newScale(extent, from, to-g.overhang, max(2, int((to-from-g.overhang)/60)))
	c.text((from+to)/2, top-lineHeight+2, clipped(p.title, to-from+panelGap/2), c.ink, centred+bold)
	for _, tick := range x.ticks() {
		stroke := c.grid
		if tick == 0 {
			stroke = c.muted
		}
		c.line(x.at(tick), top, x.at(tick), c.bottom, stroke, 1)
		c.text(x.at(tick), c.bottom+10, x.label(p.measure, tick), c.muted, centred+small)
	}
	for i, v := range p.values {
		switch {
		case g.rows[i].isHeading, v.isBlank:
		case v.at == nil:
			c.text((from+to)/2, middles[i], number.Unknown, c.muted, centred+small)
		default:
			g.mark(c, p, x, v, middles[i])
		}
	}
}

func (v value) extent() (values []float64) {
	if v.at != nil {
		values = append(values, *v.at)
	}
	if v.interval != nil {
		values = append(values, v.interval.Low, v.interval.High)
	}
	return values
}

// markChange draws a mean with its interval, and writes the mean above it, clear of the line at zero.
func markChange(c *canvas, p panel, x scale, v value, y float64) {
	y += 6
	if v.interval != nil {
		c.line(x.at(v.interval.Low), y, x.at(v.interval.High), y, c.accent, 2)
	}
	c.dot(x.at(*v.at), y, 3, c.accent, c.accent)
	words := number.ChangeIn(p.measure.Unit)(*v.at) + v.note
	half := widthOf(words)/2 + 3
	middle := max(x.at(*v.at), x.at(0)+half)
	if *v.at < 0 {
		middle = min(x.at(*v.at), x.at(0)-half)
	}
	c.text(middle, y-13, words, c.ink, centred+small)
}

func markAmount(c *canvas, p panel, x scale, v value, y float64) {
	c.box(x.at(0), y-5, x.at(*v.at), y+5, c.accent)
	c.text(x.at(*v.at)+4, y, number.In(p.measure.Unit)(*v.at), c.ink, small)
}

package chart

import (
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/stats"
)

// plane is a plot with two axes. It remembers which areas are taken, so that no point's name covers anything.
type plane struct {
	*canvas
	x, y  scale
	taken []area
}

type area struct{ left, top, right, bottom float64 }

func (a area) overlaps(b area) bool {
	return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

// axis is a measure, and every value that must be in view.
type axis struct {
	title   string
	measure measure.Measure
	extent  []float64
}

func newPlane(c *canvas, across, up axis, height float64) *plane {
	const left, right = 76.0, width - 28
	top := c.bottom + margin + 6
	p := &plane{canvas: c, x: newScale(across.extent, left, right, 7), y: newScale(up.extent, top+height, top, 5)}
	for _, tick := range p.y.ticks() {
		c.line(left, p.y.at(tick), right, p.y.at(tick), c.grid, 1)
		c.text(left-8, p.y.at(tick), p.y.label(up.measure, tick), c.muted, fromRight+small)
	}
	floor := top + height
	c.line(left, floor, right, floor, c.muted, 1)
	for _, tick := range p.x.ticks() {
		c.line(p.x.at(tick), floor, p.x.at(tick), floor+4, c.muted, 1)
		c.text(p.x.at(tick), floor+14, p.x.label(across.measure, tick), c.muted, centred+small)
	}
	c.text((left+right)/2, floor+36, clipped(across.title, right-left), c.ink, centred)
	c.verticalText(margin+fontSize, top+height/2, clipped(up.title, height+2*margin))
	c.bottom = floor + 42
	return p
}

// reserve marks the rectangle between two points, and some room around it, as taken.
func (p *plane) reserve(x1, y1, x2, y2, room float64) {
	p.taken = append(p.taken, area{min(x1, x2) - room, min(y1, y2) - room, max(x1, x2) + room, max(y1, y2) + room})
}

// reserveLine marks the points along a slanting line as taken.
func (p *plane) reserveLine(x1, y1, x2, y2 float64) {
	steps := math.Ceil(math.Hypot(x2-x1, y2-y1) / 6)
	for i := 0.0; i < steps; i++ {
		x, y := x1+(x2-x1)*i/steps, y1+(y2-y1)*i/steps
		p.reserve(x, y, x, y, 1)
	}
}

// name writes a point's name in the nearest free place, with a thin line to it if that is far.
func (p *plane) name(x, y float64, words, fill string) {
	words = clipped(words, 280)
	length := widthOf(words)
	frame := area{p.x.from + 2, p.y.to - margin, width - 2, p.y.from - 1}
	at, rise := area{x + 8, y - 18, x + 8 + length, y - 4}, 0.0
search:
	for distance := 13.0; distance < p.y.from-p.y.to; distance += lineHeight {
		for _, dy := range []float64{-distance, distance} {
			for _, left := range []float64{x + 5, x - 5 - length} {
				try := area{left, y + dy - 6.5, left + length, y + dy + 6.5}
				isInside := try.left >= frame.left && try.right <= frame.right && try.top >= frame.top &&
					try.bottom <= frame.bottom
				if isInside && !slices.ContainsFunc(p.taken, try.overlaps) {
					at, rise = try, distance
					break search
				}
			}
		}
	}
	p.taken = append(p.taken, at)
	middle, end, style := (at.top+at.bottom)/2, at.left, fromLeft
	if at.left < x {
		end, style = at.right, fromRight
	}
	if rise > lineHeight {
		p.line(x, y, (x+3*end)/4, middle, p.muted, 0.6)
	}
	p.text(end, middle, words, fill, style+small)
}

func (p *plane) whisker(x1, y1, x2, y2 float64, stroke string) {
	p.line(x1, y1, x2, y2, stroke, 1)
	p.reserve(x1, y1, x2, y2, 1)
}

func (p *plane) errorBar(x float64, interval *stats.Interval, stroke string) {
	if interval != nil {
		p.whisker(x, p.y.at(interval.Low), x, p.y.at(interval.High), stroke)
	}
}

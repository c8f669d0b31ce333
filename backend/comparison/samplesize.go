package comparison

import (
	"cmp"
	"math"

	"turnout/backend/stats"
)

const power = 0.8

// sampleSize says how many personas the contrast needs, if they vary as much as those that were seen. There is one
// size, which is enough both to find the difference and, where that can be tested, to show "no worse".
// The difference is the one that the reader asked for, or else the margin, or else about the one that was seen.
func (t *table) sampleSize(seen Difference, all int, asked float64) []Needed {
	if seen.Personas == 0 {
		return []Needed{}
	}
	sd := *cmp.Or(seen.SD, new(float64))
	needed := Needed{Difference: cmp.Or(asked, t.criterion.Margin, roundUp(max(math.Abs(*seen.Mean), sd/10)))}
	if size := stats.SampleSize(needed.Difference/sd, stats.Alpha, power); size != nil {
		needed.Personas = size.N
	}
	if bounds := t.quality().Range; bounds != nil {
		if size := stats.NoWorseSize(sd, t.criterion.Margin, bounds.Width(), power); size != nil {
			needed.Personas = max(needed.Personas, *size)
		}
	}
	if needed.Personas == 0 {
		return []Needed{}
	}
	needed.Total = int(math.Ceil(float64(needed.Personas) * float64(all) / float64(seen.Personas)))
	return []Needed{needed}
}

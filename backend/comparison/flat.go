package comparison

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// Flat says that the measure of quality has one value in every run of a contrast's group in which it is known.
// That shows only that the measure cannot see a difference, and not that there is none.
type Flat struct {
	Value    float64 `json:"value"`
	Next     string  `json:"next,omitempty" doc:"The first other measure of quality in which some persona differs; absent if there is none"`
	Sentence string  `json:"sentence"`

	unknown, pairs int // in how many of the group's pairs of runs the measure is unknown, and how many there are
}

// flat returns nil unless the measure of quality has the same value in every pair in which it is known.
func (t *table) flat(group []pairs) *Flat {
	read := t.reader(t.quality().Name)
	var found *Flat
	all, unknown := slices.Concat(group...), 0
	for _, p := range all {
		ours, base := read(p.run), read(p.base)
		switch {
		case math.IsNaN(ours + base):
			unknown++
		case differenceOf(ours, base) != 0, found != nil && differenceOf(ours, found.Value) != 0:
			return nil
		case found == nil:
			found = &Flat{Value: ours}
		}
	}
	if found == nil {
		return nil
	}
	found.unknown, found.pairs = unknown, len(all)
	others := t.qualities()
	if at := slices.IndexFunc(others, func(m measure.Measure) bool { return t.tellsApart(m, group) }); at >= 0 {
		found.Next = others[at].Name
	}
	return found
}

func (t *table) tellsApart(m measure.Measure, group []pairs) bool {
	read := t.reader(m.Name)
	return slices.ContainsFunc(group, func(ps pairs) bool {
		ours, base, known := ps.means(read)
		return known && differenceOf(ours, base) != 0
	})
}

// flatClause says that the measure of quality is flat. It follows the word "the".
func (t *table) flatClause(k *Contrast) string {
	noun, value := nounFor(t.quality()), number.In(t.quality().Unit)(k.Flat.Value)
	if k.Flat.unknown > 0 {
		return fmt.Sprintf("%s is unknown for %s%s. It was %s in all the others, so it could not tell those apart.",
			noun, t.unknownPairs(k.Flat), k.leadingRuns(), value)
	}
	return fmt.Sprintf("%s was %s in every run%s, so it could not tell the %ss apart.",
		noun, value, k.leadingRuns(), t.resultNoun())
}

func (t *table) flatHeadline(flat *Flat) string {
	if flat.unknown > 0 {
		return fmt.Sprintf("the %s is unknown for %s, and could not tell the others apart",
			nounFor(t.quality()), t.unknownPairs(flat))
	}
	return fmt.Sprintf("the %s could not tell the %ss apart", nounFor(t.quality()), t.resultNoun())
}

// unknownPairs writes "9 of 20 pairs of plans".
func (t *table) unknownPairs(flat *Flat) string {
	return fmt.Sprintf("%s of %s of %ss", number.Count(flat.unknown), number.Plural(flat.pairs, "pair"), t.resultNoun())
}

// otherQuality names a measure of quality that shows what the reported one would hide, or is empty. That is the first
// with a clear loss, if the reported one has none. Or else it is the first with a clear gain, if the reported one shows
// no clear difference.
func (c *Comparison) otherQuality(k *Contrast, among string) string {
	verdict := func(m measure.Measure) string {
		switch d := c.Difference(k.Pipeline, m.Name, among); {
		case m.Kind != measure.Quality || d.Personas < 2 || d.isAllTies() || !d.isClear():
			return Same
		case gain(m, *d.Mean, 0) < 0:
			return Worse
		}
		return Better
	}
	reported := verdict(c.Measure(c.tellingQuality(k)))
	for _, wanted := range []string{Worse, Better} {
		if reported == wanted {
			return ""
		}
		if at := slices.IndexFunc(c.Measures, func(m measure.Measure) bool { return verdict(m) == wanted }); at >= 0 {
			return c.Measures[at].Name
		}
	}
	return ""
}

func (d Difference) isAllTies() bool { return d.Personas > 1 && *d.SD == 0 && *d.Mean == 0 }

// flatSentence says that the measure of quality is flat, if it is, and what the next one says.
func (t *table) flatSentence(c *Comparison, k *Contrast) string {
	switch {
	case k.Flat == nil:
		return ""
	case k.Flat.Next != "":
		return fmt.Sprintf("The %s Another measure could: under %s, %s.", t.flatClause(k), k.Pipeline,
			c.qualityClause(k, k.Flat.Next, k.Among))
	}
	return "The " + t.flatClause(k) + " No other measure of quality in this experiment could."
}

func (c *Comparison) otherQualitySentence(k *Contrast) string {
	other := c.otherQuality(k, k.Among)
	if other == "" {
		return ""
	}
	return fmt.Sprintf("Another measure differed: under %s, %s.", k.Pipeline, c.qualityClause(k, other, k.Among))
}

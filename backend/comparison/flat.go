package comparison

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// Flat says that the measure of quality has one value in every run of a contrast's group.
// That shows only that the measure cannot see a difference, and not that there is none.
type Flat struct {
	Value    float64 `json:"value"`
	Next     string  `json:"next,omitempty" doc:"The first other measure of quality in which some persona differs; absent if there is none"`
	Sentence string  `json:"sentence"`
}

// flat returns nil unless the measure of quality has the same value in every pair in which it is known.
func (t *table) flat(group []pairs) *Flat {
	read := t.reader(t.quality().Name)
	var found *Flat
	for _, p := range slices.Concat(group...) {
		ours, base := read(p.run), read(p.base)
		switch {
		case math.IsNaN(ours + base):
		case differenceOf(ours, base) != 0, found != nil && differenceOf(ours, found.Value) != 0:
			return nil
		case found == nil:
			found = &Flat{Value: ours}
		}
	}
	if found == nil {
		return nil
	}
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
	return fmt.Sprintf("%s was %s in every run%s, so it could not tell the %ss apart.",
		nounFor(t.quality()), number.In(t.quality().Unit)(k.Flat.Value), k.leadingRuns(), t.resultNoun())
}

// beyondTies names another measure of quality that shows a clear difference, if the chosen one ties for every persona
// although its values vary between personas. Otherwise the name is empty.
func (c *Comparison) beyondTies(k *Contrast, among string) string {
	if d := c.Difference(k.Pipeline, c.Quality, among); k.Flat != nil || !d.isAllTies() {
		return ""
	}
	for _, m := range c.Measures {
		d := c.Difference(k.Pipeline, m.Name, among)
		if m.Kind == measure.Quality && d.Personas > 1 && !d.isAllTies() && d.isClear() {
			return m.Name
		}
	}
	return ""
}

func (d Difference) isAllTies() bool { return d.Personas > 1 && *d.SD == 0 && *d.Mean == 0 }

// flatSentence says that the measure of quality is flat, if it is, and what the next one says.
func (t *table) flatSentence(c *Comparison, k *Contrast) string {
	switch other := c.beyondTies(k, k.Among); {
	case other != "":
		return fmt.Sprintf("Another measure differed: under %s, %s.", k.Pipeline, c.qualityClause(k, other, k.Among))
	case k.Flat == nil:
		return ""
	case k.Flat.Next != "":
		return fmt.Sprintf("The %s Another measure could: under %s, %s.", t.flatClause(k), k.Pipeline,
			c.qualityClause(k, k.Flat.Next, k.Among))
	}
	return "The " + t.flatClause(k) + " No other measure of quality in this experiment could."
}

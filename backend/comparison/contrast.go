package comparison

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/stats"
)

const (
	worstShown  = 5
	power       = 0.8
	binsPerSide = 10
)

// groups holds the personas that were measured under both an arm and the baseline.
type groups struct {
	all, routedDifferently []pairs
	among                  string // the group that the sentence leads with
}

func (t *table) groups(arm int) groups {
	g := groups{all: t.paired(arm, 0, everyPair), among: All}
	g.routedDifferently = filter(g.all, pairs.routedDifferently)
	if len(g.routedDifferently) > 0 && t.differsByRouteAlone(arm, g.all) {
		g.among = RoutedDifferently
	}
	return g
}

// differsByRouteAlone reports whether every persona that took the same route under both arms is a tie. That is not
// so if the arms also differ in a model or a prompt. The sentence must then not lead with the personas that were
// routed differently, since that would hide the others' differences.
func (t *table) differsByRouteAlone(arm int, group []pairs) bool {
	if t.Arms[arm].Model != t.Arms[0].Model || t.Arms[arm].Pin == t.Arms[0].Pin {
		return false
	}
	score, quality := t.reader(measure.AuditScore), t.reader(t.quality().Name)
	differsIn := func(read reader, p pair) bool { return math.Abs(read(p.run)-read(p.base)) > 0 } // false for NaN
	isNoTie := func(p pair) bool {
		return !p.routedDifferently() &&
			(p.run.Digest.Work != p.base.Digest.Work || differsIn(score, p) || differsIn(quality, p))
	}
	return t.Independent || !slices.ContainsFunc(group, func(ps pairs) bool { return slices.ContainsFunc(ps, isNoTie) })
}

func (g groups) leading() []pairs {
	if g.among == All {
		return g.all
	}
	return g.routedDifferently
}

// addContrast adds one arm's differences from the baseline.
func (t *table) addContrast(c *Comparison, arm int, differenceToFind float64) {
	g := t.groups(arm)
	for _, m := range c.Measures {
		c.Differences = append(c.Differences, t.difference(arm, m, All, g.all),
			t.difference(arm, m, RoutedDifferently, g.routedDifferently))
	}
	contrast := Contrast{
		Pipeline: t.Arms[arm].Name, Among: g.among, Personas: len(g.all), RoutedDifferently: len(g.routedDifferently),
		OnlySkipped: len(filter(g.routedDifferently, func(ps pairs) bool {
			return !slices.ContainsFunc(ps, pair.addsStep)
		})),
		MixedVersions: len(filter(g.all, func(ps pairs) bool { return slices.ContainsFunc(ps, pair.mixesVersions) })),
	}
	quality := t.quality()
	cases := t.cases(g.leading(), quality)
	worse := filter(cases, func(one PersonaCase) bool { return one.outcome(quality) == Worse })
	contrast.Worse = len(worse)
	contrast.Worst = append([]PersonaCase{}, worse[:min(len(worse), worstShown)]...)
	contrast.Better = len(filter(cases, func(one PersonaCase) bool { return one.outcome(quality) == Better }))
	contrast.Same = len(cases) - contrast.Better - contrast.Worse
	if contrast.Same < len(cases) {
		contrast.SignP = new(stats.SignTest(contrast.Better, contrast.Worse))
	}
	contrast.Spread = spread(cases)

	contrast.NoWorse = t.noWorse(arm, g.leading())
	seen := c.Difference(contrast.Pipeline, c.Quality, g.among)
	contrast.Needed = sampleSizes(seen, len(g.all), differencesToFind(quality, differenceToFind))
	c.Contrasts = append(c.Contrasts, contrast)
}

// spread counts the personas' differences in bins of a round width.
func spread(cases []PersonaCase) []Bin {
	largest := 0.0
	for _, one := range cases {
		largest = max(largest, math.Abs(one.Difference))
	}
	width := roundUp(largest / binsPerSide)
	counts := map[float64]int{} // by a bin's outer edge, in widths
	for _, one := range cases {
		edge := 0.0
		if one.Difference != 0 {
			edge = math.Copysign(math.Ceil(math.Abs(one.Difference)/width), one.Difference)
		}
		counts[edge]++
	}
	bins := []Bin{}
	for _, edge := range slices.Sorted(maps.Keys(counts)) {
		inner := edge - float64(cmp.Compare(edge, 0))
		bins = append(bins, Bin{min(edge, inner) * width, max(edge, inner) * width, counts[edge]})
	}
	return bins
}

// roundUp rounds up to a number in the series 1, 2, 5, 10, 20 and so on.
func roundUp(x float64) float64 {
	if x == 0 {
		return 1
	}
	decade := math.Pow(10, math.Floor(math.Log10(x)))
	for _, step := range []float64{1, 2, 5} {
		if x <= step*decade {
			return step * decade
		}
	}
	return 10 * decade
}

// differencesToFind returns the differences in quality for which sample sizes are given.
// Unless the reader asked for one, they are 1%, 2% and 5% of the measure's range.
func differencesToFind(quality measure.Measure, asked float64) []float64 {
	switch {
	case asked > 0:
		return []float64{asked}
	case quality.Range != nil:
		width := quality.Range.Width()
		return []float64{width / 100, width / 50, width / 20}
	}
	return []float64{0.1, 0.2, 0.5}
}

// sampleSizes says how many personas would find each difference, if they varied as much as those that were seen.
func sampleSizes(seen Difference, all int, differences []float64) []Needed {
	sizes := []Needed{}
	if seen.P == nil {
		return sizes
	}
	for _, difference := range differences {
		if size := stats.SampleSize(difference / *seen.SD, stats.Alpha, power); size != nil {
			total := math.Ceil(float64(size.N) * float64(all) / float64(seen.Personas))
			sizes = append(sizes, Needed{difference, size.N, int(total)})
		}
	}
	return sizes
}

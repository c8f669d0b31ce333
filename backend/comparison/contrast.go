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
	personasShown = 5 // in a list of examples
	binsPerSide   = 10
)

// addContrast adds one arm's differences from the baseline.
func (t *table) addContrast(c *Comparison, arm int, differenceToFind float64) {
	g := t.groups(arm)
	for _, m := range c.Measures {
		c.Differences = append(c.Differences, t.difference(arm, m, All, g.all),
			t.difference(arm, m, RoutedDifferently, g.routedDifferently))
		if g.withFailures != nil && m.Kind == measure.Cost {
			c.Differences = append(c.Differences, t.difference(arm, m, WithFailures, g.withFailures))
		}
		if g.firstAttempt != nil && m.Kind != measure.Process {
			c.Differences = append(c.Differences, t.difference(arm, m, FirstAttempt, g.firstAttempt))
		}
	}
	contrast := Contrast{
		Effort: t.effort(0, arm), Groups: g.rows(), Flat: t.flat(g.leading()), Disagreements: t.disagreements(g.all),
		Pipeline: t.Arms[arm].Name, Among: g.among, Personas: len(g.all), RoutedDifferently: len(g.routedDifferently),
		OnlySkipped: len(filter(g.routedDifferently, func(ps pairs) bool {
			return !slices.ContainsFunc(ps, pair.addsStep)
		})),
		RouteUnknown:  len(filter(g.all, pairs.routesUnknown)),
		MixedVersions: len(filter(g.all, func(ps pairs) bool { return slices.ContainsFunc(ps, pair.mixesVersions) })),
	}
	contrast.skips = contrast.OnlySkipped == contrast.RoutedDifferently &&
		!slices.ContainsFunc(g.routedDifferently, func(ps pairs) bool { return !slices.ContainsFunc(ps, pair.skips) })
	quality := t.quality()
	cases := t.cases(g.leading(), quality)
	worse := filter(cases, func(one PersonaCase) bool { return one.outcome(quality) == Worse })
	contrast.Worse = len(worse)
	contrast.Worst = append([]PersonaCase{}, worse[:min(len(worse), personasShown)]...)
	contrast.Better = len(filter(cases, func(one PersonaCase) bool { return one.outcome(quality) == Better }))
	contrast.Same = len(cases) - contrast.Better - contrast.Worse
	if contrast.Same < len(cases) {
		contrast.SignP = new(stats.SignTest(contrast.Better, contrast.Worse))
	}
	contrast.Spread = spread(cases)

	contrast.NoWorse = t.noWorse(arm, g)
	seen := c.Difference(contrast.Pipeline, c.Quality, g.among)
	contrast.Needed = t.sampleSize(seen, len(g.all), differenceToFind)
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

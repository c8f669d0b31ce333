package comparison

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/stats"
)

const (
	worstShown = 5
	power      = 0.8
	binsASide  = 10
)

// groups are an arm's personas beside the baseline's.
type groups struct {
	all, routedDifferently []pairs
	among                  string // the one to lead with
}

func (t *table) groups(arm int) groups {
	g := groups{all: t.paired(arm, 0, everyPair), among: All}
	g.routedDifferently = where(g.all, pairs.routedDifferently)
	if len(g.routedDifferently) > 0 && t.differsByRouteAlone(arm, g.all) {
		g.among = RoutedDifferently
	}
	return g
}

// differsByRouteAlone is false where a model or a prompt differs too. Personas
// routed alike are then no ties, and leading with the others would hide them.
func (t *table) differsByRouteAlone(arm int, group []pairs) bool {
	if t.Arms[arm].Model != t.Arms[0].Model || t.Arms[arm].Pin == t.Arms[0].Pin {
		return false
	}
	score := t.reader(AuditScore)
	differs := func(p pair) bool {
		return !p.routedDifferently() &&
			(p.run.Digest.Work != p.base.Digest.Work || math.Abs(score(p.run)-score(p.base)) > 0)
	}
	return t.Independent || !slices.ContainsFunc(group, func(ps pairs) bool { return slices.ContainsFunc(ps, differs) })
}

func (g groups) leading() []pairs {
	if g.among == All {
		return g.all
	}
	return g.routedDifferently
}

func (ps pairs) routedDifferently() bool { return slices.ContainsFunc(ps, pair.routedDifferently) }

// contrast adds one arm's differences from the baseline.
func (t *table) contrast(c *Comparison, arm int, options Options) {
	g := t.groups(arm)
	for _, measure := range c.Measures {
		c.Differences = append(c.Differences, t.difference(arm, measure, All, g.all),
			t.difference(arm, measure, RoutedDifferently, g.routedDifferently))
	}
	contrast := Contrast{
		Pipeline: t.Arms[arm].Name, Among: g.among, Personas: len(g.all), RoutedDifferently: len(g.routedDifferently),
		OnlySkipped: len(where(g.routedDifferently, func(ps pairs) bool {
			return !slices.ContainsFunc(ps, pair.addsStep)
		})),
		MixedVersions: len(where(g.all, func(ps pairs) bool { return slices.ContainsFunc(ps, pair.mixesVersions) })),
	}
	quality := c.Measure(c.Quality)
	cases := t.cases(g.leading(), quality)
	worse := where(cases, func(one Case) bool { return one.outcome(quality) == Worse })
	contrast.Worse, contrast.Worst = len(worse), append([]Case{}, worse[:min(len(worse), worstShown)]...)
	contrast.Better = len(where(cases, func(one Case) bool { return one.outcome(quality) == Better }))
	contrast.Same = len(cases) - contrast.Better - contrast.Worse
	if contrast.Same < len(cases) {
		contrast.SignP = new(stats.SignTest(contrast.Better, contrast.Worse))
	}
	contrast.Spread = spread(cases)

	scores := stats.Differences(personaMeans(g.leading(), t.reader(AuditScore)))
	contrast.NoWorse = NoWorse{
		NonInferiority: stats.NoWorse(scores, options.Margin, stats.ScoreRange), Personas: len(scores),
		Margin: options.Margin, Planned: options.Margin == cmp.Or(t.Margin, experiment.DefaultMargin),
	}
	contrast.Needed = needed(c.Difference(contrast.Pipeline, c.Quality, g.among), len(g.all),
		sizesToFind(quality, options))
	c.Contrasts = append(c.Contrasts, contrast)
}

// addsStep reports whether the run did any work that the baseline's did not.
func (p pair) addsStep() bool {
	rest := p.base.Digest.Route
	for _, step := range p.run.Digest.Route {
		i := slices.Index(rest, step)
		if i < 0 {
			return true
		}
		rest = rest[i+1:]
	}
	return false
}

func (p pair) mixesVersions() bool {
	if p.run.Digest.Work == p.base.Digest.Work { // they share every call
		return false
	}
	for _, ours := range p.run.Digest.Models {
		for _, theirs := range p.base.Digest.Models {
			if ours.Name == theirs.Name && ours.Served != theirs.Served && ours.Served != "" && theirs.Served != "" {
				return true
			}
		}
	}
	return false
}

func spread(cases []Case) []Bin {
	largest := 0.0
	for _, one := range cases {
		largest = max(largest, math.Abs(one.Difference))
	}
	width := roundUp(largest / binsASide)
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

// roundUp gives the next of 1, 2, 5, 10 and so on.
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

func sizesToFind(quality Measure, options Options) []float64 {
	switch {
	case options.Difference > 0:
		return []float64{options.Difference}
	case quality.Unit == "points":
		return []float64{1, 2, 5}
	case quality.Unit == "share":
		return []float64{0.01, 0.02, 0.05}
	}
	return []float64{0.1, 0.2, 0.5}
}

func needed(seen Difference, all int, differences []float64) []Needed {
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

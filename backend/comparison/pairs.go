package comparison

import (
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/stats"
)

// pair is the runs of one persona and repeat under two arms.
type pair struct{ run, base *Row }

// pairs are one persona's repeats that are measured under both arms. A repeat with only one measured run is left
// out: the two runs of a repeat share their calls, so one alone would add a difference that no route made.
type pairs []pair

// paired returns the measured pairs of each persona that has any.
func (t *table) paired(arm, base int, keep func(pair) bool) []pairs {
	return t.pairsThat(arm, base, func(p pair) bool { return p.run.measured() && p.base.measured() && keep(p) })
}

// pairsThat is paired for runs of any status. A run that is not stored is nil.
func (t *table) pairsThat(arm, base int, keep func(pair) bool) (group []pairs) {
	for _, who := range t.personas {
		var both pairs
		for _, block := range who {
			p := pair{block[arm], block[base]}
			if keep(p) {
				both = append(both, p)
			}
		}
		if both != nil {
			group = append(group, both)
		}
	}
	return group
}

func everyPair(pair) bool { return true }

func (p pair) wasRetried() bool { return p.run.Retried || p.base.Retried }

func (p pair) routedDifferently() bool {
	return p.routesKnown() && !slices.Equal(p.run.Digest.Route, p.base.Digest.Route)
}

func (ps pairs) routedDifferently() bool { return slices.ContainsFunc(ps, pair.routedDifferently) }

// addsStep reports whether the run did any work that the baseline's run did not.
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

// skips reports whether the run skipped any step.
func (p pair) skips() bool { return p.run.Digest.Skipped }

// mixesVersions reports whether different versions of one model answered the two runs.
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

// means averages the repeats in which both values are known.
func (ps pairs) means(read reader) (ours, base float64, known bool) {
	n := 0.0
	for _, p := range ps {
		if x, y := read(p.run), read(p.base); !math.IsNaN(x + y) {
			ours += x
			base += y
			n++
		}
	}
	return ours / n, base / n, n > 0
}

// personaMeans returns the two means of each persona for whom the measure is known.
func personaMeans(group []pairs, read reader) (ours, base []float64) {
	ours, base = make([]float64, 0, len(group)), make([]float64, 0, len(group))
	for _, ps := range group {
		if x, y, known := ps.means(read); known {
			ours = append(ours, x)
			base = append(base, y)
		}
	}
	return ours, base
}

// differenceOf is a minus b, and exactly 0 if they differ only by rounding error.
func differenceOf(a, b float64) float64 { return stats.Differences([]float64{a}, []float64{b})[0] }

// gain says by how much a value of a measure is better than another.
func gain(m measure.Measure, value, other float64) float64 {
	if m.LowerIsBetter {
		return differenceOf(other, value)
	}
	return differenceOf(value, other)
}

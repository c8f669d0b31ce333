package comparison

import (
	"math"
	"slices"
)

// pair is the runs of one persona and repeat under two arms.
type pair struct{ run, base *Row }

// pairs are one persona's repeats that are measured under both arms. A repeat with only one measured run is left
// out: the two runs of a repeat share their calls, so one alone would add a difference that no route made.
type pairs []pair

// paired returns the pairs of each persona that has any.
func (t *table) paired(arm, base int, keep func(pair) bool) (group []pairs) {
	for _, who := range t.personas {
		var both pairs
		for _, block := range who {
			p := pair{block[arm], block[base]}
			if p.run.measured() && p.base.measured() && keep(p) {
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

func (p pair) routedDifferently() bool { return !slices.Equal(p.run.Digest.Route, p.base.Digest.Route) }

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

package search

import (
	"cmp"
	"math"
	"slices"
)

const (
	mostConditions = 4
	beamWidth      = 4
	// tie is the difference below which two sums of gains are the same. Gains are in units of the mean loss.
	tie = 1e-9
)

// chainSearch looks for the chains that gain most, where each skipped row has its own gain.
type chainSearch struct {
	*table
	gains []float64
}

type scoredChain struct {
	chain
	gain float64
}

// bestChains returns the best chain of one condition, the best of up to two, and so on. It keeps a few chains of each
// length, and tries each condition on the end of each. Hints are chains that did well at other gains.
func (s chainSearch) bestChains(hints []chain) []chain {
	var best []chain
	leader := scoredChain{gain: math.Inf(-1)}
	beam := []scoredChain{{}}
	for length := 1; length <= mostConditions; length++ {
		var grown []scoredChain
		for _, parent := range beam {
			grown = append(grown, s.children(parent)...)
			grown = append(grown, s.regrouped(parent)...)
		}
		beam = fittest(grown)
		if len(beam) > 0 {
			beam[0] = s.refined(beam[0].chain)
		}
		if length <= len(hints) {
			beam = fittest(append(beam, s.refined(hints[length-1])))
		}
		if len(beam) > 0 && beam[0].gain > leader.gain+tie {
			leader = beam[0]
		}
		best = append(best, leader.chain)
	}
	return best
}

// fittest keeps the chains that gain most. Two with the same gain nearly always skip the same rows, so one is dropped.
func fittest(chains []scoredChain) []scoredChain {
	slices.SortStableFunc(chains, func(a, b scoredChain) int {
		return cmp.Or(cmp.Compare(math.Round(b.gain/tie/1e3), math.Round(a.gain/tie/1e3)), len(a.chain)-len(b.chain))
	})
	chains = slices.CompactFunc(chains, func(a, b scoredChain) bool { return math.Abs(a.gain-b.gain) < tie })
	return chains[:min(len(chains), beamWidth)]
}

// children extends a chain by the best condition on each feature, wherever that gains more.
func (s chainSearch) children(parent scoredChain) (children []scoredChain) {
	var skipped, called []int
	for row, skips := range parent.skips(s.table) {
		if skips {
			skipped = append(skipped, row)
		} else {
			called = append(called, row)
		}
	}
	for _, c := range s.columns {
		narrower, gain := c.bestCondition(skipped, s.gains)
		if gain > parent.gain+tie || parent.chain == nil {
			children = append(children, scoredChain{append(slices.Clip(parent.chain), link{narrower, false}), gain})
		}
		if wider, added := c.bestCondition(called, s.gains); added > tie {
			children = append(children, scoredChain{append(slices.Clip(parent.chain), link{wider, true}), parent.gain + added})
		}
	}
	return children
}

// regrouped joins a new condition to either of a chain's first two: from "a and b", it makes "(a or c) and b" and
// "(b or c) and a". Adding to the end of a chain never gives those.
func (s chainSearch) regrouped(parent scoredChain) (grown []scoredChain) {
	if len(parent.chain) < 2 {
		return nil
	}
	for joined := range 2 {
		c := slices.Insert(slices.Clone(parent.chain), 1, link{or: !parent.chain[1].or})
		c[0].condition, c[2].condition = parent.chain[joined].condition, parent.chain[1-joined].condition
		c[1].condition = s.bestAt(c, 1)
		if scored := s.scored(c); scored.gain > parent.gain+tie {
			grown = append(grown, scored)
		}
	}
	return grown
}

// refined replaces each condition in turn by the best one, given the others.
func (s chainSearch) refined(start chain) scoredChain {
	c := slices.Clone(start)
	for i := range c {
		c[i].condition = s.bestAt(c, i)
	}
	return s.scored(c)
}

func (s chainSearch) scored(c chain) scoredChain {
	total := 0.0
	for row, skips := range c.skips(s.table) {
		if skips {
			total += s.gains[row]
		}
	}
	return scoredChain{c, total}
}

// bestAt returns the best condition for one place in a chain. Only the rows that this place decides have a say.
func (s chainSearch) bestAt(c chain, at int) condition {
	decides := c[:at].skips(s.table)
	for row := range decides {
		decides[row] = decides[row] != c[at].or
	}
	for _, later := range c[at+1:] {
		for row, x := range s.values[later.feature] {
			decides[row] = decides[row] && later.holds(x) != later.or
		}
	}
	var rows []int
	for row, decided := range decides {
		if decided {
			rows = append(rows, row)
		}
	}
	best, most := c[at].condition, math.Inf(-1)
	for _, column := range s.columns {
		if candidate, gain := column.bestCondition(rows, s.gains); gain > most+tie {
			best, most = candidate, gain
		}
	}
	return best
}

// bestCondition returns the condition on this column that holds for the greatest sum of gains among some rows. Where
// neighbouring cuts tie, because no row lies between them, it takes the middle one.
func (c *column) bestCondition(rows []int, gains []float64) (best condition, most float64) {
	var sums [unknownBin + 1]float64
	known := 0.0
	for _, row := range rows {
		sums[c.bins[row]] += gains[row]
	}
	for _, sum := range sums[:len(c.cuts)+1] {
		known += sum
	}
	unknown := sums[unknownBin]
	orUnknown, bonus := unknown > tie, max(unknown, 0)
	most = math.Inf(-1)
	under := 0.0
	for first := 0; first < len(c.cuts); {
		under += sums[first]
		next := first + 1
		for next < len(c.cuts) && sums[next] == 0 {
			next++
		}
		if gain := max(under, known-under) + bonus; gain > most+tie {
			best, most = condition{c.feature, c.cuts[(first+next-1)/2], under > known-under, orUnknown}, gain
		}
		first = next
	}
	if c.hasUnknown && max(known, unknown) > most+tie {
		return condition{c.feature, math.Inf(1), known >= unknown, known < unknown}, max(known, unknown)
	}
	return best, most
}

// withVariations returns some chains, and then their variations, each once.
func (t *table) withVariations(lists [][]chain) (rules []rule) {
	seen := map[string]bool{}
	add := func(chains []chain) {
		for _, c := range chains {
			if source := c.source(); !seen[source] {
				seen[source] = true
				rules = append(rules, c)
			}
		}
	}
	add(slices.Concat(lists...))
	for _, r := range slices.Clone(rules) {
		add(t.variations(r.(chain)))
	}
	return rules
}

// variations returns chains like this one with other thresholds. To skip more, it loosens one at a time. To skip less,
// it tightens all by the same share of their cuts, so that none stays at the edge of the personas that were harmed.
func (t *table) variations(c chain) (varied []chain) {
	for _, steps := range []int{1, 2, 4, 8, 16, 32, 64} {
		tighter := slices.Clone(c)
		for i, l := range c {
			looser := slices.Clone(c)
			looser[i].cut = t.loosened(l.condition, steps)
			varied = append(varied, looser)
			tighter[i].cut = t.loosened(l.condition, -int(math.Round(float64(steps*len(t.columnOf(l.feature).cuts))/mostCuts)))
		}
		varied = append(varied, tighter)
	}
	return varied
}

// loosened returns the cut that lies some steps away, in the direction in which the condition holds more often.
func (t *table) loosened(c condition, steps int) float64 {
	cuts := t.columnOf(c.feature).cuts
	if !c.below {
		steps = -steps
	}
	if at := slices.Index(cuts, c.cut); at >= 0 {
		return cuts[min(max(at+steps, 0), len(cuts)-1)]
	}
	return c.cut
}

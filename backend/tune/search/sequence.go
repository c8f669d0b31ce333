package search

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Shares of the personas.
const (
	leastSkipped = 0.05 // a rule that skips fewer is not worth having
	alikeSkipped = 0.01 // rules that differ by less count as one
)

// triedRule is a rule with what it does for the personas that it was learnt from.
type triedRule struct {
	rule
	rows []bool
	// skipped and loss are means. Where skipping seems to raise quality, that is taken for chance, and the loss is 0.
	skipped, loss float64
}

func (t *table) try(rules []rule) []triedRule {
	personas := float64(len(t.personas))
	tried := make([]triedRule, len(rules))
	for i, r := range rules {
		rows := r.skips(t)
		var skipped, loss float64
		for row, skips := range rows {
			if skips {
				skipped += t.weight[row]
				loss += t.weight[row] * t.loss[row]
			}
		}
		tried[i] = triedRule{r, rows, skipped / personas, max(loss/personas, 0)}
	}
	return tried
}

func (r triedRule) isPartOf(other triedRule) bool {
	for row, skips := range r.rows {
		if skips && !other.rows[row] {
			return false
		}
	}
	return true
}

// sequence puts rules in the order of testing, from the safest up to always skipping. The safest may still be too bold,
// and its failure would end the tests. So narrower forms of it go first.
func (t *table) sequence(rules []rule, margin float64) (ordered []rule) {
	const narrowingStep = 0.85
	kept := t.byFallingLoss(rules, margin)
	if len(kept) > 1 {
		for _, r := range t.try(t.narrowings(kept[len(kept)-1].rule)) {
			if r.skipped >= leastSkipped && r.skipped < narrowingStep*kept[len(kept)-1].skipped {
				kept = append(kept, r)
			}
		}
	}
	for _, r := range slices.Backward(kept) {
		ordered = append(ordered, r.rule)
	}
	return ordered
}

// byFallingLoss orders rules from the one that skips most to the one that skips least, and keeps a rule only if it loses
// less than the last one kept. Once the loss is under a tenth of the margin, so small a loss may be chance. From there on,
// a rule must stay under that tenth, and skip only personas that the last rule skips too.
func (t *table) byFallingLoss(rules []rule, margin float64) []triedRule {
	tried := t.try(rules)
	slices.SortStableFunc(tried, func(a, b triedRule) int {
		return cmp.Or(cmp.Compare(b.skipped, a.skipped), cmp.Compare(a.loss, b.loss), len(a.features())-len(b.features()))
	})
	kept := t.try([]rule{always{}})
	nextToNothing := margin / 10
	for _, r := range tried {
		bolder := &kept[len(kept)-1]
		isSafer := r.loss < bolder.loss
		isAlike := bolder.skipped-r.skipped < alikeSkipped
		if bolder.loss < nextToNothing {
			isSafer = !isAlike && r.loss < nextToNothing && r.isPartOf(*bolder)
		}
		switch {
		case !isSafer || r.skipped < leastSkipped:
		case isAlike && len(kept) > 1:
			r.skipped = bolder.skipped // or else each of many small steps would replace the last
			*bolder = r
		default:
			kept = append(kept, r)
		}
	}
	return kept
}

// narrowings returns a rule with one more condition, ever tighter. That is on the number which goes most with the loss
// of the rows that the rule skips.
func (t *table) narrowings(r rule) (narrower []rule) {
	const fewestCuts = 8
	weights := floats.MulTo(make([]float64, t.rows()), t.weight, ones(r.skips(t)))
	var best *column
	var strongest float64
	for _, c := range t.columns {
		if len(c.cuts) < fewestCuts {
			continue
		}
		ranks := make([]float64, t.rows())
		for row, bin := range c.bins {
			ranks[row] = float64(min(int(bin), len(c.cuts)))
		}
		correlation := stat.Correlation(ranks, t.loss, weights) / (1 + c.doubt)
		if math.IsNaN(correlation) {
			correlation = 0
		}
		if best == nil || math.Abs(correlation) > math.Abs(strongest) {
			best, strongest = c, correlation
		}
	}
	if best == nil {
		return nil
	}
	for _, cut := range best.cuts {
		narrower = append(narrower, narrowed{r, condition{feature: best.feature, cut: cut, below: strongest >= 0}})
	}
	if strongest >= 0 {
		slices.Reverse(narrower)
	}
	return narrower
}

package search

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const mostColumns = 60

// prices say how much loss a skip is worth, in units of the mean loss. The search for chains starts at 1, where
// skipping for everyone just breaks even, because there each condition of a good chain gains something by itself.
var (
	risingPrices  = []float64{1.5, 2.25, 3.5, 6}
	fallingPrices = []float64{0.5, 0.25, 0.1}
)

// learn returns the rules that are worth testing, from the safest to the boldest. It looks for the personas that lose
// least, and counts each skip as saving the same.
func learn(t *table, margin float64) []rule {
	if len(t.personas) < 2*folds {
		return []rule{always{}}
	}
	chosen := chooseForm(t, margin)
	t = t.part(t.promisingColumns(), everyone)
	switch chosen {
	case noForm:
		return []rule{always{}}
	case scoreForm:
		return t.sequence(t.limits(t.fitScore()), margin)
	}
	return t.sequence(t.withVariations(t.fitChains(margin)[:chosen]), margin)
}

// fitChains returns the best chains at each price: those of one condition, those of up to two, and so on.
func (t *table) fitChains(margin float64) [][]chain {
	found := make([][]chain, mostConditions)
	if len(t.columns) == 0 {
		return found
	}
	follow := func(prices []float64, hints []chain) []chain {
		for _, price := range prices {
			hints = chainSearch{t, t.gains(price, margin)}.bestChains(hints)
			for i, c := range hints {
				found[i] = append(found[i], c)
			}
		}
		return hints
	}
	atFirstPrice := follow([]float64{1}, nil)
	follow(risingPrices, atFirstPrice)
	follow(fallingPrices, atFirstPrice)
	return found
}

// gains returns what skipping each row gains at a price. Where skipping loses little, the margin is the unit of loss.
func (t *table) gains(price, margin float64) []float64 {
	unit := max(t.meanLoss(), margin)
	gains := make([]float64, t.rows())
	for row := range gains {
		gains[row] = t.weight[row] * (price - t.loss[row]/unit)
	}
	return gains
}

func (t *table) meanLoss() float64 { return floats.Dot(t.weight, t.loss) / float64(len(t.personas)) }

// promisingColumns returns the positions of the given features, and of those others that explain most of the loss.
func (t *table) promisingColumns() (positions []int) {
	promise, ranked := make([]float64, len(t.columns)), t.allColumns()
	for i, c := range t.columns {
		promise[i] = t.explainedBy(c) / square(1+c.doubt)
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(promise[b], promise[a]) })
	for rank, position := range ranked {
		if rank < mostColumns || t.columns[position].given {
			positions = append(positions, position)
		}
	}
	slices.Sort(positions)
	return positions
}

// explainedBy returns a measure of the variance in the loss that the best single cut of a column explains.
func (t *table) explainedBy(c *column) float64 {
	var sums, weights [unknownBin + 1]float64
	for row, bin := range c.bins {
		sums[bin] += t.weight[row] * t.loss[row]
		weights[bin] += t.weight[row]
	}
	personas, total := float64(len(t.personas)), floats.Sum(sums[:])
	explained := func(sum, weight float64) float64 {
		if weight < 0.5 || personas-weight < 0.5 {
			return 0
		}
		return square(sum-weight*total/personas) / (weight * (personas - weight))
	}
	best, sum, weight := explained(sums[unknownBin], weights[unknownBin]), 0.0, 0.0
	for bin := range c.cuts {
		sum, weight = sum+sums[bin], weight+weights[bin]
		best = max(best, explained(sum, weight), explained(sum+sums[unknownBin], weight+weights[unknownBin]))
	}
	return best
}

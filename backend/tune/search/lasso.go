package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// lasso fits a target by vectors of length 1, with penalties on the weights' sizes that it lowers step by step. It stops
// before more than some number of weights would be other than 0, or at a floor, which is a share of the first penalty.
func lasso(vectors [][]float64, penalties, target []float64, most int, floor float64) (fit []float64) {
	const shrink, mostSweeps, settled = 0.93, 100, 1e-5
	weights := make([]float64, len(vectors))
	left := make([]float64, len(vectors)) // each vector's product with what the weights leave unexplained
	for i, vector := range vectors {
		left[i] = floats.Dot(vector, target)
	}
	products := make([][]float64, len(vectors)) // of each vector that has had a weight, with all the others
	move := func(i int, change float64) {
		if products[i] == nil {
			for _, other := range vectors {
				products[i] = append(products[i], floats.Dot(vectors[i], other))
			}
		}
		weights[i] += change
		floats.AddScaled(left, -change, products[i])
	}
	penalty := floats.Norm(left, math.Inf(1))
	for lowest := floor * penalty; penalty > lowest; {
		penalty *= shrink
		for sweep, moved := 0, 1.0; sweep < mostSweeps && moved > settled; sweep++ {
			moved = 0
			for i := range weights {
				free := weights[i] + left[i]
				excess := math.Abs(free) - penalty*penalties[i]
				if excess < 1e-9 { // a copy of a vector that has a weight stands just at the penalty
					excess = 0
				}
				if change := math.Copysign(excess, free) - weights[i]; change != 0 {
					move(i, change)
					moved = max(moved, math.Abs(change))
				}
			}
		}
		if floats.Count(func(weight float64) bool { return weight != 0 }, weights) > most && fit != nil {
			break
		}
		fit = slices.Clone(weights)
	}
	return fit
}

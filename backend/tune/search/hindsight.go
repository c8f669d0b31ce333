package search

import (
	"cmp"
	"math"
	"slices"
)

// Hindsight returns the best trade-off that is possible if every loss is known. It skips for more and more personas, the
// least harmed for their saving first, and returns the effects along the way, without the losses of single personas.
func Hindsight(personas []Persona) []Effect {
	const steps = 60
	var each []Effect
	for _, who := range personas {
		for _, trial := range who.Trials {
			share := 1 / float64(len(who.Trials)*len(personas))
			each = append(each, Effect{Skipped: share, Saving: share * trial.Saving, Loss: share * trial.Loss})
		}
	}
	lossForSaving := func(e Effect) float64 { return e.Loss / math.Max(e.Saving, math.SmallestNonzeroFloat32) }
	slices.SortStableFunc(each, func(a, b Effect) int {
		return cmp.Or(cmp.Compare(lossForSaving(a), lossForSaving(b)), cmp.Compare(b.Saving, a.Saving))
	})
	sum, effects := Effect{}, []Effect{{}}
	for i, e := range each {
		sum.Skipped, sum.Saving, sum.Loss = sum.Skipped+e.Skipped, sum.Saving+e.Saving, sum.Loss+e.Loss
		isLast := i+1 == len(each)
		if isLast || (i+1)*steps/len(each) > i*steps/len(each) || cmp.Compare(each[i+1].Loss, 0) != cmp.Compare(e.Loss, 0) {
			effects = append(effects, sum)
		}
	}
	return effects
}

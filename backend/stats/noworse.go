package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// NonInferiority says whether a bounded score fell by less than a margin.
type NonInferiority struct {
	Shown  bool     `json:"shown" doc:"The test shows that the loss is less than the margin. False does not show that it is more"`
	P      *float64 `json:"p"`
	Low    *float64 `json:"low" doc:"The one-sided 95% lower bound of the mean difference"`
	Fewest *int     `json:"fewest" doc:"The fewest personas with which the test can succeed, if every difference is zero"`
}

// NoWorse tests whether the mean of diffs is above -margin, where higher is
// better and no persona can lose more than maxLoss, the width of the score's range. Both
// are fixed before the data are seen; unless 0 < margin < maxLoss, all is nil.
//
// A small sample often misses a rare large loss, and then a t test sees little
// spread and is sure. Gaffke's test allows for what was missed: it adds one
// persona who loses maxLoss, weights all personas at random (uniformly over the
// weights that sum to 1), and takes as p the chance of a mean at or below -margin.
func NoWorse(diffs []float64, margin, maxLoss float64) NonInferiority {
	if !(0 < margin && margin < maxLoss) || defined(maxLoss) == nil {
		return NonInferiority{}
	}
	r := NonInferiority{Fewest: fewestTies(margin, maxLoss)}
	if Describe(diffs).Mean == nil {
		return r
	}
	sample := withWorstCase(diffs, maxLoss)
	p := pValue(sample.chanceBelow(-margin))
	r.P, r.Shown = &p, p < Alpha
	r.Low = new(bisect(sample[0].value, sample[len(sample)-1].value, func(mean float64) bool {
		return sample.chanceBelow(mean) < Alpha
	}))
	return r
}

// NoWorseP returns only the p of NoWorse, which takes far less time than its bound.
func NoWorseP(diffs []float64, margin, maxLoss float64) *float64 {
	if !(0 < margin && margin < maxLoss) || len(diffs) == 0 {
		return nil
	}
	return new(pValue(withWorstCase(diffs, maxLoss).chanceBelow(-margin)))
}

// fewestTies returns the smallest sample that can show "no worse" when every difference is zero. A smaller sample
// could miss a rare loss of maxLoss that is frequent enough to use up the whole margin.
func fewestTies(margin, maxLoss float64) *int {
	n := math.Ceil(math.Log(Alpha) / math.Log1p(-margin/maxLoss))
	if n > maxPersonas {
		return nil
	}
	for (valueCounts{{-maxLoss, 1}, {0, n}}).chanceBelow(-margin) >= Alpha {
		n++
	}
	return new(int(n))
}

// NoWorseSize returns about how many personas NoWorse needs to succeed with a given power, if the true difference is
// zero and the personas' differences have the standard deviation sd. It returns nil if no sample is large enough.
func NoWorseSize(sd, margin, maxLoss, power float64) *int {
	if !(0 < margin && margin < maxLoss) || defined(maxLoss+sd) == nil {
		return nil
	}
	fewest := fewestTies(margin, maxLoss)
	if fewest == nil || sd == 0 {
		return fewest
	}
	// A sample is enough if the test succeeds even when its mean is as unlucky as the power allows.
	isTooFew := func(n float64) bool {
		mean := -distuv.UnitNormal.Quantile(power) * sd / math.Sqrt(n)
		sample := valueCounts{{min(-maxLoss, mean-sd), 1}, {mean - sd, n / 2}, {mean + sd, n / 2}}
		return sample.chanceBelow(-margin) >= Alpha
	}
	if isTooFew(maxPersonas) {
		return nil
	}
	return new(int(math.Ceil(bisect(float64(*fewest), maxPersonas, isTooFew))))
}

// valueCounts holds a sample's distinct values in rising order, each with its count.
type valueCounts []struct{ value, count float64 }

func countValues(values []float64) valueCounts {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	var counted valueCounts
	for i, v := range sorted {
		if i == 0 || v != sorted[i-1] {
			counted = append(counted, struct{ value, count float64 }{value: v})
		}
		counted[len(counted)-1].count++
	}
	return counted
}

func withWorstCase(diffs []float64, maxLoss float64) valueCounts {
	return countValues(append(slices.Clip(diffs), min(-maxLoss, slices.Min(diffs))))
}

// chanceBelow returns the chance that a randomly weighted mean is at most limit. That is the chance that Σ Eᵢ(valueᵢ
// - limit) ≤ 0, for standard exponential Eᵢ. It uses Lugannani and Rice's saddlepoint formula, which takes linear
// time, where the exact sum would take quadratic time.
func (ts valueCounts) chanceBelow(limit float64) float64 {
	lowest, highest := ts[0].value-limit, ts[len(ts)-1].value-limit
	if highest <= roundoff*math.Abs(lowest) {
		return 1
	}
	if lowest >= 0 {
		return 0
	}
	saddle := bisect(1/lowest, 1/highest, func(s float64) bool {
		slope := 0.0
		for _, t := range ts {
			slope += t.count * (t.value - limit) / (1 - s*(t.value-limit))
		}
		return slope < 0
	})
	var depth, second, third float64
	for _, t := range ts {
		x := t.value - limit
		tilted := x / (1 - saddle*x)
		depth += t.count * math.Log1p(-saddle*x)
		second += t.count * tilted * tilted
		third += t.count * 2 * tilted * tilted * tilted
	}
	u, normal := saddle*math.Sqrt(second), distuv.UnitNormal
	if math.Abs(u) < 1e-2 { // at the centre the formula is 0/0; this is its limit
		return normal.CDF(u) + normal.Prob(0)*third/(6*math.Pow(second, 1.5))
	}
	w := math.Copysign(math.Sqrt(2*depth), saddle)
	return normal.CDF(w) + normal.Prob(w)*(1/w-1/u)
}

// bisect returns the point between low and high at which the function below changes from true to false.
func bisect(low, high float64, below func(float64) bool) float64 {
	for range 36 {
		if middle := (low + high) / 2; below(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

package stats

import "gonum.org/v1/gonum/stat"

// Agreement holds Krippendorff's alpha for each kind of scale, and the raw rate of agreement. The alphas are nil if
// all ratings are equal. Every field is nil if nothing was rated twice.
type Agreement struct {
	Nominal  *float64 `json:"nominal" doc:"Krippendorff's alpha for choices"`
	Ordinal  *float64 `json:"ordinal" doc:"Krippendorff's alpha for rating scales"`
	Interval *float64 `json:"interval" doc:"Krippendorff's alpha for measurements"`
	Raw      *float64 `json:"raw" doc:"The chance that another rating of the same thing is equal"`
}

// Krippendorff measures how well raters agree. Each unit is one rated thing, and holds its ratings in any order and
// number.
func Krippendorff(units [][]float64) Agreement {
	var paired [][]float64
	var all []float64
	for _, unit := range units {
		if len(unit) > 1 {
			paired = append(paired, unit)
			all = append(all, unit...)
		}
	}
	if len(all) == 0 {
		return Agreement{}
	}
	observed := func(disagreement func([]float64) float64) float64 {
		sum := 0.0
		for _, unit := range paired {
			sum += float64(len(unit)) * disagreement(unit)
		}
		return sum / float64(len(all))
	}
	counts := countValues(all)
	if len(counts) == 1 {
		return Agreement{Raw: new(1.0)}
	}
	alpha := func(disagreement func([]float64) float64) *float64 {
		return defined(1 - observed(disagreement)/disagreement(all))
	}

	midRank, below := map[float64]float64{}, 0.0
	for _, t := range counts {
		midRank[t.value] = below + t.count/2
		below += t.count
	}
	// A variance is half the mean squared distance between two ratings.
	variance := func(values []float64) float64 { return stat.Variance(values, nil) }
	rankVariance := func(values []float64) float64 {
		ranks := make([]float64, len(values))
		for i, v := range values {
			ranks[i] = midRank[v]
		}
		return variance(ranks)
	}
	return Agreement{
		Nominal: alpha(unequalShare), Ordinal: alpha(rankVariance), Interval: alpha(variance),
		Raw: defined(1 - observed(unequalShare)),
	}
}

// unequalShare returns the share of all pairs of values in which the two differ.
func unequalShare(values []float64) float64 {
	n, equal := float64(len(values)), 0.0
	for _, t := range countValues(values) {
		equal += t.count * (t.count - 1)
	}
	return 1 - equal/(n*(n-1))
}

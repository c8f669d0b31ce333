package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const exactRanks = 50

// SignedRank is Wilcoxon's signed-rank test.
type SignedRank struct {
	NonZero int      `json:"n_nonzero"`
	WPlus   float64  `json:"w_plus"`
	WMinus  float64  `json:"w_minus"`
	P       float64  `json:"p" doc:"The exact p-value if there is one, and otherwise the normal approximation"`
	PExact  *float64 `json:"p_exact" doc:"The exact p-value; null if more than 50 differences are not zero"`
	PNormal *float64 `json:"p_normal" doc:"The p-value by the normal approximation, with corrections for ties and continuity"`
}

// Wilcoxon tests whether diffs are symmetric about zero. It rounds them to 12
// digits of the largest, drops zeros, and gives ties their mean rank.
func Wilcoxon(diffs []float64) SignedRank {
	step := math.Pow(10, math.Ceil(math.Log10(magnitude(diffs)))-12)
	var sizes []float64
	gains := map[float64]float64{}
	for _, d := range diffs {
		if size := math.Round(math.Abs(d) / step); size > 0 {
			sizes = append(sizes, size)
			if d > 0 {
				gains[size]++
			}
		}
	}
	r := SignedRank{NonZero: len(sizes)}
	var ranks []float64
	variance := 0.0
	for _, tie := range countValues(sizes) {
		rank := float64(len(ranks)) + (tie.count+1)/2
		r.WPlus += rank * gains[tie.value]
		r.WMinus += rank * (tie.count - gains[tie.value])
		variance += tie.count * rank * rank / 4
		for range int(tie.count) {
			ranks = append(ranks, rank)
		}
	}
	if r.NonZero > 0 {
		z := (math.Abs(r.WPlus-r.WMinus)/2 - 0.5) / math.Sqrt(variance)
		r.P = pValue(2 * distuv.UnitNormal.CDF(-z))
		r.PNormal = new(r.P)
	}
	if r.NonZero <= exactRanks {
		r.P = pValue(2 * chanceOfRankSum(ranks, min(r.WPlus, r.WMinus)))
		r.PExact = new(r.P)
	}
	return r
}

// chanceOfRankSum considers every way to give the ranks signs, and returns the share in which the positive ranks add
// up to at most limit. It doubles the ranks to get whole numbers, since a mean rank may end in a half.
func chanceOfRankSum(ranks []float64, limit float64) float64 {
	ways := make([]float64, int(2*limit)+1)
	ways[0] = 1
	for _, rank := range ranks {
		for sum := len(ways) - 1; sum >= int(2*rank); sum-- {
			ways[sum] += ways[sum-int(2*rank)]
		}
	}
	total := 0.0
	for _, w := range ways {
		total += w
	}
	return math.Ldexp(total, -len(ranks))
}

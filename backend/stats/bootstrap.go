package stats

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	resamples = 10_000
	// Past wholeSample personas, only the extremes are drawn one by one.
	wholeSample = 200
	extremes    = 50
)

// Bootstrap gives the percentile interval of the mean of diffs. It is too narrow
// under about 30 personas, a point where they do not vary, and nil under two.
func Bootstrap(diffs []float64, seed uint64) *Interval {
	if Describe(diffs).SD == nil {
		return nil
	}
	source := rand.NewPCG(seed, 0)
	drawSum := func() float64 { return sumOfDraws(diffs, len(diffs), source) }
	if len(diffs) > wholeSample {
		drawSum = largeResampler(diffs, source)
	}
	means := make([]float64, resamples)
	for i := range means {
		means[i] = drawSum() / float64(len(diffs))
	}
	slices.Sort(means)
	const tail = int(resamples * Alpha / 2)
	return interval(means[tail], means[resamples-1-tail])
}

func sumOfDraws(values []float64, draws int, source *rand.PCG) float64 {
	sum := 0.0
	for range draws {
		sum += values[(source.Uint64()>>32)*uint64(len(values))>>32]
	}
	return sum
}

// largeResampler draws a resample's sum in a time that does not grow with n. The
// values furthest from the mean give the sum its skew, and are really drawn. No
// other value weighs much, so the sum of the others is as good as normal.
func largeResampler(values []float64, source *rand.PCG) func() float64 {
	mean, n := stat.Mean(values, nil), float64(len(values))
	sorted := slices.Clone(values)
	slices.SortFunc(sorted, func(a, b float64) int { return cmp.Compare(math.Abs(b-mean), math.Abs(a-mean)) })
	restMean, restVariance := stat.PopMeanVariance(sorted[extremes:], nil)
	hits, random := distuv.Binomial{N: n, P: extremes / n, Src: source}, rand.New(source)
	return func() float64 {
		far := hits.Rand()
		rest := (n-far)*restMean + math.Sqrt((n-far)*max(restVariance, 0))*random.NormFloat64()
		return rest + sumOfDraws(sorted[:extremes], int(far), source)
	}
}

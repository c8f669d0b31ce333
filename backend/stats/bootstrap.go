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
	// Above wholeSample personas, only the most extreme values are resampled one by one; see largeResampler.
	wholeSample = 200
	extremes    = 50
)

// Bootstrap gives the percentile interval of the mean of diffs. With fewer than about 30 values the interval is too
// narrow. It is a single point if they are all equal, and nil with fewer than two.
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

// largeResampler returns a function that draws the sum of one resample in constant time. The values furthest from
// the mean cause the skew, so they are really drawn. The sum of the others is close to normal, and is drawn as that.
func largeResampler(values []float64, source *rand.PCG) func() float64 {
	mean, n := stat.Mean(values, nil), float64(len(values))
	sorted := slices.Clone(values)
	slices.SortFunc(sorted, func(a, b float64) int { return cmp.Compare(math.Abs(b-mean), math.Abs(a-mean)) })
	restMean, restVariance := stat.PopMeanVariance(sorted[extremes:], nil)
	hits := distuv.Binomial{N: n, P: extremes / n, Src: source}
	random := rand.New(source)
	return func() float64 {
		far := hits.Rand()
		rest := (n-far)*restMean + math.Sqrt((n-far)*max(restVariance, 0))*random.NormFloat64()
		return rest + sumOfDraws(sorted[:extremes], int(far), source)
	}
}

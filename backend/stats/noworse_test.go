package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// scoreRange is the most that a persona can lose on a score of 0 to 100.
const scoreRange = 100

// losses is a population in which a share of personas lose points.
type losses struct{ share, points, noise float64 }

func (l losses) draw(random *rand.Rand, n int) []float64 {
	diffs := make([]float64, n)
	for i := range diffs {
		diffs[i] = l.noise * random.NormFloat64()
		if random.Float64() < l.share {
			diffs[i] -= l.points
		}
	}
	return diffs
}

// claims returns how often the test claims "no worse". It does not compute the lower bound, which would take most of
// the time.
func (l losses) claims(trials, n int, margin float64) float64 {
	return rate(trials, func(random *rand.Rand) bool {
		return withWorstCase(l.draw(random, n), scoreRange).chanceBelow(-margin) < Alpha
	})
}

func TestNoWorseHoldsItsLevelWhenTheLossEqualsTheMargin(t *testing.T) {
	for _, l := range []losses{
		{0.15, 20, 0}, {0.15, 20, 1}, {0.15, 20, 5}, {0.05, 60, 0}, {0.10, 50, 2}, {0.03, 100, 0}, {0.10, 100, 0},
		{0.5, 60, 0}, {1, 5, 20},
	} {
		worst := 0.0
		for _, n := range []int{3, 5, 10, 20, 30, 60, 100, 160, 400} {
			trials := 10_000
			if l.noise > 0 {
				trials = 1000
			}
			worst = max(worst, l.claims(trials, n, l.share*l.points))
		}
		wantBetween(t, fmt.Sprintf("%+v", l), worst, 0, 0.055)
	}
}

// Without noise the count of losers is binomial, so the rate is exact at every size.
func TestNoWorseHoldsItsLevelAtEverySampleSize(t *testing.T) {
	for _, l := range []losses{{share: 0.15, points: 20}, {share: 0.05, points: 60}, {share: 0.03, points: 100}} {
		worst := 0.0
		for n := 3; n <= 500; n++ {
			diffs := make([]float64, n)
			claimed := 0.0
			chance := math.Pow(1-l.share, float64(n))
			for losers := 0; withWorstCase(diffs, scoreRange).chanceBelow(-l.share*l.points) < Alpha; losers++ {
				claimed += chance
				chance *= float64(n-losers) / float64(losers+1) * l.share / (1 - l.share)
				diffs[losers] = -l.points
			}
			worst = max(worst, claimed)
		}
		wantBetween(t, fmt.Sprintf("%+v", l), worst, 0, Alpha)
	}
}

func TestAPlainTTestClaimsNoWorseTooOften(t *testing.T) {
	for _, n := range []int{5, 10, 20, 30} {
		claimed := rate(10_000, func(random *rand.Rand) bool {
			return *tost(losses{0.15, 20, 1}.draw(random, n), make([]float64, n), 3).NonInferior
		})
		wantBetween(t, fmt.Sprint(n, " personas"), claimed, 0.07, 1)
	}
}

func TestNoWorseIsShownWhenNothingIsLost(t *testing.T) {
	for _, c := range []struct {
		margin, noise float64
		n             int
	}{{3, 5, 140}, {3, 10, 220}, {5, 5, 75}, {5, 10, 100}, {10, 5, 34}, {10, 10, 40}} {
		wantBetween(t, fmt.Sprintf("%+v", c), losses{noise: c.noise}.claims(1000, c.n, c.margin), 0.8, 1)
	}
}

func TestTheSampleSizeForNoWorseHasItsPower(t *testing.T) {
	for _, c := range []struct{ margin, noise float64 }{{5, 5}, {5, 20}, {10, 10}} {
		n := *NoWorseSize(c.noise, c.margin, scoreRange, 0.8)
		wantBetween(t, fmt.Sprintf("%+v with %d", c, n), losses{noise: c.noise}.claims(1000, n, c.margin), 0.75, 0.87)
	}
	if ties := *NoWorseSize(0, 5, scoreRange, 0.8); ties != 59 {
		t.Errorf("ties need %d personas", ties)
	}
}

func TestTiesShowNoWorseFromTheFewestPersonasOn(t *testing.T) {
	for margin, want := range map[float64]int{2: 149, 3: 99, 5: 59, 10: 29} {
		enough := NoWorse(make([]float64, want), margin,
			scoreRange)
		short := NoWorse(make([]float64, want-1), margin, scoreRange)
		if *enough.Fewest != want || !enough.Shown || short.Shown || *enough.Low < -margin || *short.Low > -margin {
			t.Errorf("margin %v: fewest %d, want %d; shown %v, and with one less %v",
				margin, *enough.Fewest, want, enough.Shown, short.Shown)
		}
	}
}

func TestALowerCapOnTheLossNeedsFewerPersonas(t *testing.T) {
	for maxLoss, want := range map[float64]int{20: 19, 50: 49} {
		if r := NoWorse(make([]float64, want), 3, maxLoss); *r.Fewest != want || !r.Shown {
			t.Errorf("a cap of %v: fewest %d, shown %v", maxLoss, *r.Fewest, r.Shown)
		}
	}
}

func TestALossEqualToTheMarginIsNeverNoWorse(t *testing.T) {
	for _, margin := range []float64{3, 1e-200} {
		if r := NoWorse([]float64{-margin, math.Nextafter(-margin, 0)}, margin, scoreRange); *r.P != 1 {
			t.Errorf("margin %v: p = %v", margin, *r.P)
		}
	}
}

// exactChanceBelow computes exactly what chanceBelow approximates. It is the chance that the sum of the exponential
// terms for the values above the limit is less than that for the values below it.
func exactChanceBelow(values []float64, limit float64) float64 {
	var gains, drops []float64
	for _, v := range values {
		if v > limit {
			gains = append(gains, v-limit)
		} else {
			drops = append(drops, limit-v)
		}
	}
	reach := make([]float64, len(drops))
	reach[0] = 1
	for _, gain := range gains {
		carried := 0.0
		for j, drop := range drops {
			here := reach[j] + carried
			reach[j] = here * drop / (gain + drop)
			carried = here * gain / (gain + drop)
		}
	}
	sum := 0.0
	for _, r := range reach {
		sum += r
	}
	return sum
}

func TestNoWorseIsCloseToTheExactChance(t *testing.T) {
	random, largest := rand.New(rand.NewPCG(7, 8)), 0.0
	for range 2000 {
		diffs := losses{0.2 * random.Float64(), 60 * random.Float64(), 8 * random.Float64()}.draw(random,
			1+random.IntN(200))
		margin := 1 + 30*random.Float64()
		got := withWorstCase(diffs, scoreRange).chanceBelow(-margin)
		want := exactChanceBelow(append(diffs, -scoreRange),
			-margin)
		if math.Abs(got-want) > 0.02 {
			t.Fatalf("p = %v, exactly %v, for margin %v and %v", got, want, margin, diffs)
		}
		if 0.04 < want && want < 0.06 {
			largest = max(largest, math.Abs(got-want))
		}
	}
	t.Logf("largest error near the level: %.4f", largest)
	if largest > 0.003 {
		t.Errorf("near the level, p is off by %v", largest)
	}
}

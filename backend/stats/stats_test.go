package stats

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	_ "turnout/backend/seeded"
)

func drawPairs(t *rapid.T) (a, b []float64) {
	n := rapid.IntRange(0, 12).Draw(t, "n")
	score := rapid.OneOf(rapid.Float64Range(0, 100), rapid.SampledFrom([]float64{0, 0.1, 50, 100}))
	return rapid.SliceOfN(score, n, n).Draw(t, "a"), rapid.SliceOfN(score, n, n).Draw(t, "b")
}

func TestNoResultIsNaNAndNoPIsZero(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawPairs(t)
		diffs := Differences(a, b)
		margin := rapid.Float64Range(-1, 101).Draw(t, "margin")
		var ratings []Rating
		for i := range a {
			ratings = append(ratings, Rating{strconv.Itoa(i % 2), strconv.Itoa(i % 3), a[i], b[i]})
		}
		paired := PairedT(a, b)
		noWorse := NoWorse(diffs, margin,
			scoreRange)
		ranks := Wilcoxon(diffs)
		slope := ClusteredSlope(ratings)
		// JSON has no NaN or infinity.
		if _, err := json.Marshal([]any{
			paired, noWorse, ranks, slope, tost(a, b, margin), RelativeChange(a, b), Bootstrap(diffs, 1),
			ClusteredMean(ratings), Krippendorff([][]float64{a, b}), SampleSize(margin, Alpha, 0.8),
			RatingPower(RatingDesign{Participants: len(a)}),
		}); err != nil {
			t.Fatal(err)
		}
		for _, p := range []*float64{paired.P, noWorse.P, &ranks.P, slope.P} {
			if p != nil && (*p <= 0 || *p > 1) {
				t.Fatalf("p = %v", *p)
			}
		}
	})
}

func TestAnOverwhelmingDifferenceKeepsAPAboveZero(t *testing.T) {
	a, b := make([]float64, 10_000), make([]float64, 10_000)
	for i := range a {
		a[i] = float64(1000 + i%7)
	}
	for _, p := range []float64{*PairedT(a, b).P, Wilcoxon(a).P, SignTest(len(a), 0), *NoWorse(a, 5, scoreRange).P} {
		if p <= 0 || p > 1e-100 {
			t.Errorf("p = %v", p)
		}
	}
}

func TestTheEndsOfARelativeChangeAreJustSignificant(t *testing.T) {
	a, b := []float64{61, 80, 66, 90, 70}, []float64{100, 110, 95, 130, 97}
	for _, end := range ends(RelativeChange(a, b).CI) {
		scaled := make([]float64, len(b))
		for i := range b {
			scaled[i] = (1 + end) * b[i]
		}
		if p := *PairedT(a, scaled).P; math.Abs(p-Alpha) > 1e-9 {
			t.Errorf("p = %v at %v", p, end)
		}
	}
}

func TestARelativeChangeIsUndefinedWhereTheDataSayNothing(t *testing.T) {
	if r := RelativeChange([]float64{3, 3, 3}, []float64{4, 4, 4}); *r.Change != -0.25 || r.CI != nil {
		t.Errorf("a constant change: %+v", r)
	}
	if r := RelativeChange([]float64{1, 2}, []float64{0, 0}); r.Change != nil {
		t.Errorf("a baseline of zero: %+v", r)
	}
	if r := RelativeChange([]float64{1, 2, 3}, []float64{0, 0, 9}); r.CI != nil {
		t.Errorf("a baseline that could be zero: %+v", r.CI)
	}
}

func TestHolmLeavesOutUndefinedTests(t *testing.T) {
	if got := Holm([]*float64{new(0.02), nil, new(0.5)}); *got[0] != 0.04 || got[1] != nil || *got[2] != 0.5 {
		t.Errorf("got %v, %v, %v", *got[0], got[1], *got[2])
	}
}

func TestRoundOffIsATie(t *testing.T) {
	tenth := 0.1
	if above, ties, below := Signs(Differences([]float64{tenth * 3, 2, 1}, []float64{0.3, 1, 1.001})); above != 1 ||
		ties != 1 || below != 1 {
		t.Errorf("got %d, %d, %d", above, ties, below)
	}
}

func TestATinyEffectNeedsWhatTheNormalFormulaSays(t *testing.T) {
	for _, dz := range []float64{0.05, 0.01, 0.001} {
		if s := SampleSize(dz, Alpha, 0.8); math.Abs(float64(s.N-s.Approx)) > 1+1e-4*float64(s.N) {
			t.Errorf("dz %v: %+v", dz, s)
		}
	}
}

func BenchmarkTenThousandPersonas(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	x := losses{1, -80, 5}.draw(random, 10_000)
	y := losses{1, -80, 5}.draw(random, 10_000)
	diffs := Differences(x, y)
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"PairedT", func() { PairedT(x, y) }},
		{"RelativeChange", func() { RelativeChange(x, y) }},
		{"Bootstrap", func() { Bootstrap(diffs, 1) }},
		{"Wilcoxon", func() { Wilcoxon(diffs) }},
		{"SignTest", func() { SignTest(5050, 4950) }},
		{"NoWorse", func() { NoWorse(diffs, 3, scoreRange) }},
		{"SampleSize", func() { SampleSize(0.03, Alpha, 0.8) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
		})
	}
}

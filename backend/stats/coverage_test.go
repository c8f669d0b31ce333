package stats

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// rate runs a number of seeded trials, and returns the share that report true.
func rate(trials int, trial func(*rand.Rand) bool) float64 {
	random, held := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		if trial(random) {
			held++
		}
	}
	return float64(held) / float64(trials)
}

func (ci *Interval) holds(value float64) bool { return ci.Low <= value && value <= ci.High }

func wantBetween(t *testing.T, name string, got, low, high float64) {
	t.Helper()
	t.Logf("%s: %.1f%%", name, 100*got)
	if got < low || got > high {
		t.Errorf("%s: %.4f is outside %v to %v", name, got, low, high)
	}
}

// repeated draws one pipeline's scores, with an effect that varies by persona.
func repeated(random *rand.Rand, personas, repeats int) [][]float64 {
	scores := make([][]float64, personas)
	for i := range scores {
		effect := random.NormFloat64()
		for range repeats {
			scores[i] = append(scores[i], effect+random.NormFloat64())
		}
	}
	return scores
}

func TestIntervalsCoverZero95PercentOfTheTime(t *testing.T) {
	for _, c := range []struct{ personas, repeats int }{{3, 1}, {20, 1}, {5, 3}, {20, 5}} {
		covered := rate(20_000, func(random *rand.Rand) bool {
			return PairedT(personaMeans(repeated(random, c.personas, c.repeats),
				repeated(random, c.personas, c.repeats))).CI.holds(0)
		})
		wantBetween(t, strconv.Itoa(c.personas)+" personas × "+strconv.Itoa(c.repeats), covered, 0.94, 0.96)
	}
}

func TestRelativeChangeCoversTheTrueRatio(t *testing.T) {
	for _, personas := range []int{5, 38} {
		covered := rate(20_000, func(random *rand.Rand) bool {
			a, b := make([]float64, personas), make([]float64, personas)
			for i := range a {
				size := 6000 * math.Exp(0.15*random.NormFloat64())
				a[i], b[i] = 0.69*size+200*random.NormFloat64(), size+200*random.NormFloat64()
			}
			return RelativeChange(a, b).CI.holds(-0.31)
		})
		wantBetween(t, strconv.Itoa(personas)+" personas", covered, 0.94, 0.96)
	}
}

func simulateRatings(random *rand.Rand, d RatingDesign) (ratings []Rating) {
	byPersona := make([]float64, d.Personas)
	for i := range byPersona {
		byPersona[i] = d.PersonaSD * random.NormFloat64()
	}
	for participant := range d.Participants {
		leaning := d.Difference + d.ParticipantSD*random.NormFloat64()
		for _, persona := range random.Perm(d.Personas)[:d.RatingsEach] {
			y := leaning + byPersona[persona] + d.NoiseSD*random.NormFloat64()
			ratings = append(ratings, Rating{Participant: strconv.Itoa(participant), Persona: strconv.Itoa(persona), Y: y})
		}
	}
	return ratings
}

func TestRatingsHoldTheirLevelAndTheirPlannedPower(t *testing.T) {
	d := RatingDesign{Participants: 40, Personas: 12, RatingsEach: 6, ParticipantSD: 0.5, PersonaSD: 0.5, NoiseSD: 1}
	finds := func(random *rand.Rand) bool { return *ClusteredMean(simulateRatings(random, d)).P < Alpha }
	wantBetween(t, "false findings", rate(4000, finds), 0.03, 0.06)
	d.Difference = 0.5
	planned := *RatingPower(d)
	t.Logf("planned power: %.1f%%", 100*planned)
	wantBetween(t, "power", rate(2000, finds), planned-0.04, planned+0.04)
}

func TestLargeBootstrapMatchesDrawingEveryPersona(t *testing.T) {
	for name, draw := range map[string]func(*rand.Rand, int) float64{
		"skewed":       func(r *rand.Rand, _ int) float64 { return math.Exp(1.5 * r.NormFloat64()) },
		"two outliers": func(r *rand.Rand, i int) float64 { return r.Float64() + 1000*float64(max(min(2-i, 1), 0)) },
		"pass or fail": func(r *rand.Rand, _ int) float64 { return float64(r.IntN(4) / 3) },
	} {
		random, values := rand.New(rand.NewPCG(3, 4)), make([]float64, 500)
		for i := range values {
			values[i] = draw(random, i)
		}
		ci, source := Bootstrap(values, 1), rand.NewPCG(5, 6)
		mean := func() float64 { return sumOfDraws(values, len(values), source) / float64(len(values)) }
		wantBetween(t, name+", below", rate(10_000, func(*rand.Rand) bool { return mean() < ci.Low }), 0.017, 0.033)
		wantBetween(t, name+", above", rate(10_000, func(*rand.Rand) bool { return mean() > ci.High }), 0.017, 0.033)
	}
}

// personaMeans averages each persona's repeats, which makes the persona the
// unit of any test that follows. It drops a persona that lacks either side.
func personaMeans(a, b [][]float64) (meansA, meansB []float64) {
	for i := range a {
		if len(a[i]) > 0 && len(b[i]) > 0 {
			meansA = append(meansA, stat.Mean(a[i], nil))
			meansB = append(meansB, stat.Mean(b[i], nil))
		}
	}
	return meansA, meansB
}

package stats

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// picksOf has each participant pick for half of the personas. The true rate is one half, but each
// participant and each persona has a leaning of its own.
func picksOf(random *rand.Rand, participants, personas int, spread float64) (ratings []Rating) {
	ofPersona := make([]float64, personas)
	for i := range ofPersona {
		ofPersona[i] = spread * random.NormFloat64()
	}
	for participant := range participants {
		leaning := spread * random.NormFloat64()
		for _, persona := range random.Perm(personas)[:personas/2] {
			rating := Rating{Participant: fmt.Sprint(participant), Persona: fmt.Sprint(persona)}
			if leaning+ofPersona[persona]+random.NormFloat64() > 0 {
				rating.Y = 1
			}
			ratings = append(ratings, rating)
		}
	}
	return ratings
}

func TestAClusteredRateCoversTheTrueRate(t *testing.T) {
	for _, c := range []struct {
		participants, personas int
		spread                 float64
	}{{40, 12, 0.5}, {6, 6, 0.5}, {20, 12, 0}} {
		covered := rate(1000, func(random *rand.Rand) bool {
			_, ci := ClusteredRate(picksOf(random, c.participants, c.personas, c.spread))
			return ci.holds(0.5)
		})
		wantBetween(t, fmt.Sprintf("%+v", c), covered, 0.93, 1)
	}
}

func TestUnanimousRatingsCountAsTheirFewestClusters(t *testing.T) {
	var ratings []Rating
	for i := range 30 {
		ratings = append(ratings, Rating{Participant: fmt.Sprint(i), Persona: fmt.Sprint(i % 3), Y: 1})
	}
	if share, ci := ClusteredRate(ratings); *share != 1 || *ci != *Wilson(3, 3) {
		t.Errorf("the rate is %v, within %v", *share, ci)
	}
	if share, ci := ClusteredRate(ratings[:1]); *share != 1 || ci != nil {
		t.Errorf("one rating gives %v, within %v", *share, ci)
	}
	if share, _ := ClusteredRate(nil); share != nil {
		t.Errorf("no rating gives %v", *share)
	}
}

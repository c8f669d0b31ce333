package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"turnout/backend/stats"
)

// Effect is what a rule does, as a mean over personas.
type Effect struct {
	Skipped, Saving, Loss float64
	// Losses has each persona's loss, which is 0 where the step is called.
	Losses []float64
}

// EffectOf sums up what happens if the step is skipped in just some trials. It calls skips once for each, in order.
func EffectOf(personas []Persona, skips func(Trial) bool) Effect {
	e := Effect{Losses: make([]float64, len(personas))}
	for i, who := range personas {
		repeats := float64(len(who.Trials))
		for _, trial := range who.Trials {
			if skips(trial) {
				e.Skipped += 1 / repeats
				e.Saving += trial.Saving / repeats
				e.Losses[i] += trial.Loss / repeats
			}
		}
		e.Loss += e.Losses[i]
	}
	n := float64(max(len(personas), 1))
	e.Skipped, e.Saving, e.Loss = e.Skipped/n, e.Saving/n, e.Loss/n
	return e
}

// Changes returns each persona's change in quality, which is its loss with the sign reversed.
func (e Effect) Changes() []float64 {
	changes := make([]float64, len(e.Losses))
	for i, loss := range e.Losses {
		changes[i] = 0 - loss
	}
	return changes
}

func (t *table) effectOf(r rule) Effect {
	skips, row := r.skips(t), -1
	return EffectOf(t.personas, func(Trial) bool {
		row++
		return skips[row]
	})
}

// test takes the rules in their order, which was fixed before any held-out persona was read, and stops at the first
// that fails. To prove any rule whose loss is beyond the margin, the first such rule must pass its test. So the chance
// of that is no more than the level of one test, however many rules there are.
func (f *Finding) test(rules []rule, heldOut *table, problem Problem) {
	for i, r := range rules {
		candidate := Candidate{When: expressionOf(r), Reason: r.reason(), Effect: heldOut.effectOf(r)}
		if f.Proved == i {
			candidate.P = stats.NoWorseP(candidate.Changes(), problem.Margin, problem.MaxLoss)
		}
		if candidate.P != nil && *candidate.P < stats.Alpha {
			f.Proved++
		}
		f.Candidates = append(f.Candidates, candidate)
	}
}

// personasNeeded estimates how many personas would prove the safest rule four times in five, if they were like these.
func (p Problem) personasNeeded(rules []rule, learning, heldOut *table) int {
	fewest, have := p.Fewest(), len(p.Personas)
	var losses []float64
	if len(rules) > 0 {
		losses = slices.Concat(learning.effectOf(rules[0]).Losses, heldOut.effectOf(rules[0]).Losses)
	}
	mean, sd := stat.PopMeanStdDev(losses, nil)
	if !(mean < p.Margin) {
		// No rule is in sight. That says little until there are enough personas to learn from as well as to test on.
		if have < 4*fewest {
			return 4 * fewest
		}
		return 0
	}
	if !slices.ContainsFunc(losses, func(loss float64) bool { return loss != 0 }) && rules[0] == (always{}) {
		return max(fewest, have+1)
	}
	const zOfLevelAndPower = 1.645 + 0.842
	room := p.Margin - mean
	forSpread := square(zOfLevelAndPower * sd / room)
	forUnseenLoss := float64(fewest) * p.Margin / room
	return int(math.Ceil(min(max(2*(forSpread+forUnseenLoss), 1.25*float64(have)), math.MaxInt32)))
}

package tune

import (
	"bytes"
	"context"
	"iter"
	"math"
	"slices"

	"turnout/backend/comparison"
	"turnout/backend/fault"
	"turnout/backend/inorder"
	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/run"
	"turnout/backend/tune/search"
)

// pair is one repeat of a persona: its run that calls the step, and then its run that skips it.
type pair = [2]comparison.Outcome

// trials are an experiment's pairs of runs, as a search takes them.
type trials struct {
	id       string // the experiment's
	personas []search.Persona
	// quality has each persona's mean quality with the step, by its text.
	quality map[string]float64
	// leftOut counts the pairs in which neither run has a score, and atWorst those in which just one has.
	leftOut, atWorst int
	anyDiffer        bool // in their scores
}

// readTrials reads what was known before the step from the runs, and what skipping did from their measures.
func (a *analysis) readTrials(ctx context.Context, store Store, personas [][]pair) (*trials, error) {
	s, quality := a.scope, a.Quality
	t := &trials{id: a.ID, quality: map[string]float64{}}
	for i, pairs := range personas {
		for _, p := range pairs {
			if err := t.count(p, quality); err != nil {
				return nil, err
			}
		}
		personas[i] = slices.DeleteFunc(pairs, func(p pair) bool { return math.IsNaN(p[0].Quality) && math.IsNaN(p[1].Quality) })
	}
	personas = slices.DeleteFunc(personas, func(pairs []pair) bool { return len(pairs) == 0 })
	var each iter.Seq2[[]pair, error] = func(yield func([]pair, error) bool) {
		for _, pairs := range personas {
			if !yield(pairs, nil) {
				return
			}
		}
	}
	read := func(pairs []pair) (search.Persona, error) { return readPersona(ctx, store, pairs, s, quality) }
	return t, inorder.Map(ctx, each, read, func(who search.Persona) error {
		pairs := personas[len(t.personas)]
		for _, p := range pairs {
			calling, _ := scoresOf(p, quality)
			t.quality[who.Text] += calling / float64(len(pairs))
		}
		t.personas = append(t.personas, who)
		return nil
	})
}

// count notes a pair's scores, and refuses one that is outside the range on which the proof rests.
func (t *trials) count(p pair, quality measure.Measure) error {
	unknown := 0
	for _, outcome := range p {
		switch {
		case quality.Range.Excludes(outcome.Quality):
			return fault.New(fault.Invalid, "%s is %v for persona %s, which is outside its range of %s. Correct the range, "+
				"under Your measures or with: turnout resume %s --range \"%[1]s=LOW..HIGH\"",
				quality.Name, outcome.Quality, outcome.Persona, quality.Range, t.id)
		case math.IsNaN(outcome.Quality):
			unknown++
		}
	}
	switch unknown {
	case 0:
		t.anyDiffer = t.anyDiffer || p[0].Quality != p[1].Quality
	case 1:
		t.atWorst++
	case 2:
		t.leftOut++
	}
	return nil
}

// scoresOf returns a pair's scores. A missing one takes the value that is worst for skipping, so that no rule gains by
// a run that failed.
func scoresOf(p pair, quality measure.Measure) (calling, skipping float64) {
	best, worst := quality.Range.High, quality.Range.Low
	if quality.LowerIsBetter {
		best, worst = worst, best
	}
	calling, skipping = p[0].Quality, p[1].Quality
	if math.IsNaN(calling) {
		calling = best
	}
	if math.IsNaN(skipping) {
		skipping = worst
	}
	return calling, skipping
}

// direction is 1 if more of a measure is better, and otherwise -1.
func direction(quality measure.Measure) float64 {
	if quality.LowerIsBetter {
		return -1
	}
	return 1
}

func readPersona(
	ctx context.Context, store Store, pairs []pair, s scope, quality measure.Measure,
) (who search.Persona, err error) {
	for _, p := range pairs {
		// The runs share all that comes before the step. One that failed may not have come that far.
		whole, trial := p[1], search.Trial{}
		if whole.Status == run.Failed {
			whole = p[0]
		}
		r, err := store.Run(ctx, whole.ID)
		if err != nil {
			return who, err
		}
		calling, skipping := scoresOf(p, quality)
		trial.Loss, trial.Cost = direction(quality)*(calling-skipping), whole.Effort
		if p[0].Status != run.Failed && p[1].Status != run.Failed {
			trial.Cost, trial.Saving = p[0].Effort, p[0].Effort-p[1].Effort
		}
		trial.Values = map[string]any{pipeline.PersonaVariable: r.Persona.Text}
		for _, variable := range s.variables {
			if output, found := r.Outputs.Get(variable.Name); found {
				trial.Values[variable.Name] = expr.Trust(bytes.Clone(output))
			}
		}
		who.Text, who.Trials = r.Persona.Text, append(who.Trials, trial)
	}
	return who, nil
}

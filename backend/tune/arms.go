package tune

import (
	"cmp"
	"context"
	"slices"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// arms are two arms of an experiment that differ only in that one always calls a step, and the other always skips it.
type arms struct {
	calling, skipping int
	step              *pipeline.Step // of the arm that calls it
	pin               *run.Pin       // the same
}

// findArms finds such arms for the named step, or for any step if the name is empty.
func findArms(ctx context.Context, store Store, o *comparison.Outcomes, name string) (arms, error) {
	e := o.Experiment
	if e.Independent {
		return arms{}, errIndependent
	}
	pins := make([]*run.Pin, len(e.Arms))
	for i, arm := range e.Arms {
		var err error
		if pins[i], err = store.Pin(ctx, arm.Pin); err != nil {
			return arms{}, err
		}
	}
	for skipping, p := range o.Pipelines {
		for skipped := range p.All() {
			if name != "" && skipped.Name != name || !slices.ContainsFunc(skipped.SkipIf, holdsAlways) {
				continue
			}
			for calling, other := range o.Pipelines {
				step := other.Step(skipped.Name)
				if step == nil || step.SkipIf != nil || pins[calling].Model != pins[skipping].Model ||
					!pipeline.DifferOnlyInRules(pins[calling].Source, pins[skipping].Source, step.Name, p.Toolbox) {
					continue
				}
				_, err := tunableStep(other, step.Name)
				return arms{calling, skipping, step, pins[calling]}, err
			}
		}
	}
	if name == "" {
		name = "a step"
	}
	return arms{}, fault.New(fault.Invalid, "experiment %s has no two pipelines on one model that differ only in that one "+
		"always calls %.70s and the other always skips it. To make such runs: turnout tune PIPELINE --step NAME --set NAME",
		e.ID, name)
}

// currentRules returns the rules that the user has for the step now. Those of a third arm come first, as in a comparison
// of sequential, hierarchical and always-skip.
func (a arms) currentRules(o *comparison.Outcomes, s scope) []pipeline.Rule {
	others := slices.Delete(slices.Clone(o.Pipelines), a.skipping, a.skipping+1)
	for _, p := range append(others, o.Pipelines[a.skipping]) {
		if step := p.Step(a.step.Name); step != nil && s.joinRules(conditionalRules(step)) != nil {
			return conditionalRules(step)
		}
	}
	return nil
}

// Choose asks for a tuning of an experiment that has the runs already, or changes its tuning. A field of the request
// that is empty keeps its value. It returns the result, and stores the choice only if that can be had.
func Choose(
	ctx context.Context, store Store, id string, asked experiment.Tuning, choice experiment.QualityChoice,
) (*Result, error) {
	found, err := store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	next, isChanged := changedTuning(found, asked, choice)
	if isChanged && found.Status == run.Running {
		return nil, fault.New(fault.Conflict, "experiment %s is running; ask for a rule once it has stopped", id)
	}
	result, err := resultOf(ctx, store, id, next)
	if err != nil || !isChanged {
		return result, err
	}
	return result, store.SaveTuning(ctx, id, *result.Experiment.Tuning)
}

// changedTuning applies a request to an experiment's tuning, and counts it as another search if anything changes.
func changedTuning(e *experiment.Experiment, asked experiment.Tuning, choice experiment.QualityChoice) (experiment.Tuning, bool) {
	if e.Tuning == nil {
		later := &experiment.LaterTuning{QualityChoice: choice, Searches: 1}
		return experiment.Tuning{Step: asked.Step, Features: asked.Features, Added: true, Later: later}, true
	}
	next, later := *e.Tuning, experiment.LaterTuning{Searches: 1}
	if next.Later != nil {
		later = *next.Later
	}
	quality, margin := cmp.Or(later.Quality, e.Later.Quality, e.Quality), cmp.Or(later.Margin, e.Later.Margin, e.Margin)
	isChanged := false
	if asked.Step != "" && asked.Step != next.Step {
		next.Step, next.Features, isChanged = asked.Step, nil, true
	}
	if asked.Features != nil && !slices.Equal(asked.Features, next.Features) {
		next.Features, isChanged = asked.Features, true
	}
	if choice.Quality != "" && choice.Quality != quality {
		later.QualityChoice, isChanged = choice, true
	} else if choice.Margin != 0 && choice.Margin != margin {
		later.Margin, isChanged = choice.Margin, true
	}
	if isChanged {
		next.Later = &later
	}
	if isChanged && !e.Status.Unfinished() { // before that, no search has been tested
		later.Searches++
	}
	return next, isChanged
}

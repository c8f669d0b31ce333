package comparison

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/model"
)

// Options are the reader's choices. The zero value gives the comparison as the experiment has stored it.
type Options struct {
	Quality    string  `query:"quality" doc:"The measure that the headline, the rules and no worse are about; the experiment's, if absent"`
	Margin     float64 `query:"margin" doc:"A margin to use in place of the experiment's, in the units of the measure of quality"`
	Difference float64 `query:"difference" minimum:"0" doc:"A difference in quality to give the sample size for"`
}

// Of compares an experiment's pipelines, as far as their runs have come.
func Of(ctx context.Context, store Store, id string, options Options) (*Comparison, error) {
	t, err := readTable(ctx, store, id, options)
	if err != nil {
		return nil, err
	}
	// The bills and the studies are read from the database while the statistics are computed here.
	var billed, judgeBilled model.Bill
	var picks []StudyPicks
	var reading errgroup.Group
	reading.Go(func() (err error) {
		billed, err = store.Billed(ctx, id)
		if err != nil {
			return err
		}
		judgeBilled, err = store.Billed(ctx, experiment.JudgePayer(id))
		if err != nil {
			return err
		}
		picks, err = store.Picks(ctx, id)
		return err
	})
	c := t.compare(options.Difference)
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	c.Billed, c.UnknownAttempts = billed.Usage, billed.UnknownAttempts
	if t.Elsewhere != nil {
		c.Billed = model.Usage{Uncounted: true}
	}
	c.JudgeBilled, c.JudgeUnknownAttempts = judgeBilled.Usage, judgeBilled.UnknownAttempts
	c.People = t.people(picks)
	c.Methods = t.methods(c)
	return c, nil
}

// compare computes everything but the bills, the studies and the methods. If differenceToFind is not 0,
// it is the difference in quality for which the sample size is given.
func (t *table) compare(differenceToFind float64) *Comparison {
	c := &Comparison{
		Format: Format, ID: t.ID, Baseline: t.Arms[0].Name, Experiment: *t.Experiment, Quality: t.quality().Name,
		Measures: slices.Clone(t.measures), Differences: []Difference{}, Contrasts: []Contrast{},
		Copies: t.copies, Judging: t.judging, Routing: t.routing(), People: []People{},
	}
	kinds := []string{measure.Cost, measure.Quality, measure.Process}
	slices.SortStableFunc(c.Measures, func(a, b measure.Measure) int {
		return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind)
	})
	for arm := range t.Arms {
		c.Pipelines = append(c.Pipelines, t.describe(arm))
	}
	c.Effort = t.effort(t.allArms()...)
	c.NoModel = c.Effort == measure.EstimatedTokens
	for arm := 1; arm < len(t.Arms); arm++ {
		t.addContrast(c, arm, differenceToFind)
	}
	c.adjustPValues()
	c.Rules = t.rules(c)
	c.CostQuality = t.costQuality(c)
	c.Thresholds = t.thresholds(c)
	c.Cautions = t.cautions(c)
	t.writeSentences(c)
	return c
}

package comparison

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Options are the reader's choices. The zero value gives the comparison as it was planned.
type Options struct {
	Quality    string  `query:"quality" doc:"The measure that decides better, same and worse; audit_score by default"`
	Margin     float64 `query:"margin" doc:"In place of the planned margin, in points of audit score"`
	Difference float64 `query:"difference" minimum:"0" doc:"A difference in quality to give the sample size for"`
}

// Of compares an experiment's pipelines, as far as their runs have come.
func Of(ctx context.Context, store Store, id string, options Options) (*Comparison, error) {
	t, err := readTable(ctx, store, id)
	if err != nil {
		return nil, err
	}
	if options, err = t.settle(options); err != nil {
		return nil, err
	}
	var pin *run.Pin
	pipelines := make([]*pipeline.Pipeline, len(t.Arms))
	for i, arm := range t.Arms {
		if pin, err = store.Pin(ctx, arm.Pin); err != nil {
			return nil, err
		}
		if pipelines[i], err = run.Load(store.Domain(), pin.Source, pin.Setting()); err != nil {
			return nil, err
		}
	}
	var billed, judgeBilled model.Usage
	var billing errgroup.Group
	billing.Go(func() (err error) {
		if billed, err = store.Billed(ctx, id); err == nil {
			judgeBilled, err = store.Billed(ctx, experiment.JudgePayer(id))
		}
		return err
	})
	c := t.compare(pipelines, options)
	if err := billing.Wait(); err != nil {
		return nil, err
	}
	c.Billed, c.JudgeBilled, c.Methods = billed, judgeBilled, t.methods(c, pin)
	return c, nil
}

// settle checks the options, and fills in their defaults.
func (t *table) settle(options Options) (Options, error) {
	options.Quality, options.Margin = cmp.Or(options.Quality, AuditScore), cmp.Or(options.Margin, t.Margin,
		experiment.DefaultMargin)
	if i := t.index(options.Quality); i < 0 || t.measures[i].Kind != Quality {
		var names []string
		for _, m := range where(t.measures, func(m Measure) bool { return m.Kind == Quality }) {
			names = append(names, m.Name)
		}
		return options, fault.New(fault.Invalid, "%q is no measure of quality; this experiment has %s",
			options.Quality, strings.Join(names, ", "))
	}
	return options, experiment.CheckMargin(options.Margin)
}

func (t *table) compare(pipelines []*pipeline.Pipeline, options Options) *Comparison {
	c := &Comparison{
		Format: Format, ID: t.ID, Baseline: t.Arms[0].Name, Experiment: *t.Experiment, Quality: options.Quality,
		Measures: slices.Clone(t.measures), Differences: []Difference{}, Contrasts: []Contrast{},
	}
	slices.SortStableFunc(c.Measures, func(a, b Measure) int {
		kinds := []string{Cost, Quality, Process}
		return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind)
	})
	for arm := range t.Arms {
		c.Pipelines = append(c.Pipelines, t.describe(arm))
	}
	c.NoModel, c.Effort = t.effort()
	for arm := 1; arm < len(t.Arms); arm++ {
		t.contrast(c, arm, options)
	}
	c.adjust()
	c.Rules = t.rules(c, pipelines)
	c.CostQuality = t.costQuality(c)
	c.Thresholds = t.thresholds(c, pipelines)
	c.Cautions = t.cautions(c, pipelines)
	c.tell()
	return c
}

// effort picks the best measure of work that the runs have.
func (t *table) effort() (noModel bool, measure string) {
	shown := func(name string) bool { return t.measures[t.index(name)].Shown }
	switch {
	case !shown(Calls) && shown(EstimatedTokens):
		return true, EstimatedTokens
	case shown(Calls) && !shown(TotalTokens):
		return false, Calls
	}
	return false, TotalTokens
}

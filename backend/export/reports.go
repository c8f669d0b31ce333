package export

import (
	"cmp"
	"context"
	"io"
	"slices"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/fault"
	"turnout/backend/report"
	"turnout/backend/run"
	"turnout/backend/tune"
	"turnout/backend/writeup"
)

// comparisons compares each selected experiment that has more than one pipeline.
func (s *selection) comparisons(ctx context.Context) (comparisons []*comparison.Comparison, err error) {
	for _, id := range s.experiments {
		found, err := s.store.Experiment(ctx, id)
		if err != nil {
			return nil, err
		}
		if len(found.Arms) < 2 {
			continue
		}
		compared, err := comparison.Of(ctx, s.store, id, s.Options)
		if err != nil {
			return nil, err
		}
		comparisons = append(comparisons, compared)
	}
	return comparisons, nil
}

func (s *selection) requireComparisons(ctx context.Context) ([]*comparison.Comparison, error) {
	comparisons, err := s.comparisons(ctx)
	if err == nil && len(comparisons) == 0 {
		err = fault.New(fault.Invalid,
			"charts and differences come from an experiment with two pipelines or more; give the id of one")
	}
	return comparisons, err
}

// documents returns a document for each comparison, and then one for the runs that are in no comparison.
func (s *selection) documents(ctx context.Context) (documents []report.Document, err error) {
	comparisons, err := s.comparisons(ctx)
	if err != nil {
		return nil, err
	}
	compared := map[string]bool{}
	for _, c := range comparisons {
		if c.Experiment.Tuning != nil {
			documents = append(documents, s.tuningDocument(ctx, c.ID))
		}
		documents = append(documents, writeup.Comparison(c))
		ids, err := s.store.RunIDs(ctx, run.Filter{Experiment: c.ID})
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			compared[id] = true
		}
	}
	rest := &selection{
		store: s.store, runs: slices.DeleteFunc(slices.Clone(s.runs), func(id string) bool { return compared[id] }),
	}
	if len(rest.runs) == 0 && len(documents) > 0 {
		return documents, nil
	}
	pins, err := rest.pins(ctx)
	if err != nil {
		return nil, err
	}
	latestAudit, err := s.store.LatestAuditVersion(ctx, rest.runs)
	if err != nil {
		return nil, err
	}
	runs := writeup.NewRuns(s.store.Domain(), pins, latestAudit)
	err = eachChunk(ctx, rest, func(chunk []*Run) ([]*Run, error) { return chunk, nil }, func(chunk []*Run) error {
		for _, r := range chunk {
			runs.Add(&r.Run)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return append(documents, runs.Document()), nil
}

// tuningDocument lays out an experiment's tuning. One that cannot be worked out must not keep the rest from a report.
func (s *selection) tuningDocument(ctx context.Context, id string) report.Document {
	result, err := tune.Of(ctx, s.store, id)
	if err != nil {
		failure := report.Section{Style: report.Caution, Lines: report.Lines(report.Paragraph, err.Error())}
		return report.Document{Title: "No rule could be looked for", Sections: []report.Section{failure}}
	}
	return writeup.Tuning(result)
}

func reportWriter(write func(io.Writer, []report.Document) error) func(*selection, context.Context, io.Writer) error {
	return func(s *selection, ctx context.Context, w io.Writer) error {
		documents, err := s.documents(ctx)
		if err != nil {
			return err
		}
		return write(w, documents)
	}
}

func (s *selection) writeChart(ctx context.Context, w io.Writer) error {
	if len(s.experiments) > 1 {
		return fault.New(fault.Invalid, "a chart is of one experiment; give its id")
	}
	comparisons, err := s.requireComparisons(ctx)
	if err != nil {
		return err
	}
	found, err := s.chartOf(ctx, comparisons[0])
	if err == nil {
		_, err = w.Write(found.SVG("paper"))
	}
	return err
}

func (s *selection) chartOf(ctx context.Context, c *comparison.Comparison) (chart.Chart, error) {
	if s.Chart != tune.ChartName && (s.Chart != "" || !c.Experiment.IsTuning()) {
		return chart.Named(c, cmp.Or(s.Chart, "differences"))
	}
	result, err := tune.Of(ctx, s.store, c.ID)
	if err != nil {
		return chart.Chart{}, err
	}
	return result.Chart()
}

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
	"turnout/backend/writeup"
)

// comparisons compares each selected experiment that has more than one pipeline.
func (e *Export) comparisons(ctx context.Context) (comparisons []*comparison.Comparison, err error) {
	for _, id := range e.experiments {
		found, err := e.store.Experiment(ctx, id)
		if err != nil {
			return nil, err
		}
		if len(found.Arms) < 2 {
			continue
		}
		compared, err := comparison.Of(ctx, e.store, id, e.Options)
		if err != nil {
			return nil, err
		}
		comparisons = append(comparisons, compared)
	}
	return comparisons, nil
}

func (e *Export) neededComparisons(ctx context.Context) ([]*comparison.Comparison, error) {
	comparisons, err := e.comparisons(ctx)
	if err == nil && len(comparisons) == 0 {
		err = fault.New(fault.Invalid,
			"charts and differences come from an experiment with two pipelines or more; give the id of one")
	}
	return comparisons, err
}

// documents reports on each comparison, and then on the runs that are in none.
func (e *Export) documents(ctx context.Context) (documents []report.Document, err error) {
	comparisons, err := e.comparisons(ctx)
	if err != nil {
		return nil, err
	}
	compared := map[string]bool{}
	for _, c := range comparisons {
		documents = append(documents, writeup.Comparison(c))
		ids, err := e.store.RunIDs(ctx, run.Filter{Experiment: c.ID})
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			compared[id] = true
		}
	}
	rest := &Export{
		store: e.store, runs: slices.DeleteFunc(slices.Clone(e.runs), func(id string) bool { return compared[id] }),
	}
	if len(rest.runs) == 0 && len(documents) > 0 {
		return documents, nil
	}
	pins, err := rest.pins(ctx)
	if err != nil {
		return nil, err
	}
	runs := writeup.NewRuns(e.store.Domain(), pins)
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

func reporting(write func(io.Writer, []report.Document) error) func(*Export, context.Context, io.Writer) error {
	return func(e *Export, ctx context.Context, w io.Writer) error {
		documents, err := e.documents(ctx)
		if err != nil {
			return err
		}
		return write(w, documents)
	}
}

func (e *Export) writeChart(ctx context.Context, w io.Writer) error {
	if len(e.experiments) > 1 {
		return fault.New(fault.Invalid, "a chart is of one experiment; give its id")
	}
	comparisons, err := e.neededComparisons(ctx)
	if err != nil {
		return err
	}
	found, err := chart.Named(comparisons[0], cmp.Or(e.Chart, "differences"))
	if err == nil {
		_, err = w.Write(found.SVG("paper"))
	}
	return err
}

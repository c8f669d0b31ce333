// Package export owns the files that leave Turnout.
package export

import (
	"bufio"
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/run"
)

// Store is what exports need of storage.
type Store interface {
	RunIDs(ctx context.Context, filter run.Filter) ([]string, error)
	Run(ctx context.Context, id string) (*run.Run, error)
	Pin(ctx context.Context, id string) (*run.Pin, error)
	Experiment(ctx context.Context, id string) (*experiment.Experiment, error)
}

type format struct {
	mediaType string
	write     func(*Export, context.Context, io.Writer) error
}

var formats = map[string]format{
	"json":  {"application/json", (*Export).writeJSON},
	"jsonl": {"application/jsonl", (*Export).writeLines},
}

// Export is a selection of runs that is known to exist, and the format to write it in.
type Export struct {
	store       Store
	format      format
	runs        []string
	experiments []*experiment.Experiment
}

// Select finds runs and experiments by id or, with no id, the runs that the filter selects.
// All that the user can get wrong fails here, before a byte is written.
func Select(ctx context.Context, store Store, formatName string, ids []string, filter run.Filter) (*Export, error) {
	chosen, known := formats[formatName]
	if !known {
		return nil, fault.New(fault.Invalid, "there is no format %q; choose from %s", formatName, strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	}
	e := &Export{store: store, format: chosen, experiments: []*experiment.Experiment{}}
	if len(ids) == 0 {
		return e, e.addRuns(ctx, filter)
	}
	for _, id := range ids {
		if err := e.add(ctx, id); err != nil {
			return nil, err
		}
	}
	seen := map[string]bool{}
	e.runs = slices.DeleteFunc(e.runs, func(id string) bool {
		again := seen[id]
		seen[id] = true
		return again
	})
	return e, nil
}

func (e *Export) add(ctx context.Context, id string) error {
	found, err := e.store.Experiment(ctx, id)
	if err == nil {
		e.experiments = append(e.experiments, found)
		return e.addRuns(ctx, run.Filter{Experiment: id})
	}
	if fault.CodeOf(err) != fault.NotFound {
		return err
	}
	e.runs = append(e.runs, id)
	_, err = e.store.Run(ctx, id)
	return err
}

func (e *Export) addRuns(ctx context.Context, filter run.Filter) error {
	ids, err := e.store.RunIDs(ctx, filter)
	e.runs = append(e.runs, ids...)
	return err
}

// MediaType is the Content-Type of what Write writes.
func (e *Export) MediaType() string { return e.format.mediaType }

// Write streams the export, holding one run at a time.
func (e *Export) Write(ctx context.Context, w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := e.format.write(e, ctx, buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func (e *Export) eachRun(ctx context.Context, visit func(*run.Run) error) error {
	for _, id := range e.runs {
		found, err := e.store.Run(ctx, id)
		if err != nil {
			return err
		}
		if err := visit(found); err != nil {
			return err
		}
	}
	return nil
}

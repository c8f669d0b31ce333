// Package export owns the files that leave Turnout. Package importer reads them back.
package export

import (
	"cmp"
	"context"
	"io"
	"iter"
	"slices"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/download"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/inorder"
	"turnout/backend/persona"
	"turnout/backend/report"
	"turnout/backend/run"
	"turnout/backend/spreadsheet"
)

// Store is what exports need of storage.
type Store interface {
	comparison.Store
	RunIDs(ctx context.Context, filter run.Filter) ([]string, error)
	ExportRun(ctx context.Context, id string) (*Run, error)
	RunLabels(ctx context.Context, runIDs []string) (map[string][]string, error)
	PinIDs(ctx context.Context, runIDs, experimentIDs []string) ([]string, error)
	Experiments(ctx context.Context) ([]experiment.Experiment, error)
	ExportExperiment(ctx context.Context, id string) (*Experiment, error)
}

// Request says what to export, and how.
type Request struct {
	Format    string   `query:"format" enum:"json,jsonl,csv,xlsx,html,tex,svg" doc:"If absent: csv with a table, svg with a chart, or else json"`
	Table     string   `query:"table" enum:"runs,steps,calls,findings,measures,differences" doc:"The table of a CSV file; runs, if absent"`
	Chart     string   `query:"chart" doc:"The chart of an SVG file; differences, if absent"`
	IDs       []string `query:"ids" doc:"Runs and experiments. Without them: every run that the filter selects, whatever its limit"`
	AllLabels bool     `query:"all_labels" doc:"Include the labels that no measure reads; they may hold personal data"`
	run.Filter
	comparison.Options
}

// Export is a selection of runs and whole experiments that is known to exist.
type Export struct {
	Request
	store       Store
	runs        []string
	experiments []string
	fixedLabels persona.FixedLabels
	labelsRead  map[string][]string // by experiment: the labels that its measures read
}

const linesType = "application/jsonl"

var formats = []struct {
	name, mediaType string
	write           func(*Export, context.Context, io.Writer) error
}{
	{"json", "application/json", (*Export).writeJSON},
	{"jsonl", linesType, (*Export).writeLines},
	{"csv", spreadsheet.CSVType, (*Export).writeCSV},
	{"xlsx", spreadsheet.WorkbookType, (*Export).writeWorkbook},
	{"html", "text/html; charset=utf-8", reporting(report.WriteHTML)},
	{"tex", "application/x-tex", reporting(report.WriteLaTeX)},
	{"svg", chart.MediaType, (*Export).writeChart},
}

// Formats names the formats of an export, the default first.
func Formats() (names []string) {
	for _, format := range formats {
		names = append(names, format.name)
	}
	return names
}

func choose(what, name string, names []string) (int, error) {
	at := slices.Index(names, name)
	if at < 0 {
		return 0, fault.New(fault.Invalid, "there is no %s %q; choose from %s", what, name, strings.Join(names, ", "))
	}
	return at, nil
}

// Select finds what an request names.
func Select(ctx context.Context, store Store, request Request) (*download.File, error) {
	wanted, err := request.format()
	if err != nil {
		return nil, err
	}
	at, err := choose("format", wanted, Formats())
	if err != nil {
		return nil, err
	}
	format, e := formats[at], &Export{Request: request, store: store, fixedLabels: store.Domain().Labels()}
	if err := e.find(ctx, request.IDs, request.Filter); err != nil {
		return nil, err
	}
	if err := e.findLabelsRead(ctx); err != nil {
		return nil, err
	}
	name := []string{"turnout", "runs", request.Table, request.Chart}
	if len(request.IDs) == 1 {
		name[1] = request.IDs[0]
	}
	name = slices.DeleteFunc(slices.Compact(name), func(part string) bool { return part == "" })
	return &download.File{Name: strings.Join(name, "-") + "." + format.name, MediaType: format.mediaType,
		Write: func(ctx context.Context, w io.Writer) error {
			return format.write(e, ctx, w)
		}}, nil
}

func (o Request) format() (string, error) {
	format := strings.ToLower(o.Format)
	if o.Table != "" {
		if format = cmp.Or(format, "csv"); format != "csv" {
			return "", fault.New(fault.Invalid,
				"only a CSV file holds one chosen table; use the format csv, or leave the table out")
		}
		if _, err := choose("table", o.Table, Tables()); err != nil {
			return "", err
		}
	}
	if o.Chart != "" {
		if format = cmp.Or(format, "svg"); format != "svg" {
			return "", fault.New(fault.Invalid,
				"only an SVG file holds one chosen chart; use the format svg, or leave the chart out")
		}
	}
	return cmp.Or(format, formats[0].name), nil
}

func (e *Export) find(ctx context.Context, ids []string, filter run.Filter) error {
	if len(ids) == 0 {
		return e.addSelected(ctx, filter)
	}
	for _, id := range ids {
		_, err := e.store.Experiment(ctx, id)
		if err == nil {
			err = e.addSelected(ctx, run.Filter{Experiment: id})
		} else if fault.CodeOf(err) == fault.NotFound {
			e.runs = append(e.runs, id)
			_, err = e.store.ExportRun(ctx, id)
		}
		if fault.CodeOf(err) == fault.NotFound {
			return fault.New(fault.NotFound, "there is no run or experiment %q", id)
		}
		if err != nil {
			return err
		}
	}
	e.runs, e.experiments = distinct(e.runs), distinct(e.experiments)
	return nil
}

// addSelected adds the runs that a filter selects, and each experiment that the filter leaves whole.
func (e *Export) addSelected(ctx context.Context, filter run.Filter) error {
	ids, err := e.store.RunIDs(ctx, filter)
	e.runs = append(e.runs, ids...)
	if err != nil || filter != (run.Filter{Experiment: filter.Experiment, Limit: filter.Limit}) {
		return err
	}
	experiments, err := e.store.Experiments(ctx)
	for _, found := range slices.Backward(experiments) {
		if filter.Experiment == "" || filter.Experiment == found.ID {
			e.experiments = append(e.experiments, found.ID)
		}
	}
	return err
}

func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

func (e *Export) pins(ctx context.Context) ([]*run.Pin, error) {
	ids, err := e.store.PinIDs(ctx, e.runs, e.experiments)
	pins := make([]*run.Pin, len(ids))
	for i, id := range ids {
		if pins[i], err = e.store.Pin(ctx, id); err != nil {
			return nil, err
		}
	}
	return pins, err
}

const runsInChunk = 16

// eachChunk reads the runs a few at a time, so that memory stays flat. Shape may be called for several chunks at once.
func eachChunk[T any](ctx context.Context, e *Export, shape func([]*Run) (T, error), take func(T) error) error {
	var chunks iter.Seq2[[]string, error] = func(yield func([]string, error) bool) {
		slices.Chunk(e.runs, runsInChunk)(func(ids []string) bool { return yield(ids, ctx.Err()) })
	}
	// A query that can be cancelled costs a goroutine, and a chunk is soon read.
	reading := context.WithoutCancel(ctx)
	return inorder.Map(ctx, chunks, func(ids []string) (none T, err error) {
		runs := make([]*Run, len(ids))
		for i, id := range ids {
			if runs[i], err = e.store.ExportRun(reading, id); err != nil {
				return none, err
			}
			runs[i].Persona = e.withSharedLabels(runs[i].Persona, runs[i].Experiment)
		}
		return shape(runs)
	}, take)
}

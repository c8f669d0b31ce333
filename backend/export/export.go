// Package export owns the files that leave Turnout. Package importer reads them back.
package export

import (
	"cmp"
	"context"
	"io"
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
	"turnout/backend/tune"
)

// Store is what exports need of storage.
type Store interface {
	tune.Store
	RunIDs(ctx context.Context, filter run.Filter) ([]string, error)
	ExportRun(ctx context.Context, id string) (*Run, error)
	RunLabels(ctx context.Context, runIDs []string) (map[string][]string, error)
	LatestAuditVersion(ctx context.Context, runIDs []string) (int, error)
	PinIDs(ctx context.Context, runIDs, experimentIDs []string) ([]string, error)
	Experiments(ctx context.Context) ([]experiment.Experiment, error)
	ExportExperiment(ctx context.Context, id string) (*Experiment, error)
}

// Request says what to export, and how.
type Request struct {
	Format    string   `query:"format" enum:"json,jsonl,csv,xlsx,html,tex,svg" doc:"If absent, it is csv when a table is given, svg when a chart is given, and otherwise json"`
	Table     string   `query:"table" enum:"runs,steps,calls,findings,measures,marks,differences" doc:"The table of a CSV file. The default is runs"`
	Chart     string   `query:"chart" doc:"The chart of an SVG file. The default is differences"`
	IDs       []string `query:"ids" doc:"The ids of runs and experiments. If there are none, every run that the filter selects is exported, and the limit is ignored"`
	AllLabels bool     `query:"all_labels" doc:"Include the labels that no measure reads; they may hold personal data"`
	run.Filter
	comparison.Options
}

// selection holds the ids of the runs, and of the whole experiments, that a request names. They are known to exist.
type selection struct {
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
	write           func(*selection, context.Context, io.Writer) error
}{
	{"json", "application/json", (*selection).writeJSON},
	{"jsonl", linesType, (*selection).writeLines},
	{"csv", spreadsheet.CSVType, (*selection).writeCSV},
	{"xlsx", spreadsheet.WorkbookType, (*selection).writeWorkbook},
	{"html", "text/html; charset=utf-8", reportWriter(report.WriteHTML)},
	{"tex", "application/x-tex", reportWriter(report.WriteLaTeX)},
	{"svg", chart.MediaType, (*selection).writeChart},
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

// Select checks a request and finds the runs that it names. It returns the file, ready to be written.
func Select(ctx context.Context, store Store, request Request) (*download.File, error) {
	wanted, err := request.format()
	if err != nil {
		return nil, err
	}
	at, err := choose("format", wanted, Formats())
	if err != nil {
		return nil, err
	}
	format, s := formats[at], &selection{Request: request, store: store, fixedLabels: store.Domain().Labels()}
	if err := s.find(ctx, request.IDs, request.Filter); err != nil {
		return nil, err
	}
	if err := s.findLabelsRead(ctx); err != nil {
		return nil, err
	}
	name := []string{"turnout", "runs", request.Table, request.Chart}
	if len(request.IDs) == 1 {
		name[1] = request.IDs[0]
	}
	name = slices.DeleteFunc(slices.Compact(name), func(part string) bool { return part == "" })
	return &download.File{
		Name:      strings.Join(name, "-") + "." + format.name,
		MediaType: format.mediaType,
		Write:     func(ctx context.Context, w io.Writer) error { return format.write(s, ctx, w) },
	}, nil
}

// format returns the requested format. If there is none, it follows from the table or chart that was asked for.
func (r Request) format() (string, error) {
	format := strings.ToLower(r.Format)
	if r.Table != "" {
		format = cmp.Or(format, "csv")
		if format != "csv" {
			return "", fault.New(fault.Invalid,
				"only a CSV file holds one chosen table; use the format csv, or leave the table out")
		}
		if _, err := choose("table", r.Table, Tables()); err != nil {
			return "", err
		}
	}
	if r.Chart != "" {
		format = cmp.Or(format, "svg")
		if format != "svg" {
			return "", fault.New(fault.Invalid,
				"only an SVG file holds one chosen chart; use the format svg, or leave the chart out")
		}
	}
	return cmp.Or(format, formats[0].name), nil
}

func (s *selection) find(ctx context.Context, ids []string, filter run.Filter) error {
	if len(ids) == 0 {
		return s.addSelected(ctx, filter)
	}
	for _, id := range ids {
		_, err := s.store.Experiment(ctx, id)
		if err == nil {
			err = s.addSelected(ctx, run.Filter{Experiment: id})
		} else if fault.CodeOf(err) == fault.NotFound {
			s.runs = append(s.runs, id)
			_, err = s.store.ExportRun(ctx, id)
		}
		if fault.CodeOf(err) == fault.NotFound {
			return fault.New(fault.NotFound, "there is no run or experiment %q", id)
		}
		if err != nil {
			return err
		}
	}
	s.runs, s.experiments = distinct(s.runs), distinct(s.experiments)
	return nil
}

// addSelected adds the runs that a filter selects, and the experiments whose runs it selects in full.
func (s *selection) addSelected(ctx context.Context, filter run.Filter) error {
	ids, err := s.store.RunIDs(ctx, filter)
	s.runs = append(s.runs, ids...)
	if err != nil || filter != (run.Filter{Experiment: filter.Experiment, Limit: filter.Limit}) {
		return err
	}
	experiments, err := s.store.Experiments(ctx)
	for _, found := range slices.Backward(experiments) {
		if filter.Experiment == "" || filter.Experiment == found.ID {
			s.experiments = append(s.experiments, found.ID)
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

func (s *selection) pins(ctx context.Context) ([]*run.Pin, error) {
	ids, err := s.store.PinIDs(ctx, s.runs, s.experiments)
	if err != nil {
		return nil, err
	}
	pins := make([]*run.Pin, len(ids))
	for i, id := range ids {
		pins[i], err = s.store.Pin(ctx, id)
		if err != nil {
			return nil, err
		}
	}
	return pins, nil
}

const runsInChunk = 16

// eachChunk reads the runs a few at a time, so that memory does not grow with the export. It calls convert for
// several chunks at once, and then take for one chunk at a time, in order.
func eachChunk[T any](ctx context.Context, s *selection, convert func([]*Run) (T, error), take func(T) error) error {
	chunks := func(yield func([]string, error) bool) {
		for ids := range slices.Chunk(s.runs, runsInChunk) {
			if !yield(ids, ctx.Err()) {
				return
			}
		}
	}
	// database/sql starts a goroutine for each query that can be cancelled. A chunk is read quickly, so it is enough
	// to check for cancellation between chunks.
	reading := context.WithoutCancel(ctx)
	return inorder.Map(ctx, chunks, func(ids []string) (none T, err error) {
		runs := make([]*Run, len(ids))
		for i, id := range ids {
			runs[i], err = s.store.ExportRun(reading, id)
			if err != nil {
				return none, err
			}
			runs[i].Persona = s.withSharedLabels(runs[i].Persona, runs[i].Experiment)
		}
		return convert(runs)
	}, take)
}

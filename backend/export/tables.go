package export

import (
	"cmp"
	"context"
	"io"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/run"
	"turnout/backend/spreadsheet"
)

// The one table whose rows come from comparisons, not from runs.
const differencesTable = "differences"

const differenceColumns = "experiment baseline pipeline measure among personas unknown baseline_mean " +
	"pipeline_mean mean sd ci_low ci_high p p_holm relative_change"

// Tables names the tables that CSV and Excel files hold.
func Tables() (names []string) {
	for _, t := range tables(run.AuditFormat{}, nil, nil) { // a domain adds columns, but no tables
		names = append(names, t.name)
	}
	return append(names, differencesTable)
}

func (e *Export) tables(ctx context.Context) ([]table, error) {
	open, err := e.openLabels(ctx)
	return tables(e.store.Domain().AuditFormat(), e.fixedLabels.Names(), open), err
}

type rowAdder interface{ Add(row []any) error }

// fill reads the runs once, for all the tables.
func (e *Export) fill(ctx context.Context, wanted []table, into []rowAdder) error {
	return eachChunk(ctx, e, func(runs []*Run) ([][][]any, error) {
		rows := make([][][]any, len(wanted))
		for i, t := range wanted {
			for _, r := range runs {
				rows[i] = append(rows[i], t.keyed(r)...)
			}
		}
		return rows, nil
	}, func(rows [][][]any) (err error) {
		for i := range rows {
			for _, row := range rows[i] {
				err = cmp.Or(err, into[i].Add(row))
			}
		}
		return err
	})
}

func addDifferences(comparisons []*comparison.Comparison, into rowAdder) (err error) {
	for _, c := range comparisons {
		for _, d := range c.Differences {
			err = cmp.Or(err, into.Add([]any{
				c.ID, c.Baseline, d.Pipeline, d.Measure, d.Among, d.Personas, d.Unknown, d.BaselineMean, d.PipelineMean,
				d.Mean, d.SD, d.CILow, d.CIHigh, d.P, d.PHolm, d.Relative.Change,
			}))
		}
	}
	return err
}

func (e *Export) writeCSV(ctx context.Context, w io.Writer) error {
	all, err := e.tables(ctx)
	if err != nil {
		return err
	}
	for _, t := range all {
		if t.name == cmp.Or(e.Table, "runs") {
			file := spreadsheet.NewCSV(w, t.columns)
			return cmp.Or(e.fill(ctx, []table{t}, []rowAdder{file}), file.Close())
		}
	}
	comparisons, err := e.neededComparisons(ctx)
	if err != nil {
		return err
	}
	file := spreadsheet.NewCSV(w, strings.Fields(differenceColumns))
	return cmp.Or(addDifferences(comparisons, file), file.Close())
}

func (e *Export) writeWorkbook(ctx context.Context, w io.Writer) error {
	all, err := e.tables(ctx)
	if err != nil {
		return err
	}
	return spreadsheet.WriteWorkbook(w, func(book *spreadsheet.Workbook) error {
		var sheets []rowAdder
		for _, t := range all {
			added, err := book.NewSheet(t.name, t.columns)
			if err != nil {
				return err
			}
			sheets = append(sheets, added)
		}
		if err := e.fill(ctx, all, sheets); err != nil {
			return err
		}
		comparisons, err := e.comparisons(ctx)
		if err != nil {
			return err
		}
		differences, err := book.NewSheet(differencesTable, strings.Fields(differenceColumns))
		if err != nil {
			return err
		}
		return addDifferences(comparisons, differences)
	})
}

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

// differencesTable is the one table whose rows come from comparisons and not from runs.
const differencesTable = "differences"

const differenceColumns = "experiment baseline pipeline measure among personas unknown baseline_mean " +
	"pipeline_mean mean sd ci_low ci_high p p_holm relative_change"

// Tables names the tables that CSV and Excel files hold.
func Tables() (names []string) {
	for _, t := range tables(run.AuditFormat{}, 0, nil, nil) { // a domain adds columns, but no tables
		names = append(names, t.name)
	}
	return append(names, differencesTable)
}

func (s *selection) tables(ctx context.Context) ([]table, error) {
	open, err := s.openLabels(ctx)
	if err != nil {
		return nil, err
	}
	latest, err := s.store.LatestAuditVersion(ctx, s.runs)
	return tables(s.store.Domain().AuditFormat(), latest, s.fixedLabels.Names(), open), err
}

type rowAdder interface{ Add(row []any) error }

// fill adds the rows of each wanted table to the adder of the same index. It reads the runs only once.
func (s *selection) fill(ctx context.Context, wanted []table, into []rowAdder) error {
	return eachChunk(ctx, s, func(runs []*Run) ([][][]any, error) {
		rows := make([][][]any, len(wanted))
		for i, t := range wanted {
			for _, r := range runs {
				rows[i] = append(rows[i], t.keyedRows(r)...)
			}
		}
		return rows, nil
	}, func(rows [][][]any) error {
		for i := range rows {
			for _, row := range rows[i] {
				if err := into[i].Add(row); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func addDifferences(comparisons []*comparison.Comparison, into rowAdder) error {
	for _, c := range comparisons {
		for _, d := range c.Differences {
			row := []any{
				c.ID, c.Baseline, d.Pipeline, d.Measure, d.Among, d.Personas, d.Unknown, d.BaselineMean, d.PipelineMean,
				d.Mean, d.SD, d.CILow, d.CIHigh, d.P, d.PHolm, d.Relative.Change,
			}
			if err := into.Add(row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *selection) writeCSV(ctx context.Context, w io.Writer) error {
	all, err := s.tables(ctx)
	if err != nil {
		return err
	}
	for _, t := range all {
		if t.name == cmp.Or(s.Table, "runs") {
			file := spreadsheet.NewCSV(w, t.columns)
			if err := s.fill(ctx, []table{t}, []rowAdder{file}); err != nil {
				return err
			}
			return file.Close()
		}
	}
	comparisons, err := s.requireComparisons(ctx)
	if err != nil {
		return err
	}
	file := spreadsheet.NewCSV(w, strings.Fields(differenceColumns))
	if err := addDifferences(comparisons, file); err != nil {
		return err
	}
	return file.Close()
}

func (s *selection) writeWorkbook(ctx context.Context, w io.Writer) error {
	all, err := s.tables(ctx)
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
		if err := s.fill(ctx, all, sheets); err != nil {
			return err
		}
		comparisons, err := s.comparisons(ctx)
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

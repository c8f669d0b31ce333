package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/export"
)

func (app *App) exportCommand() *cobra.Command {
	var order export.Request
	var out string
	var schema bool
	exportRuns := app.withParts(func(ctx context.Context, p *parts, ids []string) error {
		order.IDs, order.Format = ids, cmp.Or(order.Format, formatOf(out, export.Formats()))
		file, err := export.Select(ctx, p.Store, order)
		if err != nil {
			return err
		}
		return writeOut(ctx, file, out)
	})
	command := &cobra.Command{
		Use:   "export [ID...]",
		Short: "Export runs and experiments: whole, as tables, or as a report",
		Long: `Exports the runs and experiments that are named, or all of them.

  json, jsonl  everything, with each request and reply; 'turnout import' reads them
  csv          one tidy table, for R or pandas
  xlsx         every table, a sheet each
  html         a report with charts, a paper's tables and a methods paragraph
  tex          the report's tables, for LaTeX
  svg          one chart of an experiment`,
		Example: `  turnout export --out everything.json
  turnout export mfq3k2x1abcdef --out report.html
  turnout export mfq3k2x1abcdef --format csv --table steps
  turnout export mfq3k2x1abcdef --chart cost-quality --out figure.svg`,
		RunE: func(c *cobra.Command, ids []string) error {
			if schema {
				return writeOut(c.Context(), export.Schema(app.Domain), out)
			}
			return exportRuns(c, ids)
		},
	}
	addFileFlags(command, &order.Format, &out, export.Formats())
	command.Flags().StringVar(&order.Table, "table", "",
		"the table of a CSV file: "+strings.Join(export.Tables(), ", ")+" (default: runs)")
	command.Flags().StringVar(&order.Chart, "chart", "",
		"the chart of an SVG file, such as rules or cost-quality (default: differences)")
	addAllLabelsFlag(command, &order.AllLabels)
	command.Flags().BoolVar(&schema, "schema", false, "write the JSON Schema of an export instead")
	return command
}

func addFileFlags(command *cobra.Command, format, out *string, formats []string) {
	command.Flags().StringVar(format, "format", "",
		strings.Join(formats, ", ")+" (default: the ending of --out, or else "+formats[0]+")")
	command.Flags().StringVar(out, "out", "", "the `FILE` to write (default: standard output)")
}

// formatOf returns a file's extension if that is one of the formats, and otherwise an empty string.
func formatOf(path string, formats []string) string {
	ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if slices.Contains(formats, ending) {
		return ending
	}
	return ""
}

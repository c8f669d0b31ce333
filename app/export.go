package app

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"turnout/backend/export"
	"turnout/backend/run"
)

func exportCommand() *cobra.Command {
	var format, out string
	command := &cobra.Command{
		Use:   "export [ID...]",
		Short: "Export runs, with every request and reply",
		Long:  "Exports the runs and experiments that are named, or every run.",
		Example: `  turnout export --out runs.json
  turnout export mfq3k2x1abcdef --format jsonl`,
		RunE: withParts(func(ctx context.Context, p *parts, ids []string) error {
			selected, err := export.Select(ctx, p.Store, format, ids, run.Filter{})
			if err != nil {
				return err
			}
			if out == "" || out == "-" {
				return selected.Write(ctx, os.Stdout)
			}
			return export.SaveFile(out, func(w io.Writer) error { return selected.Write(ctx, w) })
		}),
	}
	command.Flags().StringVar(&format, "format", "json", "json or jsonl")
	command.Flags().StringVar(&out, "out", "", "the `FILE` to write (default: standard output)")
	return command
}

package cli

import (
	"context"
	"fmt"

	"turnout/backend/importer"

	"github.com/spf13/cobra"
)

func (app *App) importCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Bring in runs, experiments or a study from another installation",
		Long: `Reads what 'turnout export' wrote as JSON or JSON Lines, what 'turnout run --json'
printed, or a study's export. FILE may be - for standard input.

A run that you have already is not added twice. If the file has an error, no run is added.
Importing calls no model, and you cannot resume an imported run.`,
		Example: `  turnout import everything.json`,
		Args:    cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			file, err := openInput(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			source := importer.Open(args[0], file)
			if source.IsStudy() {
				return p.importStudy(ctx, source)
			}
			tally, err := source.Import(ctx, p.Store.Receive())
			if err == nil {
				fmt.Fprintln(stdout(), tally)
			}
			return err
		}),
	}
}

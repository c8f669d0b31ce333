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

Runs that are here already are not added again, and a file with a fault adds none.
Importing calls no model, and an imported run is never resumed.`,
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

package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"turnout/backend/codec"
	"turnout/backend/importer"
)

func (app *App) importCommand() *cobra.Command {
	var choices importer.Choices
	var asJSON bool
	command := &cobra.Command{
		Use:   "import FILE",
		Short: "Bring in another installation's export, or results that your own program made",
		Long: `Reads what 'turnout export' wrote as JSON or JSON Lines, what 'turnout run --json'
printed, or a study's export. FILE may be - for standard input.

It also reads results that were made elsewhere, a line each, and makes one experiment of them:

  {"persona": "31F, nurse, 85k…", "pipeline": "mine", "result": "Pay off the card…", "tokens": 2140}

A line may also have usage, cost_usd, seconds, model, repeat, profile, error and routing_decisions.

What you have already is not added twice. If the file has an error, nothing is added.
Importing calls no model, and you cannot resume or fork an imported run.`,
		Example: `  turnout import everything.json
  turnout import results.jsonl --baseline sequential`,
		Args: cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			file, err := openInput(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			imported, err := p.Import(ctx, importer.Open(args[0], file), choices)
			if err != nil {
				return err
			}
			if asJSON {
				return codec.WriteLine(stdout(), imported)
			}
			fmt.Fprintln(stdout(), printable(imported.Sentence))
			if imported.MadeElsewhere {
				fmt.Fprintln(stdout(), "To see the comparison, or add a measure: turnout resume", imported.Experiments[0])
			}
			return nil
		}),
	}
	command.Flags().StringVar(&choices.Baseline, "baseline", "",
		"for results made elsewhere: the `PIPELINE` to compare the others with (default: the first in the file)")
	command.Flags().StringVar(&choices.Name, "name", "", "for results made elsewhere: a name for the experiment")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

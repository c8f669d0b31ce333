package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"turnout/backend/run"
)

func (app *App) validateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "validate FILE",
		Short:   "Check a pipeline without running it",
		Long:    "Checks a pipeline's steps, agents, schemas and rules, and reports every fault and warning with its line.",
		Example: "  turnout validate my-pipeline.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			source, err := p.source(ctx, args[0])
			if err != nil {
				return err
			}
			loaded, err := run.Load(app.Domain, source, run.SettingOn(app.Domain, run.Today()))
			if err != nil {
				return err
			}
			printWarnings(loaded)
			_, err = fmt.Print(printable(fmt.Sprintf("%s: the pipeline %q is valid\n", args[0], loaded.Name)))
			return err
		}),
	}
}

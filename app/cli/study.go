package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"turnout/backend/fault"
	"turnout/backend/study"
)

func (app *App) studyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "study",
		Short: "Have people rate an experiment's plans blind, in the lab or through Prolific",
		Example: `  turnout study create --experiment mfq3k2x1abcdef
  turnout study serve mfq3m8p2ghijkl --addr 127.0.0.1:8080
  turnout study export mfq3m8p2ghijkl --format csv --out answers.csv`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	command.AddCommand(
		app.studyCreateCommand(), app.studyListCommand(), app.studyShowCommand(), app.studyEditCommand(),
		app.studyCheckCommand(), app.studyPaymentsCommand(),
		app.studyServeCommand(), app.studyExportCommand(), app.studyWithdrawCommand(), app.studyUnlockCommand(),
	)
	return command
}

func (app *App) studyCreateCommand() *cobra.Command {
	var order study.Spec
	var own, asJSON bool
	command := &cobra.Command{
		Use:     "create --experiment ID",
		Short:   "Make a study of an experiment's plans",
		Example: "  turnout study create --experiment mfq3k2x1abcdef",
		Args:    cobra.NoArgs,
		RunE: app.withParts(func(ctx context.Context, p *parts, _ []string) error {
			if order.Experiment == "" {
				return fault.New(fault.Invalid, "name the experiment with --experiment ID; `turnout compare` makes one")
			}
			if own {
				order.Kind = study.OwnSituation
			}
			created, err := p.Studies.Create(ctx, order)
			if err != nil {
				return err
			}
			return p.printStudy(ctx, created.ID, asJSON)
		}),
	}
	command.Flags().StringVar(&order.Experiment, "experiment", "", "the `ID` of the experiment")
	command.Flags().BoolVar(&own, "own-situation", false,
		"have each participant describe her own situation, and rate plans made for it")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func (app *App) studyListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the studies",
		Example: "  turnout study list",
		Args:    cobra.NoArgs,
		RunE: app.withParts(func(ctx context.Context, p *parts, _ []string) error {
			all, err := p.Studies.AllResults(ctx, "")
			for _, s := range all {
				fmt.Printf("%s  version %d  %d of %d done  %s\n",
					s.Study, s.Version, s.Progress.Done, s.Progress.Quota, printable(s.Name))
			}
			return err
		}),
	}
}

func (app *App) studyShowCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "show ID",
		Short:   "Show a study's design, power and results so far",
		Example: "  turnout study show mfq3m8p2ghijkl --json",
		Args:    cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			return p.printStudy(ctx, args[0], asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func (app *App) studyEditCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "edit ID CHANGES",
		Short: "Change a study's design; once it has a participant, most changes make a new version",
		Long: `CHANGES is a JSON object, or - to read one from standard input. Its fields replace
those of the design, which "turnout study show ID --json" prints as "design".`,
		Example: `  turnout study edit mfq3m8p2ghijkl '{"quota": 60, "prolific": {"done": "C1A2B3C4"}}'
  turnout study edit mfq3m8p2ghijkl - < design.json`,
		Args: cobra.ExactArgs(2),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			current, err := p.Store.Study(ctx, args[0])
			if err != nil {
				return err
			}
			changes := []byte(args[1])
			if args[1] == "-" {
				changes, err = io.ReadAll(io.LimitReader(os.Stdin, maxDesignBytes))
				if err != nil {
					return err
				}
			}
			design, err := current.Design.With(changes)
			if err != nil {
				return err
			}
			revised, err := p.Studies.Revise(ctx, current.ID, design)
			if err != nil {
				return err
			}
			if revised.ID != current.ID {
				fmt.Fprintf(os.Stderr, "Study %s is frozen and stays as it is. The change is version %d, study %s.\n",
					current.ID, revised.Version, revised.ID)
			}
			return p.printStudy(ctx, revised.ID, asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

const maxDesignBytes = 1 << 20

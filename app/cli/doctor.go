package cli

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/model"
)

func (app *App) doctorCommand() *cobra.Command {
	var called string
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the data folder, the database and your connections",
		Long: `Checks that the data folder can be written, reads every page of the database, and asks
each connection that you have set for its list of models, which costs nothing.
It contacts nothing else. It exits with 1 if it finds a problem.

With --call, it instead makes one tiny real call to a model, and says what it found.`,
		Example: "  turnout doctor\n  turnout doctor --call openai/gpt-6-luna",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, args []string) error {
			if c.Flags().Changed("call") {
				return app.withParts(tryModel)(c, []string{called})
			}
			fmt.Printf("Turnout %s, %s/%s\n", app.Version, runtime.GOOS, runtime.GOARCH)
			var checks checklist
			if err := app.withParts(checks.checkAll)(c, args); err != nil {
				checks.record("data folder", "", err)
			}
			if checks.problems > 0 {
				return fault.New(fault.Failed, "%d of %d checks found a problem", checks.problems, checks.total)
			}
			return nil
		},
	}
	command.Flags().StringVar(&called, "call", "", "make one tiny real call to this `model`, which may cost money")
	return command
}

// checklist prints each of the doctor's checks, and counts them.
type checklist struct{ total, problems int }

func (l *checklist) record(subject, finding string, problem error) {
	verdict := "ok"
	l.total++
	if problem != nil {
		verdict, finding = "PROBLEM", problem.Error()
		l.problems++
	}
	fmt.Printf("%-7s  %s: %s\n", verdict, subject, printable(finding))
}

func (l *checklist) checkAll(ctx context.Context, p *parts, _ []string) error {
	l.record("data folder", p.Store.Folder(), p.Store.CheckPrivate())
	finding, err := describeDatabase(ctx, p)
	l.record("database", finding, err)

	connections, err := p.Connections.List(ctx)
	if err != nil {
		return err
	}
	chosen, err := p.Connections.DefaultModel(ctx)
	if err != nil {
		return err
	}
	l.record("default model", chosen, p.Connections.Check(ctx, chosen))
	inUse, _ := model.SplitName(chosen)
	for _, c := range connections {
		if c.Chosen || c.Name == inUse {
			models, err := p.Connections.Models(ctx, c.Name)
			l.record("connection "+c.Name, describeConnection(c, len(models)), err)
		}
	}
	return nil
}

func describeConnection(c connection.Connection, models int) string {
	finding := fmt.Sprintf("%s answers; models listed: %d. ", c.BaseURL, models)
	if c.Deployments {
		finding += fmt.Sprintf("Azure lists no deployments; test one with --call %s/<deployment>. ", c.Name)
	}
	return strings.TrimSpace(finding + c.Notice)
}

func describeDatabase(ctx context.Context, p *parts) (string, error) {
	if err := p.Store.Check(ctx); err != nil {
		return "", err
	}
	contents, err := p.Store.Contents(ctx)
	return fmt.Sprintf("sound and writable, %s; runs: %d, experiments: %d, studies: %d",
		humanize.Bytes(uint64(contents.Bytes)), contents.Runs, contents.Experiments, contents.Studies), err
}

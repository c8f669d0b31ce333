package cli

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"turnout/backend/fault"
	"turnout/backend/model"
)

func (app *App) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the data folder, the database and your connections",
		Long: `Checks that the data folder can be written, reads every page of the database, and asks
each connection that you have set for its list of models, which costs nothing.
It contacts nothing else. It exits with 1 if it finds a problem.`,
		Example: "  turnout doctor",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, args []string) error {
			fmt.Printf("Turnout %s, %s/%s\n", app.Version, runtime.GOOS, runtime.GOARCH)
			var exam examination
			if err := app.withParts(exam.examine)(c, args); err != nil {
				exam.note("data folder", "", err)
			}
			if exam.problems > 0 {
				return fault.New(fault.Failed, "%d of %d checks found a problem", exam.problems, exam.checks)
			}
			return nil
		},
	}
}

type examination struct{ checks, problems int }

func (e *examination) note(subject, finding string, problem error) {
	verdict := "ok"
	if e.checks++; problem != nil {
		verdict, finding = "PROBLEM", problem.Error()
		e.problems++
	}
	fmt.Printf("%-7s  %s: %s\n", verdict, subject, printable(finding))
}

func (e *examination) examine(ctx context.Context, p *parts, _ []string) error {
	e.note("data folder", p.Store.Folder(), p.Store.CheckPrivate())
	finding, err := describeDatabase(ctx, p)
	e.note("database", finding, err)

	connections, err := p.Connections.List(ctx)
	if err != nil {
		return err
	}
	chosen, err := p.Connections.DefaultModel(ctx)
	if err != nil {
		return err
	}
	e.note("default model", chosen, p.Connections.Check(ctx, chosen))
	inUse, _ := model.SplitName(chosen)
	for _, c := range connections {
		if c.Chosen() || c.Name == inUse {
			models, err := p.Connections.Models(ctx, c.Name)
			e.note("connection "+c.Name,
				strings.TrimSpace(fmt.Sprintf("%s answers; models listed: %d. %s", c.BaseURL, len(models), c.Notice)), err)
		}
	}
	return nil
}

func describeDatabase(ctx context.Context, p *parts) (string, error) {
	if err := p.Store.Check(ctx); err != nil {
		return "", err
	}
	held, err := p.Store.Contents(ctx)
	return fmt.Sprintf("sound and writable, %s; runs: %d, experiments: %d, studies: %d",
		humanize.Bytes(uint64(held.Bytes)), held.Runs, held.Experiments, held.Studies), err
}

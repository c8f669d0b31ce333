// Package app owns the shells, the commands and the window, and wires the parts together.
package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"turnout/backend/fault"
	"turnout/backend/store"
)

// version is stated here alone; build/package.sh reads this line.
const version = "0.2.0"

var exitCodes = map[fault.Code]int{
	fault.Invalid: 2, fault.NotFound: 2, fault.Conflict: 2,
	fault.Stopped: 1, fault.Failed: 1, fault.Internal: 1,
}

// Main runs the command line, and returns the exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	cobra.MousetrapHelpText = "" // or a double-click on Windows would be refused
	root, usageIsRight := rootCommand(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { usageIsRight = true }
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !usageIsRight {
		err = fault.New(fault.Invalid, "%w\nSee '%s --help'.", err, command.CommandPath())
	}
	fmt.Fprintln(os.Stderr, "turnout:", printable(store.ExplainSQL(err).Error()))
	return exitCodes[fault.CodeOf(err)]
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "turnout",
		Short: "Study multi-agent pipelines: what skipping an agent saves, and what it costs",
		Long: `Turnout runs a persona, a household described in plain words, through a pipeline
of agents to make a financial plan, and records why each agent was called or skipped.

With no command it opens its window or, in a build without one, the browser.
Its data is kept in TURNOUT_HOME, or else in your user's data folder.

Exit codes: 0 done, or waiting for a person; 1 a run failed or is paused; 2 bad usage or input.`,
		Example: `  turnout
  turnout run --text "31F, nurse, 85k salary, rent 1,600, 4,200 on a credit card"`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          launch(withParts(openApp)),
	}
	root.AddCommand(
		runCommand(), compareCommand(), resumeCommand(), answerCommand(), exportCommand(),
		importCommand(), personasCommand(),
		studyCommand(), validateCommand(), toolCommand(), serveCommand(), openAPICommand(),
		pipelinesCommand(), doctorCommand(), backupCommand(), restoreCommand(),
	)
	addCompletions(root)
	return root
}

// withParts opens the data folder for a command. When the command ends, or at
// Ctrl-C, work in flight is stored as interrupted.
func withParts(command func(ctx context.Context, p *parts, args []string) error) action {
	return func(c *cobra.Command, args []string) error {
		p, err := openParts(c.Context())
		if err != nil {
			return err
		}
		defer context.AfterFunc(c.Context(), p.Runs.Jobs.Interrupt)()
		err = command(c.Context(), p, args)
		p.Runs.Jobs.Interrupt()
		return errors.Join(err, p.Store.Close())
	}
}

type action = func(*cobra.Command, []string) error

// Package cli owns the commands: their flags, what they print, and their exit codes.
package cli

import (
	"context"
	"fmt"
	"iter"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"turnout/backend/api"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/run"
	"turnout/backend/store"
)

// App is what the commands need from the wiring.
type App struct {
	Version    string
	Domain     Domain
	DataFolder func() (string, error)
	// WithParts opens the data folder, calls use, and closes the folder again.
	WithParts func(ctx context.Context, use func(api.Parts) error) error
	// ReopenStudies serves the studies that were left switched on, until stop is called.
	ReopenStudies func(ctx context.Context, parts api.Parts) (stop func())
	// OpenWindow shows the desktop window until it is closed. It is nil in a build without a window.
	OpenWindow func(ctx context.Context) error
}

// Domain is the domain that pipelines work on, with what it adds to the API and to the commands.
type Domain struct {
	run.Domain
	Routes func(*api.Server)
	// Generator gives `personas generate` its help and its flags. The personas are read once the flags are parsed.
	Generator func(*cobra.Command) iter.Seq2[persona.Persona, error]
	// MainTools are the tools that `turnout tool` completes. ToolHelp and ToolExample describe them in its help.
	MainTools             []string
	ToolHelp, ToolExample string
}

var exitCodes = map[fault.Code]int{
	fault.Invalid: 2, fault.NotFound: 2, fault.Conflict: 2,
	fault.Stopped: 1, fault.Failed: 1, fault.Internal: 1,
}

// Main runs the command line, and returns the exit code.
func (app *App) Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once, unless StopInOrder takes it

	cobra.MousetrapHelpText = "" // otherwise Cobra refuses to start from a double-click on Windows
	root, usageIsRight := app.rootCommand(), false
	root.PersistentPreRunE = func(c *cobra.Command, args []string) error {
		usageIsRight = true
		return app.checkOut(c, args)
	}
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

func (app *App) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "turnout",
		Short: "Study multi-agent pipelines: what skipping an agent saves, and what it costs",
		Long: `Turnout runs a persona, a case described in plain words, through a pipeline of agents,
and records why each agent was called or skipped. The pipelines that come with it make
financial plans for households. Yours can work on any text.

With no command it opens its window or, in a build without one, the browser.
Its data is kept in TURNOUT_HOME, or else in your user's data folder.

Exit codes: 0 done, or waiting for a person; 1 a run failed or is paused; 2 bad usage or input.`,
		Example: `  turnout
  turnout run --text "31F, nurse, 85k salary, rent 1,600, 4,200 on a credit card"`,
		Version:       app.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          app.openWindowOrBrowser,
	}
	root.AddCommand(
		app.runCommand(), app.compareCommand(), app.extendCommand(), app.tuneCommand(), app.resumeCommand(),
		app.rescoreCommand(), app.answerCommand(),
		app.exportCommand(), app.importCommand(), app.personasCommand(), app.studyCommand(),
		app.validateCommand(), app.toolCommand(), app.serveCommand(), app.openAPICommand(),
		app.pipelinesCommand(), app.doctorCommand(), app.backupCommand(), app.restoreCommand(),
	)
	app.addCompletions(root)
	return root
}

func (app *App) openWindowOrBrowser(c *cobra.Command, args []string) error {
	if app.OpenWindow != nil {
		return app.OpenWindow(c.Context())
	}
	return app.withParts(func(ctx context.Context, p *parts, _ []string) error {
		return app.serve(ctx, p, anyLoopbackPort, openBrowser)
	})(c, args)
}

// parts is the open backend. Commands call the same functions on it as the HTTP handlers do.
type parts struct{ api.Parts }

// action is the body of a command.
type action = func(*cobra.Command, []string) error

// withParts makes an action that runs a command with the data folder open.
func (app *App) withParts(command func(ctx context.Context, p *parts, args []string) error) action {
	return func(c *cobra.Command, args []string) error {
		return app.WithParts(c.Context(), func(opened api.Parts) error {
			return command(c.Context(), &parts{opened}, args)
		})
	}
}

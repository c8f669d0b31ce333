package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"turnout/app/cli"
	"turnout/backend/api"
	"turnout/backend/connection"
	"turnout/backend/experiment"
	"turnout/backend/inert"
	"turnout/backend/library"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/backend/study"
	"turnout/backend/study/participant"
	"turnout/frontend"
	"turnout/prompts"
)

// withParts opens the data folder, calls use, and closes the folder again.
// At Ctrl-C, and when use returns, the calls in flight may finish, and the work that is left is stored as interrupted.
func withParts(ctx context.Context, use func(api.Parts) error) error {
	parts, err := openParts(ctx)
	if err != nil {
		return err
	}
	stopWork := cli.StopInOrder(ctx, &parts.Runs.Jobs)
	err = use(*parts)
	stopWork()
	return errors.Join(err, parts.Store.Close())
}

// openParts opens the database, and builds each part of the backend on it.
func openParts(ctx context.Context) (*api.Parts, error) {
	home, err := dataFolder()
	if err != nil {
		return nil, err
	}
	database, err := store.Open(ctx, home, finance.Domain)
	if err != nil {
		return nil, err
	}
	connections := connection.NewRegistry(database)
	runs := run.NewRunner(database, connections, version)
	database.OnTrouble(runs.Jobs.PauseAll)
	studies := study.NewRunner(database, runs, connections)
	files := library.New(prompts.Files, database, run.CurrentToolbox(database.Domain()))
	experiments := experiment.NewRunner(database, runs)
	experiments.Documents = files.Documents
	return &api.Parts{
		Version: version, Domain: database.Domain(), DomainRoutes: finance.Routes,
		Store: database, Library: files,
		Connections: connections, Runs: runs, Experiments: experiments, Studies: studies,
		Listeners: participant.NewListeners(studies, database, frontend.ParticipantPages()),
		Lab:       participant.NewLab(studies, database, frontend.ParticipantPages()),
	}, nil
}

// reopenStudies serves the studies that were left switched on, until the function that it returns is called.
func reopenStudies(ctx context.Context, p api.Parts) (stop func()) {
	if err := p.Listeners.Reopen(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "turnout:", inert.Text(err.Error()))
	}
	return p.Listeners.Close
}

// dataFolder returns TURNOUT_HOME, or else the usual place for an app's data on this system.
func dataFolder() (string, error) {
	if home := os.Getenv("TURNOUT_HOME"); home != "" {
		return filepath.Abs(home)
	}
	home, err := os.UserHomeDir()
	folder := filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "turnout")
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		folder, err = os.UserConfigDir()
		folder = filepath.Join(folder, "Turnout")
	}
	if err != nil {
		return "", fmt.Errorf("cannot find your data folder; set TURNOUT_HOME: %w", err)
	}
	return folder, nil
}

// Package app wires the parts of Turnout together, and hands them to the commands (cli) and the window.
// It is the only package that names the finance domain.
package app

import (
	"context"

	"turnout/app/cli"
	"turnout/backend/api"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/routes"
	"turnout/backend/finance/toolbox"
	"turnout/backend/run"
)

// version is stated here alone; build/package.sh reads this line.
const version = "0.2.0"

// Main runs the command line, and returns the exit code.
func Main() int {
	commands := cli.App{
		Version: version, Domain: domain.Finance{}, Routes: routes.Register,
		DataFolder: dataFolder, WithParts: withParts, ReopenStudies: reopenStudies,
		OpenWindow: openWindow, NewTool: newTool,
	}
	return commands.Main()
}

func newTool(ctx context.Context, parts api.Parts, name string) (func(line []byte) (any, error), error) {
	documents, err := parts.Library.Documents(ctx)
	if err != nil {
		return nil, err
	}
	tool, err := toolbox.NewLineTool(name, documents, domain.Setting(run.SettingOn(parts.Domain, run.Today())))
	if err != nil {
		return nil, err
	}
	return tool.Call, nil
}

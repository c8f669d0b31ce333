// Package app wires the parts of Turnout together, and hands them to the commands (cli) and the window.
// It is the only package that names the finance domain.
package app

import (
	"turnout/app/cli"
)

// version is stated here alone; build/package.sh reads this line.
const version = "0.3.0"

// Main runs the command line, and returns the exit code.
func Main() int {
	commands := cli.App{
		Version: version, Domain: finance,
		DataFolder: dataFolder, WithParts: withParts, ReopenStudies: reopenStudies, OpenWindow: openWindow,
	}
	return commands.Main()
}

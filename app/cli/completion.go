package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/export"
	"turnout/backend/model"
	"turnout/backend/run"
)

const recentRuns = 20

// choices lists what a shell may offer for an argument or a flag.
type choices func(context.Context, *parts) ([]string, error)

// addCompletions registers what a shell offers for each command's arguments and flags when the user presses Tab.
func (app *App) addCompletions(root *cobra.Command) {
	const orFiles, only = cobra.ShellCompDirectiveDefault, cobra.ShellCompDirectiveNoFileComp
	// A key is a command, a flag of every command that has it, or a flag of one command.
	completions := map[string]cobra.CompletionFunc{
		"compare": app.stored(pipelineNames, orFiles), "pipelines export": app.stored(pipelineNames, only),
		"extend": app.stored(experimentIDs, only), "--add": app.stored(pipelineNames, orFiles),
		"tune":       app.stored(pipelineNames, orFiles),
		"--pipeline": app.stored(pipelineNames, orFiles),
		"resume":     app.stored(func(ctx context.Context, p *parts) ([]string, error) { return p.stoppedWork(ctx) }, only),
		"export":     app.stored(recentWork, only), "--experiment": app.stored(experimentIDs, only),
		"--model": app.stored(modelNames, only), "doctor --call": app.stored(modelNames, only),
		"tool":            fixed(app.Domain.MainTools...),
		"--tier":          fixed("flex", "standard"),
		"export --format": fixed(export.Formats()...), "export --table": fixed(export.Tables()...),
		"study export --format":      fixed("json", "csv", "codebook", "preregistration", "links", "situations"),
		"personas export --format":   fixed(export.PersonaFormats()...),
		"personas generate --format": fixed(export.PersonaFormats()...),
	}
	var register func(*cobra.Command)
	register = func(command *cobra.Command) {
		name := strings.TrimPrefix(command.CommandPath(), root.Name()+" ")
		for key, complete := range completions {
			owner, flag, isFlag := strings.Cut(key, "--")
			owner = strings.TrimSpace(owner)
			switch {
			case !isFlag && owner == name:
				command.ValidArgsFunction = complete
			case isFlag && (owner == "" || owner == name) && command.Flags().Lookup(flag) != nil:
				_ = command.RegisterFlagCompletionFunc(flag, complete) // fails only if the flag has a completion already
			}
		}
		for _, child := range command.Commands() {
			register(child)
		}
	}
	register(root)
}

// fixed completes from a list that never changes.
func fixed(names ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return matching(names, args, typed), cobra.ShellCompDirectiveNoFileComp
	}
}

// matching returns the names that start with what was typed, except those that were given already.
func matching(names, given []string, typed string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasPrefix(name, typed) || slices.Contains(given, name)
	})
}

// stored completes from a list that is read from the data folder.
func (app *App) stored(list choices, directive cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(c *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
		err := app.withParts(func(ctx context.Context, p *parts, _ []string) (err error) {
			names, err = list(ctx, p)
			return err
		})(c, args)
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		return matching(names, args, typed), directive
	}
}

func pipelineNames(ctx context.Context, p *parts) ([]string, error) { return p.Library.Names(ctx) }

// modelNames lists the models that have a price, since asking the servers would be slow.
func modelNames(ctx context.Context, p *parts) ([]string, error) {
	prices, err := p.Connections.Prices(ctx, run.Today())
	return append([]string{model.Builtin}, slices.Sorted(maps.Keys(prices.Models))...), err
}

func experimentIDs(ctx context.Context, p *parts) (ids []string, err error) {
	experiments, err := p.Store.Experiments(ctx)
	for _, e := range experiments {
		ids = append(ids, e.ID)
	}
	return ids, err
}

func recentWork(ctx context.Context, p *parts) ([]string, error) {
	ids, err := experimentIDs(ctx, p)
	if err != nil {
		return nil, err
	}
	runs, err := p.Store.Runs(ctx, run.Filter{Limit: recentRuns})
	for _, r := range runs {
		ids = append(ids, r.ID)
	}
	return ids, err
}

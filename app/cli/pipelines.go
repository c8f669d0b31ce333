package cli

import (
	"context"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/codec"
	"turnout/backend/pipeline/editor"
)

func (app *App) pipelinesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pipelines",
		Short: "List, export and import pipelines",
		Args:  cobra.NoArgs,
		RunE: app.withParts(func(ctx context.Context, p *parts, _ []string) error {
			names, err := p.Library.Names(ctx)
			if err == nil {
				_, err = fmt.Println(strings.Join(names, "\n"))
			}
			return err
		}),
	}
	command.AddCommand(&cobra.Command{
		Use:     "export NAME",
		Short:   "Print a pipeline with the agents, prompts and heuristics that it uses",
		Example: "  turnout pipelines export hierarchical > shared.yaml",
		Args:    cobra.ExactArgs(1),
		RunE:    app.withParts(exportPipeline),
	}, &cobra.Command{
		Use:   "import FILE",
		Short: "Add a pipeline to the library, and print the name that it got",
		Args:  cobra.ExactArgs(1),
		RunE:  app.withParts(importPipeline),
	}, &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a pipeline file, for an editor's completion",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			schema, err := editor.FormatSchema()
			if err != nil {
				return err
			}
			return codec.WriteLine(os.Stdout, schema)
		},
	})
	return command
}

func exportPipeline(ctx context.Context, p *parts, args []string) error {
	if err := p.warnOfBrokenDocuments(ctx); err != nil {
		return err
	}
	text, err := p.Library.Export(ctx, args[0])
	if err == nil {
		_, err = fmt.Fprint(stdout(), text)
	}
	return err
}

func importPipeline(ctx context.Context, p *parts, args []string) error {
	text, err := readPipeline(args[0])
	if err != nil {
		return err
	}
	file, err := p.Library.ImportPipeline(ctx, args[0], text)
	if err == nil {
		_, err = fmt.Println(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)))
	}
	return err
}

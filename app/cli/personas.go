package cli

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"turnout/backend/export"
	"turnout/backend/persona"
)

func (app *App) personasCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "personas", Short: "Generate personas, and keep sets of them", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	command.AddCommand(app.generateCommand(), app.listSetsCommand(), app.importSetCommand(), app.exportSetCommand())
	return command
}

// personasFile holds the flags that say where, and in which format, a command writes personas.
type personasFile struct{ format, out string }

func (f *personasFile) write(
	ctx context.Context, fixed persona.FixedLabels, personas iter.Seq2[persona.Member, error],
) error {
	file, err := export.Personas("personas", cmp.Or(f.format, formatOf(f.out, export.PersonaFormats())), fixed, personas)
	if err != nil {
		return err
	}
	return writeOut(ctx, file, f.out)
}

func (app *App) generateCommand() *cobra.Command {
	var file personasFile
	command := &cobra.Command{Use: "generate", Args: cobra.NoArgs}
	personas := app.Domain.Generator(command)
	command.RunE = func(c *cobra.Command, _ []string) error {
		return file.write(c.Context(), app.Domain.Labels(), persona.AsMembers(personas))
	}
	addFileFlags(command, &file.format, &file.out, export.PersonaFormats())
	return command
}

func (app *App) listSetsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the library's sets", Args: cobra.NoArgs,
		RunE: app.withParts(func(ctx context.Context, p *parts, _ []string) error {
			sets, err := p.Store.PersonaSets(ctx)
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(stdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "SET\tPERSONAS\tNOTE")
			for _, set := range sets {
				fmt.Fprintf(table, "%s\t%d\t%s\n", set.Name, set.Count, printable(set.Note))
			}
			return table.Flush()
		}),
	}
}

func (app *App) importSetCommand() *cobra.Command {
	var set string
	var columns columnFlags
	command := &cobra.Command{
		Use: "import FILE", Short: "Add a file's personas to a set", Args: cobra.ExactArgs(1),
		Example: `  turnout personas import households.xlsx --set pilot
  turnout personas import survey.csv --text-column Story --column Participant=id --column Debt=total_debt`,
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			file, err := openInput(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			members, reading, err := persona.ReadMembers(args[0], file, p.readingOptions(columns))
			if err != nil {
				return err
			}
			name, note := persona.SetFromFile(set, args[0])
			added, err := p.Store.AddPersonas(ctx, name, note, members)
			if err != nil {
				return err
			}
			fmt.Printf("Added %d of the file's %d to the set %q.\n", added.Added, len(members), name)
			if added.Relabelled > 0 {
				what := "labels"
				if members[0].FileHasTags {
					what = "labels or tags"
				}
				fmt.Printf("Updated the %s of %d that it had already. Past runs keep their labels.\n", what, added.Relabelled)
			}
			_, err = fmt.Print(describeReading(reading, p.Domain.Labels()))
			return err
		}),
	}
	command.Flags().StringVar(&set, "set", "", "the set, which is made if it does not exist (default: the file's name)")
	columns.addTo(command)
	return command
}

func (app *App) exportSetCommand() *cobra.Command {
	var file personasFile
	command := &cobra.Command{
		Use: "export SET", Short: "Write a set as a personas file", Args: cobra.ExactArgs(1),
		Example: `  turnout personas export starter --out starter.csv`,
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			return file.write(ctx, p.Domain.Labels(), p.Store.Members(ctx, persona.Selection{Set: args[0]}))
		}),
	}
	addFileFlags(command, &file.format, &file.out, export.PersonaFormats())
	return command
}

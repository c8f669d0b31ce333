package cli

import (
	"context"
	"errors"
	"iter"

	"github.com/spf13/cobra"

	"turnout/backend/persona"
)

// personaFlags say where an experiment's personas come from: a file, or a set in the library.
type personaFlags struct {
	file, set, tag string
	columns        columnFlags
}

var errOneSource = errors.New("give just one of --personas FILE or --set NAME, such as --set starter")

func (f *personaFlags) addTo(command *cobra.Command) {
	set := command.Flags()
	set.StringVar(&f.file, "personas", "", "a `FILE` of personas")
	set.StringVar(&f.set, "set", "", "the `NAME` of a set in the persona library")
	set.StringVar(&f.tag, "tag", "", "take only the set's personas that have this `TAG`")
	f.columns.addTo(command)
}

func (f *personaFlags) given() bool { return f.file != "" || f.set != "" }

func (f *personaFlags) check() error {
	switch {
	case f.file != "" && f.set != "":
		return errOneSource
	case f.columns.given() && f.file == "":
		return errColumnsAlone
	case f.tag != "" && f.set == "":
		return errors.New("--tag goes with --set NAME")
	}
	return nil
}

// openPersonas returns the personas that the flags name, or nil if they name none. Call done after reading them.
func (p *parts) openPersonas(
	ctx context.Context, flags personaFlags,
) (personas iter.Seq2[persona.Persona, error], done func(), err error) {
	if flags.file == "" {
		if flags.set != "" {
			personas = persona.OfMembers(p.Store.Members(ctx, persona.Selection{Set: flags.set, Tag: flags.tag}))
		}
		return personas, func() {}, nil
	}
	file, err := openInput(flags.file)
	if err != nil {
		return nil, nil, err
	}
	return persona.Read(flags.file, file, p.readingOptions(flags.columns)), func() { _ = file.Close() }, nil
}

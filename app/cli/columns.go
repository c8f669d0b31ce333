package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/inert"
	"turnout/backend/persona"
)

var errColumnsAlone = errors.New("--text-column goes with --personas FILE, and so does --column")

// columnFlags say what the columns of a personas file become.
type columnFlags struct{ texts, uses []string }

func (f *columnFlags) addTo(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.texts, "text-column", nil,
		"the `NAME` of the column or key that holds each persona's text; several make one text (default: text)")
	command.Flags().StringArrayVar(&f.uses, "column", nil,
		"what a column becomes, as `HEADER=USE`: id, tags, label, nothing, or the name of a known fact")
}

func (f *columnFlags) given() bool { return len(f.texts)+len(f.uses) > 0 }

// readingOptions returns the options for reading a personas file. They make the reader report on standard error how
// it understood the file.
func (p *parts) readingOptions(columns columnFlags) persona.Options {
	return persona.Options{
		Fixed: p.Domain.Labels(), TextColumns: columns.texts, Columns: columns.uses,
		OnRead: func(reading persona.Reading) { fmt.Fprint(os.Stderr, describeReading(reading, p.Domain.Labels())) },
	}
}

// describeReading returns a line for each open label, with the name that a measure must use, and lines on what else
// the user may not expect.
func describeReading(reading persona.Reading, fixed persona.FixedLabels) string {
	var text strings.Builder
	for _, label := range reading.Labels {
		if fixed.Has(label.Name) {
			continue
		}
		fmt.Fprintf(&text, "Label run.labels.%s", label.Name)
		if label.Header != label.Name {
			fmt.Fprintf(&text, ", from %q", label.Header)
		}
		fmt.Fprintf(&text, ": %s, known for %d", label.Kind, label.Personas)
		if label.Note != "" {
			text.WriteString("; " + label.Note)
		}
		text.WriteString(".\n")
	}
	for _, column := range reading.Columns {
		if column.MayBe != "" {
			fmt.Fprintf(&text, "If %q is the known fact %s, add --column %q.\n",
				column.Header, column.MayBe, column.Header+"="+column.MayBe)
		}
	}
	switch {
	case reading.WithoutText == 1:
		fmt.Fprintf(&text, "Passed over 1 row with no text, on line %d.\n", reading.FirstWithoutText)
	case reading.WithoutText > 1:
		fmt.Fprintf(&text, "Passed over %d rows with no text, the first on line %d.\n",
			reading.WithoutText, reading.FirstWithoutText)
	}
	return inert.Text(text.String())
}

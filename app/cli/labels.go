package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/export"
	"turnout/backend/inert"
	"turnout/backend/persona"
	"turnout/backend/run"
)

var errTextColumnAlone = errors.New("--text-column goes with --personas FILE")

func addTextColumnFlag(command *cobra.Command, column *string) {
	command.Flags().StringVar(column, "text-column", "",
		"the `NAME` of the column or key that holds each persona's text (default: text)")
}

func addAllLabelsFlag(command *cobra.Command, all *bool) {
	command.Flags().BoolVar(all, "all-labels", false,
		"also write the labels that no measure reads; they may hold personal data")
}

// readingOptions returns the options for reading a personas file. They make the reader report on standard error how
// it understood the file's open labels.
func (p *parts) readingOptions(textColumn string) persona.Options {
	return persona.Options{Fixed: p.Domain.Labels(), TextColumn: textColumn, OnLabels: func(labels []persona.LabelColumn) {
		fmt.Fprint(os.Stderr, describeLabels(labels, p.Domain.Labels()))
	}}
}

// describeLabels returns a line for each open label, with the name that a measure must use.
func describeLabels(labels []persona.LabelColumn, fixed persona.FixedLabels) string {
	var text strings.Builder
	for _, label := range labels {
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
	return inert.Text(text.String())
}

// forPrinting returns a run as --json prints it. That output is an export, which is often passed on,
// so it has the open labels only if the user asks for them.
func (p *parts) forPrinting(r *run.Run, allLabels bool) *run.Run {
	printed := *r
	printed.Persona = export.LabelFilter{Fixed: p.Domain.Labels(), All: allLabels}.Apply(r.Persona)
	return &printed
}

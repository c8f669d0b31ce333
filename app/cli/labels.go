package cli

import (
	"github.com/spf13/cobra"

	"turnout/backend/export"
	"turnout/backend/run"
)

func addAllLabelsFlag(command *cobra.Command, all *bool) {
	command.Flags().BoolVar(all, "all-labels", false,
		"also write the labels that no measure reads; they may hold personal data")
}

// forPrinting returns a run as --json prints it. That output is an export, which is often passed on,
// so it has the open labels only if the user asks for them.
func (p *parts) forPrinting(r *run.Run, allLabels bool) *run.Run {
	printed := *r
	printed.Persona = export.LabelFilter{Fixed: p.Domain.Labels(), All: allLabels}.Apply(r.Persona)
	return &printed
}

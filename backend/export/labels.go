package export

import (
	"context"
	"slices"

	"turnout/backend/persona"
)

// LabelFilter decides which labels are exported with a run. A column of a personas file may hold names or addresses,
// so a label is left out unless the domain fixes it or a measure of the run's experiment reads it.
type LabelFilter struct {
	Fixed persona.FixedLabels
	Read  []string // the labels that the experiment's measures read
	All   bool     // the user asked for every label
}

// Apply returns the persona with only the labels that may be exported.
func (f LabelFilter) Apply(p persona.Persona) persona.Persona {
	if !f.All {
		p.Labels = p.Labels.Only(func(name string) bool { return f.Fixed.Has(name) || slices.Contains(f.Read, name) })
	}
	return p
}

// findLabelsRead notes which labels the measures of each experiment read.
func (s *selection) findLabelsRead(ctx context.Context) error {
	experiments, err := s.store.Experiments(ctx)
	s.labelsRead = map[string][]string{}
	for _, found := range experiments {
		s.labelsRead[found.ID] = found.LabelsRead()
	}
	return err
}

// withSharedLabels removes from a persona the labels that may not be exported with an experiment. The id is empty
// for a run that is in no experiment.
func (s *selection) withSharedLabels(p persona.Persona, experimentID string) persona.Persona {
	return LabelFilter{Fixed: s.fixedLabels, Read: s.labelsRead[experimentID], All: s.AllLabels}.Apply(p)
}

// openLabels returns the names of the open labels that are exported with the runs, for the columns of a table.
func (s *selection) openLabels(ctx context.Context) ([]string, error) {
	stored, err := s.store.RunLabels(ctx, s.runs)
	var names []string
	for experimentID, all := range stored {
		for _, name := range all {
			if !s.fixedLabels.Has(name) && (s.AllLabels || slices.Contains(s.labelsRead[experimentID], name)) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// labelCells returns the values of some labels, with nil for each that is not known.
func labelCells(labels persona.Labels, names []string) []any {
	cells := make([]any, len(names))
	for i, name := range names {
		cells[i] = labels[name]
	}
	return cells
}

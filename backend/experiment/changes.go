package experiment

import (
	"slices"

	"turnout/backend/fault"
)

// MeasureChange records that a measure was edited or removed after the experiment began. A reader must be able to
// tell that, since it may have been done because of what the measure showed.
type MeasureChange struct {
	Action string  `json:"action" enum:"edited,removed"`
	Was    Measure `json:"was" doc:"The measure as it was before"`
}

// The ways in which a measure can be changed.
const (
	Edited  = "edited"
	Removed = "removed"
)

// removeMeasures takes measures out of the design. One that is added again under its name counts as edited.
// Their stored values are deleted when the execution starts.
func (x *execution) removeMeasures(asked Measuring) error {
	x.Measures, x.Changes = slices.Clone(x.Measures), slices.Clone(x.Changes)
	for _, name := range asked.Remove {
		old := x.measureNamed(name)
		if slices.Contains(x.forgotten, name) {
			continue
		}
		if old == nil {
			return x.noSuchOwnMeasure(name)
		}
		x.forgotten = append(x.forgotten, name)
		if slices.ContainsFunc(asked.Measures, func(m Measure) bool { return m.named().Name == name }) {
			x.Changes = append(x.Changes, MeasureChange{Edited, *old})
			continue // addMeasures puts the new one in its place
		}
		x.Changes = append(x.Changes, MeasureChange{Removed, *old})
		x.Measures = slices.DeleteFunc(x.Measures, func(m Measure) bool { return m.Name == name })
		if x.Later.Quality == name {
			x.Later = QualityChoice{}
		}
	}
	return nil
}

func (x *execution) noSuchOwnMeasure(name string) error {
	var names []string
	for _, m := range x.Measures {
		names = append(names, m.Name)
	}
	return fault.New(fault.Invalid, "%.60q is none of the measures that were added to this experiment, so it cannot be "+
		"removed%s", name, fault.Hint(name, names))
}

// wasRemoved reports whether a name is that of a measure which the experiment no longer has.
func (d *Design) wasRemoved(name string) bool {
	return d.measureNamed(name) == nil && slices.ContainsFunc(d.Changes, func(c MeasureChange) bool { return c.Was.Name == name })
}

// WasEdited reports whether the last change of a measure was an edit.
func (d *Design) WasEdited(name string) bool {
	for _, change := range slices.Backward(d.Changes) {
		if change.Was.Name == name {
			return change.Action == Edited
		}
	}
	return false
}

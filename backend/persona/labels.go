package persona

import (
	"maps"
)

// The limits on labels.
const (
	maxLabels          = 500 // different labels in one file, or on one persona
	maxLabelNameLength = 64  // in characters; a longer name is cut
)

// Labels are what a researcher knows about a persona, by name. Each value is a float64, a bool or a string,
// and nil is unknown. Measures and audits read labels. They are never sent to a model or shown to a participant.
type Labels map[string]any

// ChecklistLabel holds a persona's own checklist. It is the one label that a model is sent, and only as a judge. In
// JSON it may be a list of texts, which is kept as its JSON.
const ChecklistLabel = "checklist"

// Kind is the type of a label's values.
type Kind string

// The kinds of label.
const (
	Number Kind = "number"
	YesNo  Kind = "yes_no"
	Text   Kind = "text"
)

// String returns the kind in words.
func (k Kind) String() string {
	if k == YesNo {
		return "yes or no"
	}
	return string(k)
}

// kindOf returns the kind of a label's value, or "" if the value is none that a label can have.
func kindOf(value any) Kind {
	switch value.(type) {
	case float64:
		return Number
	case bool:
		return YesNo
	case string:
		return Text
	}
	return ""
}

// CheckValues refuses labels that were decoded from JSON and hold a list or an object.
func (l Labels) CheckValues() error {
	for name, value := range l {
		if value != nil && kindOf(value) == "" {
			return invalid("the label %s %w", excerpt(name), errNotALabel)
		}
	}
	return nil
}

// Only returns the labels whose names pass the test, or nil if none does.
func (l Labels) Only(keep func(name string) bool) Labels {
	kept := maps.Clone(l)
	maps.DeleteFunc(kept, func(name string, _ any) bool { return !keep(name) })
	if len(kept) == 0 {
		return nil
	}
	return kept
}

// UpdatedBy returns these labels with the newer ones laid over them. A label in replaced becomes unknown
// if the newer ones have no value for it, and any other label keeps its value.
func (l Labels) UpdatedBy(newer Labels, replaced []string) Labels {
	updated := Labels{}
	maps.Copy(updated, l)
	for _, name := range replaced {
		if updated[name] != nil {
			updated[name] = nil
		}
	}
	for name, value := range newer {
		if value != nil || updated[name] == nil {
			updated[name] = value
		}
	}
	if len(updated.Known()) == 0 {
		return nil
	}
	return updated
}

// Known returns the labels that have a value.
func (l Labels) Known() Labels { return l.Only(func(name string) bool { return l[name] != nil }) }

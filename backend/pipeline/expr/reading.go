package expr

import (
	"maps"
	"slices"
)

// Reading records the values that an evaluation read, so that a routing decision can show its reasons.
type Reading struct {
	Values  map[string]any `json:"values" doc:"Each fact and tool result that was read, by its expression"`
	Missing []string       `json:"missing,omitempty" doc:"The facts that were unknown"`
	Notes   map[string]any `json:"notes,omitempty" doc:"Tools' remarks, such as the undecided heuristics"`
}

// maxRecordedText keeps long texts, such as the persona, from being copied into every decision.
const maxRecordedText = 500

// recorded makes a named term add its value to the Reading when it is evaluated. An object is added only if a tool
// returned it. Any other object is part of a step's output, which the run already shows.
func recorded(t term) term {
	if t.name == "" {
		return t
	}
	inner := t
	t.eval = func(f *frame) any {
		value := inner.eval(f)
		if f.reading == nil {
			return value
		}
		if value == nil && !slices.Contains(f.reading.Missing, inner.name) {
			f.reading.Missing = append(f.reading.Missing, inner.name)
		}
		_, isObject := value.(map[string]any)
		if !inner.local && (inner.isToolCall || !isObject) {
			f.reading.addValue(inner.name, value)
		}
		return value
	}
	return t
}

// addValue records a value that was read. It does nothing if the Reading is nil.
func (r *Reading) addValue(name string, value any) {
	if text, _ := value.(string); r != nil && len(text) <= maxRecordedText {
		r.Values[name] = value
	}
}

// addNotes records a tool's remarks. It does nothing if the Reading is nil.
func (r *Reading) addNotes(notes map[string]any) {
	if r == nil || len(notes) == 0 {
		return
	}
	if r.Notes == nil {
		r.Notes = map[string]any{}
	}
	maps.Copy(r.Notes, notes)
}

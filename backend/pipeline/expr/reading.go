package expr

import (
	"slices"
	"strings"
)

// Reading records what an expression read on its way to a value.
type Reading struct {
	Values  map[string]any `json:"values" doc:"Each fact and tool result that was read, by its expression"`
	Missing []string       `json:"missing,omitempty" doc:"The facts that were unknown"`
	Notes   map[string]any `json:"notes,omitempty" doc:"Tools' remarks, such as the undecided heuristics"`
}

// longestRecorded keeps whole texts, such as the persona, out of every decision.
const longestRecorded = 500

// recorded makes a fact enter the Reading when it is evaluated. Of the objects,
// only a tool's result does: any other is a step's output, which the run shows.
func recorded(t term) term {
	if t.fact == "" {
		return t
	}
	name, local, eval := t.fact, t.local, t.eval
	isResult := strings.HasSuffix(name, ")")
	t.eval = func(f *frame) any {
		value := eval(f)
		if f.reading == nil {
			return value
		}
		if value == nil && !slices.Contains(f.reading.Missing, name) {
			f.reading.Missing = append(f.reading.Missing, name)
		}
		words, _ := value.(string)
		if _, isObject := value.(map[string]any); !local && len(words) <= longestRecorded && (isResult || !isObject) {
			f.reading.Values[name] = value
		}
		return value
	}
	return t
}

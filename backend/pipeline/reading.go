package pipeline

// Reading records what an expression read on its way to a value.
type Reading struct {
	Values  map[string]any `json:"values" doc:"Each fact and tool result that was read, by its expression"`
	Missing []string       `json:"missing,omitempty" doc:"The facts that were unknown"`
	Notes   map[string]any `json:"notes,omitempty" doc:"Tools' remarks, such as the undecided heuristics"`
}

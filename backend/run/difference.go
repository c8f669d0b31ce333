package run

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"turnout/backend/codec"
)

// RecordedChange is one thing that a fork does differently from its parent.
type RecordedChange struct {
	Kind string `json:"kind" enum:"pipeline,document,model,prompt,output,route"`
	Of   string `json:"of,omitempty" doc:"The step or the document that was changed; absent if the change applies to the whole run"`
	From string `json:"from" doc:"The parent's value, or empty if it had none. It is JSON for an output, called or skipped for a route, and otherwise a name or a text"`
	To   string `json:"to"`
}

// recordChanges lists how a fork differs from its parent. Each entry holds the whole old and new value, so it can
// still be read after the parent is deleted.
func recordChanges(parent PinnedRun, fork *Pinned, change Change) []RecordedChange {
	found := []RecordedChange{}
	add := func(kind, of, from, to string) {
		if from != to {
			found = append(found, RecordedChange{kind, of, from, to})
		}
	}
	before, after := parent.Pinned.Source, fork.Source
	add("pipeline", "", parent.Pipeline, fork.Pipeline.Name)
	if parent.Pipeline == fork.Pipeline.Name {
		add("document", after.File, before.Text, after.Text)
	}
	for _, file := range slices.Sorted(maps.Keys(after.Library)) {
		if text, had := before.Library[file]; had {
			add("document", file, text, after.Library[file])
		}
	}
	add("model", "", parent.Pinned.Model, fork.Model)
	for step := range fork.Pipeline.All() {
		if call, forced := change.Forced[step.Name]; forced {
			add("route", step.Name, parent.routeOf(step.Name), route(call))
		}
		override := change.Overrides[step.Name]
		if override.Model != "" {
			add("model", step.Name, parent.modelOf(step.Name), override.Model)
		}
		if override.Prompt != "" {
			add("prompt", step.Name, parent.Pinned.Prompts()[step.Name], override.Prompt)
		}
		if edit, edited := change.Edits[step.Name]; edited {
			output, _ := parent.Outputs.Get(step.Name)
			add("output", step.Name, string(replacedBy(edit, output)), string(edit))
		}
	}
	return found
}

func route(called bool) string {
	if called {
		return "called"
	}
	return "skipped"
}

func (r *Run) routeOf(step string) string {
	if decision, decided := r.RoutingDecisions.Get(step); decided {
		return route(decision.Called)
	}
	return ""
}

func (r *Run) modelOf(step string) (name string) {
	for _, span := range r.Steps {
		if span.Name == step && span.Decision != nil {
			name = cmp.Or(span.Model, name)
		}
	}
	return name
}

// replacedBy returns the part of an output that an edit replaces.
func replacedBy(edit, output json.RawMessage) json.RawMessage {
	var edited, fields map[string]json.RawMessage
	if json.Unmarshal(edit, &edited) != nil || json.Unmarshal(output, &fields) != nil {
		return output
	}
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool { return edited[name] == nil })
	replaced, _ := codec.MarshalEscaped(fields) // valid JSON always encodes
	return replaced
}

package measure

import (
	"encoding/json"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline/expr"
	"turnout/backend/run"
)

// How a decision compares with the one that the persona's known facts call for.
const (
	RoutedRightly  = "r"
	WronglySkipped = "s"
	WronglyCalled  = "c"
)

// routeByKnownFacts says whether the skip rules of the span at an index would have decided otherwise, had the fields
// that they read held the persona's known facts. It returns "" if they read no such field, or if that cannot be told.
func (t *Table) routeByKnownFacts(r *run.Run, at int) string {
	if len(r.Persona.Labels) == 0 {
		return ""
	}
	var readsKnownFact, undecided, skipped, skipIsDue bool
	earlier := r.Steps[:at]
	for _, rule := range r.Steps[at].Decision.Rules {
		holds, misread := rule.Held != nil && *rule.Held, false
		skipped = skipped || holds
		for name, value := range rule.Values {
			step, field, _ := strings.Cut(name, ".")
			if known := t.knownFields(r, lastOutput(earlier, step))[field]; known != nil {
				readsKnownFact = true
				misread = misread || known != value
			}
		}
		if misread {
			corrected, err := t.evaluateOnKnownFacts(r, earlier, rule.When)
			holds, undecided = corrected == true, undecided || err != nil
		}
		skipIsDue = skipIsDue || holds
	}
	switch {
	case !readsKnownFact || undecided && !skipIsDue:
		return ""
	case skipped == skipIsDue:
		return RoutedRightly
	case skipped:
		return WronglySkipped
	}
	return WronglyCalled
}

// lastOutput returns the last span in which a step gave an output, or an empty span.
func lastOutput(spans []orchestrator.Span, step string) *orchestrator.Span {
	for i := len(spans) - 1; i >= 0; i-- {
		if spans[i].Name == step && spans[i].Output != nil {
			return &spans[i]
		}
	}
	return &orchestrator.Span{}
}

// knownFields returns the true values of those fields of a span's output that the persona's labels give.
func (t *Table) knownFields(r *run.Run, span *orchestrator.Span) map[string]any {
	known := map[string]any{}
	for _, field := range t.domain.Schemas()[span.Schema].KnownFromLabels {
		if value := r.Persona.Labels[field]; value != nil {
			known[field] = value
		}
	}
	return known
}

// evaluateOnKnownFacts evaluates a rule again, with the known facts laid over the outputs that it reads.
// It fails for a rule that calls a tool, because tools depend on the run's pin.
func (t *Table) evaluateOnKnownFacts(r *run.Run, earlier []orchestrator.Span, rule string) (any, error) {
	values, anything := map[string]any{"persona": r.Persona.Text}, json.RawMessage("{}")
	shapes := map[string]json.RawMessage{"persona": anything}
	for i, span := range earlier {
		if !strings.Contains(rule, span.Name) {
			continue
		}
		shapes[span.Name] = anything
		if span.Output == nil {
			continue
		}
		output, err := codec.Decode[any](span.Output)
		if err != nil {
			return nil, err
		}
		if fields, isObject := output.(map[string]any); isObject {
			for field, known := range t.knownFields(r, &earlier[i]) {
				fields[field] = known
			}
		}
		values[span.Name] = output
	}
	compiled, err := expr.Compile(rule, shapes, nil)
	if err != nil {
		return nil, err
	}
	return compiled.Value(values)
}

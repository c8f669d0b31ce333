// Package preview shows what one step of a pipeline would do for a persona, while the pipeline is being edited.
// It calls no model. For the outputs of earlier steps it uses stored answers, known facts and computed expressions.
package preview

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// Store is what previews need of storage.
type Store interface {
	LastAnswers(ctx context.Context, personaText, pipeline string) ([]orchestrator.Span, error)
}

// Basis says where an earlier step's output came from.
type Basis string

// The bases, in the order in which they are tried.
const (
	Stored   Basis = "stored"   // a model's answer in an earlier run
	Known    Basis = "known"    // the persona's known facts
	Computed Basis = "computed" // the agent's computed expression
)

// Step is a step to preview. Its pipeline may have problems.
type Step struct {
	store    Store
	fixed    persona.FixedLabels // only these labels count as known facts
	pipeline *pipeline.Pipeline
	step     *pipeline.Step
	date     string
}

// Of returns the step with a given name, ready to be previewed as in a run on the given date.
func Of(store Store, fixed persona.FixedLabels, inspection *pipeline.Inspection, name, date string) (Step, error) {
	s := Step{store: store, fixed: fixed, pipeline: inspection.Pipeline, step: inspection.Pipeline.Step(name), date: date}
	if s.step == nil {
		return s, fault.New(fault.NotFound, "the pipeline has no step %q", name)
	}
	return s, nil
}

// previewFor prepares the outputs that some expressions read. It also returns the basis of each earlier agent's
// output, which is empty if no output was found.
func (s Step) previewFor(
	ctx context.Context, person persona.Persona, reads []*expr.Expression,
) (*orchestrator.StepPreview, map[string]Basis, error) {
	spans, err := s.store.LastAnswers(ctx, person.Text, s.pipeline.Name)
	if err != nil {
		return nil, nil, err
	}
	bases := map[string]Basis{}
	outputOf := func(step *pipeline.Step) json.RawMessage {
		if step.Agent == nil {
			return nil
		}
		if output := storedOutput(spans, step); output != nil {
			bases[step.Name] = Stored
			return output
		}
		if output := s.knownOutput(person, step); output != nil {
			bases[step.Name] = Known
			return output
		}
		bases[step.Name] = ""
		return nil
	}
	input := orchestrator.Input{Persona: person.Text, Date: s.date}
	atStep := orchestrator.PreviewStep(s.pipeline, s.step, input, reads, outputOf)
	for _, name := range atStep.Computed {
		bases[name] = Computed
	}
	return atStep, bases, nil
}

// storedOutput returns what a model last answered at a step of the same name, if that still fits the step's schema.
func storedOutput(spans []orchestrator.Span, step *pipeline.Step) json.RawMessage {
	for _, span := range slices.Backward(spans) {
		if span.Name != step.Name || span.Output == nil || span.Computed || span.Schema != step.Schema {
			continue
		}
		if step.Schema != "" {
			return span.Output
		}
		if _, err := step.Agent.Output.Check(span.Output); err == nil {
			return span.Output
		}
	}
	return nil
}

// knownOutput makes an output from the persona's known facts, for an agent that reads only the persona. It keeps the
// facts that the agent's schema has a field for. If the domain's code can also read that output from the text, that
// reading supplies the other fields, because a tool would otherwise take the few known facts to be all there are.
func (s Step) knownOutput(person persona.Persona, step *pipeline.Step) json.RawMessage {
	readsOnlyPersona := len(step.Agent.Reads) == 1 && step.Agent.Reads[0].Value.String() == pipeline.PersonaVariable
	known := person.Labels.Only(s.fixed.Has)
	if known == nil || !readsOnlyPersona || step.Agent.Output.JSON == nil {
		return nil
	}
	fields := map[string]any(known)
	maps.DeleteFunc(fields, func(name string, value any) bool {
		return value == nil || !step.Agent.Output.Describes(name)
	})
	if len(fields) == 0 {
		return nil
	}
	if fromPersona := s.fromPersona(step); fromPersona != nil {
		read, _ := codec.Convert[map[string]any](fromPersona(person.Text))
		maps.Copy(read, fields)
		fields = read
	}
	output, _ := codec.Marshal(fields) // decoded JSON always encodes
	return output
}

// fromPersona returns the code that makes the step's output from a persona's text, or nil if its schema has none.
func (s Step) fromPersona(step *pipeline.Step) func(persona string) any {
	return s.pipeline.Toolbox.Schemas[step.Schema].FromPersona
}

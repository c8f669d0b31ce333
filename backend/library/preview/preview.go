// Package preview shows what a step of an unfinished pipeline would do for a
// persona. It calls no model: the engine works from what is already known.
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

// The bases, the most telling first.
const (
	Stored   Basis = "stored"   // a model's answer in an earlier run
	Known    Basis = "known"    // the persona's known facts
	Computed Basis = "computed" // the built-in planner
)

// Subject is one step of a draft, on a date.
type Subject struct {
	store    Store
	fixed    persona.FixedLabels // no other label may stand in for an output that a rule reads
	pipeline *pipeline.Pipeline
	step     *pipeline.Step
	date     string
}

// Of finds a step to preview.
func Of(store Store, fixed persona.FixedLabels, draft *pipeline.Inspection, step, date string) (Subject, error) {
	s := Subject{store, fixed, draft.Pipeline, draft.Pipeline.Step(step), date}
	if s.step == nil {
		return s, fault.New(fault.NotFound, "the pipeline has no step %q", step)
	}
	return s, nil
}

func (s Subject) previewFor(
	ctx context.Context, who persona.Persona, reads []*expr.Expression,
) (*orchestrator.StepPreview, map[string]Basis, error) {
	spans, err := s.store.LastAnswers(ctx, who.Text, s.pipeline.Name)
	if err != nil {
		return nil, nil, err
	}
	bases := map[string]Basis{}
	atStep := orchestrator.PreviewStep(s.pipeline, s.step, orchestrator.Input{Persona: who.Text, Date: s.date}, reads,
		func(step *pipeline.Step) json.RawMessage {
			if step.Agent == nil {
				return nil
			}
			output, basis := storedOutput(spans, step), Stored
			if output == nil {
				output, basis = s.knownOutput(who, step), Known
			}
			if bases[step.Name] = ""; output != nil {
				bases[step.Name] = basis
			}
			return output
		})
	for _, name := range atStep.Computed {
		bases[name] = Computed
	}
	return atStep, bases, nil
}

// storedOutput gives what a model last answered at a step of that name, if that still fits the step's output.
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

// knownOutput fills a profiler's output with the known facts that it has fields for. A built-in profile
// starts from the built-in reader's, since tools would take a profile of a few facts for the whole household.
func (s Subject) knownOutput(who persona.Persona, step *pipeline.Step) json.RawMessage {
	profiles := len(step.Agent.Reads) == 1 && step.Agent.Reads[0].Value.String() == pipeline.PersonaVariable
	known := who.Labels.Only(s.fixed.Has)
	if known == nil || !profiles || step.Agent.Output.JSON == nil {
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
		read, _ := codec.Convert[map[string]any](fromPersona(who.Text))
		maps.Copy(read, fields)
		fields = read
	}
	output, _ := codec.Marshal(fields) // decoded JSON always encodes
	return output
}

// fromPersona returns the code that makes the step's output from a persona's text, or nil if its schema has none.
func (s Subject) fromPersona(step *pipeline.Step) func(persona string) any {
	return s.pipeline.Toolbox.Schemas[step.Schema].FromPersona
}

package preview

import (
	"context"
	"encoding/json"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/pipeline/expr"
)

// Prompt is what an agent would be sent for one persona.
type Prompt struct {
	System string           `json:"system"`
	User   string           `json:"user"`
	Schema json.RawMessage  `json:"schema,omitempty" doc:"Absent for free text"`
	Tokens int              `json:"tokens" doc:"An estimate, at four bytes a token"`
	Bases  map[string]Basis `json:"bases" doc:"Where the output of each earlier agent that it depends on came from: stored, computed, or empty if there is none yet"`
}

// Prompt builds the request that the step's agent would be sent for a persona.
func (s Step) Prompt(ctx context.Context, personaText string) (Prompt, error) {
	if s.step.Agent == nil {
		return Prompt{}, fault.New(fault.Invalid, "%s is no agent, so it has no prompt", s.step.Name)
	}
	person, err := persona.New(personaText) // no labels are needed, because agents never see them
	if err != nil {
		return Prompt{}, err
	}
	var reads []*expr.Expression
	for _, read := range s.step.Agent.Reads {
		reads = append(reads, read.Value)
	}
	atStep, bases, err := s.previewFor(ctx, person, reads)
	if err != nil {
		return Prompt{}, err
	}
	request, tokens, err := atStep.Request()
	if err != nil {
		return Prompt{}, fault.New(fault.Invalid, "%w", err)
	}
	return Prompt{request.System, strings.Join(request.Messages[0].Parts, ""), request.Schema, tokens, bases}, nil
}

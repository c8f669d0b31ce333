package preview

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"turnout/backend/persona"
	"turnout/backend/pipeline/expr"
)

// mostPersonas keeps a preview quick enough to follow typing.
const mostPersonas = 200

// Rules is what a step's skip_if would decide for the personas of a set.
type Rules struct {
	Personas []Verdict `json:"personas" nullable:"false" doc:"The set's first 200"`
	Total    int       `json:"total" doc:"How many the set has"`
}

// Verdict is what each rule gives for one persona.
type Verdict struct {
	ID      string    `json:"id"`
	Opening string    `json:"opening" doc:"The first words of its text"`
	Bases   []Basis   `json:"bases" doc:"What the facts came from: stored, known or computed"`
	Rules   []Outcome `json:"rules" nullable:"false" doc:"In the order of skip_if"`
}

// Outcome is one rule's.
type Outcome struct {
	Held *bool `json:"held" doc:"Null where a fact is unknown, or the rule has a fault"`
	expr.Reading
}

// Rules evaluates the step's skip_if for each persona.
func (s Subject) Rules(ctx context.Context, personas iter.Seq2[persona.Persona, error]) (Rules, error) {
	var conditions []*expr.Expression
	for _, rule := range s.step.SkipIf {
		conditions = append(conditions, rule.When)
	}
	preview := Rules{Personas: []Verdict{}}
	for who, err := range personas {
		if err != nil {
			return Rules{}, err
		}
		if preview.Total++; preview.Total > mostPersonas {
			continue
		}
		atStep, bases, err := s.previewFor(ctx, who, conditions)
		if err != nil {
			return Rules{}, err
		}
		verdict := Verdict{ID: who.ID, Opening: fmt.Sprintf("%.160s", who.Text), Rules: make([]Outcome, len(conditions))}
		verdict.Bases = s.distinct(bases)
		for i, when := range conditions {
			if when != nil {
				rule := atStep.Rule(when)
				verdict.Rules[i] = Outcome{rule.Held, rule.Reading}
			}
		}
		preview.Personas = append(preview.Personas, verdict)
	}
	return preview, nil
}

func (s Subject) distinct(byStep map[string]Basis) (bases []Basis) {
	for name, basis := range byStep {
		if basis != "" {
			bases = append(bases, basis)
		}
		// The built-in reader gave the rest.
		if step := s.pipeline.Step(name); basis == Known && step != nil && s.fromPersona(step) != nil {
			bases = append(bases, Computed)
		}
	}
	slices.Sort(bases)
	return slices.Compact(bases)
}

package preview

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"turnout/backend/persona"
	"turnout/backend/pipeline/expr"
)

// maxPersonas keeps a preview quick enough to follow typing.
const maxPersonas = 200

// Rules is what a step's skip_if would decide for the personas of a set.
type Rules struct {
	Personas []PersonaResult `json:"personas" nullable:"false" doc:"The results for the first 200 personas of the set"`
	Total    int             `json:"total" doc:"How many personas the set has"`
}

// PersonaResult is what each rule gives for one persona.
type PersonaResult struct {
	ID      string       `json:"id"`
	Opening string       `json:"opening" doc:"The first words of its text"`
	Bases   []Basis      `json:"bases" doc:"What the facts came from: stored, known or computed"`
	Rules   []RuleResult `json:"rules" nullable:"false" doc:"In the order of skip_if"`
}

// RuleResult says whether one rule held, and what it read.
type RuleResult struct {
	Held *bool `json:"held" doc:"Null where a fact is unknown, or the rule has a fault"`
	expr.Reading
}

// Rules evaluates the step's skip_if for each persona.
func (s Step) Rules(ctx context.Context, personas iter.Seq2[persona.Persona, error]) (Rules, error) {
	var conditions []*expr.Expression
	for _, rule := range s.step.SkipIf {
		conditions = append(conditions, rule.When)
	}
	preview := Rules{Personas: []PersonaResult{}}
	for person, err := range personas {
		if err != nil {
			return Rules{}, err
		}
		preview.Total++
		if preview.Total > maxPersonas {
			continue
		}
		atStep, bases, err := s.previewFor(ctx, person, conditions)
		if err != nil {
			return Rules{}, err
		}
		result := PersonaResult{
			ID:      person.ID,
			Opening: fmt.Sprintf("%.160s", person.Text),
			Bases:   s.distinctBases(bases),
			Rules:   make([]RuleResult, len(conditions)),
		}
		for i, when := range conditions {
			if when != nil { // a rule that does not compile has no expression
				rule := atStep.Rule(when)
				result.Rules[i] = RuleResult{rule.Held, rule.Reading}
			}
		}
		preview.Personas = append(preview.Personas, result)
	}
	return preview, nil
}

func (s Step) distinctBases(byStep map[string]Basis) (bases []Basis) {
	for name, basis := range byStep {
		if basis != "" {
			bases = append(bases, basis)
		}
		// knownOutput had the domain's code fill in the fields that were not known.
		if step := s.pipeline.Step(name); basis == Known && step != nil && s.fromPersona(step) != nil {
			bases = append(bases, Computed)
		}
	}
	slices.Sort(bases)
	return slices.Compact(bases)
}

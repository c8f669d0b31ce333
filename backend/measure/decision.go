package measure

import "turnout/backend/orchestrator"

// The outcomes of a rule, as a digest spells them.
const (
	Held    = 'y'
	NotHeld = 'n'
	Unknown = '?'
)

// Decision is what a digest keeps of one step's skip_if rules. In a loop, a rule that held in any round counts as held.
type Decision struct {
	Step  string `json:"s"`
	Rules string `json:"r"` // the outcome of each rule, as a letter
	// Numbers has each number that the rules read, and the length of each list, by its expression.
	// A comparison tries other thresholds on them.
	Numbers map[string]float64 `json:"n,omitempty"`
	// ByKnownFacts is RoutedRightly, WronglySkipped or WronglyCalled. It is empty if the known facts do not tell.
	ByKnownFacts string `json:"k,omitempty"`
}

// Decision returns the decision about a step, or nil if no rule of that step was evaluated.
func (d *Digest) Decision(step string) *Decision {
	for i := range d.Decisions {
		if d.Decisions[i].Step == step {
			return &d.Decisions[i]
		}
	}
	return nil
}

// Outcome returns the outcome of the rule at an index, or 0 if it was not evaluated. The decision may be nil.
func (d *Decision) Outcome(rule int) byte {
	if d == nil || rule >= len(d.Rules) {
		return 0
	}
	return d.Rules[rule]
}

func (d *Digest) addDecision(step string, rules []orchestrator.Rule, byKnownFacts string) {
	decision := d.Decision(step)
	if decision == nil {
		d.Decisions = append(d.Decisions, Decision{Step: step, Numbers: map[string]float64{}})
		decision = &d.Decisions[len(d.Decisions)-1]
	}
	letters := make([]byte, len(rules))
	for i, rule := range rules {
		switch {
		case decision.Outcome(i) == Held, rule.Held != nil && *rule.Held:
			letters[i] = Held
		case rule.Held == nil:
			letters[i] = Unknown
		default:
			letters[i] = NotHeld
		}
		decision.addNumbers(rule)
	}
	decision.Rules = string(letters)
	if decision.ByKnownFacts == "" || decision.ByKnownFacts == RoutedRightly && byKnownFacts != "" {
		decision.ByKnownFacts = byKnownFacts
	}
}

func (d *Decision) addNumbers(rule orchestrator.Rule) {
	for expression, value := range rule.Values {
		switch value := value.(type) {
		case float64:
			d.Numbers[expression] = value
		case []any:
			d.Numbers["len("+expression+")"] = float64(len(value))
		}
	}
}

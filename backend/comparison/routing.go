package comparison

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// Routing checks one step's skip rules against the personas' known facts. A persona was routed wrongly if the rules
// would have decided otherwise, in any repeat, had the fields that they read held those facts.
type Routing struct {
	Pipeline       string      `json:"pipeline"`
	Step           string      `json:"step"`
	Personas       int         `json:"personas" doc:"How many personas have a known fact that the step's rules read"`
	Wrong          int         `json:"wrong" doc:"How many of them were routed wrongly"`
	WronglySkipped int         `json:"wrongly_skipped" doc:"For how many the step was skipped, though their known facts call for it"`
	WronglyCalled  int         `json:"wrongly_called" doc:"For how many the step was called, though their known facts call for a skip"`
	Examples       []Misrouted `json:"examples" nullable:"false" doc:"The first few that were routed wrongly"`
}

// Misrouted is a run that took the wrong route.
type Misrouted struct {
	Persona string `json:"persona"`
	Run     string `json:"run"`
	Skipped bool   `json:"skipped"`
}

func (t *table) routing() []Routing {
	all := []Routing{}
	for arm, p := range t.pipelines {
		for step := range p.All() {
			if len(step.SkipIf) == 0 || slices.ContainsFunc(step.SkipIf, alwaysHolds) {
				continue
			}
			routing := Routing{Pipeline: t.Arms[arm].Name, Step: step.Name, Examples: []Misrouted{}}
			for _, who := range t.personas {
				routing.count(who, arm)
			}
			if routing.Personas > 0 {
				all = append(all, routing)
			}
		}
	}
	return all
}

// count also reads failed runs, since a wrong route may be why they failed.
func (r *Routing) count(who personaRuns, arm int) {
	var checked, skipped, called bool
	for _, block := range who {
		if !block[arm].ended() {
			continue
		}
		made := block[arm].Digest.Decision(r.Step)
		if made == nil || made.ByKnownFacts == "" {
			continue
		}
		checked = true
		if made.ByKnownFacts != measure.RoutedRightly && !skipped && !called && len(r.Examples) < personasShown {
			r.Examples = append(r.Examples,
				Misrouted{block[arm].Persona, block[arm].ID, made.ByKnownFacts == measure.WronglySkipped})
		}
		skipped = skipped || made.ByKnownFacts == measure.WronglySkipped
		called = called || made.ByKnownFacts == measure.WronglyCalled
	}
	r.Personas += oneIf(checked)
	r.Wrong += oneIf(skipped || called)
	r.WronglySkipped += oneIf(skipped)
	r.WronglyCalled += oneIf(called)
}

// misroutedNote says how many personas some pipelines routed wrongly, if any.
func (c *Comparison) misroutedNote(pipelines ...string) string {
	var sentences []string
	for _, r := range c.Routing {
		if r.Wrong > 0 && slices.Contains(pipelines, r.Pipeline) {
			sentences = append(sentences, fmt.Sprintf("By their known facts, %s routed %s of %s wrongly at %s.",
				r.Pipeline, number.Count(r.Wrong), personas(r.Personas), r.Step))
		}
	}
	return strings.Join(sentences, " ")
}

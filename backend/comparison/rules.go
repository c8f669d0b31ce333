package comparison

import (
	"math"
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/pipeline"
)

func (t *table) rules(c *Comparison) []Rule {
	rules := []Rule{}
	for arm, p := range t.pipelines {
		for step := range p.All() {
			deciding := step.SkipIf
			if i := slices.IndexFunc(deciding, alwaysHolds); i >= 0 {
				deciding = deciding[:i+1] // the rules after it decide nothing
			}
			for i, written := range deciding {
				rule := Rule{
					Pipeline: t.Arms[arm].Name, Step: step.Name, When: written.When.String(), Reason: written.Reason.String(),
					Differences: []Difference{},
				}
				t.countRule(&rule, arm, i, len(deciding))
				t.weighRule(c, &rule, arm, i, step)
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func alwaysHolds(rule pipeline.Rule) bool { return rule.When.String() == "true" }

// countRule counts the personas for whom a rule was evaluated, held, held alone or lacked a fact. The argument
// deciding is the number of the step's rules, from the first, that can decide anything.
func (t *table) countRule(rule *Rule, arm, index, deciding int) {
	for _, who := range t.personas {
		var evaluated, holds, shared, lacksFact bool
		for _, block := range who {
			if !block[arm].measured() {
				continue
			}
			made := block[arm].Digest.Decision(rule.Step)
			outcome := made.Outcome(index)
			evaluated = evaluated || outcome != 0
			lacksFact = lacksFact || outcome == measure.Unknown
			if outcome == measure.Held {
				holds = true
				shared = shared || strings.Count(made.Rules[:min(deciding, len(made.Rules))], string(measure.Held)) > 1
			}
		}
		rule.Personas += oneIf(evaluated)
		rule.Held += oneIf(holds)
		rule.Alone += oneIf(holds && !shared)
		rule.Unknown += oneIf(lacksFact && !holds)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// weighRule compares the runs in which a rule held with those of the first pipeline that did the step's work.
func (t *table) weighRule(c *Comparison, rule *Rule, arm, index int, step *pipeline.Step) {
	var inside []string
	for inner := range step.All() {
		inside = append(inside, inner.Name)
	}
	holds := func(p pair) bool { return p.run.Digest.Decision(step.Name).Outcome(index) == measure.Held }
	ranIt := func(p pair) bool {
		return slices.ContainsFunc(p.base.Digest.Route, func(name string) bool { return slices.Contains(inside, name) })
	}
	for base := range t.Arms {
		if base == arm || t.Arms[base].Model != t.Arms[arm].Model {
			continue
		}
		group := t.paired(arm, base, func(p pair) bool { return holds(p) && ranIt(p) })
		if len(group) == 0 {
			continue
		}
		rule.Against = t.Arms[base].Name
		rule.OtherSteps = otherSteps(group, t.pipelines[arm], t.pipelines[base])
		for _, m := range c.Measures {
			if m.Kind != measure.Process {
				rule.Differences = append(rule.Differences, t.difference(arm, m, RuleHeld, group))
			}
		}
		rule.NetSaved = netSaved(t.paired(arm, base, everyPair), t.reader(c.Effort), c.Effort, func(p pair) bool {
			return holds(p) && ranIt(p)
		})
		return
	}
}

// otherSteps names the steps that did work on one side of a pair, and that the other side's pipeline lacks.
func otherSteps(group []pairs, own, base *pipeline.Pipeline) []string {
	var names []string
	add := func(route []string, other *pipeline.Pipeline) {
		for _, name := range route {
			if other.Step(name) == nil && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, ps := range group {
		for _, p := range ps {
			add(p.run.Digest.Route, base)
			add(p.base.Digest.Route, own)
		}
	}
	slices.Sort(names)
	return names
}

// netSaved sums the effort that a rule saved where it skipped. It subtracts the routers' work for the personas
// that were not skipped, because a router is asked about every persona.
func netSaved(group []pairs, read reader, effort string, skipped func(pair) bool) *float64 {
	saved := 0.0
	for _, ps := range group {
		for _, p := range ps {
			change := 0.0
			if skipped(p) {
				change = read(p.run) - read(p.base)
			} else if !p.run.Digest.Skipped {
				change = effortOf(p.run.Digest.Routers, effort) - effortOf(p.base.Digest.Routers, effort)
			}
			saved -= change / float64(len(ps))
		}
	}
	if math.IsNaN(saved) {
		return nil
	}
	return &saved
}

// effortOf returns a tally's value of the measure in which savings are reported.
func effortOf(p measure.Tally, effort string) float64 {
	switch {
	case effort == measure.Calls:
		return float64(p.Calls)
	case effort == measure.EstimatedTokens:
		return float64(p.Estimated)
	case effort == measure.CostUSD && !p.NoCost:
		return p.CostUSD
	case effort == measure.CostUSD, p.NoTokens:
		return math.NaN()
	}
	return float64(p.Tokens)
}

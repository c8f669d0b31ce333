package comparison

import (
	"math"
	"slices"
	"strings"

	"turnout/backend/pipeline"
)

func (t *table) rules(c *Comparison, pipelines []*pipeline.Pipeline) []Rule {
	rules := []Rule{}
	for arm, p := range pipelines {
		for step := range p.All() {
			deciding := step.SkipIf
			if i := slices.IndexFunc(deciding, isConstant); i >= 0 {
				deciding = deciding[:i+1] // the rules after it decide nothing
			}
			for i, written := range deciding {
				rule := Rule{
					Pipeline: t.Arms[arm].Name, Step: step.Name, When: written.When.String(), Reason: written.Reason.String(),
					Differences: []Difference{},
				}
				t.countRule(&rule, arm, i, len(deciding))
				t.weighRule(c, &rule, pipelines, arm, i, step)
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func isConstant(rule pipeline.Rule) bool { return rule.When.String() == "true" }

func (t *table) countRule(rule *Rule, arm, index, deciding int) {
	for _, who := range t.people {
		var evaluated, holds, shared, lacksFact bool
		for _, block := range who {
			if !block[arm].measured() {
				continue
			}
			made := block[arm].Digest.decision(rule.Step)
			outcome := made.outcome(index)
			evaluated, lacksFact = evaluated || outcome != 0, lacksFact || outcome == unknown
			if outcome == held {
				holds, shared = true, shared || strings.Count(made.Rules[:min(deciding, len(made.Rules))], string(held)) > 1
			}
		}
		rule.Personas += tally(evaluated)
		rule.Held += tally(holds)
		rule.Alone += tally(holds && !shared)
		rule.Unknown += tally(lacksFact && !holds)
	}
}

func tally(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

// weighRule compares the runs in which a rule held with those of the first pipeline that did the step's work.
func (t *table) weighRule(
	c *Comparison, rule *Rule, pipelines []*pipeline.Pipeline, arm, index int, step *pipeline.Step,
) {
	var inside []string
	for inner := range step.All() {
		inside = append(inside, inner.Name)
	}
	holds := func(p pair) bool { return p.run.Digest.decision(step.Name).outcome(index) == held }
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
		rule.OtherSteps = otherSteps(group, pipelines[arm], pipelines[base])
		for _, measure := range c.Measures {
			if measure.Kind != Process {
				rule.Differences = append(rule.Differences, t.difference(arm, measure, RuleHeld, group))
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

// netSaved charges a rule with the routers' work for the personas that were not skipped, since a router is
// asked about everyone.
func netSaved(group []pairs, read reader, effort string, skipped func(pair) bool) *float64 {
	saved := 0.0
	for _, ps := range group {
		for _, p := range ps {
			change := 0.0
			if skipped(p) {
				change = read(p.run) - read(p.base)
			} else if !p.run.Digest.Skipped {
				change = p.run.Digest.Routers.amount(effort) - p.base.Digest.Routers.amount(effort)
			}
			saved -= change / float64(len(ps))
		}
	}
	if math.IsNaN(saved) {
		return nil
	}
	return &saved
}

func (p part) amount(effort string) float64 {
	switch {
	case effort == Calls:
		return float64(p.Calls)
	case effort == EstimatedTokens:
		return float64(p.Estimated)
	case p.NoTokens:
		return math.NaN()
	}
	return float64(p.Tokens)
}

package tune

import (
	"context"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/run"
	"turnout/backend/tune/search"
)

// The endings of the names of the pipelines that a tuning makes.
const (
	callingEnding  = "-always-call"
	skippingEnding = "-always-skip"
	tunedEnding    = "-tuned"
)

// Plan turns the spec of an experiment with one pipeline into that of its tuning.
func Plan(ctx context.Context, runs *run.Runner, spec experiment.Spec, asked experiment.Tuning) (experiment.Spec, error) {
	if len(spec.Arms) != 1 {
		return spec, fault.New(fault.Invalid, "a rule is found for one pipeline, and %d are given", len(spec.Arms))
	}
	if spec.Independent {
		return spec, errIndependent
	}
	given, p := spec.Arms[0], spec.Arms[0].Pipeline
	step, err := tunableStep(p, asked.Step)
	if err != nil {
		return spec, err
	}
	// The pipeline's own rules stay behind the one that always holds. So they decide nothing, and can still be judged.
	rules := []pipeline.RuleText{{When: search.Always, Reason: "Always skipped, to learn what that loses"}}
	for _, rule := range conditionalRules(step) {
		rules = append(rules, pipeline.RuleText{When: rule.When.String(), Reason: rule.Reason.String()})
	}
	spec.Arms = nil
	for _, rewrite := range []pipeline.Rewrite{
		{Name: p.Name + callingEnding, Description: "Always calls " + step.Name + ".", Step: step.Name},
		{Name: p.Name + skippingEnding, Description: "Always skips " + step.Name + ".", Step: step.Name, SkipIf: rules},
	} {
		source, err := rewrite.Of(given.Source, p.Toolbox)
		if err != nil {
			return spec, err
		}
		arm, err := runs.Pin(ctx, source, given.Model)
		if err != nil {
			return spec, err
		}
		if !pipeline.DifferOnlyInRules(given.Source, source, step.Name, p.Toolbox) {
			return spec, errPromptsDepend(step.Name)
		}
		spec.Arms = append(spec.Arms, arm)
	}
	if spec.Name == "" {
		spec.Name = "A rule for " + step.Name + " in " + p.Name
	}
	spec.Tuning = &experiment.Tuning{Step: step.Name, Features: asked.Features, Pipeline: p.Name}
	features, err := scopeOf(p, step).compileOwn(asked.Features)
	spec.Tuning.ReadsAudit = readsAudit(runs.Domain(), spec.Arms[1].Pipeline, features)
	return spec, err
}

var errIndependent = fault.New(fault.Invalid,
	"a rule cannot be found from independent runs, since the steps before the rule must give both pipelines the same outputs")

func errPromptsDepend(step string) error {
	return fault.New(fault.Invalid, "other rules for %s would change which shared prompts the agents get; "+
		"write stack: finance or stack: general in the pipeline", step)
}

// Steps names the steps that a rule could skip, and that are decided once in a run. Those that have a rule come first.
func Steps(p *pipeline.Pipeline) []string {
	withRule, without := []string{}, []string{}
	for step := range p.All() {
		switch {
		case whyNotTunable(step) != "":
		case step.SkipIf != nil:
			withRule = append(withRule, step.Name)
		default:
			without = append(without, step.Name)
		}
	}
	return append(withRule, without...)
}

func tunableStep(p *pipeline.Pipeline, name string) (*pipeline.Step, error) {
	choice := "none of its steps can be given a rule"
	if names := Steps(p); len(names) > 0 {
		choice = "choose from " + strings.Join(names, ", ")
	}
	step := p.Step(name)
	if step == nil {
		return nil, fault.New(fault.Invalid, "%s has no step %.60q; %s", p.Name, name, choice)
	}
	if why := whyNotTunable(step); why != "" {
		return nil, fault.New(fault.Invalid, "no rule can be found for %s, because %s; %s", name, why, choice)
	}
	return step, nil
}

func whyNotTunable(step *pipeline.Step) string {
	switch {
	case step.FirstRequired() != nil:
		return step.FirstRequired().Name + " is required"
	case step.InLoop():
		return "it is in a loop, where each round decides anew"
	case step.IsMember():
		return "its lead decides whether it works"
	}
	return ""
}

func holdsAlways(rule pipeline.Rule) bool { return rule.When.String() == search.Always }

// conditionalRules returns the rules of a step, apart from any that always holds.
func conditionalRules(step *pipeline.Step) []pipeline.Rule {
	return slices.DeleteFunc(slices.Clone(step.SkipIf), holdsAlways)
}

// readsAudit reports whether a rule could know what the audit thinks, given the arm that always skips.
func readsAudit(domain run.Domain, skipping *pipeline.Pipeline, features []search.Given) bool {
	tools := domain.AuditFormat().Tools
	return experiment.RoutesByAudit(skipping, tools) ||
		slices.ContainsFunc(features, func(f search.Given) bool { return slices.ContainsFunc(tools, f.Expression.Calls) })
}

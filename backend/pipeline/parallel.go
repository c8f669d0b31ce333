package pipeline

import (
	"cmp"
	"slices"

	"turnout/backend/pipeline/expr"
)

// Severities is the one scale of all reviewers, gravest first.
var Severities = []string{"critical", "major", "minor"}

const (
	findingsName   = "findings"
	findingsSchema = `{"type":"object","additionalProperties":false,"required":["findings"],"properties":{` +
		`"findings":{"type":"array","description":"Empty if you find nothing; that is a valid result","items":{` +
		`"type":"object","additionalProperties":false,"required":["target","severity","message"],"properties":{` +
		`"target":{"type":"string","description":"What is at fault: a JSON Pointer into the work, or a short quote from a text"},` +
		`"severity":{"type":"string","enum":["critical","major","minor"],` +
		`"description":"critical: it does harm or is false; major: it must be mended; minor: it could be better"},` +
		`"message":{"type":"string","description":"What is wrong, and what would mend it"}}}}}}`
)

// Review says how a parallel step judges its reviewers' findings.
type Review struct {
	Thresholds map[string]int `json:"thresholds,omitempty" doc:"The most findings of each severity that still pass; without any, there is no verdict"`
	Agreement  int            `json:"agreement" doc:"How many reviewers must raise a finding for it to count"`
}

// Reviews reports whether the step gives findings on the shared scale.
func (s *Step) Reviews() bool {
	if s.Agent == nil || s.Agent.Output.JSON == nil {
		return false
	}
	return reviews(expr.ShapeOf(s.Agent.Output.JSON))
}

func reviews(output *expr.Shape) bool {
	findings := output.Fields["findings"]
	if findings == nil {
		return false
	}
	severity := findings.Element().Fields["severity"]
	return severity != nil && severity.Choices != nil &&
		!slices.ContainsFunc(severity.Choices, func(choice string) bool { return !slices.Contains(Severities, choice) })
}

func (l *loader) readParallel(step *Step, d *draft) {
	n := d.node
	step.Steps = l.steps(n, ParallelStep, step)
	d.output = expr.ObjectOf(map[string]*expr.Shape{"reports": {Kind: expr.ObjectKind, Item: expr.Any}})
	reviewers := 0
	for _, branch := range step.Steps {
		if branch.Reviews() {
			reviewers++
		}
	}
	if reviewers == 0 {
		if at := cmp.Or(n.get("thresholds"), n.get("agreement")); at != nil && l.problems == nil {
			l.problem(at, "no branch gives findings to judge; give each reviewer \"output: findings\"")
		}
		return
	}
	step.Review = &Review{Agreement: l.whole(n, "agreement", 1, 1, reviewers)}
	if at := n.get("thresholds"); at != nil && l.object(at, "thresholds", Severities...) {
		step.Review.Thresholds = map[string]int{}
		for _, name := range at.names() {
			step.Review.Thresholds[name] = l.whole(at, name, 0, 0, 10_000)
		}
	}
	severity := &expr.Shape{Kind: expr.TextKind, Choices: Severities}
	d.output.Fields["verdict"] = &expr.Shape{Kind: expr.TextKind, Choices: []string{"pass", "revise"}}
	d.output.Fields["counts"] = expr.ObjectOf(map[string]*expr.Shape{"critical": expr.Number, "major": expr.Number, "minor": expr.Number})
	d.output.Fields["findings"] = expr.ListOf(expr.ObjectOf(map[string]*expr.Shape{
		"target": expr.Text, "severity": severity, "agreement": expr.Number, "reviewers": expr.ListOf(expr.Text), "messages": expr.ListOf(expr.Text),
	}))
}

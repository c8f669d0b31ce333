package orchestrator

import (
	"encoding/json"
	"slices"

	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// StepPreview holds what one step would see, for the editor's previews of its rules and its prompt.
//
// Unlike a DryRun, it does not walk the pipeline. The editor's draft may be broken in any other step, so it evaluates
// only the earlier steps that this one depends on.
type StepPreview struct {
	// Computed names the earlier steps whose output came from code.
	Computed []string

	walker *walker
	step   *pipeline.Step
	at     place
	scope  *scope
}

// PreviewStep prepares a step's preview. It goes through the earlier steps that the given expressions depend on. Such
// a step is skipped if its rules say so. Otherwise its output is what knownOutput returns, or else what its expression
// computes, or else unknown.
func PreviewStep(
	p *pipeline.Pipeline, step *pipeline.Step, in Input, reads []*expr.Expression,
	knownOutput func(*pipeline.Step) json.RawMessage,
) *StepPreview {
	preview := &StepPreview{walker: &walker{pipeline: p, in: in}, step: step, scope: newScope(in)}
	var skipped []string
	for _, earlier := range stepsNeededBefore(p, step, reads) {
		if encloses(earlier, step) {
			if earlier.Flow() == pipeline.InRounds {
				preview.at.round, preview.scope.values[pipeline.RoundVariable] = 1, 1.0
			}
		} else if preview.skips(earlier) {
			skipped = append(skipped, namesIn(earlier)...)
		} else if !slices.Contains(skipped, earlier.Name) {
			preview.setOutput(earlier, knownOutput(earlier))
		}
	}
	return preview
}

func encloses(outer, step *pipeline.Step) bool {
	return slices.Contains(slices.Collect(outer.All()), step)
}

// stepsNeededBefore lists, in order, the steps that enclose a step, and the earlier steps that the expressions depend
// on.
func stepsNeededBefore(p *pipeline.Pipeline, step *pipeline.Step, reads []*expr.Expression) (steps []*pipeline.Step) {
	needed := map[string]bool{step.Name: true}
	need := func(expressions ...*expr.Expression) {
		for _, e := range expressions {
			if e != nil {
				for _, name := range e.Variables() {
					needed[name] = true
				}
			}
		}
	}
	need(reads...)
	all := slices.Collect(p.All())
	for _, earlier := range slices.Backward(all[:slices.Index(all, step)]) {
		if !slices.ContainsFunc(namesIn(earlier), func(name string) bool { return needed[name] }) {
			continue
		}
		steps = append(steps, earlier)
		need(formulaOf(earlier))
		for _, rule := range earlier.SkipIf {
			need(rule.When)
		}
	}
	slices.Reverse(steps)
	return steps
}

func (preview *StepPreview) skips(step *pipeline.Step) bool {
	return slices.ContainsFunc(step.SkipIf, func(rule pipeline.Rule) bool {
		return rule.When != nil && preview.Rule(rule.When).holds()
	})
}

// setOutput gives an earlier step its output. If that fails, the output stays unknown.
func (preview *StepPreview) setOutput(step *pipeline.Step, known json.RawMessage) {
	out, err := expr.Decode(known)
	expression := formulaOf(step)
	if known == nil && expression != nil {
		out, err = expression.Datum(preview.scope.values)
		if out != nil && step.Agent != nil {
			out, err = finishOutput(step.Agent.Output, out)
			preview.Computed = append(preview.Computed, step.Name)
		}
	}
	if err == nil {
		preview.scope.set(step.Name, out)
	}
}

// Rule evaluates a condition at the step. If the evaluation fails, the rule is undecided.
func (preview *StepPreview) Rule(when *expr.Expression) Rule {
	rule, _ := evaluate(when, "", preview.scope) // with an error, Held is nil
	return rule
}

// Request returns what the step's agent would be sent, without any task from a lead, and its estimated tokens.
func (preview *StepPreview) Request() (model.Request, int, error) {
	q := preview.walker.outputQuery(attempt{Step: preview.step, at: preview.at, number: 1}, preview.scope)
	request, err := preview.walker.request(&q, preview.scope)
	return request, model.EstimateTokens(request.Bytes()), err
}

// formulaOf returns the expression that gives a step's output without a model, or nil.
func formulaOf(step *pipeline.Step) *expr.Expression {
	if step.Agent != nil {
		return step.Agent.Computed
	}
	return step.Tool
}

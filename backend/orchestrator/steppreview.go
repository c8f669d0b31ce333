package orchestrator

import (
	"encoding/json"
	"slices"

	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// StepPreview stands at one step as a walk would, with no call: for an editor's previews.
type StepPreview struct {
	// Computed names the earlier steps whose output came from code.
	Computed []string

	walker *walker
	step   *pipeline.Step
	at     place
	scope  *scope
}

// PreviewStep comes to a step by way of the earlier steps that some expressions depend on. Each is
// skipped if its rules say so, else has the output that recall gives, else is computed, else is unknown.
func PreviewStep(
	p *pipeline.Pipeline, step *pipeline.Step, in Input, reads []*expr.Expression,
	recall func(*pipeline.Step) json.RawMessage,
) *StepPreview {
	r := &StepPreview{walker: &walker{pipeline: p, in: in}, step: step, scope: newScope(in)}
	var skipped []string
	for _, earlier := range leadingTo(p, step, reads) {
		if encloses(earlier, step) {
			if earlier.Flow() == pipeline.InRounds {
				r.at.round, r.scope.values[pipeline.RoundVariable] = 1, 1.0
			}
		} else if r.skips(earlier) {
			skipped = append(skipped, namesIn(earlier)...)
		} else if !slices.Contains(skipped, earlier.Name) {
			r.stage(earlier, recall(earlier))
		}
	}
	return r
}

func encloses(outer, step *pipeline.Step) bool {
	return slices.Contains(slices.Collect(outer.All()), step)
}

// leadingTo lists, in order, the steps around a step, and those before it that the expressions depend on.
func leadingTo(p *pipeline.Pipeline, step *pipeline.Step, reads []*expr.Expression) (steps []*pipeline.Step) {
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

func (r *StepPreview) skips(step *pipeline.Step) bool {
	return slices.ContainsFunc(step.SkipIf, func(rule pipeline.Rule) bool {
		return rule.When != nil && r.Rule(rule.When).holds()
	})
}

// stage leaves unknown whatever fails, as a preview has no one to tell.
func (r *StepPreview) stage(step *pipeline.Step, recalled json.RawMessage) {
	out, err := expr.Decode(recalled)
	expression := formulaOf(step)
	if recalled == nil && expression != nil {
		out, err = expression.Datum(r.scope.values)
		if out != nil && step.Agent != nil {
			out, err = finishOutput(step.Agent.Output, out)
			r.Computed = append(r.Computed, step.Name)
		}
	}
	if err == nil {
		r.scope.set(step.Name, out)
	}
}

// Rule evaluates a condition at the step. One that fails is undecided.
func (r *StepPreview) Rule(when *expr.Expression) Rule {
	rule, _ := evaluate(when, "", r.scope) // with an error, Held is nil
	return rule
}

// Request gives what the step's agent would be sent, but for a team's tasks, and about how many tokens that is.
func (r *StepPreview) Request() (model.Request, int, error) {
	q := r.walker.outputQuery(attempt{Step: r.step, at: r.at, number: 1}, r.scope)
	request, err := r.walker.request(&q, r.scope)
	return request, model.EstimateTokens(request.Bytes()), err
}

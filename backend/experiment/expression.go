package experiment

import (
	"encoding/json"
	"math"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/run"
)

// What a measure reads, beside the persona and the steps. A step of the same name comes first.
const (
	resultVariable = "result"
	runVariable    = "run"
)

const runSchema = `{"type": "object", "additionalProperties": false, "properties": {
	"audit": {}, "usage": {}, "labels": {}, "seconds": {"type": "number"}, "skipped": {"type": "array", "items": {"type": "string"}}}}`

// formula is a measure or a rule, compiled for each arm.
type formula struct {
	name  string
	byArm []*expr.Expression
}

// compile lets an expression read the steps of every arm: one that a pipeline lacks is unknown there.
func compile(measure Measure, arms []*run.Pinned) (formula, error) {
	anything, text := json.RawMessage(`{}`), json.RawMessage(`{"type": "string"}`)
	compiled := formula{name: measure.Name}
	for _, arm := range arms {
		toolbox := arm.Pipeline.Toolbox
		schemaOf := func(name string) json.RawMessage {
			if schema, builtIn := toolbox.Schemas[name]; builtIn {
				return schema.JSON
			}
			return anything
		}
		variables := map[string]json.RawMessage{
			pipeline.PersonaVariable: text, resultVariable: schemaOf(arm.Pipeline.ResultSchema),
			runVariable: json.RawMessage(runSchema),
		}
		for _, other := range append(arms[:len(arms):len(arms)], arm) { // its own steps last, so that their schemas stand
			for step := range other.Pipeline.All() {
				if variables[step.Name] = schemaOf(step.Schema); step.Agent != nil && step.Agent.Output.JSON != nil {
					variables[step.Name] = step.Agent.Output.JSON
				}
			}
		}
		expression, err := expr.Compile(measure.Expression, variables, toolbox.Tools)
		if err != nil {
			return compiled, fault.New(fault.Invalid, "the measure %s: %w", measure.Name, err)
		}
		isCondition, isNumber := expression.Shape().MayBe(expr.BoolKind), expression.Shape().MayBe(expr.NumberKind)
		if !isCondition && measure.Kind == RuleMeasure {
			return compiled, fault.New(fault.Invalid,
				"the rule %s must give true or false, as persona_profiler.age < 30 does", measure.Name)
		}
		if !isCondition && !isNumber {
			return compiled, fault.New(fault.Invalid,
				"the measure %s must give a number, or true or false, as len(result.actions) does", measure.Name)
		}
		compiled.byArm = append(compiled.byArm, expression)
	}
	return compiled, nil
}

// valuesOf gives what a measure can read of a run.
func valuesOf(r *run.Run) (map[string]any, error) {
	named := map[string]any{
		pipeline.PersonaVariable: r.Persona.Text, resultVariable: r.Result,
		runVariable: map[string]any{
			"audit": r.Audit, "usage": r.Usage, "labels": r.Persona.Labels, "seconds": r.Seconds, "skipped": r.Skipped,
		},
	}
	for _, output := range r.Outputs {
		named[output.Name] = output.Value
	}
	return codec.Convert[map[string]any](named)
}

// score counts true as 1. Whatever else is no number is unknown, and the comparison counts those.
func (f formula) score(arm int, values map[string]any) *float64 {
	value, _ := f.byArm[arm].Value(values)
	if number, ok := value.(float64); ok && !math.IsNaN(number) && !math.IsInf(number, 0) {
		return &number
	}
	switch value {
	case true:
		return new(1.0)
	case false:
		return new(0.0)
	}
	return nil
}

package experiment

import (
	"maps"
	"math"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/run"
)

// A measure can read these variables, beside the persona and the steps. A step of the same name hides one.
const (
	resultVariable = "result"
	runVariable    = "run"
	labelsField    = "labels"
)

// formula is the expression of a measure or a rule, compiled for each arm.
type formula struct {
	name  string
	byArm []*expr.Expression
}

// variables has the shape of each variable that a measure can read.
type variables map[string]*expr.Shape

// variablesOf lists the variables of one pipeline's runs. They include the steps of the other pipelines,
// which are unknown in its runs.
func variablesOf(own *pipeline.Pipeline, all []*pipeline.Pipeline, result, runShape *expr.Shape) variables {
	known := variables{pipeline.PersonaVariable: expr.Text, resultVariable: result, runVariable: runShape}
	for _, p := range append(slices.Clip(all), own) { // its own steps come last, so that their shapes count
		for step := range p.All() {
			known[step.Name] = builtInShape(own, step.Schema)
			if step.Agent != nil && step.Agent.Output.JSON != nil {
				known[step.Name] = expr.ShapeOf(step.Agent.Output.JSON)
			}
		}
	}
	return known
}

func builtInShape(p *pipeline.Pipeline, schemaName string) *expr.Shape {
	if schema, builtIn := p.Toolbox.Schemas[schemaName]; builtIn {
		return expr.ShapeOf(schema.JSON)
	}
	return expr.Any
}

func runShape(audit, usage, labels *expr.Shape) *expr.Shape {
	fields := map[string]*expr.Shape{
		"usage": usage, labelsField: labels, "seconds": expr.Number, "skipped": expr.ListOf(expr.Text),
	}
	if audit != nil {
		fields["audit"] = audit
	}
	return expr.ObjectOf(fields)
}

// compile prepares a measure's expression for evaluation. It lets the expression read any label and any field
// of a result, as the measures of stored experiments may. checkReads is stricter with a new measure.
func compile(m Measure, pipelines []*pipeline.Pipeline) (formula, error) {
	compiled := formula{name: m.Name}
	for _, p := range pipelines {
		known := variablesOf(p, pipelines, expr.Any, runShape(expr.Any, expr.Any, expr.Any))
		expression, err := known.compile(m, p)
		if err != nil {
			return compiled, err
		}
		compiled.byArm = append(compiled.byArm, expression)
	}
	return compiled, nil
}

func (v variables) compile(m Measure, p *pipeline.Pipeline) (*expr.Expression, error) {
	expression, faults := expr.CompileWith(m.Expression, p.Toolbox.Tools, func(name string) (*expr.Shape, string) {
		if v[name] == nil {
			return nil, fault.Hint(name, slices.Sorted(maps.Keys(v)))
		}
		return v[name], ""
	})
	if faults != nil {
		return nil, fault.New(fault.Invalid, "the measure %s: the expression %s", m.Name, strings.Join(faults, "; it "))
	}
	isCondition, isNumber := expression.Shape().MayBe(expr.BoolKind), expression.Shape().MayBe(expr.NumberKind)
	switch {
	case !isCondition && m.Kind == RuleMeasure:
		return nil, fault.New(fault.Invalid, "the rule %s must give true or false, as len(persona) < 200 does", m.Name)
	case !isCondition && !isNumber:
		return nil, fault.New(fault.Invalid,
			"the measure %s must give a number, or true or false, as len(persona) and result != null do", m.Name)
	}
	return expression, nil
}

func allGive(expressions []*expr.Expression, kind expr.Kind) bool {
	return !slices.ContainsFunc(expressions, func(e *expr.Expression) bool { return e.Shape().Kind != kind })
}

// labelNames returns the labels that the expression reads, as it spells them.
// It also reports whether the expression uses run.labels as a whole, and so may read any label.
func (f formula) labelNames() (names []string, whole bool) {
	for _, path := range f.byArm[0].Paths() {
		switch {
		case path[0] != runVariable || len(path) > 1 && path[1] != labelsField:
		case len(path) > 2:
			names = append(names, path[2])
		default:
			whole = true
		}
	}
	return names, whole
}

// findLabel returns the label that a name stands for, or "". Case, spaces and punctuation count only
// where they tell two labels apart, so run.labels["Gold Topic"] reads gold_topic.
func findLabel(name string, labels []string) string {
	if slices.Contains(labels, name) {
		return name
	}
	similar := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !persona.SameName(name, label) })
	// Where several headers gave one name, the others were numbered, and it is not known which of them is meant.
	if len(similar) != 1 || slices.Contains(labels, similar[0]+"_2") {
		return ""
	}
	return similar[0]
}

// valuesOf returns the values of the variables that the measures can read of a run.
func (x *execution) valuesOf(r *run.Run) (map[string]any, error) {
	labels := maps.Clone(r.Persona.Labels)
	for _, f := range x.formulas {
		names, _ := f.labelNames()
		for _, name := range names {
			if value := labels[findLabel(name, x.measureNamed(f.name).Labels)]; value != nil {
				labels[name] = value
			}
		}
	}
	named := map[string]any{
		pipeline.PersonaVariable: r.Persona.Text, resultVariable: r.Result,
		runVariable: map[string]any{
			"audit": r.Audit, "usage": r.Usage, labelsField: labels, "seconds": r.Seconds, "skipped": r.Skipped,
		},
	}
	for _, output := range r.Outputs {
		named[output.Name] = output.Value
	}
	return codec.Convert[map[string]any](named)
}

// score evaluates the formula for one run. True counts as 1 and false as 0. The score is unknown if the value is not
// a number, or if the expression fails. The comparison says how many runs had an unknown score.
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

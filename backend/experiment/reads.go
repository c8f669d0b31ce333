package experiment

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// checkReads refuses a new measure that reads a label or a field which does not exist, or that compares values of
// different types. Such a measure would be unknown or false in every run, after all the calls had been paid for.
// It also notes on the measure which labels it reads, and whether it gives a yes or no.
func (x *execution) checkReads(m *Measure, f formula, survey persona.Survey) error {
	labels, err := labelsShape(m, f, survey)
	if err != nil {
		return fault.New(fault.Invalid, "the measure %s %w", m.Name, err)
	}
	pipelines := x.pipelines()
	runFields := runShape(x.auditShape(), shapeOfType(reflect.TypeFor[model.Usage]()), labels)
	checked := make([]*expr.Expression, len(pipelines))
	for arm, p := range pipelines {
		known := variablesOf(p, pipelines, resultShape(p, pipelines), runFields)
		for _, path := range f.byArm[arm].Paths() {
			if err := known.checkPath(path); err != nil {
				return fault.New(fault.Invalid, "the measure %s %w", m.Name, err)
			}
		}
		checked[arm], err = known.compile(*m, p)
		if err != nil && known.compilesWithOtherTypes(*m, p) {
			return fault.New(fault.Invalid, "%w. A label's type follows from its whole column; to choose it, end the "+
				"column's header with (text), (number) or (yes/no). Or turn a number into a text with string()", err)
		}
		if err != nil {
			return err
		}
	}
	m.YesOrNo = allGive(checked, expr.BoolKind)
	return nil
}

// compilesWithOtherTypes reports whether the types of the labels are all that is wrong with a measure.
func (v variables) compilesWithOtherTypes(m Measure, p *pipeline.Pipeline) bool {
	labels := v[runVariable].Fields[labelsField]
	if labels == nil { // a step is named run
		return false
	}
	untyped := map[string]*expr.Shape{}
	for name, shape := range labels.Fields {
		untyped[name] = &expr.Shape{Kind: expr.AnyKind, Seen: shape.Seen}
	}
	runFields := maps.Clone(v[runVariable].Fields)
	runFields[labelsField] = expr.ObjectOf(untyped)
	relaxed := maps.Clone(v)
	relaxed[runVariable] = expr.ObjectOf(runFields)
	_, err := relaxed.compile(m, p)
	return err == nil
}

var labelKinds = map[persona.Kind]expr.Kind{
	persona.Number: expr.NumberKind, persona.YesNo: expr.BoolKind, persona.Text: expr.TextKind,
}

// labelsShape returns the shape of run.labels, and notes on the measure which labels it reads.
func labelsShape(m *Measure, f formula, survey persona.Survey) (*expr.Shape, error) {
	all := survey.Names()
	fields := map[string]*expr.Shape{}
	for _, name := range all {
		fields[name] = &expr.Shape{Kind: labelKinds[survey[name].Kinds()[0]], Seen: survey[name].Categories()}
	}
	written, whole := f.labelNames()
	for _, name := range written {
		label := findLabel(name, all)
		if label == "" {
			continue // checkPath reports it
		}
		if kinds := survey[label].Kinds(); len(kinds) > 1 {
			examples := survey[label].Examples
			return nil, fmt.Errorf("reads the label %s, which is a %s for persona %q and a %s for persona %q; "+
				"give it one type, as by importing all personas from one file",
				label, kinds[0], examples[kinds[0]], kinds[1], examples[kinds[1]])
		}
		fields[name] = fields[label]
		m.Labels = append(m.Labels, label)
	}
	if whole {
		m.Labels = all
	}
	slices.Sort(m.Labels)
	m.Labels = slices.Compact(m.Labels)
	return expr.ObjectOf(fields), nil
}

// resultShape returns the shape of a pipeline's result. A field that only another pipeline's result has
// may be read too, and is unknown here, just as that pipeline's steps are.
func resultShape(own *pipeline.Pipeline, all []*pipeline.Pipeline) *expr.Shape {
	if own.Result == nil || own.ResultSchema != "" {
		return builtInShape(own, own.ResultSchema)
	}
	shape := own.Result.Shape().Merged()
	if shape.Kind != expr.ObjectKind {
		return shape
	}
	shape.Fields = map[string]*expr.Shape{}
	for _, p := range append(slices.Clip(all), own) {
		if p.Result != nil {
			maps.Copy(shape.Fields, p.Result.Shape().Merged().Fields)
		}
	}
	return shape
}

// auditShape is nil if none of the pipelines gives a result that the domain audits.
func (x *execution) auditShape() *expr.Shape {
	format := x.runs.Domain().AuditFormat()
	for _, p := range x.pipelines() {
		if x.Reads() || slices.Contains(format.Schemas, p.ResultSchema) {
			return shapeOfType(format.Type)
		}
	}
	return nil
}

// shapeOfType returns the shape of a Go type's JSON.
func shapeOfType(t reflect.Type) *expr.Shape {
	registry := huma.NewMapRegistry("#/$defs/", func(t reflect.Type, _ string) string { return t.String() })
	root := registry.Schema(t, true, "")
	schema, _ := codec.Marshal(map[string]any{"$ref": root.Ref, "$defs": registry.Map()}) // a schema always encodes
	return expr.ShapeOf(schema)
}

// checkPath finds the first field of a path that does not exist. Its error completes a sentence about the measure.
func (v variables) checkPath(path []string) error {
	const mostListed = 40
	shape := v[path[0]]
	for i := 1; i < len(path) && shape.Kind == expr.ObjectKind; i++ {
		if field := shape.Fields[path[i]]; field != nil {
			shape = field
			continue
		}
		if shape.Item != nil { // the object may have any field
			return nil
		}
		owner, names := strings.Join(path[:i], "."), slices.Sorted(maps.Keys(shape.Fields))
		if len(names) == 0 {
			return fmt.Errorf("reads %s.%s, but %s is empty for every persona", owner, path[i], owner)
		}
		listed := strings.Join(names[:min(len(names), mostListed)], ", ")
		if len(names) > mostListed {
			listed += fmt.Sprintf(" and %d more", len(names)-mostListed)
		}
		return fmt.Errorf("reads %s.%s, which does not exist; %s%s has %s",
			owner, path[i], didYouMean(path[i], names), owner, listed)
	}
	return nil
}

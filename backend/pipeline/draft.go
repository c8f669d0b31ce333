package pipeline

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"turnout/backend/pipeline/expr"
)

// Draft is a pipeline loaded as far as it goes, so that an editor can help with an unfinished one.
type Draft struct {
	Problems Problems
	*loader
}

// Inspect finds what Load finds, and keeps what it learnt on the way.
func Inspect(source Source, toolbox Toolbox) *Draft {
	l := newLoader(source, toolbox)
	l.load()
	if l.reported > maxProblems || l.agentBytes > maxBytes || l.promptBytes > maxPrompts { // it gave up halfway
		return Unreadable(l.problems)
	}
	slices.SortStableFunc(l.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return &Draft{l.problems, l}
}

func newLoader(source Source, toolbox Toolbox) *loader {
	return &loader{
		source: source, toolbox: toolbox, pipeline: &Pipeline{Toolbox: toolbox, byName: map[string]*Step{}},
		drafts: map[*Step]*draft{}, readBy: map[string]readers{},
	}
}

// Unreadable is a draft of which nothing is known but its faults.
func Unreadable(problems Problems) *Draft { return &Draft{problems, newLoader(Source{}, Toolbox{})} }

// Pipeline gives the steps. While there are problems it must not be walked: any expression may be nil.
func (d *Draft) Pipeline() *Pipeline { return d.pipeline }

// Offer is something that a pipeline may name.
type Offer struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Output      string `json:"output,omitempty" doc:"The built-in output that an agent gives, if it gives one"`
}

// Agents lists the agents that a step may name.
func (d *Draft) Agents() []Offer {
	var offers []Offer
	for _, name := range slices.Concat(d.library.names(), d.own.names()) {
		if !slices.ContainsFunc(offers, func(o Offer) bool { return o.Name == name }) {
			text := func(key string) string {
				return cmp.Or(d.own.get(name).get(key), d.library.get(name).get(key), &node{}).text
			}
			offers = append(offers, Offer{name, text("description"), text("output")})
		}
	}
	return offers
}

// Tools lists the tools, each as it is called.
func (d *Draft) Tools() []Offer {
	var offers []Offer
	for _, tool := range d.toolbox.Tools {
		var parameters []string
		for _, parameter := range tool.Parameters {
			parameters = append(parameters, parameter.Name)
		}
		offers = append(offers,
			Offer{Name: tool.Name + "(" + strings.Join(parameters, ", ") + ")", Description: tool.Description})
	}
	return offers
}

// Schemas names the built-in outputs.
func (d *Draft) Schemas() []string {
	return append(slices.Sorted(maps.Keys(d.toolbox.Schemas)), findingsName)
}

// Detail is what an editor shows of one step beyond its own keys.
type Detail struct {
	Step       string          `json:"step"`
	Inherited  json.RawMessage `json:"inherited,omitempty" doc:"The agent's keys in agents.yaml"`
	RoleFile   string          `json:"role_file,omitempty" doc:"The document that holds the agent's prompt, if one does"`
	Role       string          `json:"role,omitempty" doc:"That document's text"`
	Facts      []Fact          `json:"facts" doc:"What it can read before it runs"`
	FactsAfter []Fact          `json:"facts_after" doc:"What its checks, and a loop's until, can read besides"`
}

// Fact is a value that an expression can read.
type Fact struct {
	Expression string   `json:"expression"`
	Step       string   `json:"step,omitempty" doc:"The step that it comes from"`
	Type       string   `json:"type" enum:"any,boolean,number,string,array,object"`
	Choices    []string `json:"choices,omitempty"`
}

// Detail gives nil if there is no such step.
func (d *Draft) Detail(name string) *Detail {
	step := d.pipeline.Step(name)
	if step == nil {
		return nil
	}
	detail := &Detail{Step: name}
	if n := d.drafts[step].agent; n != nil {
		if inherited := d.library.get(step.Agent.Name); inherited != nil {
			detail.Inherited = inherited.appendJSON(nil)
		}
		file := roleOf(step.Agent.Name, n)
		if text, ok := d.source.Library[file]; ok {
			detail.Role, detail.RoleFile = text, file
		}
	}
	before, after := view{from: step}, view{from: step, moment: afterStep}
	for _, variable := range []string{PersonaVariable, TodayVariable, RoundVariable} {
		if before.whyNoVariable(variable) == "" {
			detail.Facts = append(detail.Facts, factsOf(variable, "", ownVariables[variable], 0)...)
		}
	}
	for other := range d.pipeline.All() {
		if other.Kind == SequenceStep || d.pipeline.Step(other.Name) != other {
			continue
		}
		if before.whyNoStep(other) == "" {
			detail.Facts = append(detail.Facts, d.factsFrom(other)...)
		} else if after.whyNoStep(other) == "" {
			detail.FactsAfter = append(detail.FactsAfter, d.factsFrom(other)...)
		}
	}
	return detail
}

// factsFrom gives a step's output, its fields, and the counts that the tools make of it alone.
func (d *Draft) factsFrom(step *Step) []Fact {
	output := cmp.Or(d.drafts[step].output, expr.Any)
	facts := factsOf(step.Name, step.Name, output, 2)
	for _, tool := range d.toolbox.Tools {
		if len(tool.Parameters) == 1 && expr.Alike(output, expr.ShapeOf(tool.Parameters[0].Schema)) {
			if result := expr.ShapeOf(tool.Result); d.schemaName(result) == "" {
				facts = append(facts, factsOf(tool.Name+"("+step.Name+")", step.Name, result, 1)...)
			}
		}
	}
	return facts
}

// FactsIn lists the fields of a JSON Schema as the variables of an expression.
func FactsIn(schema json.RawMessage) (facts []Fact) {
	fields := expr.ShapeOf(schema).Fields
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		facts = append(facts, factsOf(name, "", fields[name], 0)...)
	}
	return facts
}

var factTypes = map[expr.Kind]string{
	expr.AnyKind: "any", expr.BoolKind: "boolean", expr.NumberKind: "number", expr.TextKind: "string", expr.ListKind: "array",
	expr.ObjectKind: "object",
}

func factsOf(expression, step string, s *expr.Shape, depth int) []Fact {
	facts := []Fact{{expression, step, factTypes[s.Kind], s.Choices}}
	if s.Kind == expr.ListKind {
		facts = append(facts, Fact{"len(" + expression + ")", step, factTypes[expr.NumberKind], nil})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Fields)) {
		if depth > 0 && isName(name) {
			facts = append(facts, factsOf(expression+"."+name, step, s.Fields[name], depth-1)...)
		}
	}
	return facts
}

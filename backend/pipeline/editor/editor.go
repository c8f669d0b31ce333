// Package editor gives an editor what it needs to help someone write a pipeline: the agents, tools and values that
// she can name at each step, and the JSON Schema of the file. It also works on a pipeline that has faults.
package editor

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// Offer is an agent or a tool that a pipeline may name.
type Offer struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Output      string          `json:"output,omitempty" doc:"The built-in output that an agent gives, if it gives one"`
	Inherited   json.RawMessage `json:"inherited,omitempty" doc:"An agent's keys in agents.yaml"`
}

// Agents lists the agents that a step may name.
func Agents(in *pipeline.Inspection) []Offer {
	var offers []Offer
	for _, name := range slices.Concat(in.SharedAgents.Names(), in.OwnAgents.Names()) {
		if slices.ContainsFunc(offers, func(o Offer) bool { return o.Name == name }) {
			continue
		}
		textOf := func(key string) string {
			return cmp.Or(in.OwnAgents.Get(name).Get(key), in.SharedAgents.Get(name).Get(key), &yamltree.Node{}).Text
		}
		offer := Offer{Name: name, Description: textOf("description"), Output: textOf("output")}
		if inherited := in.SharedAgents.Get(name); inherited != nil {
			offer.Inherited = inherited.JSON()
		}
		offers = append(offers, offer)
	}
	return offers
}

// Outputs names the built-in schema of each step's output, for the steps that have one.
func Outputs(in *pipeline.Inspection) map[string]string {
	outputs := map[string]string{}
	for step := range in.Pipeline.All() {
		if step.Schema != "" {
			outputs[step.Name] = step.Schema
		}
	}
	return outputs
}

// Tools lists the tools, each written as a call with its parameters.
func Tools(in *pipeline.Inspection) []Offer {
	var offers []Offer
	for _, tool := range in.Pipeline.Toolbox.Tools {
		var parameters []string
		for _, parameter := range tool.Parameters {
			parameters = append(parameters, parameter.Name)
		}
		call := tool.Name + "(" + strings.Join(parameters, ", ") + ")"
		offers = append(offers, Offer{Name: call, Description: tool.Description})
	}
	return offers
}

// Detail is what an editor shows of one step, besides the step's own keys.
type Detail struct {
	Step       string          `json:"step"`
	Inherited  json.RawMessage `json:"inherited,omitempty" doc:"The agent's keys in agents.yaml"`
	RoleFile   string          `json:"role_file,omitempty" doc:"The document that holds the agent's prompt, if one does"`
	Role       string          `json:"role,omitempty" doc:"That document's text"`
	Facts      []Fact          `json:"facts" doc:"The values that the step can read before it runs"`
	FactsAfter []Fact          `json:"facts_after" doc:"The further values that its must checks, and a loop's until, can read"`
}

// Fact is a value that an expression can read.
type Fact struct {
	Expression string   `json:"expression"`
	Step       string   `json:"step,omitempty" doc:"The step that it comes from"`
	Type       string   `json:"type" enum:"any,boolean,number,string,array,object"`
	Choices    []string `json:"choices,omitempty"`
}

// DetailOf describes the step with this name. It returns nil if there is none.
func DetailOf(in *pipeline.Inspection, name string) *Detail {
	step := in.Pipeline.Step(name)
	if step == nil {
		return nil
	}
	detail := &Detail{Step: name}
	if agent := step.Agent; agent != nil {
		if inherited := in.SharedAgents.Get(agent.Name); inherited != nil {
			detail.Inherited = inherited.JSON()
		}
		if role, exists := in.Source.Library[agent.Prompt.RoleFile]; exists {
			detail.Role, detail.RoleFile = role, agent.Prompt.RoleFile
		}
	}

	variables := []string{pipeline.PersonaVariable, pipeline.TodayVariable}
	if step.InLoop() {
		variables = append(variables, pipeline.RoundVariable)
	}
	for _, variable := range variables {
		detail.Facts = append(detail.Facts, factsOf(variable, "", pipeline.VariableShape(variable), 0)...)
	}
	for other := range in.Pipeline.All() {
		hasValidName := in.Pipeline.Step(other.Name) == other
		switch {
		case !other.HasOutput() || !hasValidName:
		case step.CanReadBefore(other):
			detail.Facts = append(detail.Facts, factsFrom(other, in.Pipeline.Toolbox)...)
		case step.CanReadAfter(other):
			detail.FactsAfter = append(detail.FactsAfter, factsFrom(other, in.Pipeline.Toolbox)...)
		}
	}
	return detail
}

// factsFrom lists a step's output and its fields. It adds the result of each tool that takes only that output,
// unless the result is a whole document with a built-in schema.
func factsFrom(step *pipeline.Step, toolbox pipeline.Toolbox) []Fact {
	facts := factsOf(step.Name, step.Name, step.Shape, 2)
	for _, tool := range toolbox.Tools {
		if len(tool.Parameters) != 1 || !expr.Alike(step.Shape, expr.ShapeOf(tool.Parameters[0].Schema)) {
			continue
		}
		if result := expr.ShapeOf(tool.Result); toolbox.SchemaName(result) == "" {
			facts = append(facts, factsOf(tool.Name+"("+step.Name+")", step.Name, result, 1)...)
		}
	}
	return facts
}

// FactsIn lists the fields of a JSON Schema, for expressions that have those fields as their variables.
func FactsIn(schema json.RawMessage) []Fact {
	var facts []Fact
	fields := expr.ShapeOf(schema).Fields
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		facts = append(facts, factsOf(name, "", fields[name], 0)...)
	}
	return facts
}

var factTypes = map[expr.Kind]string{
	expr.AnyKind: "any", expr.BoolKind: "boolean", expr.NumberKind: "number",
	expr.TextKind: "string", expr.ListKind: "array", expr.ObjectKind: "object",
}

// factsOf lists a value, its length if it is a list, and its fields down to some depth.
func factsOf(expression, step string, shape *expr.Shape, depth int) []Fact {
	facts := []Fact{{Expression: expression, Step: step, Type: factTypes[shape.Kind], Choices: shape.Choices}}
	if shape.Kind == expr.ListKind {
		facts = append(facts, Fact{Expression: "len(" + expression + ")", Step: step, Type: factTypes[expr.NumberKind]})
	}
	for _, name := range slices.Sorted(maps.Keys(shape.Fields)) {
		if depth > 0 && pipeline.IsName(name) {
			facts = append(facts, factsOf(expression+"."+name, step, shape.Fields[name], depth-1)...)
		}
	}
	return facts
}

package orchestrator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

const maxToolCallsPerTurn = 32

// tools lists the tools that the model may call: the agent's own, and open_result if it is shown a summary.
func (q *query) tools() []model.Tool {
	var tools []model.Tool
	for _, tool := range q.agent.Tools {
		tools = append(tools, model.Tool{Name: tool.Name, Description: tool.Description, Parameters: q.parameters(tool)})
	}
	if len(q.openable) > 0 {
		reference := choiceSchema(referenceHelp, slices.Sorted(maps.Keys(q.openable)))
		parameters := objectSchema(codec.RawObject{codec.Field("reference", reference)})
		tools = append(tools, model.Tool{Name: openResultTool, Description: openResultHelp, Parameters: parameters})
	}
	return tools
}

// readsFor returns, by label, the values that the agent reads and that fit a tool's parameter. The model passes such
// a value by its label, which saves it from copying the value out. If the agent's own output fits the parameter,
// there are none, because the model may want to pass that instead.
func (q *query) readsFor(parameter expr.Parameter) map[string]json.RawMessage {
	reads := map[string]json.RawMessage{}
	for i, read := range q.agent.Reads {
		if q.reads[i] != nil && read.Fits(parameter) && !q.schema.Fits(parameter) {
			reads[read.Label] = q.reads[i]
		}
	}
	return reads
}

// parameters returns the schema of a tool's arguments.
func (q *query) parameters(tool expr.Tool) json.RawMessage {
	var properties codec.RawObject
	var optional []string
	for _, parameter := range tool.Parameters {
		accepted := parameter.Schema
		if reads := q.readsFor(parameter); len(reads) > 0 {
			accepted = choiceSchema(passByLabelHelp, slices.Sorted(maps.Keys(reads)))
		} else if accepted == nil {
			accepted = json.RawMessage("{}")
		}
		properties = append(properties, codec.Field(parameter.Name, accepted))
		if parameter.Optional {
			optional = append(optional, parameter.Name)
		}
	}
	return objectSchema(properties, optional...)
}

// useTools runs the tools that a model asked for. A bad call does not fail the step: the model gets the error as
// the result, and can try again.
func (q *query) useTools(calls []model.ToolCall) []model.Message {
	messages := make([]model.Message, len(calls))
	for i, call := range calls {
		result, err := "", fmt.Errorf(tooManyToolCalls, maxToolCallsPerTurn)
		if i < maxToolCallsPerTurn {
			result, err = q.useTool(call)
		}
		if err != nil {
			result = string(literal(map[string]string{"error": err.Error()}))
		}
		messages[i] = model.Message{Role: model.FromTool, Parts: []string{result}, Answers: &call}
	}
	return messages
}

func (q *query) useTool(call model.ToolCall) (string, error) {
	var given map[string]any
	if err := json.Unmarshal([]byte(cmp.Or(call.Arguments, "{}")), &given); err != nil {
		return "", errors.New(argumentsNotObject)
	}
	if call.Name == openResultTool {
		reference, _ := given["reference"].(string)
		if result, ok := q.openable[reference]; ok {
			return result, nil
		}
		return "", fmt.Errorf(unknownReference, reference)
	}
	tool, found := expr.Tools(q.agent.Tools).Find(call.Name)
	if !found {
		return "", fmt.Errorf(unknownTool, call.Name)
	}
	arguments := make([]any, len(tool.Parameters))
	for i, parameter := range tool.Parameters {
		argument, err := q.argument(parameter, given[parameter.Name])
		if err != nil {
			return "", fmt.Errorf(badArgument, parameter.Name, err)
		}
		arguments[i] = argument
	}
	result, err := tool.Use(arguments)
	if err != nil {
		return "", err
	}
	encoded, err := codec.Marshal(result.Value)
	return string(encoded), err
}

// argument checks what a model gave for a parameter. It replaces a read's label with that read's value.
func (q *query) argument(parameter expr.Parameter, given any) (any, error) {
	label, _ := given.(string)
	read := q.readsFor(parameter)[label]
	switch {
	case read != nil:
		datum, err := expr.Decode(read)
		return datum.Value(), err
	case given == nil && !parameter.Optional:
		return nil, errors.New(missingArgument)
	case given == nil || parameter.Schema == nil:
		return given, nil
	}
	return given, schema.Validate(parameter.Schema, given)
}

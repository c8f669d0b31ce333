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
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

const (
	openResult      = "open_result"
	maxCallsPerTurn = 32
)

// tools offers the agent's own, and open_result where its prompt holds a reference.
func (j *job) tools() []model.Tool {
	var tools []model.Tool
	for _, tool := range j.agent.Tools {
		tools = append(tools, model.Tool{Name: tool.Name, Description: tool.Description, Parameters: j.parameters(tool)})
	}
	if len(j.stored) > 0 {
		tools = append(tools, model.Tool{
			Name: openResult, Description: "Gives the whole of a result that you were shown only as a summary.",
			Parameters: objectSchema(codec.RawObject{
				codec.Field("reference", choiceSchema("The result's reference", slices.Sorted(maps.Keys(j.stored)))),
			}, nil),
		})
	}
	return tools
}

func choiceSchema(description string, choices []string) json.RawMessage {
	return codec.Join(codec.RawObject{
		codec.Field("type", literal("string")), codec.Field("description", literal(description)), codec.Field("enum", literal(choices)),
	})
}

// byHeading gives the reads that a model passes by their heading, rather than
// by copying them out. What the agent writes itself, it has to pass whole.
func (j *job) byHeading(parameter expr.Parameter) map[string]json.RawMessage {
	reads := map[string]json.RawMessage{}
	for i, read := range j.agent.Reads {
		if j.reads[i] != nil && read.Fits(parameter) && !j.schema.Fits(parameter) {
			reads[read.Label] = j.reads[i]
		}
	}
	return reads
}

func (j *job) parameters(tool expr.Tool) json.RawMessage {
	var properties codec.RawObject
	var optional []string
	for _, parameter := range tool.Parameters {
		schema := parameter.Schema
		if reads := j.byHeading(parameter); len(reads) > 0 {
			schema = choiceSchema("The heading of the input to pass", slices.Sorted(maps.Keys(reads)))
		} else if schema == nil {
			schema = json.RawMessage("{}")
		}
		if properties = append(properties, codec.Field(parameter.Name, schema)); parameter.Optional {
			optional = append(optional, parameter.Name)
		}
	}
	return objectSchema(properties, optional)
}

// useTools answers each request. A bad one is the model's to mend, so it is told, and nothing fails.
func (j *job) useTools(calls []model.ToolCall) []model.Message {
	messages := make([]model.Message, len(calls))
	for i, call := range calls {
		result, err := "", fmt.Errorf("a turn may use %d tools", maxCallsPerTurn)
		if i < maxCallsPerTurn {
			result, err = j.useTool(call)
		}
		if err != nil {
			result = string(literal(map[string]string{"error": err.Error()}))
		}
		messages[i] = model.Message{Role: model.FromTool, Parts: []string{result}, Answers: &call}
	}
	return messages
}

func (j *job) useTool(call model.ToolCall) (string, error) {
	var given map[string]any
	if json.Unmarshal([]byte(cmp.Or(call.Arguments, "{}")), &given) != nil {
		return "", errors.New("the arguments are not a JSON object")
	}
	if call.Name == openResult {
		reference, _ := given["reference"].(string)
		if result, ok := j.stored[reference]; ok {
			return result, nil
		}
		return "", fmt.Errorf("you were given no result with the reference %q", reference)
	}
	i := slices.IndexFunc(j.agent.Tools, func(tool expr.Tool) bool { return tool.Name == call.Name })
	if i < 0 {
		return "", fmt.Errorf("you have no tool %q", call.Name)
	}
	tool := j.agent.Tools[i]
	arguments := make([]any, len(tool.Parameters))
	for i, parameter := range tool.Parameters {
		var err error
		if arguments[i], err = j.argument(parameter, given[parameter.Name]); err != nil {
			return "", fmt.Errorf("the argument %s: %w", parameter.Name, err)
		}
	}
	result, err := tool.Use(arguments)
	if err != nil {
		return "", err
	}
	encoded, err := codec.Marshal(result.Value)
	return string(encoded), err
}

func (j *job) argument(parameter expr.Parameter, given any) (any, error) {
	heading, _ := given.(string)
	switch read := j.byHeading(parameter)[heading]; {
	case read != nil:
		out, err := decoded(read)
		return out.Value(), err
	case given == nil && !parameter.Optional:
		return nil, errors.New("it is missing")
	case given == nil || parameter.Schema == nil:
		return given, nil
	}
	return given, pipeline.Output{JSON: parameter.Schema}.Validate(given)
}

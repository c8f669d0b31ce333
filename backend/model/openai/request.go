package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/model"
	"turnout/backend/model/schema"
	"turnout/backend/model/wire"
)

// outgoing is a request in the protocol's terms.
type outgoing struct {
	chat     sdk.ChatCompletionRequest
	members  [][]byte
	format   format
	warnings []string
}

// format is a schema's translation, encoded once as a member of the body.
type format struct {
	schema.OpenAI
	member []byte
}

var formats wire.Memo[format]

func newFormat(source string) format {
	translated := schema.ForOpenAI(source)
	return format{translated, fmt.Appendf(nil,
		`"response_format":{"type":"json_schema","json_schema":{"name":"reply","strict":%t,"schema":%s}},`, translated.Strict, translated.Schema)}
}

func (p *Provider) translate(request *model.Request) outgoing {
	_, id := model.SplitName(request.Model)
	out := outgoing{chat: sdk.ChatCompletionRequest{
		Model:           id,
		Messages:        messages(request),
		MaxTokens:       request.MaxTokens,
		ReasoningEffort: strings.ToLower(request.Thinking),
	}}
	// Ollama reads only max_tokens, which OpenAI's reasoning models refuse wherever they are served.
	if p.official || errors.Is(validate(sdk.ChatCompletionRequest{Model: id, MaxTokens: 1}), sdk.ErrReasoningModelMaxTokensDeprecated) {
		out.chat.MaxTokens, out.chat.MaxCompletionTokens = 0, request.MaxTokens
	}
	for _, tool := range request.Tools {
		parameters := tool.Parameters
		if len(parameters) == 0 {
			parameters = json.RawMessage(`{"type":"object","properties":{}}`)
		}
		out.chat.Tools = append(out.chat.Tools, sdk.Tool{Type: sdk.ToolTypeFunction,
			Function: &sdk.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: parameters}})
	}
	if len(request.Schema) > 0 {
		out.format = formats.Get(string(request.Schema), newFormat)
		out.members = append(out.members, out.format.member)
	}
	out.fitReasoning(request.Temperature)
	return out
}

func validate(chat sdk.ChatCompletionRequest) error {
	return sdk.NewReasoningValidator().Validate(chat)
}

// fitReasoning turns reasoning off for the models that take tools or a
// temperature only without it, and leaves out a temperature that a model refuses.
func (o *outgoing) fitReasoning(temperature *float64) {
	probe := o.chat
	if temperature != nil {
		probe.Temperature = cmp.Or(float32(*temperature), 0.01) // the SDK takes 0 for none
	}
	if validate(probe) != nil && probe.ReasoningEffort == "" {
		if probe.ReasoningEffort = sdk.ReasoningEffortNone; validate(probe) == nil {
			o.chat.ReasoningEffort = sdk.ReasoningEffortNone
			o.warnings = append(o.warnings, "Thinking was turned off: this model takes tools or a temperature only without it.")
		}
	}
	switch {
	case temperature == nil:
	case validate(probe) == nil:
		// The SDK's own field would drop a temperature of 0.
		o.members = append(o.members, fmt.Appendf(nil, `"temperature":%g,`, *temperature))
	default:
		o.warnings = append(o.warnings, "The temperature was not sent: this model takes none while it thinks.")
	}
}

func messages(request *model.Request) []sdk.ChatCompletionMessage {
	out := make([]sdk.ChatCompletionMessage, 0, len(request.Messages)+1)
	if request.System != "" {
		out = append(out, sdk.ChatCompletionMessage{Role: sdk.ChatMessageRoleSystem, Content: request.System})
	}
	for _, message := range request.Messages {
		turn := sdk.ChatCompletionMessage{Role: sdk.ChatMessageRoleUser, Content: message.Text()}
		if message.Role == model.FromModel {
			turn.Role = sdk.ChatMessageRoleAssistant
		}
		if message.Answers != nil {
			turn.Role, turn.ToolCallID = sdk.ChatMessageRoleTool, message.Answers.ID
		}
		for _, call := range message.ToolCalls {
			turn.ToolCalls = append(turn.ToolCalls, sdk.ToolCall{ID: call.ID, Type: sdk.ToolTypeFunction,
				Function: sdk.FunctionCall{Name: call.Name, Arguments: cmp.Or(call.Arguments, "{}")}})
		}
		if turn.Content == "" && turn.ToolCalls == nil {
			turn.Content = " " // the SDK drops an empty content, which servers require
		}
		out = append(out, turn)
	}
	return out
}

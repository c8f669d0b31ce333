package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/memo"
	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// chat is a request in the protocol's terms.
type chat struct {
	sdk.ChatCompletionRequest
	// temperature is the exact value to send, or nil for none. The SDK's own field cannot hold 0.
	temperature *float64
	schema      schema.OpenAI
	warnings    []string
}

// schemas caches translated schemas, which are the same in every run (schema.BenchmarkTranslate).
var schemas memo.Memo[schema.OpenAI]

func (p *Provider) newChat(request *model.Request) *chat {
	c := &chat{temperature: request.Temperature}
	_, c.Model = model.SplitName(request.Model)
	c.Messages = messages(request)
	c.Tools = tools(request)
	c.ReasoningEffort = strings.ToLower(request.Thinking)
	if len(request.Schema) > 0 {
		c.schema = memo.Get(&schemas, request.Schema, schema.ForOpenAI)
		c.ResponseFormat = &sdk.ChatCompletionResponseFormat{
			Type: sdk.ChatCompletionResponseFormatTypeJSONSchema,
			// The schema stays raw JSON, which keeps its properties in order.
			JSONSchema: &sdk.ChatCompletionResponseFormatJSONSchema{
				Name: "reply", Strict: c.schema.Strict, Schema: c.schema.Schema,
			},
		}
	}
	if request.Form.Schema == model.SchemaJSON {
		c.ResponseFormat = &sdk.ChatCompletionResponseFormat{Type: sdk.ChatCompletionResponseFormatTypeJSONObject}
	}
	c.setMaxTokens(request.MaxTokens, p.official)
	if request.Temperature != nil {
		// The SDK's validator takes 0 for no temperature, so it is shown a small one instead.
		c.Temperature = cmp.Or(float32(*request.Temperature), 0.01)
	}
	c.fitReasoning()
	if request.Form.OtherCapName {
		c.MaxTokens, c.MaxCompletionTokens = c.MaxCompletionTokens, c.MaxTokens //nolint:staticcheck // see setMaxTokens
	}
	return c
}

func messages(request *model.Request) []sdk.ChatCompletionMessage {
	all := make([]sdk.ChatCompletionMessage, 0, 1+len(request.Messages))
	if request.System != "" {
		all = append(all, sdk.ChatCompletionMessage{Role: sdk.ChatMessageRoleSystem, Content: request.System})
	}
	for _, turn := range request.Messages {
		message := sdk.ChatCompletionMessage{Role: sdk.ChatMessageRoleUser, Content: turn.Text()}
		switch {
		case turn.Answers != nil:
			message.Role, message.ToolCallID = sdk.ChatMessageRoleTool, turn.Answers.ID
		case turn.Role == model.FromModel:
			message.Role = sdk.ChatMessageRoleAssistant
		}
		for _, call := range turn.ToolCalls {
			function := sdk.FunctionCall{Name: call.Name, Arguments: cmp.Or(call.Arguments, "{}")}
			message.ToolCalls = append(message.ToolCalls,
				sdk.ToolCall{ID: call.ID, Type: sdk.ToolTypeFunction, Function: function})
		}
		all = append(all, message)
	}
	return all
}

func tools(request *model.Request) []sdk.Tool {
	var all []sdk.Tool
	for _, tool := range request.Tools {
		function := sdk.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters}
		if len(tool.Parameters) == 0 {
			function.Parameters = json.RawMessage(`{"type":"object","properties":{}}`)
		}
		all = append(all, sdk.Tool{Type: sdk.ToolTypeFunction, Function: &function})
	}
	return all
}

// validate asks the SDK, which knows the settings that each of OpenAI's models refuses.
func validate(request sdk.ChatCompletionRequest) error {
	return sdk.NewReasoningValidator().Validate(request)
}

// setMaxTokens chooses between the two fields for the cap on output. Ollama reads only max_tokens,
// but OpenAI has deprecated that field, and its reasoning models refuse it wherever they are served.
//
//nolint:staticcheck // only OpenAI's own server has deprecated MaxTokens
func (c *chat) setMaxTokens(limit int, official bool) {
	c.MaxTokens = limit
	if official || errors.Is(validate(c.ChatCompletionRequest), sdk.ErrReasoningModelMaxTokensDeprecated) {
		c.MaxTokens, c.MaxCompletionTokens = 0, limit
	}
}

// fitReasoning adapts a request that its model would refuse. Some models take tools or a temperature only when
// reasoning is off, so it turns reasoning off unless the agent asked for it. Otherwise it drops the temperature.
func (c *chat) fitReasoning() {
	if validate(c.ChatCompletionRequest) == nil {
		return
	}
	withoutReasoning := c.ChatCompletionRequest
	withoutReasoning.ReasoningEffort = sdk.ReasoningEffortNone
	switch {
	case c.ReasoningEffort == "" && validate(withoutReasoning) == nil:
		c.ChatCompletionRequest = withoutReasoning
		c.warnings = []string{"Thinking was turned off: this model takes tools or a temperature only without it."}
	case c.temperature != nil:
		c.temperature, c.Temperature = nil, 0
		c.warnings = []string{"The temperature was not sent: this model takes none while it thinks."}
	}
}

package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/memo"
	"turnout/backend/model"
	"turnout/backend/model/schema"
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

var formats memo.Memo[format]

func newFormat(source string) format {
	translated := schema.ForOpenAI(source)
	return format{translated, fmt.Appendf(nil,
		`"response_format":{"type":"json_schema","json_schema":{"name":"reply","strict":%t,"schema":%s}},`, translated.Strict, translated.Schema)}
}

func (p *Provider) translate(request *model.Request) outgoing {
	_, id := model.SplitName(request.Model)
	chat := sdk.ChatCompletionRequest{Model: id, ReasoningEffort: strings.ToLower(request.Thinking)}
	out := outgoing{chat: chat, members: messages(request)}

	// Ollama reads only max_tokens, which OpenAI's reasoning models refuse wherever they are served.
	out.chat.MaxTokens = request.MaxTokens //nolint:staticcheck // deprecated at OpenAI alone
	if p.official || errors.Is(validate(out.chat), sdk.ErrReasoningModelMaxTokensDeprecated) {
		out.chat = chat
		out.chat.MaxCompletionTokens = request.MaxTokens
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
		out.format = memo.Get(&formats, request.Schema, newFormat)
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

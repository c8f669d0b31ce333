package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/memo"
	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// outgoing is a request in the protocol's terms.
type outgoing struct {
	body     []byte
	format   format
	warnings []string
}

// settings are the members of the body that are short.
type settings struct {
	Model               string     `json:"model"`
	MaxTokens           int        `json:"max_tokens,omitempty"`
	MaxCompletionTokens int        `json:"max_completion_tokens,omitempty"`
	Temperature         *float64   `json:"temperature,omitempty"`
	ReasoningEffort     string     `json:"reasoning_effort,omitempty"`
	Stream              bool       `json:"stream"`
	Tools               []sdk.Tool `json:"tools,omitempty"`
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
		`"response_format":{"type":"json_schema","json_schema":{"name":"reply","strict":%t,"schema":%s}},`,
		translated.Strict, translated.Schema)}
}

var drafts = sync.Pool{New: func() any { return new([]byte) }}

// translate joins the body from its members, so that a prompt and a schema are encoded once for all calls.
func (p *Provider) translate(request *model.Request) (out outgoing, err error) {
	s := p.settingsFor(request)
	out.warnings = s.fitReasoning()
	short, err := json.Marshal(s)
	if err = errors.Join(err, s.validate()); err != nil {
		return out, err
	}
	if len(request.Schema) > 0 {
		out.format = memo.Get(&formats, request.Schema, newFormat)
	}
	draft := drafts.Get().(*[]byte)
	defer drafts.Put(draft)
	*draft = appendMessages(append((*draft)[:0], `{"messages":[`...), request)
	out.body = bytes.Join([][]byte{*draft, []byte("],"), out.format.member, short[1:]}, nil)
	return out, nil
}

func (p *Provider) settingsFor(request *model.Request) *settings {
	_, id := model.SplitName(request.Model)
	s := &settings{Model: id, MaxTokens: request.MaxTokens, ReasoningEffort: strings.ToLower(request.Thinking)}
	// Ollama reads only max_tokens, which OpenAI's reasoning models refuse wherever they are served.
	if p.official || errors.Is(s.validate(), sdk.ErrReasoningModelMaxTokensDeprecated) {
		s.MaxTokens, s.MaxCompletionTokens = 0, request.MaxTokens
	}
	s.Temperature = request.Temperature
	for _, tool := range request.Tools {
		parameters := tool.Parameters
		if len(parameters) == 0 {
			parameters = json.RawMessage(`{"type":"object","properties":{}}`)
		}
		s.Tools = append(s.Tools, sdk.Tool{Type: sdk.ToolTypeFunction,
			Function: &sdk.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: parameters}})
	}
	return s
}

// validate asks the SDK, which knows what each of OpenAI's models refuses.
func (s settings) validate() error {
	chat := sdk.ChatCompletionRequest{Model: s.Model, ReasoningEffort: s.ReasoningEffort, Tools: s.Tools}
	chat.MaxTokens = s.MaxTokens //nolint:staticcheck // deprecated at OpenAI alone
	if s.Temperature != nil {
		chat.Temperature = cmp.Or(float32(*s.Temperature), 0.01) // the SDK takes 0 for none
	}
	return sdk.NewReasoningValidator().Validate(chat)
}

// fitReasoning turns reasoning off for the models that take tools or a
// temperature only without it, and leaves out a temperature that a model refuses.
func (s *settings) fitReasoning() (warnings []string) {
	if s.validate() == nil {
		return nil
	}
	thoughtless := *s
	thoughtless.ReasoningEffort = sdk.ReasoningEffortNone
	switch {
	case s.ReasoningEffort == "" && thoughtless.validate() == nil:
		*s = thoughtless
		return []string{"Thinking was turned off: this model takes tools or a temperature only without it."}
	case s.Temperature != nil:
		s.Temperature = nil
		return []string{"The temperature was not sent: this model takes none while it thinks."}
	}
	return nil
}

package ollama

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// chat is the body of a request to /api/chat.
type chat struct {
	Model    string          `json:"model"`
	Messages []message       `json:"messages"`
	Tools    []tool          `json:"tools,omitempty"`
	Format   json.RawMessage `json:"format,omitempty"`
	Think    any             `json:"think,omitempty"`
	Options  options         `json:"options"`
	// These are always sent as false, because Ollama's default for each is true.
	Stream   bool `json:"stream"`
	Truncate bool `json:"truncate"`
	Shift    bool `json:"shift"`
}

// options override the model's own settings, so they hold only the sampling settings that the agent chose.
type options struct {
	Context     int      `json:"num_ctx"`
	MaxTokens   int      `json:"num_predict"`
	Temperature *float64 `json:"temperature,omitempty"`
}

type message struct {
	Role       string     `json:"role"`
	Content    string     `json:"content"`
	Thinking   string     `json:"thinking,omitempty"`
	ToolCalls  []toolCall `json:"tool_calls,omitempty"`
	ToolName   string     `json:"tool_name,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string `json:"id,omitempty"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

type tool struct {
	Type     string     `json:"type"`
	Function model.Tool `json:"function"`
}

func newChat(request *model.Request) *chat {
	_, id := model.SplitName(request.Model)
	c := &chat{Model: id, Options: options{MaxTokens: request.MaxTokens, Temperature: request.Temperature}}
	if request.System != "" {
		c.Messages = append(c.Messages, message{Role: "system", Content: request.System})
	}
	for _, turn := range request.Messages {
		c.Messages = append(c.Messages, newMessage(turn))
	}
	for _, offered := range request.Tools {
		offered.Parameters = schema.ForOllama(cmp.Or(string(offered.Parameters), `{"properties":{}}`))
		c.Tools = append(c.Tools, tool{"function", offered})
	}
	if len(request.Schema) > 0 && !mayCallTools(request) {
		c.Format = schema.ForOllama(string(schema.WithMaxItems(request.Schema)))
	}
	if level := strings.ToLower(request.Thinking); level == "none" {
		c.Think = false
	} else if level != "" {
		c.Think = level
	}
	return c
}

// mayCallTools reports whether the model may still call a tool. An enforced schema would prevent that, so none is
// sent until the user speaks again, to ask for a repair or for the final answer.
func mayCallTools(request *model.Request) bool {
	if len(request.Tools) == 0 {
		return false
	}
	answered := slices.ContainsFunc(request.Messages, func(m model.Message) bool { return m.Role == model.FromModel })
	return !answered || request.Messages[len(request.Messages)-1].Role != model.FromUser
}

func newMessage(turn model.Message) message {
	switch {
	case turn.Answers != nil:
		return message{Role: "tool", Content: turn.Text(), ToolName: turn.Answers.Name, ToolCallID: turn.Answers.ID}
	case turn.Role != model.FromModel:
		return message{Role: "user", Content: turn.Text()}
	}
	var native message
	_ = json.Unmarshal(turn.Native, &native) // a turn without a native form has no thinking to send back
	sent := message{Role: "assistant", Content: turn.Text(), Thinking: native.Thinking}
	for _, call := range turn.ToolCalls {
		made := toolCall{ID: call.ID}
		made.Function.Name, made.Function.Arguments = call.Name, json.RawMessage(call.Arguments)
		if !json.Valid(made.Function.Arguments) {
			made.Function.Arguments = json.RawMessage("{}")
		}
		sent.ToolCalls = append(sent.ToolCalls, made)
	}
	return sent
}

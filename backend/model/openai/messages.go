package openai

import (
	"cmp"
	"encoding/json"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/memo"
	"turnout/backend/model"
)

// message stands in for the SDK's type, which drops an empty content that
// servers require, and whose encoding costs as much as the rest of a call.
type message struct {
	Role       string         `json:"role"`
	Content    string         `json:"content"`
	ToolCalls  []sdk.ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string         `json:"tool_call_id,omitempty"`
}

func (m message) encode() []byte {
	encoded, _ := json.Marshal(m) // strings always encode
	return encoded
}

var systemMessages memo.Memo[[]byte]

// messages returns the pieces of the body's "messages" member.
func messages(request *model.Request) [][]byte {
	pieces := [][]byte{[]byte(`"messages":[`)}
	if request.System != "" {
		pieces = append(pieces, memo.Get(&systemMessages, request.System, func(system string) []byte {
			return message{Role: sdk.ChatMessageRoleSystem, Content: system}.encode()
		}))
	}
	for _, turn := range request.Messages {
		if len(pieces) > 1 {
			pieces = append(pieces, []byte(","))
		}
		pieces = append(pieces, newMessage(&turn).encode())
	}
	return append(pieces, []byte("],"))
}

func newMessage(turn *model.Message) message {
	out := message{Role: sdk.ChatMessageRoleUser, Content: turn.Text()}
	if turn.Role == model.FromModel {
		out.Role = sdk.ChatMessageRoleAssistant
	}
	if turn.Answers != nil {
		out.Role, out.ToolCallID = sdk.ChatMessageRoleTool, turn.Answers.ID
	}
	for _, call := range turn.ToolCalls {
		out.ToolCalls = append(out.ToolCalls, sdk.ToolCall{ID: call.ID, Type: sdk.ToolTypeFunction,
			Function: sdk.FunctionCall{Name: call.Name, Arguments: cmp.Or(call.Arguments, "{}")}})
	}
	return out
}

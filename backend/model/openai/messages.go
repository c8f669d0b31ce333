package openai

import (
	"bytes"
	"cmp"
	"encoding/json"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/codec"
	"turnout/backend/memo"
	"turnout/backend/model"
)

var systemMessages memo.Memo[[]byte]

// appendMessages appends the items of the body's "messages".
func appendMessages(body []byte, request *model.Request) []byte {
	if request.System != "" {
		body = append(body, memo.Get(&systemMessages, request.System, func(system string) []byte {
			return append(codec.AppendString([]byte(`{"role":"system","content":`), system), "},"...)
		})...)
	}
	for i := range request.Messages {
		body = append(appendMessage(body, &request.Messages[i]), ',')
	}
	return bytes.TrimSuffix(body, []byte(","))
}

// appendMessage writes even an empty content, which servers require.
func appendMessage(body []byte, turn *model.Message) []byte {
	switch {
	case turn.Answers != nil:
		body = codec.AppendString(append(body, `{"role":"tool","tool_call_id":`...), turn.Answers.ID)
	case turn.Role == model.FromModel:
		body = append(body, `{"role":"assistant"`...)
	default:
		body = append(body, `{"role":"user"`...)
	}
	body = codec.AppendString(append(body, `,"content":`...), turn.Parts...)
	if len(turn.ToolCalls) > 0 {
		calls := make([]sdk.ToolCall, len(turn.ToolCalls))
		for i, call := range turn.ToolCalls {
			calls[i] = sdk.ToolCall{
				ID: call.ID, Type: sdk.ToolTypeFunction,
				Function: sdk.FunctionCall{Name: call.Name, Arguments: cmp.Or(call.Arguments, "{}")},
			}
		}
		encoded, _ := json.Marshal(calls) // strings always encode
		body = append(append(body, `,"tool_calls":`...), encoded...)
	}
	return append(body, '}')
}

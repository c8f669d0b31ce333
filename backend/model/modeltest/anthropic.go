package modeltest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"turnout/backend/model"
)

// anthropic refuses what Anthropic documents that it refuses: a schema outside Claude's subset or limits, an empty
// text, a changed signature, and a tool call without its result.
type anthropic struct{}

type anthropicBlock struct {
	Type, Text, ID, Signature, Content string
	ToolUseID                          string `json:"tool_use_id"`
}

type anthropicMessage struct {
	Role    string
	Content []anthropicBlock
}

// Signature is on the thinking that comes before each tool call, in Anthropic's protocol.
const Signature = "c2lnbmVk"

func (anthropic) read(r *http.Request, body []byte) (Request, error) {
	var sent struct {
		Model        string
		MaxTokens    int `json:"max_tokens"`
		System       []anthropicBlock
		Messages     []anthropicMessage
		Tools        []struct{ Name string }
		OutputConfig struct {
			Format struct{ Schema json.RawMessage }
		} `json:"output_config"`
	}
	err := json.Unmarshal(body, &sent)
	request := Request{
		Protocol: "anthropic", Model: sent.Model, Key: r.Header.Get("X-Api-Key"),
		Schema: sent.OutputConfig.Format.Schema, MaxTokens: sent.MaxTokens,
	}
	for _, part := range sent.System {
		request.System += part.Text
	}
	var user []string
	for _, message := range sent.Messages {
		for _, part := range message.Content {
			if part.Type == "tool_result" {
				request.ToolResults = append(request.ToolResults, part.Content)
			} else if message.Role == "user" {
				user = append(user, part.Text)
			}
		}
	}
	request.User = strings.Join(user, "\n\n")
	for _, tool := range sent.Tools {
		request.Tools = append(request.Tools, tool.Name)
	}
	if r.URL.Path != "/v1/messages" {
		err = errors.New("there is nothing at " + r.URL.Path)
	}
	return request, cmp.Or(err, checkTurns(sent.Messages), checkClaudeSchema(request.Schema))
}

func checkTurns(messages []anthropicMessage) error {
	var unanswered []string
	for i, message := range messages {
		var calls, results []string
		for at, part := range message.Content {
			switch {
			case part.Type == "text" && strings.TrimSpace(part.Text) == "":
				return fmt.Errorf("messages.%d: text content blocks must be non-empty", i)
			case part.Type == "thinking" && part.Signature != Signature:
				return fmt.Errorf("messages.%d: Invalid `signature` in `thinking` block", i)
			case part.Type == "tool_use":
				calls = append(calls, part.ID)
			case part.Type == "tool_result" && at == len(results):
				results = append(results, part.ToolUseID)
			}
		}
		if !slices.Equal(results, unanswered) {
			return fmt.Errorf("messages.%d: the message must begin with a `tool_result` for each of %q", i, unanswered)
		}
		unanswered = calls
	}
	return nil
}

func (anthropic) reply(response Response, inputTokens, outputTokens int64) object {
	content, stop := []object{}, "end_turn"
	if response.ToolCalls != nil {
		content, stop = []object{{"type": "thinking", "thinking": "", "signature": Signature}}, "tool_use"
	}
	if response.Text != "" {
		content = append(content, object{"type": "text", "text": response.Text})
	}
	for i, call := range response.ToolCalls {
		content = append(content, object{
			"type": "tool_use", "id": cmp.Or(call.ID, fmt.Sprintf("toolu_%d", i)), "name": call.Name,
			"input": json.RawMessage(cmp.Or(call.Arguments, "{}")),
		})
	}
	stop = cmp.Or(map[model.Class]string{model.Truncated: "max_tokens", model.Blocked: "refusal"}[response.Finish], stop)
	reply := object{"type": "message", "role": "assistant", "model": response.Served, "content": content, "stop_reason": stop}
	if !response.NoUsage {
		reply["usage"] = object{
			"input_tokens": inputTokens, "output_tokens": outputTokens, "output_tokens_details": object{"thinking_tokens": 0},
		}
	}
	return reply
}

func (anthropic) failure(status int, message string) object {
	kind := "api_error"
	if status < http.StatusInternalServerError {
		kind = "invalid_request_error"
	}
	return object{"type": "error", "error": object{"type": kind, "message": message}}
}

func (anthropic) models() object {
	return object{"data": []object{{"type": "model", "id": ModelID}}, "has_more": false, "last_id": ModelID}
}

package modeltest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"turnout/backend/model"
)

type openAI struct{}

// text is a message's content, which is a string or a list of parts.
type text string

func (t *text) UnmarshalJSON(encoded []byte) error {
	if encoded[0] != '[' {
		return json.Unmarshal(encoded, (*string)(t))
	}
	var parts []struct{ Text text }
	err := json.Unmarshal(encoded, &parts)
	for _, part := range parts {
		*t += part.Text
	}
	return err
}

func openAIKey(r *http.Request) string {
	return cmp.Or(r.Header.Get("Api-Key"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
}

func (openAI) read(r *http.Request, body []byte) (Request, error) {
	var sent struct {
		Model    string
		Messages []struct {
			Role    string
			Content text
		}
		Tools               []struct{ Function struct{ Name string } }
		MaxTokens           int `json:"max_tokens"`
		MaxCompletionTokens int `json:"max_completion_tokens"`
		ResponseFormat      struct {
			JSONSchema struct{ Schema json.RawMessage } `json:"json_schema"`
		} `json:"response_format"`
	}
	err := json.Unmarshal(body, &sent)
	request := Request{
		Protocol:  "openai",
		Model:     sent.Model,
		Key:       openAIKey(r),
		Schema:    sent.ResponseFormat.JSONSchema.Schema,
		MaxTokens: max(sent.MaxTokens, sent.MaxCompletionTokens),
	}
	var user []string
	for _, message := range sent.Messages {
		switch message.Role {
		case "system":
			request.System += string(message.Content)
		case "user":
			user = append(user, string(message.Content))
		case "tool":
			request.ToolResults = append(request.ToolResults, string(message.Content))
		}
	}
	request.User = strings.Join(user, "\n\n")
	for _, tool := range sent.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	return request, err
}

func (openAI) reply(response Response, inputTokens, outputTokens int64) object {
	message, finish := object{"role": "assistant", "content": response.Text}, "stop"
	var calls []object
	for _, call := range response.ToolCalls {
		calls = append(calls, object{
			"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments},
		})
		message["tool_calls"], finish = calls, "tool_calls"
	}
	reasons := map[model.Class]string{model.Truncated: "length", model.Blocked: "content_filter"}
	if reason, ok := reasons[response.Finish]; ok {
		finish = reason
	}
	reply := object{
		"id": "chatcmpl-fake", "object": "chat.completion", "model": response.Served,
		"service_tier": cmp.Or(response.Tier, "default"),
		"choices":      []object{{"index": 0, "message": message, "finish_reason": finish}},
	}
	if !response.NoUsage {
		reply["usage"] = object{
			"prompt_tokens": inputTokens, "completion_tokens": outputTokens, "total_tokens": inputTokens + outputTokens,
		}
	}
	return reply
}

func (openAI) failure(_ int, message string) object {
	return object{"error": object{"message": message}}
}

func (openAI) models() object {
	return object{"object": "list", "data": []object{{"id": ModelID, "object": "model"}}}
}

package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"turnout/backend/model"
)

// responses is OpenAI's Responses API.
type responses struct{ openAI }

func (responses) read(r *http.Request, body []byte) (Request, error) {
	var sent struct {
		Model string
		Input []struct {
			Type, Role      string
			Content, Output text
		}
		Tools     []struct{ Name string }
		MaxTokens int `json:"max_output_tokens"`
		Text      struct {
			Format struct{ Schema json.RawMessage }
		}
	}
	err := json.Unmarshal(body, &sent)
	request := Request{
		Protocol: "openai", Responses: true, Model: sent.Model, Key: openAIKey(r),
		Schema: sent.Text.Format.Schema, MaxTokens: sent.MaxTokens,
	}
	var user []string
	for _, item := range sent.Input {
		switch cmp.Or(item.Role, item.Type) {
		case "developer", "system":
			request.System += string(item.Content)
		case "user":
			user = append(user, string(item.Content))
		case "function_call_output":
			request.ToolResults = append(request.ToolResults, string(item.Output))
		}
	}
	request.User = strings.Join(user, "\n\n")
	for _, tool := range sent.Tools {
		request.Tools = append(request.Tools, tool.Name)
	}
	return request, err
}

func (responses) reply(response Response, inputTokens, outputTokens int64) object {
	output := []object{{"type": "reasoning", "id": "rs_1", "summary": []object{}, "encrypted_content": "c2VjcmV0"}}
	if response.Text != "" {
		output = append(output,
			object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": response.Text}}})
	}
	for i, call := range response.ToolCalls {
		output = append(output, object{
			"type": "function_call", "call_id": cmp.Or(call.ID, fmt.Sprint("call_", i)),
			"name": call.Name, "arguments": call.Arguments,
		})
	}
	reply := object{"id": "resp_fake", "object": "response", "model": response.Served, "status": "completed", "output": output}
	reply["service_tier"] = cmp.Or(response.Tier, "default")
	reasons := map[model.Class]string{model.Truncated: "max_output_tokens", model.Blocked: "content_filter"}
	if reason, ok := reasons[response.Finish]; ok {
		reply["status"], reply["incomplete_details"] = "incomplete", object{"reason": reason}
	}
	if !response.NoUsage {
		reply["usage"] = object{
			"input_tokens": inputTokens, "output_tokens": outputTokens, "total_tokens": inputTokens + outputTokens,
		}
	}
	return reply
}

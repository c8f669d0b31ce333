package modeltest

import (
	"cmp"
	"encoding/json"
	"net/http"

	"turnout/backend/model"
)

// ContextTokens is the limit that the server gives for any model, in Ollama's protocol.
const ContextTokens = 131072

type ollama struct{}

// read uses openAI's reader for the fields that the two protocols share.
func (ollama) read(r *http.Request, body []byte) (Request, error) {
	var sent struct {
		Format  json.RawMessage
		Options struct {
			MaxTokens int `json:"num_predict"`
			Context   int `json:"num_ctx"`
		}
	}
	request, err := openAI{}.read(r, body)
	err = cmp.Or(err, json.Unmarshal(body, &sent))
	request.Protocol, request.Schema = "ollama", sent.Format
	request.MaxTokens, request.Context = sent.Options.MaxTokens, sent.Options.Context
	return request, err
}

func (ollama) reply(response Response, inputTokens, outputTokens int64) object {
	message := object{"role": "assistant", "content": response.Text}
	var calls []object
	for _, call := range response.ToolCalls {
		function := object{"name": call.Name, "arguments": json.RawMessage(cmp.Or(call.Arguments, "{}"))}
		calls = append(calls, object{"id": call.ID, "function": function})
		message["tool_calls"] = calls
	}
	reply := object{"model": response.Served, "message": message, "done": true, "done_reason": "stop"}
	if response.Finish == model.Truncated {
		reply["done_reason"] = "length"
	}
	if !response.NoUsage {
		reply["prompt_eval_count"], reply["eval_count"] = inputTokens, outputTokens
	}
	return reply
}

func (ollama) failure(_ int, message string) object { return object{"error": message} }

func (ollama) models() object { return object{"models": []object{{"name": ModelID, "model": ModelID}}} }

func (ollama) show() object {
	return object{"model_info": object{"general.architecture": "fake", "fake.context_length": ContextTokens}}
}

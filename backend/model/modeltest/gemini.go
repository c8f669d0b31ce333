package modeltest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"path"
	"strings"

	"turnout/backend/model"
)

type gemini struct{}

func (gemini) read(r *http.Request, body []byte) (Request, error) {
	type content struct {
		Role  string
		Parts []struct {
			Text             string
			FunctionResponse *struct{ Response struct{ Output string } }
		}
	}
	var sent struct {
		SystemInstruction content
		Contents          []content
		Tools             []struct{ FunctionDeclarations []struct{ Name string } }
		GenerationConfig  struct {
			MaxOutputTokens    int
			ResponseJSONSchema json.RawMessage
		}
	}
	err := json.Unmarshal(body, &sent)
	request := Request{
		Protocol:  "gemini",
		Model:     strings.TrimSuffix(path.Base(r.URL.Path), ":generateContent"),
		Key:       r.Header.Get("X-Goog-Api-Key"),
		Schema:    sent.GenerationConfig.ResponseJSONSchema,
		MaxTokens: sent.GenerationConfig.MaxOutputTokens,
	}
	for _, part := range sent.SystemInstruction.Parts {
		request.System += part.Text
	}
	var user []string
	for _, turn := range sent.Contents {
		for _, part := range turn.Parts {
			if part.FunctionResponse != nil {
				request.ToolResults = append(request.ToolResults, part.FunctionResponse.Response.Output)
			} else if turn.Role == "user" {
				user = append(user, part.Text)
			}
		}
	}
	request.User = strings.Join(user, "\n\n")
	for _, tool := range sent.Tools {
		for _, function := range tool.FunctionDeclarations {
			request.Tools = append(request.Tools, function.Name)
		}
	}
	return request, err
}

func (gemini) reply(response Response, inputTokens, outputTokens int64) object {
	parts := []object{}
	if response.Text != "" {
		parts = append(parts, object{"text": response.Text})
	}
	for _, call := range response.ToolCalls {
		arguments := json.RawMessage(cmp.Or(call.Arguments, "{}"))
		parts = append(parts, object{
			"functionCall": object{"id": call.ID, "name": call.Name, "args": arguments}, "thoughtSignature": "c2lnbmVk",
		})
	}
	finish := cmp.Or(map[model.Class]string{
		model.Truncated: "MAX_TOKENS", model.Blocked: "SAFETY",
	}[response.Finish], "STOP")
	reply := object{
		"modelVersion": response.Served,
		"candidates":   []object{{"content": object{"role": "model", "parts": parts}, "finishReason": finish}},
	}
	if !response.NoUsage {
		reply["usageMetadata"] = object{
			"promptTokenCount": inputTokens, "candidatesTokenCount": outputTokens,
			"totalTokenCount": inputTokens + outputTokens, "serviceTier": cmp.Or(response.Tier, "standard"),
		}
	}
	return reply
}

func (gemini) failure(status int, message string) object {
	return object{"error": object{"code": status, "message": message}}
}

func (gemini) models() object {
	return object{"models": []object{
		{"name": "models/" + ModelID, "supportedGenerationMethods": []string{"generateContent"}},
		{"name": "models/fake-embedder", "supportedGenerationMethods": []string{"embedContent"}},
	}}
}

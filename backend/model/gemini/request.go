package gemini

import (
	"encoding/json"
	"math"

	"google.golang.org/genai"

	"turnout/backend/memo"
	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// schemas caches translated schemas, which are the same in every run (schema.BenchmarkTranslate).
var schemas memo.Memo[json.RawMessage]

func newConfig(request *model.Request) (config *genai.GenerateContentConfig, warnings []string) {
	config = &genai.GenerateContentConfig{
		MaxOutputTokens: int32(min(request.MaxTokens, math.MaxInt32)),
		ServiceTier:     genai.ServiceTier(request.Tier),
		// With continuation, one call could become several billed requests that the budget does not see.
		AutomaticContinuation: new(false),
	}
	config.ThinkingConfig, warnings = thinking(request)
	if request.Temperature != nil {
		config.Temperature = new(float32(*request.Temperature))
	}
	if len(request.Schema) > 0 || request.Form.Schema == model.SchemaJSON {
		config.ResponseMIMEType = "application/json"
	}

	// The SDK converts its typed fields to maps, which would sort a schema's properties by name. It sends an extra
	// body unchanged, so the schemas go there.
	extra := map[string]any{}
	if request.System != "" {
		// In its typed field, the SDK would label the system prompt with the user's role.
		extra["systemInstruction"] = genai.Content{Parts: []*genai.Part{genai.NewPartFromText(request.System)}}
	}
	if len(request.Schema) > 0 {
		extra["generationConfig"] = map[string]any{
			"responseJsonSchema": memo.Get(&schemas, request.Schema, schema.ForGemini),
		}
	}
	var functions []map[string]any
	for _, tool := range request.Tools {
		function := map[string]any{"name": tool.Name, "description": tool.Description}
		if len(tool.Parameters) > 0 {
			function["parametersJsonSchema"] = memo.Get(&schemas, tool.Parameters, schema.ForGemini)
		}
		functions = append(functions, function)
	}
	if len(functions) > 0 {
		extra["tools"] = []map[string]any{{"functionDeclarations": functions}}
	}
	config.HTTPOptions = &genai.HTTPOptions{ExtraBody: extra}
	return config, warnings
}

func contents(request *model.Request) []*genai.Content {
	var turns []*genai.Content
	for i, message := range request.Messages {
		switch {
		case message.Role == model.FromModel:
			turns = append(turns, modelTurn(&message))
		case message.Answers == nil:
			turns = append(turns, genai.NewContentFromText(message.Text(), genai.RoleUser))
		default:
			// Gemini expects all results of one turn's tool calls in a single turn.
			if i == 0 || request.Messages[i-1].Answers == nil {
				turns = append(turns, &genai.Content{Role: genai.RoleUser})
			}
			turn := turns[len(turns)-1]
			turn.Parts = append(turn.Parts, &genai.Part{FunctionResponse: &genai.FunctionResponse{
				ID: message.Answers.ID, Name: message.Answers.Name, Response: map[string]any{"output": message.Text()},
			}})
		}
	}
	return turns
}

// modelTurn returns the turn as Gemini sent it, if that was kept, because Gemini needs its thought signature back.
func modelTurn(message *model.Message) *genai.Content {
	turn := &genai.Content{Role: genai.RoleModel}
	if json.Unmarshal(message.Native, turn) == nil && len(turn.Parts) > 0 {
		return turn
	}
	if text := message.Text(); text != "" {
		turn.Parts = append(turn.Parts, genai.NewPartFromText(text))
	}
	for _, call := range message.ToolCalls {
		function := &genai.FunctionCall{ID: call.ID, Name: call.Name}
		_ = json.Unmarshal([]byte(call.Arguments), &function.Args) // only an object can be sent, so anything else is left out
		turn.Parts = append(turn.Parts, &genai.Part{FunctionCall: function})
	}
	return turn
}

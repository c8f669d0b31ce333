package gemini

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"google.golang.org/genai"

	"turnout/backend/memo"
	"turnout/backend/model"
	"turnout/backend/model/schema"
)

var (
	schemas      memo.Memo[json.RawMessage]
	instructions memo.Memo[[]byte]
)

// members holds the system prompt, encoded once where the SDK would do it three times a call.
func members(request *model.Request) []byte {
	if request.System == "" {
		return nil
	}
	return memo.Get(&instructions, request.System, func(system string) []byte {
		text, _ := json.Marshal(system) // a string always encodes
		return fmt.Appendf(nil, `"systemInstruction":{"parts":[{"text":%s}]},`, text)
	})
}

func config(request *model.Request) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{
		MaxOutputTokens: int32(min(request.MaxTokens, math.MaxInt32)),
		// Left on, one call could become several billed requests, unseen by the budget.
		AutomaticContinuation: new(false),
	}
	if request.Thinking != "" {
		config.ThinkingConfig = &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevel(strings.ToUpper(request.Thinking))}
	}

	// The SDK passes its typed fields through maps, which would sort a schema's
	// properties, and encodes them three times. An extra body goes as it is.
	extra := map[string]any{"contents": contents(request)}
	if len(request.Schema) > 0 {
		config.ResponseMIMEType = "application/json"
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
		extra["tools"] = []map[string]any{{"functionDeclarations": functions}}
	}
	config.HTTPOptions = &genai.HTTPOptions{ExtraBody: extra}
	return config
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
			// The results of one turn's tool calls go back in one turn.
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

// modelTurn prefers the turn as Gemini sent it, which carries the thought signature.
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
		_ = json.Unmarshal([]byte(call.Arguments), &function.Args) // arguments that are no object cannot be sent
		turn.Parts = append(turn.Parts, &genai.Part{FunctionCall: function})
	}
	return turn
}

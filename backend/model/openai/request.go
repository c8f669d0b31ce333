package openai

import (
	"cmp"
	"encoding/json"
	"slices"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/memo"
	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// job is a request, with what both of OpenAI's APIs make of it.
type job struct {
	*model.Request
	id     string
	gpt    gpt
	level  string
	schema schema.OpenAI
	marks  cacheMarks
	// echoes says whether earlier turns go back with what the server added to them. See nativeTurn.
	echoes   bool
	warnings []string
}

const schemaName = "reply"

// schemas caches translated schemas, which are the same in every run (schema.BenchmarkTranslate).
var schemas memo.Memo[schema.OpenAI]

func (p *Provider) newJob(request *model.Request) *job {
	j := &job{Request: request, marks: p.cacheMarksFor(request)}
	_, j.id = model.SplitName(request.Model)
	j.gpt = gptNamed(j.id)
	j.level, j.warnings = j.gpt.levelFor(request)
	if len(request.Schema) > 0 {
		j.schema = memo.Get(&schemas, request.Schema, schema.ForOpenAI)
	}
	if slices.ContainsFunc(request.Messages, func(turn model.Message) bool { return len(turn.Native) > 0 }) {
		_, refused := p.refusesEchoes.Load(j.id)
		j.echoes = !refused
	}
	return j
}

// chat is a request to Chat Completions.
type chat struct {
	sdk.ChatCompletionRequest
	// temperature is the exact value to send, or nil for none. The SDK's own field cannot hold 0.
	temperature *float64
	marks       cacheMarks
	// echoed has what goes back with each message, by its index.
	echoed map[int]nativeTurn
}

func (p *Provider) newChat(j *job) *chat {
	c := &chat{temperature: j.Temperature, marks: j.marks}
	c.Model, c.ReasoningEffort, c.ServiceTier = j.id, j.level, sdk.ServiceTier(j.Tier)
	c.addMessages(j, p.address.runsOpenAI())
	for _, tool := range j.Tools {
		c.Tools = append(c.Tools, sdk.Tool{Type: sdk.ToolTypeFunction, Function: new(functionOf(tool))})
	}
	switch {
	case len(j.Schema) > 0:
		c.ResponseFormat = &sdk.ChatCompletionResponseFormat{
			Type: sdk.ChatCompletionResponseFormatTypeJSONSchema,
			// The schema stays raw JSON, which keeps its properties in order.
			JSONSchema: &sdk.ChatCompletionResponseFormatJSONSchema{
				Name: schemaName, Strict: j.schema.Strict, Schema: j.schema.Schema,
			},
		}
	case j.Form.Schema == model.SchemaJSON:
		c.ResponseFormat = &sdk.ChatCompletionResponseFormat{Type: sdk.ChatCompletionResponseFormatTypeJSONObject}
	}
	// Ollama reads only max_tokens. OpenAI has deprecated it, and its thinking models refuse it wherever they are served.
	if usesNewName := p.address.official || j.gpt.canThink; usesNewName != j.Form.OtherCapName {
		c.MaxCompletionTokens = j.MaxTokens
	} else {
		c.MaxTokens = j.MaxTokens //nolint:staticcheck // only OpenAI's own server has deprecated it
	}
	return c
}

// addMessages converts the conversation. Compatible servers take fewer kinds of conversation than OpenAI's.
func (c *chat) addMessages(j *job, runsOpenAI bool) {
	c.Messages = make([]sdk.ChatCompletionMessage, 0, 1+len(j.Messages))
	if j.System != "" {
		c.Messages = append(c.Messages, sdk.ChatCompletionMessage{Role: sdk.ChatMessageRoleSystem, Content: j.System})
	}
	for i, turn := range j.Messages {
		message := sdk.ChatCompletionMessage{Role: sdk.ChatMessageRoleUser, Content: turn.Text()}
		switch {
		case turn.Answers != nil:
			message.Role, message.ToolCallID = sdk.ChatMessageRoleTool, turn.Answers.ID
		case turn.Role == model.FromModel:
			message.Role, message.ToolCalls = sdk.ChatMessageRoleAssistant, toolCallsOf(turn)
		case i > 0 && j.Messages[i-1].Answers != nil && !runsOpenAI:
			// Mistral's models refuse a user's turn straight after a tool's, wherever they are served.
			c.Messages[len(c.Messages)-1].Content += "\n\n" + message.Content
			continue
		}
		if j.echoes && len(turn.Native) > 0 {
			if c.echoed == nil {
				c.echoed = map[int]nativeTurn{}
			}
			c.echoed[len(c.Messages)] = nativeOf(turn)
		}
		c.Messages = append(c.Messages, message)
	}
}

func toolCallsOf(turn model.Message) (calls []sdk.ToolCall) {
	for _, call := range turn.ToolCalls {
		function := sdk.FunctionCall{Name: call.Name, Arguments: call.Arguments}
		if !json.Valid([]byte(call.Arguments)) {
			function.Arguments = "{}" // servers parse them for the prompt's template, and the tool's result names the flaw
		}
		calls = append(calls, sdk.ToolCall{ID: call.ID, Type: sdk.ToolTypeFunction, Function: function})
	}
	return calls
}

func functionOf(tool model.Tool) sdk.FunctionDefinition {
	parameters := json.RawMessage(cmp.Or(string(tool.Parameters), `{"type":"object","properties":{}}`))
	return sdk.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: parameters}
}

package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// newResponseRequest converts a request for the Responses API. OpenAI is asked to store nothing, so a model's thinking
// comes back encrypted, and is sent again with the tools' results.
func (p *Provider) newResponseRequest(j *job) sdk.CreateResponseRequest {
	r := sdk.CreateResponseRequest{
		Model: cmp.Or(p.address.deployment, j.id), Input: responseInput(j), MaxOutputTokens: j.MaxTokens,
		Store: new(false), PromptCacheOptions: j.marks.options, ServiceTier: string(j.Tier),
	}
	if j.level != "" {
		r.Reasoning = &sdk.ResponseReasoning{Effort: j.level}
	}
	if j.Temperature != nil {
		r.Temperature = new(float32(*j.Temperature))
	}
	for _, offered := range j.Tools {
		tool := sdk.NewResponseFunctionTool(functionOf(offered))
		tool.Parameters["strict"] = false // a strict tool would require every optional argument
		r.Tools = append(r.Tools, tool)
	}
	if len(j.Tools) > 0 && !j.gpt.neverThinks {
		r.Include = []sdk.ResponseInclude{sdk.ResponseIncludeReasoningEncryptedContent}
	}
	switch {
	case len(j.Schema) > 0:
		r.Text = &sdk.ResponseTextConfig{Format: &sdk.ResponseTextFormat{
			Type: "json_schema", Name: schemaName, Schema: j.schema.Schema, Strict: j.schema.Strict,
		}}
	case j.Form.Schema == model.SchemaJSON:
		r.Text = &sdk.ResponseTextConfig{Format: &sdk.ResponseTextFormat{Type: "json_object"}}
	}
	return r
}

func responseInput(j *job) (items []any) {
	if j.System != "" {
		// The field for instructions takes no cache mark.
		text := sdk.ResponseInputText{Type: "input_text", Text: j.System, PromptCacheBreakpoint: j.marks.breakpoint}
		items = append(items,
			sdk.ResponseInputMessage{Role: sdk.ChatMessageRoleDeveloper, Content: []sdk.ResponseInputText{text}})
	}
	for _, turn := range j.Messages {
		switch {
		case turn.Answers != nil:
			items = append(items,
				sdk.ResponseFunctionCallOutput{Type: "function_call_output", CallID: turn.Answers.ID, Output: turn.Text()})
		case turn.Role != model.FromModel:
			items = append(items, sdk.ResponseInputMessage{Role: sdk.ChatMessageRoleUser, Content: turn.Text()})
		default:
			items = append(items, modelItems(j, turn)...)
		}
	}
	return items
}

func modelItems(j *job, turn model.Message) (items []any) {
	if native := nativeOf(turn); j.echoes && len(native.Output) > 0 {
		return native.Output
	}
	if text := turn.Text(); text != "" {
		items = append(items, sdk.ResponseInputMessage{Role: sdk.ChatMessageRoleAssistant, Content: text})
	}
	for _, call := range toolCallsOf(turn) {
		items = append(items, sdk.ResponseOutputItem{
			Type: "function_call", CallID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments,
		})
	}
	return items
}

// askResponses sends a request to the Responses API. found is false if the server has no such API.
func (p *Provider) askResponses(ctx context.Context, j *job) (reply *model.Reply, found bool, err error) {
	ctx, exchange := wire.Begin(ctx)
	_, sendErr := p.responses.CreateResponse(ctx, p.newResponseRequest(j))
	if err := exchange.TransportError(ctx, sendErr); err != nil {
		return nil, true, err
	}
	reply, err = readResponse(j.Request, exchange)
	switch exchange.Status {
	case http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented:
		return nil, false, err
	case http.StatusBadRequest:
		return nil, !strings.Contains(exchange.Failure().Cause, "api-version"), err // Azure's older versions lack it
	}
	return reply, true, err
}

// response is the part of an answer from the Responses API that Turnout reads. The SDK's type drops the fields that
// must be sent back.
type response struct {
	Model      any                           `json:"model"`
	Tier       any                           `json:"service_tier"`
	Status     sdk.ResponseStatus            `json:"status"`
	Incomplete sdk.ResponseIncompleteDetails `json:"incomplete_details"`
	Error      json.RawMessage               `json:"error"`
	Output     []any                         `json:"output"`
	Usage      usage                         `json:"usage"`
}

// readResponse converts a response. A reply that was billed is returned even with an error.
func readResponse(request *model.Request, exchange *wire.Exchange) (*model.Reply, error) {
	var r response
	if !exchange.Decode(&r) || r.Output == nil && r.Status == "" {
		return nil, exchange.Failure()
	}
	if failure := cmp.Or(exchange.FailureIn(r.Error), serverBrokeDown(string(r.Status))); failure != nil {
		failure.Unbilled = failure.Unbilled && r.Usage.input() == 0 && len(r.Output) == 0
		return r.Usage.spentOn(failure, r.Model, r.Tier), failure
	}

	reply := &model.Reply{Served: textIn(r.Model), Tier: model.ServedTier(textIn(r.Tier))}
	var answer, thinking, refusal strings.Builder
	for _, whole := range r.Output {
		switch item, _ := whole.(map[string]any); textIn(item["type"]) {
		case "reasoning":
			thinking.WriteString(textIn(item["content"]))
		case "function_call":
			arguments, _ := codec.Marshal(item["arguments"]) // they came from JSON
			wire.AddToolCall(request, reply, textIn(item["call_id"]), textIn(item["name"]), arguments)
		case "message":
			said := readContent(item["content"])
			refusal.WriteString(said.refusal)
			if textIn(item["phase"]) != "commentary" {
				answer.WriteString(said.answer)
			}
		}
	}
	reply.Text = answer.String()
	r.Usage.countInto(reply)
	wire.SeparateThinking(request, reply, thinking.String())
	if reply.ToolCalls != nil {
		reply.Native = (&nativeTurn{Output: r.Output}).encode()
	}

	reason := cmp.Or(r.Incomplete.Reason, string(r.Status))
	err := checkEnding(request, reply, refusal.String(), reason)
	if err == nil && r.Status != "" && r.Status != sdk.ResponseStatusCompleted {
		err = endedEarly(reason)
	}
	return reply, err
}

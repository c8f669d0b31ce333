package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// read always returns the reply, since it was billed, and an error if it is of no use.
func read(request *model.Request, response *sdk.ChatCompletionResponse, body []byte) (*model.Reply, error) {
	var choice sdk.ChatCompletionChoice
	if len(response.Choices) > 0 {
		choice = response.Choices[0]
	}
	reply := &model.Reply{Text: choice.Message.Content, Served: response.Model}
	for _, part := range choice.Message.MultiContent {
		reply.Text += part.Text
	}
	for i, call := range choice.Message.ToolCalls {
		// A result must name its call, and some servers give no id.
		id := cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", len(request.Messages), i))
		reply.ToolCalls = append(reply.ToolCalls, model.ToolCall{ID: id, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}

	reasoning, cacheWrites := dropped(body)
	reply.Tokens, reply.CacheWrites = tokens(response.Usage), max(cacheWrites, 0)
	reply.Tokens = wire.Plausible(reply)
	if thinking := reply.Tokens.Thinking; thinking != nil && *thinking == 0 && reasoning+choice.Message.ReasoningContent != "" {
		reply.Tokens.Thinking = nil // the model thought, and the server did not count it
	}

	if refusal := choice.Message.Refusal; refusal != "" {
		return reply, &model.Failure{Class: model.Blocked, Message: "the model refused: " + refusal}
	}
	switch choice.FinishReason {
	case sdk.FinishReasonStop, sdk.FinishReasonToolCalls, "", "eos", "eos_token", "end_turn", "stop_sequence":
		return reply, wire.Usable(reply)
	case sdk.FinishReasonLength:
		return reply, wire.CutOff(request.MaxTokens)
	case sdk.FinishReasonContentFilter:
		return reply, &model.Failure{Class: model.Blocked, Message: "the provider's content filter blocked the reply"}
	default:
		return reply, &model.Failure{Class: model.Unfinished, Message: fmt.Sprintf("the reply ended early, for the reason %q", choice.FinishReason)}
	}
}

// dropped reads the fields that the SDK has no place for.
func dropped(body []byte) (reasoning string, cacheWrites int64) {
	if !bytes.Contains(body, []byte(`"reasoning"`)) && !bytes.Contains(body, []byte(`"cache_write_tokens"`)) {
		return "", 0
	}
	var fields struct {
		Choices []struct{ Message struct{ Reasoning string } }
		Usage   struct {
			Details struct {
				CacheWrites int64 `json:"cache_write_tokens"`
			} `json:"prompt_tokens_details"`
		}
	}
	_ = json.Unmarshal(body, &fields) // a field of another type stays empty
	if len(fields.Choices) > 0 {
		reasoning = fields.Choices[0].Message.Reasoning
	}
	return reasoning, fields.Usage.Details.CacheWrites
}

// tokens leaves every count unknown where the server sent none, or impossible ones.
func tokens(usage sdk.Usage) model.Tokens {
	input, output := int64(usage.PromptTokens), int64(usage.CompletionTokens)
	var cached, thinking int64
	if details := usage.PromptTokensDetails; details != nil {
		cached = int64(details.CachedTokens)
	}
	if details := usage.CompletionTokensDetails; details != nil {
		thinking = int64(details.ReasoningTokens)
	}
	// OpenAI counts thinking inside the completion. Others show it only in the total.
	if outside := int64(usage.TotalTokens) - input - output; outside > 0 && output > 0 {
		thinking = outside
	} else if output == 0 {
		output = max(outside-thinking, 0)
	} else {
		output -= thinking
	}
	return wire.Tokens(input, output, thinking, cached)
}

// cutPromptWarnings notices a prompt that was counted far below its size.
// Ollama cuts a prompt to fit its context, and tells only its own log.
func cutPromptWarnings(request *model.Request, counted *int64) []string {
	const smallestContext, mostBytesInAToken = 2048, 6
	size := int64(request.PromptBytes())
	if counted == nil || size < 2*smallestContext || size <= *counted*mostBytesInAToken {
		return nil
	}
	return []string{fmt.Sprintf("The server counted only %d tokens in a prompt of %d bytes, so it may have cut the prompt. "+
		"Give it a larger context; for Ollama, set OLLAMA_CONTEXT_LENGTH.", *counted, size)}
}

package openai

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// completion is the part of a response that Turnout reads. Fields whose type differs between servers are declared
// as any, so that they cannot make a paid reply unreadable.
type completion struct {
	Model   string   `json:"model"`
	Choices []choice `json:"choices"`
	Usage   usage    `json:"usage"`
	// Truncated is true if a server of llama.cpp's family cut the prompt.
	Truncated any `json:"truncated"`
}

type choice struct {
	Message struct {
		Content          content        `json:"content"`
		Refusal          string         `json:"refusal"`
		Reasoning        any            `json:"reasoning"`
		ReasoningContent string         `json:"reasoning_content"`
		ToolCalls        []sdk.ToolCall `json:"tool_calls"`
	} `json:"message"`
	FinishReason sdk.FinishReason `json:"finish_reason"`
	// NativeReason is the finish reason that OpenRouter got from the model's own provider. It can be more exact
	// than FinishReason.
	NativeReason any `json:"native_finish_reason"`
}

// cutOff reports whether the reply ended at a token limit. Servers have several names for that.
func (c *choice) cutOff() bool {
	native, _ := c.NativeReason.(string)
	for _, reason := range []string{string(c.FinishReason), native} {
		switch strings.ToLower(reason) {
		case "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded":
			return true
		}
	}
	return false
}

// content is a message's text. Some servers send it as a list of parts.
type content string

func (c *content) UnmarshalJSON(encoded []byte) error {
	if encoded[0] != '[' {
		return codec.Unmarshal(encoded, (*string)(c))
	}
	var parts []struct{ Text string }
	err := codec.Unmarshal(encoded, &parts)
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	*c = content(text.String())
	return err
}

type usage struct {
	PromptTokens     int64 `json:"prompt_tokens"`
	CompletionTokens int64 `json:"completion_tokens"`
	TotalTokens      int64 `json:"total_tokens"`
	Prompt           struct {
		Cached      int64 `json:"cached_tokens"`
		CacheWrites any   `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
	Completion struct {
		Reasoning int64 `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`
}

// read converts a response. It returns a reply even with an error, because the reply was billed.
func read(request *model.Request, response *completion) (*model.Reply, error) {
	var choice choice
	if len(response.Choices) > 0 {
		choice = response.Choices[0]
	}
	reply := &model.Reply{Text: string(choice.Message.Content), Served: response.Model}
	for i, call := range choice.Message.ToolCalls {
		// A tool's result must name its call, but some servers give calls no id.
		id := cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", len(request.Messages), i))
		reply.ToolCalls = append(reply.ToolCalls,
			model.ToolCall{ID: id, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}

	reasoning, _ := choice.Message.Reasoning.(string)
	cacheWrites, _ := response.Usage.Prompt.CacheWrites.(float64)
	reply.Tokens, reply.CacheWrites = tokens(response.Usage), int64(min(max(cacheWrites, 0), math.MaxUint32))
	reply.Tokens = wire.Plausible(reply)
	if thinking := reply.Tokens.Thinking; thinking != nil && *thinking == 0 &&
		reasoning+choice.Message.ReasoningContent != "" {
		reply.Tokens.Thinking = nil // the model thought, and the server did not count it
	}

	if refusal := choice.Message.Refusal; refusal != "" {
		return reply, &model.Failure{Class: model.Blocked, Message: "the model refused: " + refusal}
	}
	if choice.cutOff() {
		return reply, wire.CutOff(request, reply)
	}
	if response.Truncated == true {
		return reply, wire.PromptCut()
	}
	switch choice.FinishReason {
	case sdk.FinishReasonStop, sdk.FinishReasonToolCalls, "", "eos", "eos_token", "end_turn", "stop_sequence":
		return reply, wire.CheckNotEmpty(reply)
	case sdk.FinishReasonContentFilter:
		return reply, &model.Failure{Class: model.Blocked, Message: "the provider's content filter blocked the reply"}
	default:
		return reply, &model.Failure{
			Class: model.Unfinished, Message: fmt.Sprintf("the reply ended early, for the reason %q", choice.FinishReason),
		}
	}
}

// tokens converts a server's counts. They are unknown if the server sent none, or impossible ones.
func tokens(usage usage) model.Tokens {
	input, cached := usage.PromptTokens, usage.Prompt.Cached
	output, thinking := usage.CompletionTokens, usage.Completion.Reasoning
	// OpenAI counts thinking inside the completion. Others show it only in the total.
	unlisted := usage.TotalTokens - input - output
	switch {
	case unlisted > 0 && output > 0:
		thinking = unlisted
	case output == 0:
		output = max(unlisted-thinking, 0)
	default:
		output -= thinking
	}
	return wire.Tokens(input, output, thinking, cached)
}

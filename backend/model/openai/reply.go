package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// completion is the part of a response that Turnout reads. Fields whose type differs between servers are declared
// as any, so that they cannot make a paid reply unreadable.
type completion struct {
	Model   any             `json:"model"`
	Tier    any             `json:"service_tier"`
	Choices []choice        `json:"choices"`
	Usage   usage           `json:"usage"`
	Error   json.RawMessage `json:"error"`
	// Truncated is true if a server of llama.cpp's family cut the prompt.
	Truncated any `json:"truncated"`
}

type choice struct {
	Message      message `json:"message"`
	FinishReason any     `json:"finish_reason"`
	// NativeReason is the finish reason that OpenRouter got from the model's own provider. It can be more exact
	// than FinishReason.
	NativeReason any             `json:"native_finish_reason"`
	Error        json.RawMessage `json:"error"`
}

type message struct {
	Content   any       `json:"content"`
	Refusal   any       `json:"refusal"`
	ToolCalls toolCalls `json:"tool_calls"`
	// FunctionCall is the protocol's older form of a tool call.
	FunctionCall function `json:"function_call"`
	thoughts
}

type function struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

type toolCall struct {
	ID       any      `json:"id"`
	Function function `json:"function"`
	function          // some servers do not nest it
	signature
}

// toolCalls may come as one call that is not in a list.
type toolCalls []toolCall

func (t *toolCalls) UnmarshalJSON(encoded []byte) error {
	if encoded[0] == '{' {
		encoded = slices.Concat([]byte("["), encoded, []byte("]"))
	}
	return codec.Unmarshal(encoded, (*[]toolCall)(t))
}

// readCompletion converts a response. A reply that was billed is returned even with an error.
func readCompletion(request *model.Request, exchange *wire.Exchange) (*model.Reply, error) {
	response, decoded := decodeCompletion(exchange)
	if !decoded || len(response.Choices) == 0 && response.Usage.input() <= 0 {
		return nil, exchange.Failure()
	}
	var choice choice
	if len(response.Choices) > 0 {
		choice = response.Choices[0]
	}
	reason := choice.reason()
	failure := cmp.Or(exchange.FailureIn(choice.Error), exchange.FailureIn(response.Error), serverBrokeDown(reason))
	if failure != nil {
		failure.Unbilled = failure.Unbilled && response.Usage.input() == 0 && textIn(choice.Message.Content) == ""
		return response.Usage.spentOn(failure, response.Model, response.Tier), failure
	}
	said := readContent(choice.Message.Content)
	if isData(choice.Message.Content) {
		if !wire.WantsJSON(request) {
			return nil, exchange.Garbled()
		}
		said = content{answer: rawContent(exchange)} // the server decoded the JSON that it was asked for
	}

	reply := choice.Message.read(request, said, &response.Usage)
	reply.Served, reply.Tier = textIn(response.Model), model.ServedTier(textIn(response.Tier))
	err := checkEnding(request, reply, cmp.Or(textIn(choice.Message.Refusal), said.refusal), reason)
	if err == nil && response.Truncated == true {
		err = wire.PromptCut()
	}
	return reply, err
}

// decodeCompletion reads a body. If a field has an odd type, it reads the body again without that field, and
// accepts the result if it holds a reply.
func decodeCompletion(exchange *wire.Exchange) (response completion, decoded bool) {
	if exchange.Decode(&response) {
		return response, true
	}
	response = completion{}
	_, isOdd := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(exchange.Body, &response))
	if !isOdd || exchange.Status >= http.StatusMultipleChoices || len(response.Choices) == 0 {
		return response, false
	}
	said := response.Choices[0].Message
	return response, said.Content != nil || said.ToolCalls != nil
}

// rawContent returns the first choice's content as the server wrote it.
func rawContent(exchange *wire.Exchange) string {
	var response struct {
		Choices []struct {
			Message struct{ Content json.RawMessage }
		}
	}
	if !exchange.Decode(&response) || len(response.Choices) == 0 {
		return ""
	}
	return string(response.Choices[0].Message.Content)
}

func (c *choice) reason() string {
	if native := strings.ToLower(textIn(c.NativeReason)); native != "" && cutOff.MatchString(native) {
		return native
	}
	if object, isObject := c.FinishReason.(map[string]any); isObject {
		return textIn(object["type"]) // SGLang
	}
	return textIn(c.FinishReason)
}

func (m *message) read(request *model.Request, said content, counts *usage) *model.Reply {
	reply, native := &model.Reply{Text: said.answer}, nativeTurn{thoughts: m.thoughts}
	calls, signed := m.ToolCalls, false
	if len(calls) == 0 && m.FunctionCall.Name != "" {
		calls = toolCalls{{Function: m.FunctionCall}}
	}
	for _, call := range calls {
		if call.Function.Name == "" {
			call.Function = call.function
		}
		if call.Function.Name == "" && call.Function.Arguments == nil {
			continue
		}
		wire.AddToolCall(request, reply, textIn(call.ID), call.Function.Name, call.Function.Arguments)
		native.Calls = append(native.Calls, call.signature)
		signed = signed || call.ExtraContent != nil || call.ThoughtSignature != nil
	}
	counts.countInto(reply)
	wire.SeparateThinking(request, reply, cmp.Or(m.text(), said.thinking))
	if said.thought || m.hidden() {
		wire.NoteThinking(reply)
	}

	// DeepSeek wants the thinking of every earlier turn while it is offered tools, also of one that called none.
	if len(request.Tools)+len(reply.ToolCalls) > 0 {
		if !signed {
			native.Calls = nil
		}
		if said.thought || reply.RawText != "" && reply.ToolCalls != nil {
			native.Content = m.Content
		}
		reply.Native = native.encode()
	}
	return reply
}

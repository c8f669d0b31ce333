package ollama

import (
	"cmp"
	"fmt"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// response is the part of a response from /api/chat that Turnout reads.
type response struct {
	Model        string   `json:"model"`
	Message      *message `json:"message"`
	Done         bool     `json:"done"`
	DoneReason   string   `json:"done_reason"`
	InputTokens  int64    `json:"prompt_eval_count"`
	OutputTokens int64    `json:"eval_count"`
}

// read converts a response. It returns a reply even with an error, because its tokens were spent.
func (r *response) read(request *model.Request, contextSize int) (*model.Reply, error) {
	reply := &model.Reply{Text: r.Message.Content, Served: r.Model}
	for _, call := range r.Message.ToolCalls {
		wire.AddToolCall(request, reply, call.ID, call.Function.Name, call.Function.Arguments)
	}
	reply.Tokens = wire.Tokens(r.InputTokens, r.OutputTokens, 0, 0)
	reply.Tokens = wire.Plausible(reply)
	wire.SeparateThinking(request, reply, r.Message.Thinking)
	if r.Message.Thinking != "" && reply.ToolCalls != nil {
		reply.Native, _ = codec.MarshalEscaped(r.Message) // it came from JSON
	}

	switch {
	case r.DoneReason == "length":
		return reply, wire.CutOff(request, reply)
	case !r.Done || r.DoneReason != "stop" && r.DoneReason != "":
		message := fmt.Sprintf("the reply ended early, for the reason %q", cmp.Or(r.DoneReason, "not done"))
		return reply, &model.Failure{Class: model.Unfinished, Message: message}
	}
	// Old versions of Ollama cut the prompt even when told not to. The count then exceeds the context, not counting
	// the last output token, which takes no room.
	if used := r.InputTokens + r.OutputTokens; used-1 > int64(contextSize) {
		wire.WarnOfCut(reply, fmt.Sprintf("%d tokens in a context of %d", used, contextSize))
	}
	wire.SuspectCut(request, reply)
	return reply, wire.CheckNotEmpty(reply)
}

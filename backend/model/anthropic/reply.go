package anthropic

import (
	"cmp"
	"encoding/json"
	"fmt"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// response is the part of a response from /messages that Turnout reads.
type response struct {
	Model       string            `json:"model"`
	Content     []json.RawMessage `json:"content"`
	StopReason  string            `json:"stop_reason"`
	StopDetails struct {
		Category string `json:"category"`
	} `json:"stop_details"`
	Usage usage `json:"usage"`
}

// usage counts cached tokens apart from the input, and thinking within the output.
type usage struct {
	Input       int64 `json:"input_tokens"`
	CacheReads  int64 `json:"cache_read_input_tokens"`
	CacheWrites int64 `json:"cache_creation_input_tokens"`
	Output      int64 `json:"output_tokens"`
	Details     *struct {
		Thinking int64 `json:"thinking_tokens"`
	} `json:"output_tokens_details"`
}

// read converts a response. It returns a reply even with an error, because the reply was billed.
func (r *response) read(request *model.Request) (*model.Reply, error) {
	reply, thought := &model.Reply{Served: r.Model}, false
	for _, whole := range r.Content {
		switch part := readBlock(whole); {
		case part.isThinking():
			thought = true
		case part.Type == "text":
			reply.Text += part.Text
		case part.Type == "tool_use":
			reply.ToolCalls = append(reply.ToolCalls,
				model.ToolCall{ID: part.ID, Name: part.Name, Arguments: cmp.Or(string(part.Input), "{}")})
		}
	}
	if reply.ToolCalls != nil {
		reply.Native, _ = codec.Marshal(nativeTurn{r.Content, systemChecksum(request)}) // it came from JSON
	}
	r.Usage.countInto(reply)
	wire.SeparateThinking(request, reply, "")
	if thought && r.Usage.Details == nil {
		wire.NoteThinking(reply)
	}
	return reply, r.ending(request, reply)
}

func (u *usage) countInto(reply *model.Reply) {
	if u.Input < 0 || u.CacheWrites < 0 {
		return
	}
	var thinking int64
	if u.Details != nil {
		thinking = u.Details.Thinking
	}
	reply.Tokens = wire.Tokens(u.Input+u.CacheReads+u.CacheWrites, u.Output-thinking, thinking, u.CacheReads)
	reply.Tokens, reply.CacheWrites = wire.Plausible(reply), u.CacheWrites
}

// ending returns the failure of a reply that cannot be used.
func (r *response) ending(request *model.Request, reply *model.Reply) error {
	switch r.StopReason {
	case "end_turn", "stop_sequence", "tool_use":
		return wire.CheckNotEmpty(reply)
	case "max_tokens", "model_context_window_exceeded":
		return wire.CutOff(request, reply)
	case "refusal":
		return &model.Failure{
			Class:   model.Blocked,
			Message: fmt.Sprintf("Claude refused to answer (%s)", cmp.Or(r.StopDetails.Category, "no reason was given")),
		}
	}
	// This includes schema_enforcement_failed, after which Anthropic says to discard the reply.
	return &model.Failure{
		Class:   model.Unfinished,
		Message: fmt.Sprintf("the reply ended early, for the reason %q", cmp.Or(r.StopReason, "none given")),
	}
}

package anthropic

import (
	"encoding/json"
	"hash/crc32"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/model"
)

type message struct {
	Role    string `json:"role"`
	Content []any  `json:"content"` // each is a block, or the JSON of one that Claude sent
}

// block is a part of a message, in a request or in a reply.
type block struct {
	Type         string          `json:"type"`
	Text         string          `json:"text,omitempty"`
	CacheControl json.RawMessage `json:"cache_control,omitempty"`

	// These belong to a tool_use.
	ID    string          `json:"id,omitempty"`
	Name  string          `json:"name,omitempty"`
	Input json.RawMessage `json:"input,omitempty"`

	// These belong to a tool_result.
	ToolUseID string `json:"tool_use_id,omitempty"`
	Result    string `json:"content,omitempty"`
}

func (b *block) isThinking() bool { return b.Type == "thinking" || b.Type == "redacted_thinking" }

// nativeTurn is how a turn with tool calls is stored, since Claude needs its signed thinking back unchanged.
type nativeTurn struct {
	Content []json.RawMessage `json:"content"`
	// System is the checksum of the system prompt that the turn answered.
	System uint32 `json:"system_crc32"`
}

func systemChecksum(request *model.Request) uint32 { return crc32.ChecksumIEEE([]byte(request.System)) }

// isBlank reports whether Claude would refuse a text as empty.
func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// messages converts a conversation. All that lies between two of the model's turns becomes one user message, because
// Claude expects the results of a turn's tool calls together.
func messages(request *model.Request) []message {
	var all []message
	for _, turn := range request.Messages {
		role, content := "user", []any{block{Type: "text", Text: turn.Text()}}
		if turn.Role == model.FromModel {
			role, content = "assistant", modelTurn(request, &turn)
		} else if turn.Answers != nil {
			content = []any{block{Type: "tool_result", ToolUseID: turn.Answers.ID, Result: turn.Text()}}
		}
		if len(all) == 0 || all[len(all)-1].Role != role {
			all = append(all, message{Role: role})
		}
		last := &all[len(all)-1]
		last.Content = append(last.Content, content...)
	}
	return all
}

func modelTurn(request *model.Request, turn *model.Message) (content []any) {
	var native nativeTurn
	if codec.Unmarshal(turn.Native, &native) == nil && len(native.Content) > 0 {
		return native.blocksFor(request)
	}
	if text := turn.Text(); !isBlank(text) {
		content = append(content, block{Type: "text", Text: text})
	}
	for _, call := range turn.ToolCalls {
		input := json.RawMessage(call.Arguments)
		if _, isObject := codec.ParseObject(input); !isObject {
			input = json.RawMessage("{}")
		}
		content = append(content, block{Type: "tool_use", ID: call.ID, Name: call.Name, Input: input})
	}
	return content
}

// blocksFor returns the turn's blocks as Claude sent them, except for those that it would refuse. The system prompt
// changes within a conversation if the schema has to move into it, and that makes earlier thinking invalid.
func (n *nativeTurn) blocksFor(request *model.Request) (content []any) {
	invalidThinking := n.System != systemChecksum(request) && modelOf(request).bindsThinking()
	for _, whole := range n.Content {
		part := readBlock(whole)
		if part.isThinking() && invalidThinking || part.Type == "text" && isBlank(part.Text) {
			continue
		}
		content = append(content, whole)
	}
	return content
}

func readBlock(whole json.RawMessage) (part block) {
	_ = codec.Unmarshal(whole, &part) // a block of another kind may have these fields with other types
	return part
}

package openai

import (
	"encoding/json"
	"regexp"

	"turnout/backend/codec"
	"turnout/backend/model"
)

// nativeTurn is what a server added to a turn of its model, and may need back while the model uses tools. It is stored
// as the reply's Native. Its values are decoded, so that they are always stored in the same spelling.
type nativeTurn struct {
	thoughts
	// Content is kept only if it holds thinking.
	Content any `json:"content,omitempty"`
	// Calls has the signature of each tool call, if any has one.
	Calls []signature `json:"tool_calls,omitempty"`
	// Output is a whole turn from the Responses API.
	Output []any `json:"output,omitempty"`
}

// thoughts are the fields of a message in which servers put thinking.
type thoughts struct {
	ReasoningContent any `json:"reasoning_content,omitempty"`
	Reasoning        any `json:"reasoning,omitempty"`
	ReasoningText    any `json:"reasoning_text,omitempty"`
	ReasoningOpaque  any `json:"reasoning_opaque,omitempty"`
	ReasoningDetails any `json:"reasoning_details,omitempty"`
	Thinking         any `json:"thinking,omitempty"`
	ThinkingBlocks   any `json:"thinking_blocks,omitempty"`
	signature
}

// signature is how Gemini, behind a compatible server, recognises its own turn or tool call.
type signature struct {
	ExtraContent     any `json:"extra_content,omitempty"`
	ThoughtSignature any `json:"thought_signature,omitempty"`
}

// namesEcho matches an error that is about something in a nativeTurn.
var namesEcho = regexp.MustCompile(`(?i)reasoning_(content|text|opaque|details)|thinking_blocks|extra_content|` +
	`thought_signature|(messages|assistant).*\b(reasoning|thinking)\b`)

// encode returns nil if the server added nothing.
func (n *nativeTurn) encode() json.RawMessage {
	encoded, _ := codec.MarshalEscaped(n) // it came from JSON
	if string(encoded) == "{}" {
		return nil
	}
	return encoded
}

func nativeOf(turn model.Message) (native nativeTurn) {
	if codec.Unmarshal(turn.Native, &native) != nil {
		return nativeTurn{}
	}
	return native
}

// text returns the thinking that can be read. Some servers send the same text in several fields.
func (t *thoughts) text() string {
	for _, field := range []any{
		t.ReasoningContent, t.Reasoning, t.ReasoningText, t.Thinking, t.ReasoningDetails, t.ThinkingBlocks,
	} {
		if text := textIn(field); text != "" {
			return text
		}
	}
	return ""
}

// hidden reports whether the model thought in a form that cannot be read.
func (t *thoughts) hidden() bool {
	details, _ := t.ReasoningDetails.([]any)
	blocks, _ := t.ThinkingBlocks.([]any)
	return len(details)+len(blocks) > 0 || textIn(t.ReasoningOpaque) != ""
}

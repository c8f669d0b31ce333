package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"turnout/backend/model"
)

// SeparateThinking leaves only the answer in a reply's text. reasoning is the thinking that the server sent apart from
// the text, if any. Call it once the reply has its tool calls and its counts of tokens.
func SeparateThinking(request *model.Request, reply *model.Reply, reasoning string) {
	answer, tagged := splitThinking(reply.Text)
	if answer != reply.Text {
		reply.RawText, reply.Text = reply.Text, answer
	}
	reasoning = strings.TrimSpace(reasoning + tagged)
	if reasoning == "" {
		return
	}
	NoteThinking(reply)
	// A server that forces JSON leaves the model no way to close its thinking, and then takes the JSON for thinking.
	if WantsJSON(request) && CheckNotEmpty(reply) != nil {
		reply.Text = endingJSON(reasoning)
	}
}

// NoteThinking is for a reply whose model is known to have thought. A count of 0 then means that the server did not
// count the thinking apart from the output.
func NoteThinking(reply *model.Reply) {
	if counted := reply.Tokens.Thinking; counted != nil && *counted == 0 {
		reply.Tokens.Thinking = nil
	}
}

// WantsJSON reports whether a request has a schema, as a field or in its prompt.
func WantsJSON(request *model.Request) bool {
	return len(request.Schema) > 0 || request.Form.Schema != ""
}

// endingJSON returns the text if it is JSON, or else the object or list that it ends with, or else "".
func endingJSON(text string) string {
	whole := bytes.TrimSpace([]byte(strings.TrimSuffix(text, fence)))
	if json.Valid(whole) {
		return string(whole)
	}
	for start := 0; start < len(whole); start++ {
		if whole[start] != '{' && whole[start] != '[' {
			continue
		}
		before := bytes.TrimSpace(whole[:start])
		if bytes.HasSuffix(before, []byte(`":`)) || bytes.HasSuffix(before, []byte(",")) {
			continue // it is part of something broken
		}
		flaw, isBroken := errors.AsType[*json.SyntaxError](json.Unmarshal(whole[start:], new(json.RawMessage)))
		if !isBroken {
			return string(whole[start:])
		}
		start += max(int(flaw.Offset)-2, 0) // what stands before the flaw is only a part too
	}
	return ""
}

package wire

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/model"
)

// AddToolCall adds a call to a reply. Its arguments are JSON as the server sent it: an object, a string that holds one,
// or nothing.
func AddToolCall(request *model.Request, reply *model.Reply, id, name string, arguments []byte) {
	// A tool's result must name its call, but some servers give calls no id, or all the same one.
	if id == "" || slices.ContainsFunc(reply.ToolCalls, func(call model.ToolCall) bool { return call.ID == id }) {
		id = fmt.Sprintf("c%04d%04d", len(request.Messages), len(reply.ToolCalls)) // Mistral takes only 9 letters and digits
	}
	reply.ToolCalls = append(reply.ToolCalls, model.ToolCall{ID: id, Name: name, Arguments: decodeArguments(string(arguments))})
}

func decodeArguments(text string) string {
	var inner string
	switch trimmed := strings.TrimSpace(text); {
	case trimmed == "", trimmed == "null":
		return "{}"
	case trimmed[0] == '"' && codec.Unmarshal([]byte(trimmed), &inner) == nil:
		return decodeArguments(inner)
	}
	return text
}

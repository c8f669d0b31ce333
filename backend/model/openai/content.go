package openai

import "strings"

// textIn returns the text in a decoded value: a string, a part that holds text, or a list of either.
func textIn(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []any:
		var text strings.Builder
		for _, part := range value {
			text.WriteString(textIn(part))
		}
		return text.String()
	case map[string]any:
		for _, name := range []string{"text", "thinking", "reasoning", "content", "summary", "refusal", "value"} {
			if text := textIn(value[name]); text != "" {
				return text
			}
		}
	}
	return ""
}

// content is what a message says.
type content struct {
	answer, thinking, refusal string
	// thought is true if any part is thinking, even one that cannot be read.
	thought bool
}

// readContent sorts a message's content, which is a string or a list of parts.
func readContent(value any) content {
	parts, isList := value.([]any)
	if !isList {
		return content{answer: textIn(value)}
	}
	var answer, thinking, refusal strings.Builder
	thought := false
	for _, part := range parts {
		fields, _ := part.(map[string]any)
		kind, into := textIn(fields["type"]), &answer
		switch {
		case kind == "refusal":
			into = &refusal
		case strings.Contains(kind, "think"), strings.Contains(kind, "reason"), kind == "thought", fields["thought"] == true,
			kind == "" && fields["thinking"] != nil:
			into, thought = &thinking, true
		}
		into.WriteString(textIn(part))
	}
	return content{answer.String(), thinking.String(), refusal.String(), thought}
}

// isData reports whether a message's content is an object, or a list that starts with one, that is not a part.
func isData(value any) bool {
	if parts, _ := value.([]any); len(parts) > 0 {
		fields, isObject := parts[0].(map[string]any)
		return isObject && fields["type"] == nil && textIn(fields) == ""
	}
	fields, isObject := value.(map[string]any)
	return isObject && fields["type"] != "text"
}

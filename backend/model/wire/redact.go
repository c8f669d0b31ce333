package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"turnout/backend/model"
)

const (
	redacted = "[key]"
	// secretLength is the length of the shortest text that is treated as a key, or as part of one. Users give local
	// servers placeholder keys such as "none", which a reply may contain by chance.
	secretLength = 8
	maxMessage   = 600
)

// RedactReply removes the key from a reply, which may be nil.
func RedactReply(key string, reply *model.Reply) *model.Reply {
	if reply == nil || len(key) < secretLength {
		return reply
	}
	redact := func(text *string) {
		*text = strings.ReplaceAll(*text, key, redacted)
		if strings.Contains(*text, `\u00`) || strings.Contains(*text, `\/`) {
			*text = inJSON(key).ReplaceAllLiteralString(*text, redacted)
		}
	}
	redact(&reply.Text)
	redact(&reply.RawText)
	redact(&reply.Served)
	for i := range reply.ToolCalls {
		redact(&reply.ToolCalls[i].ID)
		redact(&reply.ToolCalls[i].Name)
		redact(&reply.ToolCalls[i].Arguments)
	}
	if native := string(reply.Native); native != "" {
		redact(&native)
		reply.Native = json.RawMessage(native)
	}
	return reply
}

// inJSON returns a pattern that matches a key however JSON escapes its characters, even in nested JSON.
func inJSON(key string) *regexp.Regexp {
	var pattern strings.Builder
	for _, r := range key {
		spelling := regexp.QuoteMeta(string(r))
		if r == '/' {
			spelling = `\\*/`
		}
		fmt.Fprintf(&pattern, `(?:%s|\\+u(?i:%04x))`, spelling, r)
	}
	return regexp.MustCompile(pattern.String())
}

// RedactError turns a failure's message into one short, printable line without the key. Servers also quote parts of
// a key, so it removes every word that contains a part.
func RedactError(key string, err error) error {
	failure, ok := errors.AsType[*model.Failure](err)
	if !ok {
		return err
	}
	var message strings.Builder
	isSeparator := func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }
	for word := range strings.FieldsFuncSeq(strings.ToValidUTF8(failure.Message, " "), isSeparator) {
		if containsPartOfKey(word, key) {
			word = redacted
		}
		if room := maxMessage - message.Len(); len(word) > room {
			message.WriteString(strings.ToValidUTF8(word[:max(room, 0)], "") + "…")
			break
		}
		message.WriteString(word + " ")
	}
	failure.Message = strings.TrimSpace(message.String())
	return failure
}

func containsPartOfKey(word, key string) bool {
	if len(key) < secretLength {
		return key != "" && strings.TrimFunc(word, unicode.IsPunct) == key
	}
	for i := range len(key) - secretLength + 1 {
		if strings.Contains(word, key[i:i+secretLength]) {
			return true
		}
	}
	return false
}

// RedactNames removes the key from a server's list of models.
func RedactNames(key string, names []string) []string {
	for i, name := range names {
		names[i] = RedactReply(key, &model.Reply{Text: name}).Text
	}
	return names
}

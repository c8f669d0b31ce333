package wire

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"turnout/backend/codec"
)

// serverError is what the body of a response says about an error. Servers agree on the names of its parts, more or
// less, but nest them in many ways, so each part is taken from wherever it stands.
type serverError struct {
	status   int      // an HTTP status that the body names, or 0
	codes    []string // in lower case
	types    []string // in lower case; broader than codes
	params   []string
	messages []string
	quotas   []string // the names of the quotas that are used up
	wait     float64  // in seconds
	// flagged is true if OpenRouter's moderation gave reasons.
	flagged bool
	// generation is the reply that the server itself found invalid.
	generation string
}

// readError reads a body of any shape, and reports whether it holds an error.
func readError(body []byte) (*serverError, bool) {
	s := new(serverError)
	var value any
	if codec.UnmarshalFirst(body, &value) == nil {
		s.read(value, 0)
	}
	return s, s.status != 0 || len(s.codes)+len(s.types)+len(s.messages) > 0
}

func (s *serverError) read(value any, depth int) {
	const deepest, mostItems = 12, 16
	if depth > deepest {
		return
	}
	switch value := value.(type) {
	case string:
		var quoted any // a gateway passes on the body of the server behind it
		text := strings.TrimSpace(value)
		if strings.IndexAny(text, "{[") == 0 && codec.Unmarshal([]byte(text), &quoted) == nil {
			s.read(quoted, depth+1)
		} else {
			add(&s.messages, text)
		}
	case []any:
		for _, item := range value[:min(len(value), mostItems)] {
			s.read(item, depth+1)
		}
	case map[string]any:
		s.readFields(value)
		for _, name := range []string{
			"error", "errors", "message", "msg", "error_message", "detail", "details", "violations", "metadata", "raw",
		} {
			s.read(value[name], depth+1)
		}
	}
}

func (s *serverError) readFields(fields map[string]any) {
	text := func(name string) string {
		value, _ := fields[name].(string)
		return value
	}
	for _, name := range []string{"code", "status", "status_code", "statusCode", "error_code", "reason"} {
		number, isNumber := fields[name].(float64)
		if quoted, err := strconv.Atoi(text(name)); err == nil {
			number, isNumber = float64(quoted), true
		}
		if !isNumber {
			add(&s.codes, strings.ToLower(text(name)))
		} else if number >= 400 && number < 600 {
			s.status = cmp.Or(s.status, int(number))
		}
	}
	add(&s.types, strings.ToLower(text("type")))
	add(&s.params, text("param"))
	add(&s.quotas, text("quotaId"))
	s.generation = cmp.Or(s.generation, text("failed_generation"))

	// A server that is written with FastAPI names the field at fault only by its path.
	if path, _ := fields["loc"].([]any); len(path) > 0 {
		add(&s.messages, strings.ReplaceAll(strings.Trim(fmt.Sprint(path), "[]"), " ", ".")+":")
	}
	if reasons, _ := fields["reasons"].([]any); len(reasons) > 0 {
		s.flagged = true
	}
	delay, _ := time.ParseDuration(text("retryDelay"))
	s.wait = max(s.wait, delay.Seconds())
	for _, name := range []string{"retry_after", "retry_after_seconds"} {
		seconds, _ := fields[name].(float64)
		s.wait = max(s.wait, seconds)
	}
}

func add(list *[]string, text string) {
	if text != "" && !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

// message returns the server's words. It ends where a Python server starts to quote the request, whose own words
// could be mistaken for the cause.
func (s *serverError) message() string {
	const longest = 4096
	message, _, _ := strings.Cut(strings.Join(s.messages, " "), ", 'input': ")
	return message[:min(len(message), longest)]
}

// is reports whether the error has one of the names as a code or a type.
func (s *serverError) is(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(s.codes, name) || slices.Contains(s.types, name)
	})
}

package blind

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The forms that a result takes.
const (
	Typed  = "typed plan"
	Fields = "fields of its own"
	Prose  = "free text"
)

// Draft is a sheet that has not been blinded yet.
type Draft struct {
	Sheet Sheet
	Form  string
}

// FromResult lays out a result that is no typed plan: free text, or any other JSON.
func FromResult(result json.RawMessage) Draft {
	var text string
	if json.Unmarshal(result, &text) == nil {
		return Draft{fromText(text), Prose}
	}
	fields := fieldsOf(result)
	if fields == nil {
		fields = []field{{value: result}}
	}
	var s Sheet
	for _, f := range fields {
		s.add(f.title, valueLines(Paragraph, "", f.value)...)
	}
	return Draft{s, Fields}
}

type field struct {
	title string
	value json.RawMessage
}

// fieldsOf returns an object's fields in their order, and nil for any other value.
func fieldsOf(value json.RawMessage) (fields []field) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	for fields = []field{}; decoder.More(); {
		key, _ := decoder.Token()
		next := field{title: title(key)}
		if decoder.Decode(&next.value) != nil {
			break
		}
		fields = append(fields, next)
	}
	return fields
}

func valueLines(kind, label string, value json.RawMessage) (lines []Line) {
	var entries []json.RawMessage
	text := string(value)
	switch fields := fieldsOf(value); {
	case fields != nil:
		for _, f := range fields {
			if !aboutTheMaking(f.title) {
				lines = append(lines, valueLines(kind, f.title, f.value)...)
			}
		}
	case json.Unmarshal(value, &entries) == nil: // a list, or null
		for _, entry := range entries {
			lines = append(lines, valueLines(Bullet, label, entry)...)
		}
	default:
		_ = json.Unmarshal(value, &text) // a number or a truth value stays as it is written
		lines = []Line{{kind, label, text}}
	}
	return lines
}

func title(key any) string {
	words := strings.ReplaceAll(fmt.Sprint(key), "_", " ")
	if first, size := utf8.DecodeRuneInString(words); size > 0 {
		return string(unicode.ToUpper(first)) + words[size:]
	}
	return ""
}

var markdownLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?|([-*•+])\s+(.*)|(\d{1,2})[.)]\s+(.*)|([-*_=|:\s]*))$`)
})

// fromText reads the Markdown that models write: headings, lists and paragraphs.
func fromText(text string) (s Sheet) {
	heading, lines := "", []Line{}
	for raw := range strings.Lines(text) {
		raw = strings.TrimSpace(raw)
		switch match := markdownLine().FindStringSubmatch(raw); {
		case match == nil && strings.HasSuffix(raw, ":") && aboutTheMaking(raw):
			s.add(heading, lines...)
			heading, lines = raw, nil
		case match == nil:
			lines = append(lines, Line{Kind: Paragraph, Text: raw})
		case match[1] != "" || match[2] != "":
			if len(lines) == 0 && !aboutTheMaking(heading) {
				lines = linesOf(Paragraph, heading) // a title above the first heading, or a line in bold
				heading = ""
			}
			s.add(heading, lines...)
			heading, lines = match[1]+match[2], nil
		case match[3] != "":
			lines = append(lines, Line{Kind: Bullet, Text: match[4]})
		case match[5] != "":
			lines = append(lines, Line{Kind: Step, Text: match[6]})
		}
	}
	if len(lines) == 0 && !aboutTheMaking(heading) {
		heading, lines = "", linesOf(Paragraph, heading)
	}
	s.add(heading, lines...)
	return s
}

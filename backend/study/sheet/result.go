package sheet

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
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
func FromResult(result json.RawMessage) (Draft, error) {
	var text string
	if json.Unmarshal(result, &text) == nil {
		return Draft{fromText(text), Prose}, nil
	}
	var value any // read as YAML, which keeps the order of fields
	if err := yaml.UnmarshalWithOptions(result, &value, yaml.UseOrderedMap()); err != nil {
		return Draft{}, err
	}
	fields, isObject := value.(yaml.MapSlice)
	if !isObject {
		fields = yaml.MapSlice{{Key: "", Value: value}}
	}
	var s Sheet
	for _, field := range fields {
		s.add(title(field.Key), valueLines(Paragraph, "", field.Value)...)
	}
	return Draft{s, Fields}, nil
}

func valueLines(kind, label string, value any) (lines []Line) {
	switch value := value.(type) {
	case nil:
	case yaml.MapSlice:
		for _, field := range value {
			if !aboutTheMaking(title(field.Key)) {
				lines = append(lines, valueLines(kind, title(field.Key), field.Value)...)
			}
		}
	case []any:
		for _, entry := range value {
			lines = append(lines, valueLines(Bullet, label, entry)...)
		}
	default:
		lines = append(lines, Line{kind, label, fmt.Sprint(value)})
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

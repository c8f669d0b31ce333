package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"turnout/backend/report/number"
)

// FromResult lays out a result that no domain has a layout for. A text is read as Markdown, and an object
// becomes a section for each field, in the order in which they were written. Participants may read all of it.
func FromResult(result json.RawMessage) Document {
	var sections []Section
	var text *string
	if json.Unmarshal(result, &text) == nil && text != nil {
		sections = fromMarkdown(*text)
	} else {
		sections = fromJSON(result)
	}
	for i := range sections {
		sections[i].ForParticipants = true
	}
	return Document{Sections: sections}
}

func fromJSON(value json.RawMessage) []Section {
	if !json.Valid(value) {
		return nil
	}
	in := jsonReader{json.NewDecoder(bytes.NewReader(value))}
	in.UseNumber() // so that a number stays as it was written
	first := in.next()
	if first != json.Delim('{') {
		return []Section{{Lines: in.appendValue(nil, first, Line{Kind: Paragraph})}}
	}
	var sections []Section
	for in.More() {
		heading := fieldTitle(in.next())
		lines := in.appendValue(nil, in.next(), Line{Kind: Paragraph})
		sections = append(sections, Section{Heading: heading, Lines: lines})
	}
	return sections
}

// jsonReader turns valid JSON into lines, in one pass over its tokens.
type jsonReader struct{ *json.Decoder }

func (in jsonReader) next() json.Token {
	token, _ := in.Token() // valid JSON gives no error
	return token
}

// appendValue appends the lines of the value that starts with a token. The line gives their kind, label and depth.
func (in jsonReader) appendValue(lines []Line, first json.Token, line Line) []Line {
	opening, isContainer := first.(json.Delim)
	switch {
	case first == nil:
		line.Text, line.Only = number.Unknown, Researchers
		return append(lines, line)
	case !isContainer:
		line.Text = fmt.Sprint(first)
		return append(lines, line)
	}
	defer in.next() // the closing bracket
	if !in.More() {
		line.Text, line.Only = "none", Researchers
		return append(lines, line)
	}
	child := Line{Kind: line.Kind, Depth: line.Depth}
	if line.Label != "" {
		lines = append(lines, line)
		child = Line{Kind: Paragraph, Depth: line.Depth + 1}
	}
	if opening == '[' {
		child.Kind = Bullet
	}
	for in.More() {
		if opening == '{' {
			child.Label = fieldTitle(in.next())
		}
		lines = in.appendValue(lines, in.next(), child)
		if opening == '{' && child.Kind == Bullet {
			child.Mark = " " // an object in a list has one bullet, at its first field
		}
	}
	return lines
}

// fieldTitle writes a key such as "next_steps" as "Next steps".
func fieldTitle(key json.Token) string {
	words := strings.ReplaceAll(fmt.Sprint(key), "_", " ")
	first, size := utf8.DecodeRuneInString(words)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + words[size:]
}

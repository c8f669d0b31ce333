// Package blind owns a plan as a participant reads it. Every pipeline's result gets the same plain layout,
// and whatever would reveal the pipeline is removed.
package blind

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// Sheet is a plan as a participant sees it. Studies store its JSON and send it to participants' pages,
// so its fields must not change.
type Sheet []Section

// Section is a heading, which may be empty, with its lines.
type Section struct {
	Heading string `json:"heading,omitempty"`
	Lines   []Line `json:"lines" nullable:"false"`
}

// The kinds of line.
const (
	Paragraph = "paragraph"
	Bullet    = "bullet"
	Step      = "step"
	Row       = "row"
)

// Line is a paragraph, an entry of a list, or a label with its figure.
type Line struct {
	Kind  string `json:"kind" enum:"paragraph,bullet,step,row"`
	Label string `json:"label,omitempty"`
	Text  string `json:"text"`
}

// Equal reports whether two sheets read the same.
func (s Sheet) Equal(other Sheet) bool {
	return slices.EqualFunc(s, other, func(a, b Section) bool {
		return a.Heading == b.Heading && slices.Equal(a.Lines, b.Lines)
	})
}

func (s Sheet) texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, section := range s {
			if !yield(section.Heading) {
				return
			}
			for _, line := range section.Lines {
				if !yield(line.Label) || !yield(line.Text) {
					return
				}
			}
		}
	}
}

// String gives the sheet's words without their layout.
func (s Sheet) String() string {
	return strings.Join(slices.DeleteFunc(slices.Collect(s.texts()), func(text string) bool { return text == "" }), "\n")
}

// Words counts the sheet's words.
func (s Sheet) Words() int { return len(strings.Fields(s.String())) }

// add appends a section without its empty lines, unless no line is left.
func (s *Sheet) add(heading string, lines ...Line) {
	for i, line := range lines {
		lines[i].Label, lines[i].Text = oneLine(line.Label), oneLine(line.Text)
	}
	lines = slices.DeleteFunc(lines, func(line Line) bool { return line.Label == "" && line.Text == "" })
	if len(lines) > 0 {
		*s = append(*s, Section{oneLine(heading), lines})
	}
}

// oneLine removes extra white space and Markdown's bold marks, so that they cannot make two plans differ.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "**", "")), " ")
}

var sentenceEnd = regexp.MustCompile(`[.!?]["”’)]? `)

// sentences splits a text after each sentence. Joined, the parts give the text again.
func sentences(text string) (parts []string) {
	start := 0
	for _, end := range sentenceEnd.FindAllStringIndex(text, -1) {
		parts, start = append(parts, text[start:end[1]]), end[1]
	}
	return append(parts, text[start:])
}

package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"turnout/backend/inert"
)

// These widths are in columns. Only a single word, or a verbatim line, can make a line wider.
const (
	textWidth  = 88
	tableWidth = 100
	indent     = "  "
	columnGap  = "  "
	deepest    = 16 // levels of indentation; a line that is nested deeper is indented no further
)

// Terminal draws the document as wrapped plain text, without any character that a terminal would act on.
func (d Document) Terminal() string {
	var out terminal
	for _, section := range d.sectionsIn(Terminal) {
		out.section(section)
	}
	return inert.Text(out.String())
}

type terminal struct{ strings.Builder }

func (t *terminal) writeLine(text string) { t.WriteString(strings.TrimRight(text, " ") + "\n") }

func (t *terminal) section(s Section) {
	if t.Len() > 0 {
		t.writeLine("")
	}
	margin := ""
	if s.Heading != "" {
		t.paragraph("", s.Heading)
		margin = indent
	}
	if s.Table != nil {
		t.table(s.Table)
	}
	labelWidth := rowLabelWidth(s.Lines)
	for i, line := range s.Lines {
		if i > 0 && s.Style == Lead {
			t.writeLine("")
		}
		t.line(margin+strings.Repeat(indent, min(line.Depth, deepest)), line, labelWidth)
	}
}

// rowLabelWidth returns the width of the column of labels. A label that would take half the line does not count.
func rowLabelWidth(lines []Line) int {
	widest := 0
	for _, line := range lines {
		if size := width(OneLine(line.Label)); line.Kind == Row && size < textWidth/2 {
			widest = max(widest, size)
		}
	}
	return widest
}

func (t *terminal) line(margin string, line Line, labelWidth int) {
	label := OneLine(line.Label)
	lead, text := margin, line.Text
	switch {
	case line.Kind == Verbatim:
		for raw := range strings.SplitSeq(line.Text, "\n") {
			t.writeLine(margin + raw)
		}
		return
	case line.Kind == Row && width(label) <= labelWidth:
		lead += label + padding(label, labelWidth) + columnGap
	case line.Kind == Step && label != "":
		text = label + ". " + text
	case label != "":
		text = label + ": " + text
	}
	if line.Kind == Bullet || line.Kind == Step {
		lead += cmp.Or(line.Mark, "-") + " "
	}
	if line.Quote != "" {
		const leastRoom = 24 // where the text leaves less than this, the line wraps
		room := textWidth - width(lead+text+` ("")`)
		text += ` ("` + excerpt(line.Quote, max(room, leastRoom)) + `")`
	}
	t.paragraph(lead, text)
}

// paragraph writes wrapped text after a lead, such as a bullet, and indents the later lines as far as the lead.
func (t *terminal) paragraph(lead, text string) {
	lines := wrap(text, textWidth-width(lead))
	if len(lines) == 0 && strings.TrimSpace(lead) != "" {
		t.writeLine(lead)
	}
	for _, line := range lines {
		t.writeLine(lead + line)
		lead = strings.Repeat(" ", width(lead))
	}
}

// wrap breaks a text at its own line ends, and at spaces where a line would be too wide. It never breaks a word,
// so that an id can be copied whole.
func wrap(text string, most int) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			switch {
			case line == "":
				line = word
			case width(line)+1+width(word) > most:
				lines = append(lines, line)
				line = word
			default:
				line += " " + word
			}
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// excerpt shortens a quote to so many characters, and keeps its first number in sight.
func excerpt(quote string, most int) string {
	letters := []rune(quote)
	if len(letters) <= most {
		return quote
	}
	firstDigit := slices.IndexFunc(letters, unicode.IsDigit)
	start := min(max(firstDigit-most/2, 0), len(letters)-most)
	kept := letters[start : start+most]
	if start > 0 {
		kept[0] = '…'
	}
	if start+most < len(letters) {
		kept[most-1] = '…'
	}
	return string(kept)
}

// OneLine turns each run of white space into one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func width(text string) int { return utf8.RuneCountInString(text) }

// padding returns the spaces that fill a text up to a width.
func padding(text string, to int) string { return strings.Repeat(" ", max(to-width(text), 0)) }

// Package report owns the Document, a text for people that is built once and drawn for a terminal, as an HTML page
// or as LaTeX. It knows nothing of what a document is about. The package number, below it, writes the figures.
package report

import (
	"slices"
	"strconv"
)

// Document is a list of sections. All its text is plain text, which each renderer escapes for its own medium.
type Document struct {
	// Title and Subtitle head a page. The terminal leaves them out, since the command has named its subject.
	Title, Subtitle string
	Sections        []Section
}

// Section is a heading, which may be empty, and then a figure, a table, lines and parts. Any of them may be absent.
type Section struct {
	Heading string
	Style   Style
	Figure  *Figure
	Table   *Table
	Lines   []Line
	// Parts are whole documents that a page shows folded, such as the runs of a report. Only HTML draws them.
	Parts []Document

	// Only limits the section to some media. The zero value shows it in all of them.
	Only Media
	// ForParticipants lets a study's participants read the section. They see no section that does not set it.
	ForParticipants bool
	// ChecksResult marks a section that scores a run's result, or gives the facts that the score rests on.
	ChecksResult bool
}

// Style says how a page sets off a section's lines.
type Style string

// The styles. The zero value is ordinary text.
const (
	Lead      Style = "lead"      // the answer, in larger type
	Caution   Style = "caution"   // a warning, in a box
	Aside     Style = "aside"     // a remark, in fainter type
	Quotation Style = "quotation" // somebody else's words
)

// Media is a set of the forms in which a document is drawn.
type Media uint8

// The media.
const (
	Terminal Media = 1 << iota
	HTML
	LaTeX
	Participants

	// Pages are the media that are wider than a terminal.
	Pages = HTML | LaTeX
	// Researchers is every medium but a study's participants.
	Researchers = Terminal | Pages
)

func (only Media) shows(medium Media) bool { return only == 0 || only&medium != 0 }

// LineKind says how a line is laid out.
type LineKind string

// The kinds of line.
const (
	Paragraph LineKind = "paragraph"
	Bullet    LineKind = "bullet"
	Step      LineKind = "step"     // an entry of a numbered list
	Row       LineKind = "row"      // a label and its text, in two columns
	Verbatim  LineKind = "verbatim" // code or a command, which is never wrapped
)

// Line is a paragraph, an entry of a list, or a label with its text.
type Line struct {
	Kind        LineKind
	Label, Text string
	// Quote holds the words that the text rests on. The terminal shortens it to fit the line.
	Quote string
	// Mark replaces a bullet's dash or a step's number.
	Mark string
	// Depth indents the line under the lines before it.
	Depth int
	// Only limits the line to some media. The zero value shows it wherever its section is shown.
	Only Media
}

// Lines makes a line of the given kind for each text.
func Lines(kind LineKind, texts ...string) []Line {
	lines := make([]Line, len(texts))
	for i, text := range texts {
		lines[i] = Line{Kind: kind, Text: text}
	}
	return lines
}

// Table holds cells that are already written as text. Each row has a cell for each column.
type Table struct {
	Columns []Column
	Rows    [][]string
	// Note explains the table under it on a page. The terminal leaves it out.
	Note string
	// Caveat ends the table's caption in LaTeX, where the table stands without the document's other text.
	Caveat string
}

// Column is one column of a table.
type Column struct {
	Name string
	// TerminalName replaces Name in the terminal, which has less room and shows no note.
	TerminalName string
	// Numeric aligns the column to the right.
	Numeric bool
	// Groups marks a leading column whose value repeats from row to row. To save width, the terminal prints
	// the value once, as a line above its rows.
	Groups bool
	// Only limits the column to some media. The zero value shows it in all of them.
	Only Media
}

// Figure is a picture. Only HTML draws it.
type Figure struct {
	Name, Caption string
	// SVG draws the picture. The page takes the result as it is, so SVG must escape any text that it draws.
	SVG func() []byte
}

// Add appends sections, and passes over each that holds nothing but a heading.
func (d *Document) Add(sections ...Section) {
	for _, section := range sections {
		if !section.empty() {
			d.Sections = append(d.Sections, section)
		}
	}
}

// AddList appends a section of bullets, unless there are none.
func (d *Document) AddList(heading string, items ...string) {
	d.Add(Section{Heading: heading, Lines: Lines(Bullet, items...)})
}

func (s Section) empty() bool {
	return s.Figure == nil && (s.Table == nil || len(s.Table.Rows) == 0) && len(s.Lines) == 0 && len(s.Parts) == 0
}

// ParticipantSections returns the sections, lines and columns that a study's participants may read.
func (d Document) ParticipantSections() []Section {
	return slices.DeleteFunc(d.sectionsIn(Participants), func(s Section) bool { return !s.ForParticipants })
}

// sectionsIn returns a copy of the sections, with only what one medium shows, and with a mark on each list entry.
func (d Document) sectionsIn(medium Media) []Section {
	var sections []Section
	for _, section := range d.Sections {
		if !section.Only.shows(medium) {
			continue
		}
		shown := section
		shown.Lines = linesIn(medium, section.Lines)
		shown.Table = section.Table.in(medium)
		if medium != HTML {
			shown.Figure, shown.Parts = nil, nil
		}
		// A section that was only ever a heading stays, as the title of a Markdown text does.
		if !shown.empty() || section.empty() {
			sections = append(sections, shown)
		}
	}
	return sections
}

func linesIn(medium Media, lines []Line) []Line {
	var shown []Line
	steps := 0
	for _, line := range lines {
		if !line.Only.shows(medium) {
			continue
		}
		if line.Kind == Step && line.Mark == "" {
			steps++
			line.Mark = strconv.Itoa(steps) + "."
		}
		shown = append(shown, line)
	}
	return shown
}

// in returns the table with only the columns that one medium shows, or nil if it has no rows.
func (t *Table) in(medium Media) *Table {
	if t == nil || len(t.Rows) == 0 {
		return nil
	}
	shown := &Table{Note: t.Note, Caveat: t.Caveat, Rows: make([][]string, len(t.Rows))}
	for i, column := range t.Columns {
		if !column.Only.shows(medium) {
			continue
		}
		shown.Columns = append(shown.Columns, column)
		for j, row := range t.Rows {
			shown.Rows[j] = append(shown.Rows[j], row[i])
		}
	}
	return shown
}

package blind

import (
	"encoding/json"
	"slices"
	"strings"

	"turnout/backend/report"
)

// The forms that a result takes. A study warns when two pipelines' forms differ, since raters would see that.
const (
	Typed  = "typed plan"
	Fields = "fields of its own"
	Prose  = "free text"
)

// Result is one run's result, laid out as a sheet. Blind then removes from the sheet whatever would reveal its
// pipeline.
type Result struct {
	Sheet Sheet
	Form  string
	// Persona is the text that the result answers.
	Persona string
}

// FromDocument lays out the sections of a domain's document that participants may read, and no others.
func FromDocument(document report.Document) Result {
	var sheet Sheet
	for _, section := range document.ParticipantSections() {
		sheet.add(section.Heading, append(tableRows(section.Table), sheetLines(section.Lines)...)...)
	}
	return Result{Sheet: sheet, Form: Typed}
}

// FromJSON lays out a result for which no domain has a document: free text, or any other JSON.
func FromJSON(result json.RawMessage) Result {
	sections := report.FromResult(result).ParticipantSections()
	if json.Unmarshal(result, new(string)) == nil {
		return Result{Sheet: proseSheet(sections), Form: Prose}
	}
	var sheet Sheet
	for _, section := range sections {
		sheet.add(section.Heading, sheetLines(withoutRevealingFields(section.Lines))...)
	}
	return Result{Sheet: sheet, Form: Fields}
}

// withoutRevealingFields drops each nested field whose name is about how the result was made, with all that it holds.
func withoutRevealingFields(lines []report.Line) []report.Line {
	var kept []report.Line
	for i := 0; i < len(lines); {
		field := lines[i]
		i++
		if !describesProcess(field.Label) {
			kept = append(kept, field)
			continue
		}
		for i < len(lines) && lines[i].Depth > field.Depth {
			i++
		}
	}
	return kept
}

func proseSheet(sections []report.Section) Sheet {
	var sheet Sheet
	for _, section := range sections {
		if len(section.Lines) == 0 && !describesProcess(section.Heading) {
			// This is a title above the first heading, or a line in bold.
			sheet.add("", Line{Kind: Paragraph, Text: section.Heading})
			continue
		}
		// A line such as "Changes from the baseline:" is made a heading, so that Blind withholds what follows it.
		heading, lines := section.Heading, []Line{}
		for _, line := range sheetLines(section.Lines) {
			if line.Kind == Paragraph && strings.HasSuffix(line.Text, ":") && describesProcess(line.Text) {
				sheet.add(heading, lines...)
				heading, lines = line.Text, nil
				continue
			}
			lines = append(lines, line)
		}
		sheet.add(heading, lines...)
	}
	return sheet
}

// sheetLines converts a document's lines. A sheet has one plain layout, so marks and indentation are dropped.
func sheetLines(lines []report.Line) []Line {
	kinds := map[report.LineKind]string{
		report.Paragraph: Paragraph, report.Verbatim: Paragraph, report.Bullet: Bullet, report.Step: Step, report.Row: Row,
	}
	converted := make([]Line, len(lines))
	for i, line := range lines {
		converted[i] = Line{Kind: kinds[line.Kind], Label: line.Label, Text: strings.TrimSpace(line.Text)}
	}
	return converted
}

// tableRows makes a line of each row, with the first cell as its label, since a sheet has no tables.
func tableRows(table *report.Table) []Line {
	if table == nil {
		return nil
	}
	var rows []Line
	for _, cells := range table.Rows {
		figures := slices.DeleteFunc(slices.Clone(cells[1:]), func(cell string) bool { return cell == "" })
		rows = append(rows, Line{Kind: Row, Label: cells[0], Text: strings.Join(figures, " · ")})
	}
	return rows
}

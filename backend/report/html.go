package report

import (
	"embed"
	"encoding/base64"
	"html/template"
	"io"
)

//go:embed report.html report.css
var files embed.FS

// WriteHTML writes the documents as one page, which has no script and loads nothing.
func WriteHTML(w io.Writer, documents []Document) error {
	page, err := template.ParseFS(files, "report.html", "report.css")
	if err != nil {
		return err
	}
	articles := make([]htmlDocument, len(documents))
	for i, document := range documents {
		articles[i] = layOut(document)
	}
	return page.Execute(w, articles)
}

// htmlDocument is a document with all that the template cannot work out for itself.
type htmlDocument struct {
	Title, Subtitle string
	Sections        []htmlSection
}

type htmlSection struct {
	Heading string
	Style   Style
	Figure  *htmlFigure
	Table   *htmlTable
	Blocks  [][]Line // the lines, with neighbours of one kind together, since those share a list
	Parts   []htmlDocument
}

type htmlFigure struct {
	Number        int
	Name, Caption string
	SVG           template.HTML
	File          template.URL // the same picture, as a link that saves it
}

type htmlTable struct {
	*Table
	Number int
	LaTeX  string
}

// layOut numbers a document's figures and tables, and groups its lines.
func layOut(d Document) htmlDocument {
	laidOut := htmlDocument{Title: d.Title, Subtitle: d.Subtitle}
	figures, tables := 0, 0
	for _, s := range d.sectionsIn(HTML) {
		section := htmlSection{Heading: s.Heading, Style: s.Style, Blocks: blocksOf(s.Lines)}
		if s.Figure != nil {
			figures++
			svg := s.Figure.SVG()
			section.Figure = &htmlFigure{
				Number: figures, Name: s.Figure.Name, Caption: s.Figure.Caption, SVG: template.HTML(svg),
				File: template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)),
			}
		}
		if s.Table != nil {
			tables++
			section.Table = &htmlTable{Table: s.Table, Number: tables, LaTeX: latexTable(s.Heading, s.Table)}
		}
		for _, part := range s.Parts {
			section.Parts = append(section.Parts, layOut(part))
		}
		laidOut.Sections = append(laidOut.Sections, section)
	}
	return laidOut
}

func blocksOf(lines []Line) [][]Line {
	var blocks [][]Line
	for i, line := range lines {
		if i == 0 || line.Kind != lines[i-1].Kind {
			blocks = append(blocks, nil)
		}
		last := len(blocks) - 1
		blocks[last] = append(blocks[last], line)
	}
	return blocks
}

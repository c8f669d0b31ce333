// Package writeup owns what people read of runs and experiments: one HTML file that
// needs nothing else, and a paper's tables. Its statistics come from the comparison.
package writeup

import (
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"sync"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
)

// Section is the report on one experiment, or on the runs that are in none.
type Section struct {
	Title, Subtitle string
	Answer, Notes   []string
	Cautions        []string
	Charts          []chart.Chart
	Tables          []Table
	Runs            []Run
	Methods         string
}

//go:embed report.html report.css
var files embed.FS

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report.html").Funcs(template.FuncMap{
		"svg": func(c chart.Chart) template.HTML { return template.HTML(c.SVG("paper")) }, // a chart escapes its own text
		"file": func(c chart.Chart) template.URL {
			return template.URL("data:" + chart.MediaType + ";base64," + base64.StdEncoding.EncodeToString(c.SVG("paper")))
		},
		"whole": func(value *float64) string {
			return or(value, func(v float64) string { return count(int(math.Round(v))) })
		},
		"share": comparison.Measure{Unit: "share"}.Amount,
		"next":  func(i int) int { return i + 1 },
	}).ParseFS(files, "*"))
})

// WriteHTML writes a page that has no script, and loads nothing.
func WriteHTML(w io.Writer, sections []Section) error { return page().Execute(w, sections) }

// WriteLaTeX writes each section's tables, to be taken into a paper with \input.
func WriteLaTeX(w io.Writer, sections []Section) error {
	text := `% Needs \usepackage{booktabs,adjustbox}` + "\n"
	for _, s := range sections {
		text += "\n% " + inLaTeX(s.Title) + "\n"
		for _, caution := range s.Cautions {
			text += "% Caution: " + inLaTeX(caution) + "\n"
		}
		for _, t := range s.Tables {
			text += "\n" + t.LaTeX()
		}
	}
	_, err := fmt.Fprint(w, text)
	return err
}

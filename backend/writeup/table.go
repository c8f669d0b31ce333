package writeup

import (
	"fmt"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/inert"
	"turnout/backend/stats"
)

// Table is one of a paper's tables, with its figures already written.
type Table struct {
	Title, Note string
	Words       int // how many columns at the left hold words, not figures
	Header      []string
	Rows        [][]string
}

// unknown stands where a figure is not known. It is never 0.
const unknown = "—"

func or(value *float64, write func(float64) string) string {
	if value == nil {
		return unknown
	}
	return write(*value)
}

func amount(m comparison.Measure, value *float64) string {
	return or(value, func(v float64) string { return chart.Amount(m, v) })
}

func count(n int) string { return comparison.Measure{}.Amount(float64(n)) }

// meanAndSD names its own n where some of the row's values are unknown.
func meanAndSD(m comparison.Measure, s stats.Summary, n int) string {
	if s.Mean == nil {
		return unknown
	}
	cell := amount(m, s.Mean)
	if s.SD != nil {
		cell += " (" + amount(m, s.SD) + ")"
	}
	if s.N != n {
		cell += ", n = " + count(s.N)
	}
	return cell
}

func pValue(p *float64) string {
	return or(p, func(p float64) string {
		if p < 0.001 {
			return "< 0.001"
		}
		return fmt.Sprintf("%.3f", p)
	})
}

var latexSpelling = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"[", "{[}", "]", "{]}", "*", "{*}", "−", "$-$", "—", "---", "\n", " ", "\r", " ",
)

func inLaTeX(text string) string { return inert.Text(latexSpelling.Replace(text)) }

// LaTeX writes the table for the booktabs and adjustbox packages.
func (t Table) LaTeX() string {
	var out strings.Builder
	row := func(cells []string) {
		for i, cell := range cells {
			if i > 0 {
				out.WriteString(" & ")
			}
			out.WriteString(inLaTeX(cell))
		}
		out.WriteString(` \\` + "\n")
	}
	fmt.Fprintf(&out, "\\begin{table}\n\\centering\n\\caption{%s}\n\\begin{adjustbox}{max "+
		"width=\\linewidth}\n\\begin{tabular}{%s}\n\\toprule\n",
		inLaTeX(t.Title+". "+t.Note), strings.Repeat("l", t.Words)+strings.Repeat("r", len(t.Header)-t.Words))
	row(t.Header)
	out.WriteString("\\midrule\n")
	for _, cells := range t.Rows {
		row(cells)
	}
	out.WriteString("\\bottomrule\n\\end{tabular}\n\\end{adjustbox}\n\\end{table}\n")
	return out.String()
}

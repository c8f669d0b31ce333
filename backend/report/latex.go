package report

import (
	"fmt"
	"io"
	"strings"

	"turnout/backend/inert"
)

// WriteLaTeX writes the documents' tables, for a paper to take in with \input. The paper has its own prose, so of
// the other text only the titles and the cautions are kept, as comments.
func WriteLaTeX(w io.Writer, documents []Document) error {
	var out strings.Builder
	out.WriteString(`% Needs \usepackage{booktabs,adjustbox}` + "\n")
	for _, document := range documents {
		out.WriteString("\n% " + inLaTeX(document.Title) + "\n")
		for _, section := range document.sectionsIn(LaTeX) {
			if section.Style == Caution {
				for _, line := range section.Lines {
					out.WriteString("% Caution: " + inLaTeX(line.Text) + "\n")
				}
			}
			if section.Table != nil {
				out.WriteString("\n" + latexTable(section.Heading, section.Table))
			}
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"[", "{[}", "]", "{]}", "*", "{*}", "−", "$-$", "—", "---", "\n", " ", "\r", " ",
)

func inLaTeX(text string) string { return inert.Text(latexEscapes.Replace(text)) }

const latexTableForm = `\begin{table}
\centering
\caption{%s}
\begin{adjustbox}{max width=\linewidth}
\begin{tabular}{%s}
\toprule
%s\midrule
%s\bottomrule
\end{tabular}
\end{adjustbox}
\end{table}
`

// latexTable writes a table for the booktabs and adjustbox packages.
func latexTable(title string, table *Table) string {
	var header []string
	alignments := ""
	for _, column := range table.Columns {
		header = append(header, column.Name)
		if column.Numeric {
			alignments += "r"
		} else {
			alignments += "l"
		}
	}
	var body strings.Builder
	for _, row := range table.Rows {
		body.WriteString(latexRow(row))
	}
	caption := inLaTeX(strings.TrimSpace(strings.TrimSpace(title+". "+table.Note) + " " + table.Caveat))
	return fmt.Sprintf(latexTableForm, caption, alignments, latexRow(header), body.String())
}

func latexRow(cells []string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = inLaTeX(cell)
	}
	return strings.Join(escaped, " & ") + ` \\` + "\n"
}

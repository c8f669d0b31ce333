package plandoc

import (
	"fmt"
	"strings"

	"turnout/backend/finance/understood"
	"turnout/backend/report"
)

// In the terminal, these limits keep a large household's facts from pushing its plan out of sight.
// A page shows every fact.
const (
	mostFactLines    = 14
	mostQuestions    = 4
	mostQuotedUnused = 3
	mostUnused       = 10
)

// Facts lays out the facts that a plan rests on, what was set aside, and the amounts that nothing used.
func Facts(summary understood.Summary) report.Section {
	var lines []report.Line
	linesEach := linesForEach(summary.Topics)
	for _, topic := range summary.Topics {
		lines = append(lines, topicRows(topic, linesEach)...)
	}
	lines = append(lines, setAsideRows(summary)...)
	lines = append(lines, unusedRows(summary)...)
	if summary.FromReader {
		lines = append(lines, report.Lines(report.Paragraph,
			"This pipeline makes no profile, so the built-in reader read these for the audit. "+
				"To change them, reword the persona and run it again.")...)
	}
	return report.Section{Heading: "What was understood", Lines: lines}
}

// linesForEach returns how many lines a topic may take, so that all together keep to mostFactLines.
func linesForEach(topics []understood.Topic) int {
	for each := mostFactLines; each > 1; each-- {
		total := 0
		for _, topic := range topics {
			total += min(len(topic.Facts), each)
		}
		if total <= mostFactLines {
			return each
		}
	}
	return 1
}

// topicRows gives each fact a row with its quote. If the terminal has too few lines for that, its last line holds
// the remaining facts without their quotes.
func topicRows(topic understood.Topic, terminalLines int) []report.Line {
	var rows []report.Line
	var texts []string
	for _, fact := range topic.Facts {
		row := report.Line{Kind: report.Row, Text: fact.Text, Quote: fact.Quote}
		if fact.Corrected {
			row.Text, row.Quote = fact.Text+" (corrected)", ""
		}
		rows = append(rows, row)
		texts = append(texts, fact.Text)
	}
	if len(rows) > terminalLines {
		kept := terminalLines - 1
		rows = foldForTerminal(rows, kept, strings.Join(texts[kept:], "; "))
	}
	return labelled(topic.Name, rows)
}

func setAsideRows(summary understood.Summary) []report.Line {
	var rows []report.Line
	for _, question := range summary.Questions {
		rows = append(rows, report.Line{Kind: report.Row, Text: question.Why + " " + question.Text})
	}
	if len(rows) > mostQuestions {
		rows = foldForTerminal(rows, mostQuestions, andMore(len(rows)-mostQuestions))
	}
	return labelled("Set aside", rows)
}

// unusedRows quotes each amount. If there are many, the terminal lists the first of them without quotes.
func unusedRows(summary understood.Summary) []report.Line {
	var rows []report.Line
	var amounts []string
	for _, unused := range summary.Unused {
		rows = append(rows, report.Line{Kind: report.Row, Text: unused.Words, Quote: unused.Quote})
		amounts = append(amounts, unused.Words)
	}
	if len(amounts) > mostUnused {
		amounts = append(amounts[:mostUnused], andMore(len(amounts)-mostUnused))
	}
	if len(rows) > mostQuotedUnused {
		rows = foldForTerminal(rows, 0, strings.Join(amounts, "; "))
	}
	return labelled("Not used", rows)
}

func andMore(count int) string { return fmt.Sprintf("and %d more", count) }

// foldForTerminal makes the terminal show the first rows, and then one shorter row in place of the others.
func foldForTerminal(rows []report.Line, kept int, shorter string) []report.Line {
	for i := kept; i < len(rows); i++ {
		rows[i].Only = report.Pages
	}
	return append(rows, report.Line{Kind: report.Row, Text: shorter, Only: report.Terminal})
}

// labelled puts a label on the first row that each medium shows.
func labelled(label string, rows []report.Line) []report.Line {
	if len(rows) == 0 {
		return nil
	}
	rows[0].Label = label
	if rows[0].Only == report.Pages {
		rows[len(rows)-1].Label = label
	}
	return rows
}

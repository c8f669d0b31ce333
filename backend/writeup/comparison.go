package writeup

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/model"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// Comparison lays out an experiment's comparison: the answer first, then the cautions, the charts and the tables.
// Every measure is named and written as the comparison describes it.
func Comparison(c *comparison.Comparison) report.Document {
	e, personas := c.Experiment, number.Plural(c.Experiment.Personas-c.Copies, "persona")
	if c.Copies > 0 {
		personas += " (under " + number.Plural(e.Personas, "id") + ")"
	}
	document := report.Document{
		Title: e.Name,
		Subtitle: fmt.Sprintf("%s × %s × %s · %s · experiment %s", personas,
			number.Plural(len(e.Arms), "pipeline"), number.Plural(e.Repeats, "repeat"), c.Methods.Date, c.ID),
	}
	if e.Elsewhere != nil {
		document.Subtitle += " · made elsewhere"
	}
	document.Add(
		report.Section{Style: report.Lead, Lines: report.Lines(report.Paragraph, strings.Split(c.Sentence, "\n")...)},
		qualityVerdicts(c),
		comparisonCautions(c),
	)
	document.Add(figures(c)...)
	tables := slices.Concat(
		[]report.Section{meansTable(c), differencesTable(c), rulesTable(c), otherRulesTable(c), routingTable(c)},
		agreementTables(c), []report.Section{lossesTable(c), disagreementsTable(c), failuresTable(c)},
	)
	for _, section := range tables {
		if section.Table != nil {
			section.Table.Caveat = caveat(c)
		}
	}
	document.Add(tables...)
	document.Add(bill(c), methods(c.Methods.Paragraph))
	return document
}

// caveat is what a paper must not print a table without.
func caveat(c *comparison.Comparison) string {
	var messages []string
	for _, caution := range c.Cautions {
		if caution.Major || caution.Kind == "unfinished" { // a page has a bar of progress for this, and a table has not
			messages = append(messages, caution.Message)
		}
	}
	for _, contrast := range c.Contrasts {
		if contrast.Flat != nil {
			messages = append(messages, contrast.Flat.Sentence)
		}
	}
	return strings.Join(messages, " ")
}

// qualityVerdicts says for each pipeline how many personas did better or worse, and whether it is no worse.
func qualityVerdicts(c *comparison.Comparison) report.Section {
	section := report.Section{Heading: c.Measure(c.Quality).Label + ", persona by persona"}
	for _, contrast := range c.Contrasts {
		text := contrast.NoWorse.Sentence
		if contrast.Better+contrast.Same+contrast.Worse > 0 {
			text = fmt.Sprintf("Better for %s, the same for %s, worse for %s. %s",
				number.Count(contrast.Better), number.Count(contrast.Same), number.Count(contrast.Worse), text)
		}
		if text != "" {
			label := contrast.Pipeline + ", " + contrast.Leading().Label
			section.Lines = append(section.Lines, report.Line{Kind: report.Bullet, Label: label, Text: text})
		}
	}
	return section
}

func comparisonCautions(c *comparison.Comparison) report.Section {
	section := cautions()
	for _, caution := range c.Cautions {
		line := report.Line{Kind: report.Bullet, Text: caution.Message}
		if strings.Contains(c.Sentence, caution.Message) {
			line.Only = report.LaTeX // the others have just said it in their opening sentence
		}
		section.Lines = append(section.Lines, line)
	}
	return section
}

func cautions(messages ...string) report.Section {
	return report.Section{Heading: "Read with care", Style: report.Caution, Lines: report.Lines(report.Bullet, messages...)}
}

func methods(paragraph string) report.Section {
	return report.Section{Heading: "Methods", Lines: report.Lines(report.Paragraph, paragraph), Only: report.Pages}
}

func figures(c *comparison.Comparison) []report.Section {
	charts := chart.All(c)
	for i, contrast := range c.Contrasts {
		if contrast.Better+contrast.Worse == 0 { // the opening sentence has said that all are ties
			charts = slices.DeleteFunc(charts, func(one chart.Chart) bool { return one.Name == chart.SpreadName(i) })
		}
	}
	var sections []report.Section
	for _, one := range charts {
		figure := &report.Figure{Name: one.Name, Caption: one.Caption, SVG: func() []byte { return one.SVG("paper") }}
		sections = append(sections, report.Section{Heading: one.Title, Figure: figure})
	}
	return sections
}

// BillLine says what was sent for an experiment's runs.
func BillLine(bill model.Bill) string {
	return "Billed: " + spent(bill.Usage) + unknownAttempts(bill.UnknownAttempts) + "."
}

func bill(c *comparison.Comparison) report.Section {
	texts := []string{BillLine(model.Bill{Usage: c.Billed, UnknownAttempts: c.UnknownAttempts})}
	if c.Experiment.Elsewhere != nil {
		texts[0] = "The runs were made elsewhere, so what was billed for them is unknown."
	}
	if c.Billed.Calls > 0 {
		texts[0] += " A shared call counts once."
	}
	if c.JudgeBilled.Calls > 0 || c.JudgeUnknownAttempts > 0 {
		texts = append(texts, "Judges, apart from that: "+spent(c.JudgeBilled)+unknownAttempts(c.JudgeUnknownAttempts)+".")
	}
	return report.Section{Lines: append(report.Lines(report.Paragraph, texts...), report.Line{
		Kind: report.Verbatim, Only: report.Terminal,
		Text: "For a report with charts: turnout export " + c.ID + " --format html --out report.html",
	})}
}

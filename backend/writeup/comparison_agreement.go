package writeup

import (
	"fmt"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// agreementTables says, for each study, how often each measure of quality picked the plan that participants picked.
func agreementTables(c *comparison.Comparison) (sections []report.Section) {
	for _, people := range c.People {
		if people.Picks == 0 {
			continue
		}
		table := &report.Table{
			Note: "The question was “" + people.Question + "” n counts the picks in which the measure prefers one of the " +
				"two, and chance would agree in half of them. Intervals allow for several picks by one participant, " +
				"or about one persona.",
			Columns: []report.Column{
				{Name: "Measure"},
				{Name: "Agreed", Numeric: true},
				{Name: "n", TerminalName: "Of picks", Numeric: true},
				{Name: "Share", Numeric: true},
				{Name: "95% interval", Numeric: true},
				{Name: "Ties", Numeric: true},
				{Name: "Unknown", Numeric: true},
			},
		}
		for _, a := range people.Measures {
			share, interval := number.None, number.None
			if a.Share != nil {
				share = number.Percent(*a.Share)
			}
			if a.CI != nil {
				interval = number.Format(number.Percent).Interval(&a.CI.Low, &a.CI.High)
			}
			table.Rows = append(table.Rows, []string{
				c.Measure(a.Measure).Label, number.Count(a.Agreed), number.Count(a.Agreed + a.Disagreed), share, interval,
				number.Count(a.Ties), number.Count(a.Unknown),
			})
		}
		counts := fmt.Sprintf("%s by %s of the study “%s”, on %s. %s preferred neither.",
			number.Plural(people.Picks, "pick"), number.Plural(people.Participants, "participant"), people.Name,
			number.Plural(people.Personas, "persona"), number.Plural(people.Undecided, "more answer"))
		table.Note = counts + " " + table.Note
		sections = append(sections, report.Section{
			Heading: "How often each measure picked what people picked", Table: table,
			Lines: []report.Line{{Kind: report.Paragraph, Text: counts, Only: report.Terminal}},
		})
	}
	return sections
}

func disagreementsTable(c *comparison.Comparison) report.Section {
	table := &report.Table{
		Note: "Each measure's change from " + c.Baseline +
			". Personas that one measure calls better and another worse come first.",
		Columns: []report.Column{
			{Name: "Pipeline", Groups: true},
			{Name: "Persona"},
			{Name: "Run"},
			{Name: "Better in"},
			{Name: "Worse in"},
			{Name: "The same in", Only: report.Pages},
		},
	}
	for _, contrast := range c.Contrasts {
		found := contrast.Disagreements
		pipeline := fmt.Sprintf("%s (%s of %s)", contrast.Pipeline, number.Count(found.Differing),
			number.Plural(found.Personas, "persona"))
		for _, one := range found.Largest {
			cells := map[string][]string{}
			for _, verdict := range one.Verdicts {
				m := c.Measure(verdict.Measure)
				if verdict.Outcome != comparison.Same {
					m.Label += " " + number.ChangeIn(m.Unit)(verdict.Difference)
				}
				cells[verdict.Outcome] = append(cells[verdict.Outcome], m.Label)
			}
			row := []string{pipeline, one.Persona, one.Run}
			for _, outcome := range []string{comparison.Better, comparison.Worse, comparison.Same} {
				row = append(row, strings.Join(cells[outcome], ", "))
			}
			table.Rows = append(table.Rows, row)
		}
	}
	return report.Section{Heading: "Where the measures of quality disagree most", Table: table}
}

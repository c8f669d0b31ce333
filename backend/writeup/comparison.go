package writeup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
)

// OfComparison reports on an experiment.
func OfComparison(c *comparison.Comparison) Section {
	e := c.Experiment
	s := Section{
		Title: e.Name, Answer: strings.Split(c.Sentence, "\n"), Methods: c.Methods.Paragraph, Charts: chart.All(c),
		Subtitle: fmt.Sprintf("%s × %s × %s · %s · experiment %s",
			english.Plural(e.Personas, "persona", ""), english.Plural(len(e.Arms), "pipeline", ""),
			english.Plural(e.Repeats, "repeat", ""), c.Methods.Date, c.ID),
		Tables: slices.DeleteFunc([]Table{byRoute(c), differences(c), rules(c), worst(c), failures(c)}, func(t Table) bool {
			return len(t.Rows) == 0
		}),
	}
	for i, contrast := range c.Contrasts {
		if contrast.Better+contrast.Worse == 0 { // the answer has said that all are ties
			s.Charts = slices.DeleteFunc(s.Charts, func(one chart.Chart) bool { return one.Name == chart.SpreadName(i) })
		}
		if contrast.NoWorse.Sentence != "" {
			s.Notes = append(s.Notes, contrast.Pipeline+" · "+contrast.NoWorse.Sentence)
		}
	}
	if !c.NoModel {
		s.Notes = append(s.Notes, "Sent for the runs, with a shared call counted once: "+spent(c.Billed)+".")
	}
	if c.JudgeBilled.Calls > 0 {
		s.Notes = append(s.Notes, "Sent for judges, apart from that: "+spent(c.JudgeBilled)+".")
	}
	for _, caution := range c.Cautions {
		s.Cautions = append(s.Cautions, caution.Message)
	}
	return s
}

func labels(measures []comparison.Measure) (names []string) {
	for _, m := range measures {
		names = append(names, m.Label)
	}
	return names
}

func byRoute(c *comparison.Comparison) Table {
	measures := chart.Outcomes(c)
	t := Table{
		Title: "Mean (SD) by pipeline and route", Words: 2,
		Note: "n counts personas, whose repeats are averaged. " +
			"The route is “skipped” where a step was skipped in any repeat. Failed and unfinished runs are in no mean.",
		Header: append([]string{"Pipeline", "Route", "n", "Failed runs", "Unfinished runs"}, labels(measures)...),
	}
	for _, p := range c.Pipelines {
		for i, group := range p.Groups {
			if i > 0 && (group.Personas == 0 || group.Personas == p.Groups[0].Personas) {
				continue
			}
			row := []string{p.Name, routeName(p.Groups, group), count(group.Personas), "", ""}
			if i == 0 {
				row[3], row[4] = count(p.Runs.Failed), count(p.Runs.Unfinished+p.Runs.Waiting)
			}
			for _, m := range measures {
				row = append(row, meanAndSD(m, group.Measures[m.Name], group.Personas))
			}
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

// routeName says so where all personas took one route, which then needs no row of its own.
func routeName(groups []comparison.Group, group comparison.Group) string {
	for _, route := range groups[1:] {
		if group.Route == comparison.All && route.Personas == group.Personas && group.Personas > 0 {
			return "all: " + route.Route
		}
	}
	return group.Route
}

func change(m comparison.Measure, value *float64) string {
	return or(value, func(v float64) string { return chart.Change(m, v) })
}

func interval(m comparison.Measure, d comparison.Difference) string {
	if d.CILow == nil || d.CIHigh == nil {
		return unknown
	}
	return change(m, d.CILow) + " to " + change(m, d.CIHigh)
}

func differences(c *comparison.Comparison) Table {
	t := Table{
		Title: "Paired differences from " + c.Baseline, Words: 3,
		Note: fmt.Sprintf("n counts personas. Holm's method adjusts p for %s; intervals are not adjusted. "+
			"There is no interval or test where the differences do not vary.", english.Plural(c.Methods.Tests, "test", "")),
		Header: []string{"Pipeline", "Among", "Measure", "n", "Difference", "95% interval", "Relative", "p", "p (Holm)"},
	}
	for _, contrast := range c.Contrasts {
		for _, group := range chart.Groups(contrast) {
			for _, m := range chart.Outcomes(c) {
				d := c.Difference(contrast.Pipeline, m.Name, group)
				t.Rows = append(t.Rows, []string{
					d.Pipeline, chart.Among(group), m.Label, count(d.Personas), change(m, d.Mean), interval(m, d),
					change(comparison.Measure{Unit: "share"}, d.Relative.Change), pValue(d.P), pValue(d.PHolm),
				})
			}
		}
	}
	return t
}

func rules(c *comparison.Comparison) Table {
	measures := []comparison.Measure{c.Measure(c.Effort), c.Measure(c.Quality)}
	t := Table{
		Title: "Each rule, where it held", Words: 2,
		Note: "Mean change for a run (95% interval), against " + c.Baseline +
			" unless another is named. Alone: no other rule of the step held. Unknown: a fact that it needs was missing.",
		Header: append([]string{"Pipeline", "Rule", "Held", "Alone", "Unknown"}, labels(measures)...),
	}
	for _, rule := range c.Rules {
		pipelines := rule.Pipeline
		if rule.Against != "" && rule.Against != c.Baseline {
			pipelines += " against " + rule.Against
		}
		row := []string{
			pipelines, "skip " + rule.Step + " if " + rule.When, count(rule.Held) + " of " + count(rule.Personas),
			count(rule.Alone), count(rule.Unknown),
		}
		for _, m := range measures {
			cell := unknown
			for _, d := range rule.Differences {
				if d.Measure == m.Name {
					cell = strings.TrimSuffix(change(m, d.Mean)+" ("+interval(m, d)+")", " ("+unknown+")")
				}
			}
			row = append(row, cell)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func worst(c *comparison.Comparison) Table {
	m := c.Measure(c.Quality)
	t := Table{
		Title: "The largest losses", Note: m.Label + ", as each persona's mean.", Words: 3,
		Header: []string{"Pipeline", "Persona", "Run", "Under it", "Under " + c.Baseline, "Difference"},
	}
	for _, contrast := range c.Contrasts {
		for _, one := range contrast.Worst {
			t.Rows = append(t.Rows, []string{
				contrast.Pipeline, one.Persona, one.Run, amount(m, &one.Value), amount(m, &one.BaselineValue),
				change(m, &one.Difference),
			})
		}
	}
	return t
}

func failures(c *comparison.Comparison) Table {
	t := Table{
		Title: "Failed runs", Note: "The first few of each pipeline.", Words: 4,
		Header: []string{"Pipeline", "Persona", "Run", "Error"},
	}
	for _, p := range c.Pipelines {
		for _, failure := range p.Failures {
			t.Rows = append(t.Rows, []string{p.Name, failure.Persona, failure.Run, failure.Error})
		}
	}
	return t
}

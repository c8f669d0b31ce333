package writeup

import (
	"slices"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/measure"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// A paper has room for more columns than a terminal. So each table here marks the columns that only one of them shows.

const meansHeading = "Mean (SD) by pipeline and route"

func meansTable(c *comparison.Comparison) report.Section {
	table := &report.Table{
		Note: "n counts personas, whose repeats are averaged. " +
			"The route is “skipped” where a step was skipped in any repeat. " +
			"Failed and unfinished runs are in none of these means.",
		Columns: []report.Column{
			{Name: "Pipeline"},
			{Name: "Route"},
			{Name: "n", TerminalName: "Personas", Numeric: true},
			{Name: "Measured runs", Numeric: true, Only: report.Terminal},
			{Name: "Failed runs", Numeric: true},
			{Name: "Unfinished runs", Numeric: true},
		},
	}
	wasRetried := slices.ContainsFunc(c.Pipelines, func(p comparison.Pipeline) bool { return p.Runs.Retried > 0 })
	if wasRetried {
		table.Columns = append(table.Columns, report.Column{Name: "Failed at first", Numeric: true})
	}
	measures := chart.Outcomes(c)
	for _, m := range measures {
		column := report.Column{Name: m.Label, Numeric: true}
		if m.Name != c.Effort && m.Name != c.Quality {
			column.Only = report.Pages
		}
		table.Columns = append(table.Columns, column)
	}
	for _, p := range c.Pipelines {
		for i, group := range p.Groups {
			runs := make([]string, 4)
			if i == 0 {
				unfinished := p.Runs.Unfinished + p.Runs.Waiting
				runs = []string{
					number.Count(p.Runs.Measured()), number.Count(p.Runs.Failed), number.Count(unfinished),
					number.Count(p.Runs.FailedAtFirst),
				}
			} else if group.Personas == 0 || group.Personas == p.Groups[0].Personas {
				continue
			}
			if !wasRetried {
				runs = runs[:3]
			}
			row := append([]string{p.Name, routeName(p.Groups, group), number.Count(group.Personas)}, runs...)
			for _, m := range measures {
				row = append(row, meanAndSD(number.In(m.Unit), group.Measures[m.Name], group.Personas))
			}
			table.Rows = append(table.Rows, row)
		}
	}
	return report.Section{Heading: meansHeading, Table: table}
}

// routeName returns the label of a group's row. If all personas took one route, that route has no row of its own, so
// the row of all personas names it.
func routeName(groups []comparison.Group, group comparison.Group) string {
	for _, route := range groups[1:] {
		if group.Route == comparison.All && route.Personas == group.Personas && group.Personas > 0 {
			return "all: " + route.Route
		}
	}
	return group.Route
}

func differencesTable(c *comparison.Comparison) report.Section {
	table := &report.Table{
		Note: "n counts personas. Holm's method adjusts p for " + number.Plural(c.Methods.Tests, "test") +
			"; intervals are not adjusted. There is no interval or test where the differences do not vary.",
		Columns: []report.Column{
			{Name: "Pipeline", Groups: true},
			{Name: "Among", Groups: true},
			{Name: "Measure"},
			{Name: "n", TerminalName: "Personas", Numeric: true},
			{Name: "Difference", Numeric: true},
			{Name: "95% interval", Numeric: true},
			{Name: "Relative", Numeric: true, Only: report.Pages},
			{Name: "p", Numeric: true, Only: report.Pages},
			{Name: "p (Holm)", Numeric: true},
		},
	}
	for _, contrast := range c.Contrasts {
		for _, group := range contrast.Groups {
			for _, m := range chart.Outcomes(c) {
				if !chart.Has(group, m) {
					continue
				}
				d := c.Difference(contrast.Pipeline, m.Name, group.Among)
				personas := number.Count(d.Personas)
				if d.Unknown > 0 {
					personas += " (" + number.Count(d.Unknown) + " " + number.Unknown + ")"
				}
				change := number.ChangeIn(m.Unit)
				table.Rows = append(table.Rows, []string{
					d.Pipeline, group.Label, m.Label, personas, change.OrUnknown(d.Mean),
					change.Interval(d.CILow, d.CIHigh), relativeChange(d), number.PValue(d.P), number.PValue(d.PHolm),
				})
			}
		}
	}
	return report.Section{Heading: "Paired differences from " + c.Baseline, Table: table}
}

// relativeChange writes a difference as a percentage. It is empty if a known difference has no ratio, as for a
// measure of quality or a baseline of 0.
func relativeChange(d comparison.Difference) string {
	if d.Mean != nil && d.Relative.Change == nil {
		return ""
	}
	return number.In("share").Signed().OrUnknown(d.Relative.Change)
}

func rulesTable(c *comparison.Comparison) report.Section {
	effort, quality := c.Measure(c.Effort), c.Measure(c.Quality)
	table := &report.Table{
		Note: "Mean change for a run (95% interval), against " + c.Baseline +
			" unless another is named. Alone: no other rule of the step held. Unknown: a fact that it needs was missing.",
		Columns: []report.Column{
			{Name: "Pipeline", Groups: true},
			{Name: "Rule", Only: report.Pages},
			{Name: "Skip if", Only: report.Terminal},
			{Name: "Held", Numeric: true},
			{Name: "Alone", Numeric: true, Only: report.Pages},
			{Name: "Unknown", Numeric: true, Only: report.Pages},
			{Name: effort.Label, Numeric: true, Only: report.Pages},
			{Name: effort.Label + " saved", Numeric: true, Only: report.Terminal},
		},
	}
	if c.Quality != "" {
		table.Columns = append(table.Columns,
			report.Column{Name: quality.Label, TerminalName: "Change in " + quality.Label, Numeric: true})
	}
	for _, rule := range c.Rules {
		pipelines := rule.Pipeline
		if rule.Against != "" && rule.Against != c.Baseline {
			pipelines += " against " + rule.Against
		}
		saved := number.None
		if len(rule.Differences) > 0 {
			saved = number.In(effort.Unit).OrUnknown(rule.NetSaved)
		}
		row := []string{
			pipelines, "skip " + rule.Step + " if " + rule.When, rule.When,
			number.Count(rule.Held) + " of " + number.Count(rule.Personas), number.Count(rule.Alone),
			number.Count(rule.Unknown), ruleEffect(rule, effort), saved, ruleEffect(rule, quality),
		}
		table.Rows = append(table.Rows, row[:len(table.Columns)])
	}
	return report.Section{Heading: "Each rule, where it held", Table: table}
}

// ruleEffect writes the change in a measure where a rule held. There is none if the rule never held,
// or if no other pipeline ran the step.
func ruleEffect(rule comparison.Rule, m measure.Measure) string {
	at := slices.IndexFunc(rule.Differences, func(d comparison.Difference) bool { return d.Measure == m.Name })
	if at < 0 {
		return number.None
	}
	d, change := rule.Differences[at], number.ChangeIn(m.Unit)
	cell := change.OrUnknown(d.Mean)
	if d.CILow != nil {
		cell += " (" + change.Interval(d.CILow, d.CIHigh) + ")"
	}
	if d.Mean != nil && d.Personas != rule.Held {
		cell += ", n = " + number.Count(d.Personas)
	}
	return cell
}

func routingTable(c *comparison.Comparison) report.Section {
	table := &report.Table{
		Note: "n counts the personas that have a known fact which the step's rules read. " +
			"A route is wrong if the rules would have chosen the other one, given those facts.",
		Columns: []report.Column{
			{Name: "Pipeline", Groups: true},
			{Name: "Step"},
			{Name: "n", TerminalName: "Personas", Numeric: true},
			{Name: "Wrongly skipped", Numeric: true},
			{Name: "Wrongly called", Numeric: true},
			{Name: "Such as", Only: report.Terminal | report.HTML},
		},
	}
	for _, r := range c.Routing {
		var examples []string
		for _, example := range r.Examples {
			examples = append(examples, example.Persona)
		}
		table.Rows = append(table.Rows, []string{
			r.Pipeline, r.Step, number.Count(r.Personas), number.Count(r.WronglySkipped), number.Count(r.WronglyCalled),
			strings.Join(examples, ", "),
		})
	}
	return report.Section{Heading: "Routes, by the personas' known facts", Table: table}
}

// otherRulesTable gives the terminal the figures that a page draws as the charts of thresholds.
func otherRulesTable(c *comparison.Comparison) report.Section {
	if c.Thresholds == nil {
		return report.Section{}
	}
	quality := c.Measure(c.Quality)
	table := &report.Table{Columns: []report.Column{
		{Name: "Skip if"},
		{Name: "Personas", Numeric: true},
		{Name: "Skipped", Numeric: true},
		{Name: "Saved", Numeric: true},
		{Name: "Change in " + quality.Label, Numeric: true},
		{Name: "At random", Numeric: true},
	}}
	policies := slices.Clone(c.Thresholds.Rules)
	for _, curve := range c.Thresholds.Curves {
		policies = append(policies, curve.Points...)
	}
	change := number.ChangeIn(quality.Unit)
	for _, policy := range append(policies, c.Thresholds.Always) {
		table.Rows = append(table.Rows, []string{
			policy.Label, number.Count(policy.Personas), number.Share(policy.Skipped), number.Share(policy.Saved),
			change(policy.Quality), change(policy.AtRandom),
		})
	}
	heading := "What other rules for " + c.Thresholds.Step + " would have done"
	return report.Section{Heading: heading, Table: table, Only: report.Terminal}
}

func lossesTable(c *comparison.Comparison) report.Section {
	quality := c.Measure(c.Quality)
	table := &report.Table{
		Note: quality.Label + ", as each persona's mean.",
		Columns: []report.Column{
			{Name: "Pipeline", Groups: true},
			{Name: "Persona"},
			{Name: "Run"},
			{Name: "Run of " + c.Baseline, Only: report.Terminal},
			{Name: "Under it", Numeric: true, Only: report.Pages},
			{Name: "Under " + c.Baseline, Numeric: true, Only: report.Pages},
			{Name: "Difference", TerminalName: "Change in " + quality.Label, Numeric: true},
		},
	}
	write := number.In(quality.Unit)
	for _, contrast := range c.Contrasts {
		for _, loss := range contrast.Worst {
			table.Rows = append(table.Rows, []string{
				contrast.Pipeline, loss.Persona, loss.Run, loss.BaselineRun,
				write(loss.Value), write(loss.BaselineValue), number.ChangeIn(quality.Unit)(loss.Difference),
			})
		}
	}
	return report.Section{Heading: "The largest losses", Table: table}
}

func failuresTable(c *comparison.Comparison) report.Section {
	table := &report.Table{
		Note:    "The first few of each pipeline.",
		Columns: []report.Column{{Name: "Pipeline", Groups: true}, {Name: "Persona"}, {Name: "Run"}, {Name: "Error"}},
	}
	for _, p := range c.Pipelines {
		for _, failure := range p.Failures {
			table.Rows = append(table.Rows, []string{p.Name, failure.Persona, failure.Run, failure.Error})
		}
	}
	return report.Section{Heading: "Failed runs", Table: table}
}

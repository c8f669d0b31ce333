// Package chart draws a comparison as SVG, so that the window, the report and a paper show the same pictures.
// It draws the comparison's figures, and computes none of its own.
package chart

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/fault"
	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// MediaType is that of a drawn chart.
const MediaType = "image/svg+xml"

// Chart is one picture that a comparison has the data for.
type Chart struct {
	Name    string `json:"name" doc:"differences, spread-N (the Nth contrast), rules, cost-quality, thresholds-N, agents or models"`
	Title   string `json:"title"`
	Caption string `json:"caption" doc:"How to read it"`

	draw func(*canvas)
}

// SVG draws the chart for paper, or for the app's light or dark theme.
func (c Chart) SVG(theme string) []byte {
	colours, known := palettes[theme]
	if !known {
		colours = palettes["paper"]
	}
	drawn := &canvas{palette: colours}
	c.draw(drawn)
	return drawn.svg(c.Title, c.Caption)
}

// All returns a comparison's charts, in the order of a report.
func All(c *comparison.Comparison) []Chart {
	return append([]Chart{}, slices.Concat(
		differences(c), spreads(c), rules(c), costQuality(c), thresholds(c),
		shares(c, "agent", func(p comparison.Pipeline) []comparison.Share { return p.Agents }),
		shares(c, "model", func(p comparison.Pipeline) []comparison.Share { return p.Models }),
	)...)
}

// Named finds one of a comparison's charts.
func Named(c *comparison.Comparison, name string) (Chart, error) {
	var names []string
	for _, chart := range All(c) {
		if chart.Name == name {
			return chart, nil
		}
		names = append(names, chart.Name)
	}
	if names == nil {
		return Chart{}, fault.New(fault.NotFound,
			"experiment %s has no chart yet, since none of its runs has been measured", c.ID)
	}
	return Chart{}, fault.New(fault.NotFound, "experiment %s has no chart %q; choose from %s",
		c.ID, name, strings.Join(names, ", "))
}

// Outcomes returns the measures of cost and quality that have values worth showing.
func Outcomes(c *comparison.Comparison) []measure.Measure {
	return slices.DeleteFunc(slices.Clone(c.Measures), func(m measure.Measure) bool {
		return !m.Shown || m.Kind == measure.Process
	})
}

// Has reports whether a group of personas has differences in a measure. A failed run has a cost, but no quality.
func Has(group comparison.ContrastGroup, m measure.Measure) bool {
	return group.Among != comparison.WithFailures || m.Kind == measure.Cost
}

const intervalsNote = "Dots are means over personas, and lines are 95% intervals; a dot has no line where the " +
	"differences do not vary."

func differences(c *comparison.Comparison) []Chart {
	g := grid{rowHeight: 36, mark: markChange}
	for _, m := range Outcomes(c) {
		g.panels = append(g.panels, panel{title: axisTitle(m), measure: m})
	}
	for _, contrast := range c.Contrasts {
		for _, group := range contrast.Groups {
			g.rows = append(g.rows, label{name: contrast.Pipeline, note: fmt.Sprintf("%s, n = %d", group.Label, group.Personas)})
			for i, p := range g.panels {
				v := differenceValue(c.Difference(contrast.Pipeline, p.measure.Name, group.Among), group.Personas)
				v.isBlank = !Has(group, p.measure)
				g.panels[i].values = append(p.values, v)
			}
		}
	}
	return g.chart("differences", "Differences from "+c.Baseline,
		"Each pipeline minus "+c.Baseline+", for a run. "+intervalsNote)
}

// chart returns the grid as a list of one chart, or of none if the grid is empty.
func (g grid) chart(name, title, caption string) []Chart {
	if len(g.rows) == 0 || len(g.panels) == 0 {
		return nil
	}
	return []Chart{{name, title, caption, g.draw}}
}

func rules(c *comparison.Comparison) []Chart {
	g := grid{rowHeight: 36, mark: markChange}
	for _, name := range []string{c.Effort, c.Quality} {
		if name != "" { // an experiment may have no measure of quality
			g.panels = append(g.panels, panel{title: axisTitle(c.Measure(name)), measure: c.Measure(name)})
		}
	}
	for _, rule := range c.Rules {
		if rule.Held == 0 || rule.Against == "" {
			continue
		}
		g.rows = append(g.rows,
			label{name: rule.Pipeline + ": " + rule.When, note: fmt.Sprintf("held for %d of %d", rule.Held, rule.Personas)})
		for i, p := range g.panels {
			var v value
			at := slices.IndexFunc(rule.Differences, func(d comparison.Difference) bool { return d.Measure == p.measure.Name })
			if at >= 0 {
				v = differenceValue(rule.Differences[at], rule.Held)
			}
			g.panels[i].values = append(p.values, v)
		}
	}
	return g.chart("rules", "Was each skip worth it?",
		"The change where each rule held, against a pipeline that ran the step. "+intervalsNote)
}

// shares draws what each agent, or each model, took of a run.
func shares(c *comparison.Comparison, noun string, of func(comparison.Pipeline) []comparison.Share) []Chart {
	var names []string
	var all []comparison.Share
	g := grid{rowHeight: 18, overhang: 20, mark: markAmount}
	for _, p := range c.Pipelines {
		for _, share := range of(p) {
			if !slices.Contains(names, share.Name) {
				names = append(names, share.Name)
			}
		}
	}
	for _, name := range names {
		g.rows = append(g.rows, label{name: name, isHeading: true})
		all = append(all, comparison.Share{})
		for _, p := range c.Pipelines {
			if at := slices.IndexFunc(of(p), func(s comparison.Share) bool { return s.Name == name }); at >= 0 {
				g.rows = append(g.rows, label{name: fmt.Sprintf("%s (%s)", p.Name, number.Plural(p.Runs.Measured(), "run"))})
				all = append(all, of(p)[at])
			}
		}
	}
	for _, m := range Outcomes(c) {
		p := panel{title: axisTitle(m), measure: m}
		for _, s := range all {
			amounts := map[string]*float64{
				measure.TotalTokens: s.TotalTokens, measure.EstimatedTokens: &s.EstimatedTokens,
				measure.CostUSD: s.CostUSD, measure.Seconds: s.Seconds,
			}
			if amount, has := amounts[m.Name]; has {
				p.values = append(p.values, value{at: amount})
			}
		}
		if slices.ContainsFunc(p.values, func(v value) bool { return v.at != nil && *v.at > 0 }) {
			g.panels = append(g.panels, p)
		}
	}
	return g.chart(noun+"s", "What each "+noun+" took",
		"Means over each pipeline's measured runs, in which a skipped step counts as nothing.")
}

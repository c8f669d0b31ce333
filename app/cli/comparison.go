package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/model"
)

var (
	asDollars = comparison.Measure{Unit: "usd"}
	asCount   = comparison.Measure{Unit: "tokens"}
	asShare   = comparison.Measure{Unit: "share"}
)

// comparisonReport is a comparison for people: the sentence, then what it rests on.
func comparisonReport(c *comparison.Comparison) string {
	var p page
	p.WriteString(strings.ReplaceAll(c.Sentence, "\n", "\n\n") + "\n")
	for _, contrast := range c.Contrasts {
		p.contrast(c, contrast)
	}
	p.rules(c)
	p.thresholds(c)
	p.heading("Runs")
	rows := [][]string{{"", "measured", "failed", "unfinished", c.Measure(c.Effort).Label, c.Measure(c.Quality).Label}}
	for _, pipeline := range c.Pipelines {
		runs, means := pipeline.Runs, pipeline.Groups[0].Measures
		rows = append(rows, []string{
			pipeline.Name, fmt.Sprint(runs.Measured()), fmt.Sprint(runs.Failed), fmt.Sprint(runs.Unfinished + runs.Waiting),
			amount(c.Measure(c.Effort), means[c.Effort].Mean), amount(c.Measure(c.Quality), means[c.Quality].Mean),
		})
	}
	p.grid(rows)
	if len(c.Cautions) > 0 {
		p.heading("Read with care")
	}
	for _, caution := range c.Cautions {
		p.paragraph("  - ", caution.Message)
	}
	fmt.Fprintf(&p, "\nBilled: %s.\n", billedText(c.Billed))
	if c.JudgeBilled.Calls > 0 {
		fmt.Fprintf(&p, "Judges, apart from that: %s.\n", billedText(c.JudgeBilled))
	}
	fmt.Fprintf(&p, "For a report with charts: turnout export %s --format html --out report.html\n", c.ID)
	return p.String()
}

func (p *page) contrast(c *comparison.Comparison, contrast comparison.Contrast) {
	if contrast.Personas == 0 {
		return
	}
	p.heading(fmt.Sprintf("%s less %s, among %s", contrast.Pipeline, c.Baseline,
		map[string]string{
			comparison.All: "all personas", comparison.RoutedDifferently: "those routed differently",
		}[contrast.Among]))
	rows := [][]string{{"", "personas", "difference", "95% interval", "p (Holm)"}}
	for _, measure := range c.Measures {
		if !measure.Shown || measure.Kind == comparison.Process {
			continue
		}
		d := c.Difference(contrast.Pipeline, measure.Name, contrast.Among)
		row := []string{measure.Label, fmt.Sprint(d.Personas), amount(measure, d.Mean), "none", "none"}
		if d.Unknown > 0 {
			row[1] += fmt.Sprintf(" (%d unknown)", d.Unknown)
		}
		if d.PHolm != nil && d.CILow != nil {
			row[3], row[4] = measure.Amount(*d.CILow)+" to "+measure.Amount(*d.CIHigh), fmt.Sprintf("%.2g", *d.PHolm)
			if *d.PHolm < 0.001 {
				row[4] = "<0.001"
			}
		}
		rows = append(rows, row)
	}
	p.grid(rows)
	if contrast.Better+contrast.Same+contrast.Worse == 0 {
		return // no run has a score
	}
	fmt.Fprintf(p, "  Better for %d, the same for %d, worse for %d.\n  %s\n",
		contrast.Better, contrast.Same, contrast.Worse, contrast.NoWorse.Sentence)
	for _, loss := range contrast.Worst {
		fmt.Fprintf(p, "    %s: %s (run %s beside %s)\n",
			loss.Persona, c.Measure(c.Quality).Amount(loss.Difference), loss.Run, loss.BaselineRun)
	}
}

func (p *page) rules(c *comparison.Comparison) {
	if len(c.Rules) == 0 {
		return
	}
	p.heading("Was each skip worth it?")
	effort, quality := c.Measure(c.Effort), c.Measure(c.Quality)
	rows := [][]string{{"", "skip if", "held", effort.Label + " saved", "change in " + quality.Label}}
	for _, rule := range c.Rules {
		row := []string{rule.Pipeline, rule.When, fmt.Sprintf("%d of %d", rule.Held, rule.Personas), "-", "-"}
		for _, d := range rule.Differences {
			if d.Measure == c.Quality {
				row[3], row[4] = amount(effort, rule.NetSaved), amount(quality, d.Mean)
				if d.CILow != nil {
					row[4] += fmt.Sprintf(" (%s to %s)", quality.Amount(*d.CILow), quality.Amount(*d.CIHigh))
				}
			}
		}
		rows = append(rows, row)
	}
	p.grid(rows)
}

func (p *page) thresholds(c *comparison.Comparison) {
	if c.Thresholds == nil {
		return
	}
	p.heading("What other rules for " + c.Thresholds.Step + " would have done")
	policies, quality := c.Thresholds.Rules, c.Measure(c.Quality)
	for _, curve := range c.Thresholds.Curves {
		policies = append(policies[:len(policies):len(policies)], curve.Points...)
	}
	rows := [][]string{{"skip if", "skipped", "saved", "change in " + quality.Label, "at random"}}
	for _, policy := range append(policies, c.Thresholds.Always) {
		rows = append(rows, []string{
			policy.Label, asShare.Amount(policy.Skipped), asShare.Amount(policy.Saved), quality.Amount(policy.Quality),
			quality.Amount(policy.AtRandom),
		})
	}
	p.grid(rows)
}

func (p *page) grid(rows [][]string) {
	columns := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, "  "+strings.Join(row, "\t"))
	}
	_ = columns.Flush() // a page is in memory
}

func amount(measure comparison.Measure, value *float64) string {
	if value == nil {
		return "unknown"
	}
	return measure.Amount(*value)
}

func billedText(usage model.Usage) string {
	if usage.Calls == 0 {
		return "no calls"
	}
	tokens := "unknown"
	if usage.Total != nil {
		tokens = asCount.Amount(float64(*usage.Total))
	}
	return fmt.Sprintf("%s calls, %s tokens, cost %s",
		asCount.Amount(float64(usage.Calls)), tokens, amount(asDollars, usage.CostUSD))
}

func estimateReport(e *experiment.Estimate, budgetUSD *float64) string {
	var p page
	if e.Calls+e.Judges.Calls == 0 {
		return fmt.Sprintf("%d runs of %d personas would call no model, and cost nothing.\n", e.Runs, e.Personas)
	}
	fmt.Fprintf(&p, "%d runs of %d personas would send about %s calls and %s tokens. Cost: %s.\n\n",
		e.Runs, e.Personas, asCount.Amount(e.Calls), asCount.Amount(e.TotalTokens), amount(asDollars, e.CostUSD))
	rows := [][]string{{"", "calls", "tokens", "cost", "cost at the output caps"}}
	add := func(name string, a experiment.Amount) {
		rows = append(rows, []string{
			name, asCount.Amount(a.Calls), asCount.Amount(a.TotalTokens), amount(asDollars, a.CostUSD),
			amount(asDollars, a.CappedUSD),
		})
	}
	for _, arm := range e.Pipelines {
		add(arm.Name+", alone", arm.Amount)
	}
	add("to be billed", e.Amount)
	if e.Judges.Calls > 0 {
		add("judges, on top, at most", e.Judges)
	}
	p.grid(rows)
	p.WriteString("\n")
	for _, quota := range e.Quotas {
		fmt.Fprintf(&p, "Days at a quota of %s requests a day: %d.\n",
			asCount.Amount(float64(quota.RequestsPerDay)), quota.Days)
	}
	for _, name := range e.Unpriced {
		fmt.Fprintf(&p, "%s has no known price; enter one in Settings.\n", name)
	}
	if budgetUSD != nil && e.CostUSD != nil && e.Judges.CostUSD != nil && *e.CostUSD+*e.Judges.CostUSD > *budgetUSD {
		p.WriteString("The budget would pause it before the end.\n")
	}
	p.WriteString("Routes and sizes are the built-in planner's; thinking, repairs and tool turns come on top. " +
		"No call was made.\n")
	return p.String()
}

package writeup

import (
	"fmt"

	"turnout/backend/experiment"
	"turnout/backend/model"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// Estimate lays out what an experiment would send and cost. The budget is nil if there is none.
func Estimate(e *experiment.Estimate, budgetUSD *float64) report.Document {
	var document report.Document
	say := func(sentences ...string) {
		document.Add(report.Section{Lines: report.Lines(report.Paragraph, sentences...)})
	}
	subject := number.Plural(e.Runs, "run") + " of " + number.Plural(e.Personas, "persona")
	if e.Runs == 0 {
		say("The experiment has all of that already, so there is no new run.")
		return document
	}
	if e.TooFew != "" {
		document.Add(cautions(e.TooFew))
	}
	if e.Calls+e.Judges.Calls == 0 {
		say(append([]string{subject + " would call no model, and cost nothing."}, dearNotes(e)...)...)
		return document
	}
	count, dollars := number.In("tokens"), number.In("usd")
	say(fmt.Sprintf("%s would send about %s calls and %s tokens. Cost: %s.",
		subject, count(e.Calls), count(e.TotalTokens), dollars.OrUnknown(e.CostUSD)))
	if e.Judges.Calls > 0 {
		say(measuringCost(e))
	}
	if e.Tiers != nil {
		say(tierOffer(e))
	}

	table := &report.Table{Columns: []report.Column{
		{}, {Name: "calls", Numeric: true}, {Name: "tokens", Numeric: true}, {Name: "cost", Numeric: true},
		{Name: "cost at the output caps", Numeric: true},
	}}
	addRow := func(name string, a experiment.Amount) {
		table.Rows = append(table.Rows, []string{
			name, count(a.Calls), count(a.TotalTokens), dollars.OrUnknown(a.CostUSD), dollars.OrUnknown(a.CappedUSD),
		})
	}
	for _, arm := range e.Pipelines {
		addRow(arm.Name+", alone", arm.Amount)
	}
	addRow("to be billed", e.Amount)
	if e.Judges.Calls > 0 {
		addRow("judges, on top, at most", e.Judges)
	}
	document.Add(report.Section{Table: table})
	say(estimateNotes(e, budgetUSD)...)
	return document
}

// MeasuresEstimate says what it would cost to add measures to an experiment.
func MeasuresEstimate(e *experiment.Estimate) report.Document {
	sentence := "These measures would call no model, and cost nothing."
	if e.Judges.Calls > 0 {
		sentence = measuringCost(e) + " Thinking and repairs come on top. No call was made."
	}
	var document report.Document
	document.Add(report.Section{Lines: report.Lines(report.Paragraph, sentence)})
	return document
}

func measuringCost(e *experiment.Estimate) string {
	count := number.In("tokens")
	return fmt.Sprintf("Measuring the results would add up to %s calls and about %s tokens. Cost: %s.",
		count(e.Judges.Calls), count(e.Judges.TotalTokens), number.In("usd").OrUnknown(e.Judges.CostUSD))
}

// tierOffer gives the cost on the tier that was not asked for.
func tierOffer(e *experiment.Estimate) string {
	dollars := number.In("usd")
	if e.Tier == model.Flex {
		return "These are the flex tier's prices. On the standard tier, it would cost " +
			dollars(e.Tiers.StandardUSD) + " in all."
	}
	return "If it can wait, add --tier flex: it would cost " + dollars(e.Tiers.FlexUSD) +
		" in all, and each call may take up to 15 minutes."
}

func dearNotes(e *experiment.Estimate) (notes []string) {
	for _, arm := range e.Pipelines {
		if arm.DearUncounted {
			notes = append(notes,
				"A dry run cannot foresee how often "+arm.Name+" calls its dear model, so it may cost far more.")
		}
	}
	return notes
}

func estimateNotes(e *experiment.Estimate, budgetUSD *float64) []string {
	notes := dearNotes(e)
	for _, quota := range e.Quotas {
		notes = append(notes, fmt.Sprintf("Days at a quota of %s requests a day: %s.",
			number.Count(quota.RequestsPerDay), number.Count(quota.Days)))
	}
	for _, name := range e.Unpriced {
		notes = append(notes, name+" has no known price; enter one in Settings.")
	}
	if budgetUSD != nil && e.CostUSD != nil && e.Judges.CostUSD != nil && *e.CostUSD+*e.Judges.CostUSD > *budgetUSD {
		notes = append(notes, "The budget would pause it before the end.")
	}
	return append(notes,
		"Routes and sizes come from a dry run with no model; thinking, repairs and tool turns come on top.", "No call was made.")
}

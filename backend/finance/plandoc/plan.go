// Package plandoc owns how a plan is laid out for people. The terminal, the HTML report and a study's participants
// all read the sections that it builds. Only those of the plan itself are open to participants.
package plandoc

import (
	"slices"
	"strings"
	"time"

	"turnout/backend/finance"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// Plan lays out a plan as it was written, with money in the household's currency.
//
// It names each field that participants may read. So a field that is added to plans stays hidden from them,
// as the deviations are, which would tell that a pipeline had a baseline.
func Plan(plan finance.Plan, money number.Format) []report.Section {
	summary := report.Lines(report.Paragraph, plan.Summary)
	var deviations []string
	for _, deviation := range plan.Deviations {
		deviations = append(deviations, deviation.Change+" "+deviation.Reason)
	}
	return []report.Section{
		{Heading: "Plan", Lines: summary},
		{Lines: summary, ForParticipants: true, Only: report.Participants}, // their page has named the plan already
		{Heading: "What to do", Lines: actions(plan), ForParticipants: true},
		{Heading: "Each month", Table: budget(plan, money), ForParticipants: true},
		{Heading: "Savings, debts and goals", Lines: targets(plan, money), ForParticipants: true},
		{Heading: "Where it departs from the rules of thumb", Lines: report.Lines(report.Bullet, deviations...)},
		{Heading: "What this plan assumes", Lines: report.Lines(report.Bullet, plan.Assumptions...), ForParticipants: true},
		{Heading: "What it would ask next", Lines: report.Lines(report.Bullet, plan.Questions...), ForParticipants: true},
		{
			Style: report.Aside,
			Lines: report.Lines(report.Paragraph, "This is a research tool's output, not professional financial advice."),
		},
	}
}

func actions(plan finance.Plan) []report.Line {
	var steps []report.Line
	for _, action := range plan.Actions {
		steps = append(steps, report.Line{Kind: report.Step, Label: strings.TrimSuffix(action.Title, "."), Text: action.Detail})
	}
	return steps
}

func budget(plan finance.Plan, money number.Format) *report.Table {
	table := &report.Table{
		Columns: []report.Column{{Name: "Budget"}, {Name: "A month", Numeric: true}, {Name: "Share", Numeric: true}},
	}
	for _, line := range plan.Budget {
		row := []string{line.Category, amount(line.MonthlyAmount, money, ""), number.Percent(line.Share)}
		table.Rows = append(table.Rows, row)
	}
	if plan.MonthlyTakeHome != nil {
		table.Rows = append(table.Rows, []string{"Take-home pay", money(*plan.MonthlyTakeHome), ""})
	}
	if shortfall := plan.MonthlyShortfall; shortfall != nil && *shortfall > 0 {
		table.Rows = append(table.Rows, []string{"Drawn from savings", money(*shortfall), ""})
	}
	return table
}

// targets gives the emergency fund, each debt and each goal a row, and ends with the remedies for goals that are late.
func targets(plan finance.Plan, money number.Format) []report.Line {
	var rows []report.Line
	addRow := func(label string, phrases ...string) {
		if text := join(" · ", phrases...); text != "" {
			rows = append(rows, report.Line{Kind: report.Row, Label: label, Text: text})
		}
	}
	addRow("Emergency fund", amount(plan.EmergencyFund, money, ""))
	for _, debt := range plan.Debts {
		addRow(debt.Name, amount(debt.PayNow, money, " now"), amount(debt.MonthlyPayment, money, " a month"),
			month("paid off in ", debt.PayoffDate))
	}
	var remedies []string
	for _, goal := range plan.Goals {
		late := ""
		if goal.Reachable != nil && !*goal.Reachable {
			late = "not in time"
		}
		addRow(goal.Name, amount(goal.Target, money, ""), month("by ", goal.Date), late)
		if goal.Remedy != nil {
			remedies = append(remedies, *goal.Remedy)
		}
	}
	return append(rows, report.Lines(report.Paragraph, remedies...)...)
}

// amount writes a sum of money and then some words, or nothing if the plan gives no sum.
func amount(value *float64, money number.Format, after string) string {
	if value == nil {
		return ""
	}
	return money(*value) + after
}

// month writes some words and then a date such as "2029-01" as "January 2029", or nothing if there is no date.
// A date that a model wrote in another form stays as it is.
func month(before string, date *string) string {
	if date == nil {
		return ""
	}
	if parsed, err := time.Parse("2006-01", *date); err == nil {
		return before + parsed.Format("January 2006")
	}
	return before + *date
}

// join joins the phrases that are not empty.
func join(separator string, phrases ...string) string {
	return strings.Join(slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" }), separator)
}

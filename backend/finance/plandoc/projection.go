package plandoc

import (
	"cmp"

	"turnout/backend/finance"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// Projection lists the debts and goals for which the projection has a note, as when a model's date does not follow
// from its amounts. The window shows the projected dates, and Plan shows the plan's own, so without this section
// the two would disagree with no explanation.
func Projection(outlook finance.Outlook, money number.Format) report.Section {
	var notes []report.Line
	add := func(name, projected, note string) {
		if note != "" {
			notes = append(notes, report.Line{Kind: report.Bullet, Label: name, Text: projected + ". " + note})
		}
	}
	for _, debt := range outlook.Payoffs {
		add(debt.Name, cmp.Or(month("paid off in ", debt.Date), "no payoff date is projected"), debt.Note)
	}
	for _, goal := range outlook.Verdicts {
		date := cmp.Or(month("reached by ", goal.Date), "no date is projected")
		add(goal.Name, join("; ", amount(goal.Target, money, ""), date), goal.Note)
	}
	if len(notes) == 0 {
		return report.Section{}
	}
	intro := report.Lines(report.Paragraph,
		"The dates above are the plan's own. The plan's page in the window shows what Turnout projects "+
			"from the plan's amounts, month by month:")
	return report.Section{Heading: "What the projection says", Lines: append(intro, notes...)}
}

package writeup

import (
	"fmt"
	"strings"

	"turnout/backend/model"
	"turnout/backend/report"
	"turnout/backend/report/number"
	"turnout/backend/tune"
	"turnout/backend/tune/search"
)

// Tuning lays out the result of a tuning: the answer, the rule, the cautions, the picture and its figures.
func Tuning(r *tune.Result) report.Document {
	document := report.Document{
		Title: fmt.Sprintf("A rule for skipping %s in %s", r.Step, r.Pipeline),
		Subtitle: fmt.Sprintf("learnt from %s · tested on %s · experiment %s",
			number.Plural(r.Learners, "persona"), number.Count(r.HeldOut), r.ID),
	}
	document.Add(report.Section{Style: report.Lead, Lines: report.Lines(report.Paragraph, strings.Split(r.Sentence, "\n")...)})
	if r.Rule != nil {
		document.Add(report.Section{Heading: "The rule", Lines: []report.Line{
			{Kind: report.Verbatim, Text: r.Rule.When}, {Kind: report.Paragraph, Text: r.Rule.Reason + "."},
		}})
	}
	document.Add(cautions(r.Cautions...))
	bills := []string{BillLine(model.Bill{Usage: r.Billed, UnknownAttempts: r.UnknownAttempts})}
	if r.JudgeBilled.Calls > 0 {
		bills = append(bills, "Judges, apart from that: "+spent(r.JudgeBilled)+".")
	}
	bill := report.Section{Lines: report.Lines(report.Paragraph, bills...)}
	picture, err := r.Chart()
	if err != nil { // there are no figures yet
		document.Add(bill)
		return document
	}
	bill.Lines = append(bill.Lines, report.Line{
		Kind: report.Verbatim, Only: report.Terminal,
		Text: "For a report with the chart: turnout export " + r.ID + " --out report.html",
	})
	figure := &report.Figure{Name: picture.Name, Caption: picture.Caption, SVG: func() []byte { return picture.SVG("paper") }}
	document.Add(report.Section{Heading: picture.Title, Figure: figure}, waysOfSkipping(r), bill, methods(r.Methods))
	return document
}

func waysOfSkipping(r *tune.Result) report.Section {
	table := &report.Table{
		Columns: []report.Column{
			{Name: "Rule"}, {Name: "Skipped", Numeric: true}, {Name: r.Effort.Label, Numeric: true},
			{Name: "Saved", Numeric: true}, {Name: r.Quality.Label, Numeric: true}, {Name: "Loss", Numeric: true},
			{Name: "p", Numeric: true},
		},
		Note:   "Means for a run. The p-value is that of the test that the loss is within the margin.",
		Caveat: strings.Join(r.Cautions, " "),
	}
	add := func(name string, point tune.Point, p *float64) {
		table.Rows = append(table.Rows, []string{
			name, number.Share(point.Skipped), number.In(r.Effort.Unit)(point.Cost), number.Share(point.Saved),
			number.In(r.Quality.Unit)(point.Quality), number.ChangeIn(r.Quality.Unit)(point.Loss), number.PValue(p),
		})
	}
	add("Always call", *r.Calling, nil)
	if r.Current != nil {
		add("Your rule", r.Current.Point, r.Current.P)
	}
	if r.Rule != nil {
		add("The found rule", r.Rule.Point, r.Rule.P)
	}
	if r.Rule == nil || r.Rule.When != search.Always {
		add("Always skip", r.Skipping.Point, r.Skipping.P)
	}
	return report.Section{Heading: "On the " + number.Plural(r.HeldOut, "held-out persona"), Table: table}
}

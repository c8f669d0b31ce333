package writeup

import (
	"cmp"
	"strings"

	"turnout/backend/report"
	"turnout/backend/study"
)

// Launch lays out a study's checklist, and what to enter in Prolific's form.
func Launch(checklist []study.ChecklistPoint, form []study.FormField) report.Document {
	marks := map[study.Verdict]string{study.Fine: "Fine", study.Advice: "Note", study.Doubt: "Check", study.Flaw: "Flaw"}
	points := report.Section{Heading: "Checklist"}
	for _, point := range checklist {
		points.Lines = append(points.Lines, report.Line{Kind: report.Row, Label: marks[point.Verdict], Text: point.Text})
	}
	fields := report.Section{Heading: "Prolific's form"}
	for _, field := range form {
		label := field.Label
		if field.Note != "" {
			label += " (" + field.Note + ")"
		}
		// A value is never wrapped, so that it can be copied.
		fields.Lines = append(fields.Lines, report.Line{Kind: report.Paragraph, Text: label + ":"})
		for line := range strings.SplitSeq(cmp.Or(field.Value, "Give --url to see it."), "\n") {
			fields.Lines = append(fields.Lines, report.Line{Kind: report.Verbatim, Text: line, Depth: 1})
		}
	}
	var document report.Document
	document.Add(points, fields)
	return document
}

func pointTexts(points []study.ChecklistPoint) (texts []string) {
	for _, point := range points {
		texts = append(texts, point.Text)
	}
	return texts
}

// Payments lays out whom to approve on Prolific, and whom to look at.
func Payments(payments *study.Payments) report.Document {
	approve := report.Section{Heading: "Approve"}
	for _, payment := range payments.Approve {
		approve.Lines = append(approve.Lines, report.Line{Kind: report.Verbatim, Text: payment.ProlificID})
	}
	review := report.Section{Heading: "Look at"}
	for _, payment := range payments.Review {
		review.Lines = append(review.Lines, report.Line{Kind: report.Row, Label: payment.ProlificID, Text: payment.Reason})
	}
	var document report.Document
	document.Add(report.Section{Lines: report.Lines(report.Paragraph, payments.Summary)}, approve, review)
	return document
}

package toolbox

import (
	"fmt"

	"turnout/backend/finance/audit"
	"turnout/backend/finance/plandoc"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// Document lays out the plan for people, after the facts that it rests on and before its outcome and its audit,
// which may be nil. The facts of an imported run cannot be corrected, so for such a run it does not say how to.
func (o RunOutputs) Document(scored *Audit, imported bool) (report.Document, error) {
	plan, household, err := o.Read()
	if err != nil {
		return report.Document{}, err
	}
	summary, err := o.Understood()
	if err != nil {
		return report.Document{}, err
	}
	profile, err := o.profile()
	if err != nil {
		return report.Document{}, err
	}

	played, err := o.Outcome()
	if err != nil {
		return report.Document{}, err
	}

	facts := plandoc.Facts(summary)
	facts.ChecksResult = true
	switch {
	case summary.FromReader || imported:
	case scored != nil && scored.Confirmed:
		facts.Lines = append(facts.Lines, report.Line{Kind: report.Paragraph, Text: "A person has confirmed these facts."})
	default:
		facts.Lines = append(facts.Lines, report.Line{
			Kind: report.Paragraph, Only: report.Terminal,
			Text: `To correct or confirm these, start "turnout" and open this run under Runs.`,
		})
	}

	var document report.Document
	document.Add(facts)
	document.Add(plandoc.Plan(plan, household.Money)...)
	document.Add(plandoc.Projection(audit.ComputeOutlook(profile, plan, o.Setting), household.Money))
	document.Add(played.section())
	if scored != nil {
		document.Add(scored.section())
	}
	return document, nil
}

func (a *Audit) section() report.Section {
	if a.Score == nil {
		return report.Section{
			Heading: "Audit", Lines: report.Lines(report.Paragraph, "The facts allow no check."), ChecksResult: true,
		}
	}
	lines := report.Lines(report.Paragraph, "The score rests on "+a.RestsOn()+".")
	for _, finding := range a.Findings {
		lines = append(lines, report.Line{Kind: report.Bullet, Label: finding.Severity, Text: finding.Message})
	}
	heading := fmt.Sprintf("Audit: %s of 100, on %s of its checks", number.Fixed(*a.Score, 0), number.Percent(a.Coverage))
	return report.Section{Heading: heading, Lines: lines, ChecksResult: true}
}

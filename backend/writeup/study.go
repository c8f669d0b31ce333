package writeup

import (
	"fmt"

	"turnout/backend/report"
	"turnout/backend/report/number"
	"turnout/backend/study"
)

// Study lays out a study's design and, once it has a participant, its results so far.
func Study(s *study.Overview, results *study.Results, participants []study.ParticipantSummary) report.Document {
	design, noun := s.Design, s.Design.ResultNoun()
	task := "rates one " + noun
	if design.Task == study.Choose {
		task = "chooses between two " + noun + "s"
	}
	workload := fmt.Sprintf("Quota: %s. Items for each participant: %d, in which she %s.",
		number.Count(design.Quota), design.Items, task)

	var document report.Document
	document.Add(report.Section{
		Heading: fmt.Sprintf("Study %s, version %d: %s", s.ID, s.Version, design.Name),
		Lines:   report.Lines(report.Paragraph, s.Inventory.Summary, workload, s.Effort.Summary, s.Power.Summary),
	})
	if stopped := s.Admission.Stopped; stopped != "" {
		document.AddList("Nobody new is admitted", stopped)
	}
	document.AddList("Before you open it", pointTexts(s.Objections())...)
	document.AddList("The "+noun+"s", append(planNotes(s), s.Cautions...)...)
	document.AddList("Withheld from participants ("+number.Count(s.Inventory.Withheld)+" in all)", s.Inventory.Examples...)
	document.AddList("Participants' own words go to", s.Recipients.Providers...)
	document.AddList("Completion codes for Prolific", "done: "+design.Prolific.Done,
		"no consent: "+design.Prolific.NoConsent, "failed attention checks: "+design.Prolific.FailedChecks)
	if s.FrozenAt == nil {
		document.Add(report.Section{Lines: report.Lines(report.Verbatim,
			"Check it with: turnout study check "+s.ID, "Open it with: turnout study serve "+s.ID)})
	} else {
		document.Add(studyResults(results))
	}

	var problems []string
	for _, participant := range participants {
		if participant.Problem != "" {
			problems = append(problems, participant.ID+": "+participant.Problem)
		}
	}
	document.AddList("Got no "+noun, problems...)
	return document
}

// planNotes says for each pipeline how long its plans are, and which phrases give it away.
func planNotes(s *study.Overview) []string {
	var notes []string
	for _, plans := range s.Inventory.Plans {
		note := fmt.Sprintf("%s: %s words on average (%s to %s).",
			plans.Pipeline, number.Fixed(plans.MeanWords, 0), number.Count(plans.MinWords), number.Count(plans.MaxWords))
		for _, giveaway := range plans.Giveaways {
			note += fmt.Sprintf(" “%s” gives it away in %d of %d.", giveaway.Phrase, giveaway.Plans, plans.Scanned)
		}
		notes = append(notes, note)
	}
	return notes
}

func studyResults(results *study.Results) report.Section {
	p := results.Progress
	texts := []string{
		results.Headline + ". " + results.Detail,
		fmt.Sprintf("Done: %s of %s. Under way: %s. Dropped out: %s. Refused: %s. Withdrawn: %s.",
			number.Count(p.Done), number.Count(p.Quota), number.Count(p.UnderWay), number.Count(p.DroppedOut),
			number.Count(p.Refused), number.Count(p.Withdrawn)),
	}
	if p.FailedChecks > 0 {
		texts[1] += fmt.Sprintf(" Finished with the code for failed checks, and so not counted as done: %s.",
			number.Count(p.FailedChecks))
	}
	texts[1] += fmt.Sprintf(" Analysed: %s.", number.Count(p.Analysed))
	for _, excluded := range p.Excluded {
		if excluded.N > 0 {
			texts[1] += fmt.Sprintf(" Excluded (%s): %s.", excluded.Label, number.Count(excluded.N))
		}
	}
	if results.Interim {
		texts = append(texts, "These are interim. Stopping because of them would make a false finding more likely.")
	}
	return report.Section{Heading: "Results", Lines: report.Lines(report.Paragraph, texts...)}
}

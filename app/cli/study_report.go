package cli

import (
	"context"
	"fmt"

	"turnout/backend/export"
	"turnout/backend/study"
)

func (p *parts) printStudy(ctx context.Context, id string, asJSON bool) error {
	overview, err := p.Studies.Overview(ctx, id)
	if err != nil {
		return err
	}
	results, err := p.Studies.Results(ctx, id)
	if err != nil {
		return err
	}
	if asJSON {
		return export.NewEncoder(stdout()).Encode(struct {
			*study.Overview
			Results *study.Results `json:"results"`
		}{overview, results})
	}
	var out page
	out.study(overview, results)
	standings, err := p.Studies.Standings(ctx, id)
	if err != nil {
		return err
	}
	var problems []string
	for _, one := range standings {
		if one.Problem != "" {
			problems = append(problems, one.ID+": "+one.Problem)
		}
	}
	out.list("Got no plan", problems)
	_, err = fmt.Print(printable(out.String()))
	return err
}

func (p *page) study(s *study.Overview, results *study.Results) {
	d, progress := s.Design, results.Progress
	p.heading(fmt.Sprintf("Study %s, version %d: %s", s.ID, s.Version, d.Name))
	p.paragraph("  ", s.Survey.Summary)
	task := map[study.Task]string{study.Choose: "chooses between two plans", study.Rate: "rates one plan"}[d.Task]
	p.paragraph("  ", fmt.Sprintf("Quota: %d. Items for each participant: %d, in which she %s.", d.Quota, d.Items, task))
	p.paragraph("  ", s.Power.Summary)

	var looks []string
	for _, look := range s.Survey.Plans {
		text := fmt.Sprintf("%s: %.0f words on average (%d to %d).",
			look.Pipeline, look.MeanWords, look.MinWords, look.MaxWords)
		for _, giveaway := range look.Giveaways {
			text += fmt.Sprintf(" “%s” gives it away in %d of %d.", giveaway.Phrase, giveaway.Plans, look.Scanned)
		}
		looks = append(looks, text)
	}
	p.list("The plans", append(looks, s.Cautions...))
	p.list(fmt.Sprintf("Withheld from participants (%d in all)", s.Survey.Withheld), s.Survey.Examples)
	p.list("Participants' own words go to", s.Recipients.Providers)
	p.list("Completion codes for Prolific", []string{
		"done: " + d.Prolific.Done, "no consent: " + d.Prolific.NoConsent,
		"failed attention checks: " + d.Prolific.FailedChecks,
	})
	if s.FrozenAt == nil {
		p.heading("Open it with: turnout study serve " + s.ID)
		return
	}
	p.heading("Results")
	p.paragraph("  ", results.Headline+". "+results.Detail)
	p.paragraph("  ", fmt.Sprintf("Done: %d of %d. Under way: %d. Dropped out: %d. Refused: %d. Withdrawn: %d. Analysed: %d.",
		progress.Done, progress.Quota, progress.UnderWay, progress.DroppedOut, progress.Refused,
		progress.Withdrawn, progress.Analysed))
	if results.Interim {
		p.paragraph("  ", "These are interim. Stopping because of them would make a false finding more likely.")
	}
}

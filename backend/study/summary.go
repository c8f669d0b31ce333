package study

import (
	"context"
	"slices"
	"time"
)

// ParticipantSummary is one row of the researcher's list of participants.
type ParticipantSummary struct {
	ID string `json:"id"`
	Enrolment
	Source       string `json:"source,omitempty"`
	Items        int    `json:"items" doc:"How many items she has answered"`
	FailedChecks int    `json:"failed_checks"`
	Exclusion    string `json:"exclusion,omitempty" doc:"Why the analysis leaves her out"`
	Problem      string `json:"problem,omitempty" doc:"The error of her own runs, if her plans could not be made"`
}

// The reasons for which the analysis leaves out someone who finished.
const (
	failedAttention = "failed attention checks"
	tooFast         = "too fast"
)

func (d Design) summarize(p Participant, now time.Time) ParticipantSummary {
	s := ParticipantSummary{ID: p.ID, Enrolment: p.Enrolment, Source: p.Source, FailedChecks: d.failedChecks(p.Answers)}
	var seconds []float64
	for _, answer := range p.Answers {
		if answer.Item != nil {
			seconds = append(seconds, answer.Seconds)
		}
	}
	slices.Sort(seconds)
	s.Items = len(seconds)
	switch rules := d.Exclusions; {
	case p.underWay(now):
		s.Exclusion = "under way"
	case p.Status == Active:
		s.Exclusion = "dropped out"
	case !p.finished() || s.Items == 0:
		s.Exclusion = string(p.Status)
	case rules.FailedChecks > 0 && s.FailedChecks >= rules.FailedChecks:
		s.Exclusion = failedAttention
	case (seconds[(s.Items-1)/2]+seconds[s.Items/2])/2 < float64(rules.MedianSeconds):
		s.Exclusion = tooFast
	}
	return s
}

func (p Enrolment) finished() bool { return p.Status == Done || p.Status == FailedChecks }

// ParticipantSummaries lists the participants who consented, in order of arrival.
func (r *Runner) ParticipantSummaries(ctx context.Context, id string) ([]ParticipantSummary, error) {
	s, participants, err := r.loadWithParticipants(ctx, id)
	summaries := []ParticipantSummary{}
	for _, p := range participants {
		summary := s.Design.summarize(p, r.now())
		if p.Status == Unserved {
			summary.Problem = r.runError(ctx, s, p)
		}
		if p.Status != Refused {
			summaries = append(summaries, summary)
		}
	}
	return summaries, err
}

// runError returns the first error among a participant's own runs, or "".
func (r *Runner) runError(ctx context.Context, s *loadedStudy, p Participant) string {
	for place := range s.ownPipelines(p.Slot) {
		if stored, err := r.store.Run(ctx, OwnRunID(p.ID, place)); err == nil && stored.Error != "" {
			return stored.Error
		}
	}
	return ""
}

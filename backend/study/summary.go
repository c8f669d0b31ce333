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
	misunderstood   = "failed comprehension"
	tooFast         = "too fast"
)

func (d Design) summarize(p Participant, now time.Time) ParticipantSummary {
	s := ParticipantSummary{ID: p.ID, Enrolment: p.Enrolment, Source: p.Source, FailedChecks: d.failedChecks(p.Answers)}
	s.Items = len(p.itemSeconds())
	switch rules := d.Exclusions; {
	case p.underWay(now):
		s.Exclusion = "under way"
	case p.Status == Active:
		s.Exclusion = "dropped out"
	case !p.finished() || s.Items == 0:
		s.Exclusion = string(p.Status)
	case rules.FailedChecks > 0 && s.FailedChecks >= rules.FailedChecks:
		s.Exclusion = failedAttention
	case countFailed(d.comprehensionChecks(), p.Answers) > 0:
		s.Exclusion = misunderstood
	case d.wasTooFast(p):
		s.Exclusion = tooFast
	}
	return s
}

// itemSeconds returns the time that a participant took on each item.
func (p Participant) itemSeconds() (seconds []float64) {
	for _, answer := range p.Answers {
		if answer.Item != nil {
			seconds = append(seconds, answer.Seconds)
		}
	}
	return seconds
}

// medianSeconds returns a participant's median time on an item, or 0 if she has answered none.
func (p Participant) medianSeconds() float64 {
	seconds := slices.Sorted(slices.Values(p.itemSeconds()))
	if len(seconds) == 0 {
		return 0
	}
	return (seconds[(len(seconds)-1)/2] + seconds[len(seconds)/2]) / 2
}

func (d Design) wasTooFast(p Participant) bool {
	return p.medianSeconds() < float64(d.Exclusions.MedianSeconds)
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

package study

import (
	"context"
	"slices"
	"time"
)

// Standing is a participant as the researcher's list shows her.
type Standing struct {
	ID string `json:"id"`
	Place
	Source       string `json:"source,omitempty"`
	Items        int    `json:"items" doc:"Those that she has answered"`
	FailedChecks int    `json:"failed_checks"`
	Exclusion    string `json:"exclusion,omitempty" doc:"Why the analysis leaves her out"`
	Problem      string `json:"problem,omitempty" doc:"Why her own plans could not be made, where her runs say"`
}

// The reasons for which the analysis leaves out someone who finished.
const (
	failedAttention = "failed attention checks"
	tooFast         = "too fast"
)

func (d Design) standing(p Participant, now time.Time) Standing {
	s := Standing{ID: p.ID, Place: p.Place, Source: p.Source, FailedChecks: d.failedChecks(p.Answers)}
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

func (p Place) finished() bool { return p.Status == Done || p.Status == FailedChecks }

// Standings lists those who consented, in order of arrival.
func (r *Runner) Standings(ctx context.Context, id string) ([]Standing, error) {
	s, participants, err := r.read(ctx, id)
	standings := []Standing{}
	for _, p := range participants {
		standing := s.Design.standing(p, r.now())
		if p.Status == Unserved {
			standing.Problem = r.problem(ctx, s, p)
		}
		if p.Status != Refused {
			standings = append(standings, standing)
		}
	}
	return standings, err
}

func (r *Runner) problem(ctx context.Context, s *loaded, p Participant) string {
	for place := range s.ownPipelines(p.Slot) {
		if stored, err := r.store.Run(ctx, OwnRun(p.ID, place)); err == nil && stored.Error != "" {
			return stored.Error
		}
	}
	return ""
}

package store

import (
	"context"
	"errors"

	"turnout/backend/run"
)

// Interrupted names the work that stopped because its process ended, and that can be resumed.
type Interrupted struct {
	Runs        []string `json:"runs" nullable:"false"`
	Experiments []string `json:"experiments" nullable:"false" doc:"Batches included"`
}

// Interrupted lists the interrupted work. It leaves out imported work and participants' own runs.
func (s *Store) Interrupted(ctx context.Context) (Interrupted, error) {
	runs, runsErr := collect(ctx, s, plain[string],
		`SELECT id FROM runs WHERE status = 'interrupted' AND experiment IS NULL AND NOT imported AND `+notParticipants)
	experiments, err := readExperiments(ctx, s, `AND status = 'interrupted'`)
	work := Interrupted{runs, []string{}}
	for _, e := range experiments {
		if e.Status == run.Interrupted && !e.Imported {
			work.Experiments = append(work.Experiments, e.ID)
		}
	}
	return work, errors.Join(runsErr, err)
}

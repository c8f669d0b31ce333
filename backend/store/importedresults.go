package store

import (
	"context"
	"errors"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/run"
)

const withFingerprint = `AND body ->> '$.made_elsewhere.fingerprint' = ?`

// ExperimentWith returns the experiment whose results, which were made elsewhere, have a fingerprint, or nil.
func (s *Store) ExperimentWith(ctx context.Context, fingerprint string) (*experiment.Experiment, error) {
	found, err := readExperiments(ctx, s, withFingerprint, fingerprint)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// DraftResults begins an experiment of results that were made elsewhere. The draft is this process's, so
// MarkInterrupted erases it with its runs if the process ends before FinishResults.
func (s *Store) DraftResults(id string, pins []*run.Pin) error {
	return s.writer.commit(func(t *tx) error {
		err := s.addToDraft(t, id, 0, nil)
		for _, pin := range pins {
			err = errors.Join(err, addPin(t, pin), t.exec(`INSERT OR IGNORE INTO experiment_pins VALUES (?, ?)`, id, pin.ID))
		}
		return err
	})
}

// PrepareResults encodes runs that have no calls, and returns a function that commits them.
func (s *Store) PrepareResults(runs []*run.Run) (store func() error, err error) {
	rows := make([]runRow, len(runs))
	for i, r := range runs {
		rows[i], err = s.packRun(r, emptyThread(r.Persona.Text))
		if err != nil {
			return nil, err
		}
	}
	return func() error {
		return s.writer.commit(func(t *tx) error {
			for _, row := range rows {
				if err := row.save(t); err != nil {
					return err
				}
			}
			return nil
		})
	}, nil
}

// FinishResults turns a draft into an experiment, unless another import has stored the same results meanwhile.
func (s *Store) FinishResults(design experiment.Design) error {
	return s.writer.commit(func(t *tx) error {
		same, err := readExperiments(context.Background(), t, withFingerprint, design.Elsewhere.Fingerprint)
		if err != nil {
			return err
		}
		if len(same) > 0 {
			return fault.New(fault.Conflict, "another import has just stored these results, as experiment %s", same[0].ID)
		}
		return errors.Join(placeRuns(t, design),
			t.exec(`UPDATE experiments SET status = 'succeeded', owner = NULL WHERE id = ?`, design.ID))
	})
}

package store

import (
	"context"
	"errors"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/run"
)

// DeleteRun erases a run, and whatever only it referred to.
func (s *Store) DeleteRun(ctx context.Context, id string) error {
	return s.erase(ctx, func(t *tx) error {
		found, err := first(ctx, t, summaryFields, `SELECT `+summaryColumns+fromRuns+`WHERE runs.id = ?`, id)
		switch {
		case err != nil:
			return err
		case found == nil:
			return noSuchRun(id)
		case found.Status == run.Running:
			return fault.New(fault.Conflict, "run %s is running; cancel it first", id)
		case found.Experiment != "":
			return deleteFromBatch(ctx, t, found.Experiment, id)
		}
		return errors.Join(deleteRuns(ctx, t, "id", id), deleteUnreferenced(t))
	})
}

func deleteFromBatch(ctx context.Context, t *tx, id, runID string) error {
	batch, err := readExperiment(ctx, t, id)
	switch {
	case fault.CodeOf(err) == fault.NotFound: // the run was imported without its experiment
		return errors.Join(deleteRuns(ctx, t, "id", runID), deleteUnreferenced(t))
	case err != nil:
		return err
	case !batch.IsBatch():
		return fault.New(fault.Conflict,
			"run %s counts in experiment %s, whose numbers would change without it; delete the whole experiment", runID, id)
	case batch.Status == run.Running:
		return fault.New(fault.Conflict, "run %s is part of batch %s, which is running; cancel that first", runID, id)
	case batch.Progress.Total == 1:
		return deleteExperiment(ctx, t, id)
	}
	batch.Deleted++
	return errors.Join(
		t.exec(`UPDATE experiments SET body = ? WHERE id = ?`, asJSON{batch.Design}, id),
		t.exec(`DELETE FROM experiment_personas WHERE experiment = ? AND position = ?`, id, batch.Place(runID)),
		deleteRuns(ctx, t, "id", runID),
		releaseThreads(t, `thread = ?`, experiment.JudgeThread(id, runID)),
		deleteUnreferenced(t),
	)
}

// DeleteExperiment erases an experiment with its runs. Forks of them stay.
func (s *Store) DeleteExperiment(ctx context.Context, id string) error {
	return s.erase(ctx, func(t *tx) error {
		running, err := first(ctx, t, plain[bool],
			`SELECT status = 'running' OR EXISTS (SELECT 1 FROM runs WHERE experiment = ?1 AND status = 'running')
			FROM experiments WHERE id = ?1`, id)
		switch {
		case err != nil:
			return err
		case running == nil:
			return noSuchExperiment(id)
		case *running:
			return fault.New(fault.Conflict, "experiment %s is running; cancel it first", id)
		}
		return deleteExperiment(ctx, t, id)
	})
}

// erase commits a deletion, and then empties the write-ahead log, which would otherwise keep the deleted bytes.
func (s *Store) erase(ctx context.Context, apply func(*tx) error) error {
	if err := s.writer.commit(apply); err != nil {
		return err
	}
	_, err := s.db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

func deleteExperiment(ctx context.Context, t *tx, id string) error {
	if err := deleteRuns(ctx, t, "experiment", id); err != nil {
		return err
	}
	personaTexts, err := collect(ctx, t, plain[int64],
		`DELETE FROM experiment_personas WHERE experiment = ? RETURNING persona_text`, id)
	if err != nil {
		return err
	}
	return errors.Join(
		// An experiment that was killed may have calls whose runs were never stored.
		releaseThreads(t, `thread >= ?1 AND thread < ?1 || '.'`, id),
		releasePersonaTexts(t, personaTexts...),
		t.exec(`DELETE FROM experiments WHERE id = ?`, id),
		t.exec(`DELETE FROM settings WHERE name = ?`, tunedFileSetting(id)),
		deleteUnreferenced(t),
	)
}

func deleteRuns(ctx context.Context, t *tx, column, value string) error {
	type owned struct {
		thread      string
		personaText int64
	}
	deleted, err := collect(ctx, t, func(r *owned) []any { return []any{&r.thread, &r.personaText} },
		`DELETE FROM runs WHERE `+column+` = ? RETURNING thread, persona_text`, value)
	if err != nil {
		return err
	}
	for _, r := range deleted {
		err := errors.Join(releaseThreads(t, `thread = ?`, r.thread), releasePersonaTexts(t, r.personaText))
		if err != nil {
			return err
		}
	}
	return nil
}

// releaseThreads deletes the calls of the selected threads that have no run left.
func releaseThreads(t *tx, condition, value string) error {
	return t.exec(`DELETE FROM calls WHERE `+condition+
		` AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.thread = calls.thread)`, value)
}

// releasePersonaTexts deletes those of the texts that nothing refers to any more.
func releasePersonaTexts(t *tx, ids ...int64) error {
	for _, id := range ids {
		err := t.exec(`DELETE FROM persona_texts WHERE id = ?1
			AND NOT EXISTS (SELECT 1 FROM runs WHERE persona_text = ?1)
			AND NOT EXISTS (SELECT 1 FROM experiment_personas WHERE persona_text = ?1)
			AND NOT EXISTS (SELECT 1 FROM set_members WHERE persona_text = ?1)`, id)
		if err != nil {
			return err
		}
	}
	return nil
}

// deleteUnreferenced deletes the rows of the small tables that nothing refers to any more.
func deleteUnreferenced(t *tx) error {
	return errors.Join(
		t.exec(`DELETE FROM experiments WHERE status = 'draft' AND owner IS NULL
			AND NOT EXISTS (SELECT 1 FROM runs WHERE experiment = experiments.id)`),
		t.exec(`DELETE FROM frames WHERE NOT EXISTS (SELECT 1 FROM calls WHERE frame = frames.id)`),
		t.exec(`DELETE FROM pins WHERE NOT EXISTS (SELECT 1 FROM runs WHERE pin = pins.id)
			AND id NOT IN (SELECT pin FROM experiment_pins)`),
		t.exec(`DELETE FROM budgets WHERE NOT EXISTS (SELECT 1 FROM runs WHERE id = payer)
			AND payer NOT IN (SELECT id FROM experiments)`),
	)
}

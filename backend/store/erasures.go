package store

import (
	"context"
	"errors"
	"time"

	"github.com/gofrs/flock"

	"turnout/backend/fault"
	"turnout/backend/study"
)

// Erase erases participants from the database and its copies, and lists them so that no restore or import brings them
// back.
func (s *Store) Erase(ctx context.Context, participants []study.Remains) error {
	if _, err := addWithdrawals(s.home, participants); err != nil {
		return err
	}
	return s.eraseAndScrub(ctx, func(t *tx) error { return errors.Join(applyWithdrawals(t, participants), noteErasure(t)) })
}

// DeleteStudy erases a study with its participants, their answers and their runs. Backups and copies keep it.
func (s *Store) DeleteStudy(ctx context.Context, id string) error {
	if _, err := s.withdrawals(ctx); err != nil { // lists those whose records are about to go
		return err
	}
	return s.eraseAndScrub(ctx, func(t *tx) error {
		described, err := collect(context.WithoutCancel(ctx), t, plain[string],
			`SELECT id FROM participants WHERE study = ? AND situation != ''`, id)
		for _, participant := range described {
			err = errors.Join(err, eraseParticipant(t, participant))
		}
		return errors.Join(err, t.exec(`DELETE FROM studies WHERE id = ?`, id), noteErasure(t))
	})
}

func (s *Store) eraseAndScrub(ctx context.Context, apply func(*tx) error) error {
	if err := s.MarkInterrupted(ctx); err != nil {
		return err
	}
	if err := s.writer.commit(apply); err != nil {
		return err
	}
	return s.Scrub(ctx)
}

func eraseParticipant(t *tx, participant string) error {
	ctx, thread := context.Background(), study.Thread(participant)
	running, err := first(ctx, t, plain[int], `SELECT 1 FROM runs WHERE thread = ? AND status = 'running'`, thread)
	if err != nil {
		return err
	}
	if running != nil { // the run would store her words again
		return fault.New(fault.Conflict, "the plans of participant %s are being written; try again in a minute",
			participant)
	}
	return errors.Join(
		t.exec(`UPDATE participants SET status = 'withdrawn', cost_usd = `+spentBy+`, page = 0, seen_at = started_at,
			source = '', terms = '', prolific = NULL, situation = '', plans = NULL WHERE id = ?1`, participant,
			study.OwnRunID(participant, 0)),
		deleteAnswers(t, participant), deleteRuns(ctx, t, "thread", thread), deleteUnreferenced(t), noteErasure(t),
	)
}

func deleteAnswers(t *tx, participant string) error {
	return t.exec(`DELETE FROM answers WHERE participant = (SELECT seq FROM participants WHERE id = ?)`, participant)
}

func noteErasure(t *tx) error { return t.exec(`INSERT INTO erasures DEFAULT VALUES`) }

// pendingErasure returns the id of the last erasure whose bytes may still be in a database, or nil.
func pendingErasure(ctx context.Context, from preparer) (*int64, error) {
	return first(ctx, from, plain[int64], `SELECT id FROM erasures ORDER BY id DESC LIMIT 1`)
}

// lockCopies lets one restore or scrub at a time make copies of the database. It removes what a killed one left.
func lockCopies(home string) (*flock.Flock, error) {
	lock, err := takeLock(home, "scrub")
	if err != nil {
		return nil, err
	}
	if err := removeUnfinishedCopies(home); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

// Scrub rewrites the database and its copies if an erasure may have left bytes in them. SQLite's secure deletion
// overwrites a row, but not the old copies that were left behind when the row moved between pages. One rewrite covers
// all pending erasures.
func (s *Store) Scrub(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	lock, err := lockCopies(s.home)
	if err != nil {
		return err
	}
	defer lock.Close()
	last, err := pendingErasure(ctx, s)
	if last == nil {
		return err
	}
	withdrawn, err := s.withdrawals(ctx)
	if err != nil {
		return err
	}
	if err := s.rewrite(ctx); err != nil {
		return fault.New(fault.Failed,
			"the data are deleted, but traces may remain in the file until it is rewritten, which failed: %w. "+
				"Free some disk space, and withdraw again", err)
	}
	if err := s.scrubCopies(ctx, withdrawn); err != nil {
		return err
	}
	return s.writer.commit(func(t *tx) error { return t.exec(`DELETE FROM erasures WHERE id <= ?`, *last) })
}

// eraseStaged erases participants from a staged backup, and rewrites it if it held any.
func (s *Store) eraseStaged(ctx context.Context, withdrawn []study.Remains) error {
	if err := s.writer.commit(func(t *tx) error { return applyWithdrawals(t, withdrawn) }); err != nil {
		return err
	}
	return s.Scrub(ctx)
}

func (s *Store) rewrite(ctx context.Context) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.ExecContext(ctx, `PRAGMA temp_store = FILE; VACUUM`) // keeps VACUUM's copy out of memory
	_, restoreErr := conn.ExecContext(ctx, `PRAGMA temp_store = MEMORY`)
	if err != nil || restoreErr != nil {
		return errors.Join(err, restoreErr)
	}
	// If another checkpoint is running, this one gives up at once. It reports that in its result, not as an error.
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var busy, frames, copied int
		err := conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &copied)
		if err != nil || busy == 0 {
			return err
		}
	}
	return errors.New("another program keeps the database open for reading")
}

package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"turnout/backend/fault"
)

// scrubCopies erases withdrawn participants from the copies that Turnout keeps in the data folder.
func (s *Store) scrubCopies(ctx context.Context) error {
	var withdrawn string
	var earliest *int64
	_, err := first(ctx, s, func(*struct{}) []any { return []any{&withdrawn, &earliest} },
		`SELECT json_group_array(id), min(started_at) FROM participants WHERE status = 'withdrawn'`)
	if earliest == nil {
		return err
	}
	copies, err := s.Copies()
	for _, kept := range copies {
		path := filepath.Join(s.home, copiesFolder, kept.Name)
		// A copy that was made before any of them took part cannot hold their data.
		if file, err := os.Stat(path); err == nil && file.ModTime().Unix()+clockSlack < *earliest/1000 {
			continue
		}
		holds, failure := copyHolds(ctx, path, withdrawn)
		if holds {
			failure = s.cleanCopy(ctx, path)
		}
		if failure != nil {
			err = errors.Join(err,
				fault.New(fault.Failed,
					"a participant who withdrew may remain in the copy %s, which cannot be cleaned (%w); delete it in Settings",
					path, failure))
		}
	}
	return err
}

// clockSlack is the margin, in seconds, for the clock of another machine that may have collected a session.
const clockSlack = 24 * 60 * 60

// copyHolds reports whether a copy has data of any of the participants, whose ids are given as a JSON list.
func copyHolds(ctx context.Context, path, participants string) (holds bool, err error) {
	db, err := sql.Open("sqlite", address(path, url.Values{"mode": {"rw"}}))
	if err != nil {
		return false, err
	}
	defer db.Close()
	err = db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'participants')`).Scan(&holds)
	if !holds {
		return false, err
	}
	err = db.QueryRowContext(ctx,
		`SELECT EXISTS (SELECT 1 FROM participants WHERE status != 'withdrawn' AND id IN (SELECT value FROM json_each(?)))`,
		participants).Scan(&holds)
	return holds && err == nil, err
}

// cleanCopy replaces a copy with what restoring it would give.
func (s *Store) cleanCopy(ctx context.Context, path string) error {
	staged, err := stage(ctx, s.home, path, 0)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staged.home)
	// Migrating the staged database left a copy of it. That is removed first, or scrubbing would recurse for ever.
	err = os.RemoveAll(filepath.Join(staged.home, copiesFolder))
	if err == nil {
		err = s.carryWithdrawals(ctx, staged)
	}
	if err := errors.Join(err, staged.Close()); err != nil {
		return err
	}
	return os.Rename(filepath.Join(staged.home, databaseFile), path)
}

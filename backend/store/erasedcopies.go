package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"turnout/backend/download"
	"turnout/backend/fault"
	"turnout/backend/study"
)

// scrubCopies erases withdrawn participants from the copies that Turnout keeps in the data folder.
func (s *Store) scrubCopies(ctx context.Context, withdrawn []study.Remains) error {
	if len(withdrawn) == 0 {
		return nil
	}
	copies, err := s.Copies()
	for _, kept := range copies {
		path := filepath.Join(s.home, copiesFolder, kept.Name)
		holds, failure := copyHolds(ctx, path, withdrawn)
		if holds {
			failure = s.cleanCopy(ctx, path, withdrawn)
		}
		if failure != nil && (holds || !predates(path, withdrawn)) {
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

// predates reports whether a copy was made before any of the participants took part, and so cannot hold their data.
func predates(path string, withdrawn []study.Remains) bool {
	file, err := os.Stat(path)
	return err == nil && !slices.ContainsFunc(withdrawn, func(w study.Remains) bool {
		return w.StartedAt.Unix() <= file.ModTime().Unix()+clockSlack
	})
}

// copyHolds reports whether a copy has data of any of the participants, or was made halfway through an erasure.
func copyHolds(ctx context.Context, path string, withdrawn []study.Remains) (holds bool, err error) {
	err = readCopy(ctx, path, func(database preparer) error {
		pending, err := pendingErasure(ctx, database)
		holds = pending != nil
		for _, w := range withdrawn {
			if holds || err != nil {
				break
			}
			var records []string
			records, err = recordsOf(ctx, database, w)
			holds = len(records) > 0
		}
		return err
	})
	return holds, err
}

// readCopy calls read with a copy, unless the copy is of a format that had no studies.
func readCopy(ctx context.Context, path string, read func(preparer) error) error {
	db, err := sql.Open("sqlite", address(path, url.Values{"mode": {"rw"}}))
	if err != nil {
		return err
	}
	defer db.Close()
	database := &Store{db: db}
	hasStudies, err := first(ctx, database, plain[int], `SELECT 1 FROM sqlite_schema WHERE name = 'participants'`)
	if hasStudies == nil {
		return err
	}
	return read(database)
}

// eachDatabase calls read with the database, and then with each copy that can be read.
func (s *Store) eachDatabase(ctx context.Context, read func(preparer) error) error {
	if err := read(s); err != nil {
		return err
	}
	copies, err := s.Copies()
	for _, kept := range copies {
		_ = readCopy(ctx, filepath.Join(s.home, copiesFolder, kept.Name), read) // scrubCopies reports a damaged copy
	}
	return err
}

// cleanCopy replaces a copy with what restoring it would give.
func (s *Store) cleanCopy(ctx context.Context, path string, withdrawn []study.Remains) error {
	staged, err := stage(ctx, s.home, path, 0)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staged.home)
	if err := errors.Join(staged.eraseStaged(ctx, withdrawn), staged.Close()); err != nil {
		return err
	}
	return os.Rename(filepath.Join(staged.home, databaseFile), path)
}

// removeUnfinishedCopies deletes the temporary databases of a restore, a backup or a copy whose process was killed.
// The caller holds the lock of lockCopies, so no restore is under way.
func removeUnfinishedCopies(home string) (err error) {
	download.RemoveAbandoned(home)
	download.RemoveAbandoned(filepath.Join(home, copiesFolder))
	download.RemoveAbandoned(os.TempDir()) // a backup that was uploaded or downloaded waits there
	const earlierVersionsCopies = copiesFolder + "/.turnout-*"
	for _, pattern := range []string{stagingPrefix + "*", earlierVersionsCopies} {
		names, _ := fs.Glob(os.DirFS(home), pattern) // fails only on a malformed pattern
		for _, name := range names {
			err = errors.Join(err, os.RemoveAll(filepath.Join(home, name)))
		}
	}
	return err
}

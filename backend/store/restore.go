package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"turnout/backend/download"
	"turnout/backend/fault"
)

// transientSettings selects the settings that describe what is happening now, which a backup must not bring back.
const transientSettings = `name IN ('lab_session', 'open_studies')`

// stagingPrefix starts the name of the temporary folder in which a backup is made ready.
const stagingPrefix = ".restore-"

// Restore replaces a data folder's database with a backup, even if the database cannot be opened. It returns the
// path of the copy that it keeps of the former database.
func Restore(ctx context.Context, home, backup string) (kept string, err error) {
	s, err := Open(ctx, home, nil) // a restore reads no run, so it needs no domain
	if NeedsRestoring(err) {
		return replace(ctx, home, backup)
	}
	if err != nil {
		return "", err
	}
	kept, err = s.Restore(ctx, backup)
	return kept, errors.Join(err, s.Close())
}

// Restore replaces the database's content with a backup's. It does so in one transaction, so to other processes it
// is an ordinary change. It returns the path of the copy that it keeps of the former content.
func (s *Store) Restore(ctx context.Context, backup string) (kept string, err error) {
	lock, err := lockCopies(s.home)
	if err != nil {
		return "", Explain(err)
	}
	defer lock.Close()
	// SQLite copies pages into a database in WAL mode only if they are of its own size.
	var pageBytes int
	if err := s.db.QueryRowContext(ctx, "PRAGMA page_size").Scan(&pageBytes); err != nil {
		return "", Explain(err)
	}
	staged, err := stage(ctx, s.home, backup, pageBytes)
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staged.home)
	defer staged.Close()
	if err := s.MarkInterrupted(ctx); err != nil && !isDamaged(err) {
		return "", err
	}
	err = withPageCopier(ctx, s.db, func(database pageCopier) error {
		pages, err := database.NewRestore(address(filepath.Join(staged.home, databaseFile), nil))
		if err != nil {
			return err
		}
		// Copying no pages takes the write lock, so nothing can be stored between keeping the copy and the swap.
		_, err = pages.Step(0)
		if err == nil {
			kept, err = s.prepareSwap(ctx, staged)
		}
		if err == nil {
			_, err = pages.Step(-1)
		}
		return cmp.Or(err, pages.Finish())
	})
	return kept, Explain(err)
}

// prepareSwap carries into the staged database what must survive a restore, and keeps a copy of the present
// database. It skips whatever the present database is too damaged to tell.
func (s *Store) prepareSwap(ctx context.Context, staged *Store) (kept string, err error) {
	for _, step := range []func(context.Context, *Store) error{s.checkIdle, s.carryWithdrawals, s.carryState} {
		if err := step(ctx, staged); err != nil && !isDamaged(err) {
			return "", err
		}
	}
	return s.keepCopy(ctx, "before-restore")
}

func (s *Store) checkIdle(ctx context.Context, _ *Store) error {
	busy, err := first(ctx, s, plain[string],
		`SELECT id FROM experiments WHERE owner IS NOT NULL UNION ALL SELECT id FROM runs WHERE owner IS NOT NULL LIMIT 1`)
	if busy != nil {
		return fault.New(fault.Conflict,
			"nothing was restored, since %s is running; let it finish, or pause it, and try again", *busy)
	}
	return err
}

// carryWithdrawals keeps a backup from bringing back a participant who has withdrawn. If an erasure is unfinished, it
// stays noted, because the copies may still hold her.
func (s *Store) carryWithdrawals(ctx context.Context, staged *Store) error {
	withdrawn, err := s.withdrawals(ctx)
	if err != nil {
		return err
	}
	if err := staged.eraseStaged(ctx, withdrawn); err != nil {
		return err
	}
	pending, err := pendingErasure(ctx, s)
	if pending == nil {
		return err
	}
	return staged.writer.commit(noteErasure)
}

// carryState copies the cursor, so that live updates notice the restore. It also copies the transient settings, so
// that a restore neither starts nor ends a lab session, nor opens a study to the network.
func (s *Store) carryState(ctx context.Context, staged *Store) error {
	var cursor int64
	var settings string
	_, err := first(ctx, s, func(*struct{}) []any { return []any{&cursor, &settings} },
		`SELECT cursor, (SELECT json_group_object(name, value) FROM settings WHERE `+transientSettings+`) FROM changes`)
	if err != nil {
		return err
	}
	return staged.writer.commit(func(t *tx) error {
		return errors.Join(
			t.exec(`UPDATE changes SET cursor = ?`, cursor),
			t.exec(`INSERT INTO settings SELECT key, value FROM json_each(?)`, settings),
		)
	})
}

// replace moves aside a database that cannot be opened, and moves a backup in.
func replace(ctx context.Context, home, backup string) (kept string, err error) {
	lock, err := lockCopies(home)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	withdrawn, err := readWithdrawals(home)
	if err != nil {
		return "", err
	}
	staged, err := stage(ctx, home, backup, 0)
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staged.home)
	if err := errors.Join(staged.eraseStaged(ctx, withdrawn), staged.Close()); err != nil {
		return "", err
	}
	opening, err := lockForOpening(home)
	if err != nil {
		return "", err
	}
	defer opening.Close()
	if err := checkAlone(home); err != nil {
		return "", err
	}
	kept, err = newCopyPath(home, "unreadable")
	if err != nil {
		return "", err
	}
	path := filepath.Join(home, databaseFile)
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(path+suffix, kept+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, os.Rename(filepath.Join(staged.home, databaseFile), path)
}

// stage checks a backup, copies it to a temporary folder and opens the copy. Opening migrates it, and marks the
// work that was running when it was made as interrupted. The copy has pages of pageBytes; 0 keeps their size.
func stage(ctx context.Context, home, backup string, pageBytes int) (staged *Store, err error) {
	if _, err := os.Stat(backup); err != nil {
		return nil, fault.New(fault.Invalid, "cannot read %s: %w", backup, errors.Unwrap(err))
	}
	folder, err := os.MkdirTemp(home, stagingPrefix)
	if err != nil {
		return nil, Explain(err)
	}
	staged, err = openCopy(ctx, backup, folder, pageBytes)
	if err == nil {
		return staged, nil
	}
	if isFull(err) {
		err = errors.New("the disk has no room for it")
	}
	// The cause is not wrapped, or callers would take a damaged backup for a damaged database.
	refusal := fault.New(fault.Invalid, "the backup cannot be restored, and nothing was changed: %s", err.Error())
	return nil, errors.Join(refusal, os.RemoveAll(folder))
}

func openCopy(ctx context.Context, backup, folder string, pageBytes int) (*Store, error) {
	err := download.Replace(filepath.Join(folder, databaseFile), func(temp string) error {
		return copyChecked(ctx, backup, temp, pageBytes)
	})
	if err != nil {
		return nil, err
	}
	staged, err := open(ctx, folder)
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		os.RemoveAll(filepath.Join(folder, copiesFolder)), // a migration keeps a copy, which nobody needs here
		staged.writer.commit(func(t *tx) error { return t.exec(`DELETE FROM settings WHERE ` + transientSettings) }),
	)
	if err != nil {
		return nil, errors.Join(err, staged.Close())
	}
	return staged, nil
}

func copyChecked(ctx context.Context, backup, temp string, pageBytes int) error {
	backup, err := filepath.Abs(backup)
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite",
		address(backup, url.Values{"mode": {"rw"}, "_pragma": {"busy_timeout(60000)", "trusted_schema(0)"}}))
	if err != nil {
		return err
	}
	defer db.Close()
	var ours bool
	err = db.QueryRowContext(ctx, `SELECT count(*) = 3 AND (SELECT user_version FROM pragma_user_version) > 0
		FROM sqlite_schema WHERE name IN ('runs', 'pins', 'changes')`).Scan(&ours)
	if !ours && (err == nil || isDamaged(err)) {
		return errors.New("it is not a whole backup of Turnout's. An export goes in with `turnout import`")
	}
	if err == nil {
		err = checkIntegrity(ctx, db)
	}
	if isDamaged(err) {
		return fmt.Errorf("it is damaged (%w); try an earlier backup", err)
	}
	if err == nil {
		_, err = db.ExecContext(ctx, fmt.Sprintf(`PRAGMA page_size = %d; VACUUM INTO ?`, pageBytes), temp)
	}
	return err
}

package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

// Migrations apply in name order. One that has been released never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

var errNewer = errors.New("a newer Turnout wrote it")

// migrate brings the database up to date. Its version is the number of
// migrations applied, kept in SQLite's user_version.
func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	var version int
	if err := s.db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > len(files) {
		return fmt.Errorf("%w (format %d; this one reads up to %d). Nothing was changed; update Turnout",
			errNewer, version, len(files))
	}
	if _, err := s.db.ExecContext(ctx, filePragmas); err != nil {
		return err
	}
	if version == len(files) {
		return nil
	}
	if version > 0 {
		if err := checkAlone(s.home); err != nil { // another process would go on writing the old format
			return fmt.Errorf("its format must be updated, but %w", err)
		}
		if _, err := s.keepCopy(ctx, "before-update"); err != nil {
			return fmt.Errorf("its format must be updated, and the copy that comes first failed: %w", err)
		}
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // a no-op after the commit
	for _, file := range files[version:] {
		script, err := migrations.ReadFile(file)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(script)); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	if _, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", len(files))); err != nil {
		return err
	}
	return tx.Commit()
}

package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"turnout/backend/finance/domain"
)

// firstFormat makes a data folder that has had only the first migration.
func firstFormat(t *testing.T) (home string) {
	t.Helper()
	home = t.TempDir()
	script, readErr := migrations.ReadFile("migrations/001_runs.sql")
	db, openErr := sql.Open("sqlite", filepath.Join(home, databaseFile))
	if err := errors.Join(readErr, openErr, os.Mkdir(filepath.Join(home, locksFolder), 0o700)); err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	const setUp = `INSERT INTO settings VALUES ('colour', '"teal"'); PRAGMA user_version = 1`
	if _, err := db.Exec(string(script) + setUp); err != nil {
		t.Fatal(err)
	}
	return home
}

func formatOf(t *testing.T, path string) (version int) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	row := db.QueryRow(`SELECT user_version FROM pragma_user_version, settings WHERE value = '"teal"'`)
	if err := row.Scan(&version); err != nil {
		t.Fatal(err)
	}
	return version
}

func TestACopyIsKeptBeforeAMigrationAndOnlyThen(t *testing.T) {
	home := firstFormat(t)
	for range 2 {
		s := mustOpen(t, home)
		copies, err := s.Copies()
		if err := errors.Join(err, s.Close()); err != nil || len(copies) != 1 {
			t.Fatal(copies, err)
		}
		if formatOf(t, filepath.Join(home, copiesFolder, copies[0].Name)) != 1 ||
			formatOf(t, filepath.Join(home, databaseFile)) == 1 {
			t.Error("the copy should be of the old format, and the database of the new")
		}
	}
}

func TestNothingIsMigratedWithoutACopyOrUnderAnOlderProcess(t *testing.T) {
	for message, obstruct := range map[string]func(home string) error{
		"the copy that comes first failed": func(home string) error {
			return os.WriteFile(filepath.Join(home, copiesFolder), nil, 0o600)
		},
		"another Turnout has this data open": func(home string) error {
			older, err := newOwner(home)
			t.Cleanup(func() { _ = older.release() })
			return err
		},
	} {
		home := firstFormat(t)
		if err := obstruct(home); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(t.Context(), home, domain.Finance{}); err == nil || !strings.Contains(err.Error(), message) ||
			formatOf(t, filepath.Join(home, databaseFile)) != 1 {
			t.Errorf("%s: %v", message, err)
		}
	}
}

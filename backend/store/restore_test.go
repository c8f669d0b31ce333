package store

import (
	"database/sql"
	"path/filepath"
	"testing"
)

func TestABackupIsRestoredWhateverItsPageSize(t *testing.T) {
	s, backup := mustOpen(t, t.TempDir()), filepath.Join(t.TempDir(), "backup.db")
	if err := s.Backup(t.Context(), backup); err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", backup)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`PRAGMA page_size = 1024; VACUUM`); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Restore(t.Context(), backup); err != nil {
		t.Error(err)
	}
}

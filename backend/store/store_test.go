package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"turnout/backend/finance/domain"

	"golang.org/x/sync/errgroup"
)

func mustOpen(t *testing.T, home string) *Store {
	t.Helper()
	s, err := Open(t.Context(), home, domain.Finance{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAWriteThatFailsDoesNotFailItsGroup(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	defer s.Close()
	refused := errors.New("refused")
	var writes errgroup.Group
	for i := range 200 {
		writes.Go(func() error {
			var want error
			if i%10 == 0 {
				want = refused
			}
			err := s.writer.commit(func(t *tx) error {
				return errors.Join(t.exec(`INSERT INTO settings VALUES (?, '1')`, fmt.Sprint(i)), want)
			})
			found, _ := s.Setting(t.Context(), fmt.Sprint(i), new(int))
			if !errors.Is(err, want) || found != (want == nil) {
				return fmt.Errorf("write %d: stored %v, with the error %w", i, found, err)
			}
			return nil
		})
	}
	if err := writes.Wait(); err != nil {
		t.Error(err)
	}
}

func TestDatabaseIsPrivateAndDurableInAFolderOfAnyName(t *testing.T) {
	home := filepath.Join(t.TempDir(), "my data #1 100% é")
	s := mustOpen(t, home)
	defer s.Close()
	for pragma, want := range map[string]string{
		"journal_mode": "wal", "page_size": "8192", "synchronous": "2", "foreign_keys": "1", "secure_delete": "1",
	} {
		if got, err := first(t.Context(), &s.writer.tx, plain[string], "PRAGMA "+pragma); err != nil || *got != want {
			t.Errorf("%s is %v (%v)", pragma, got, err)
		}
	}
	for _, name := range []string{"turnout.db", "turnout.db-wal"} {
		info, err := os.Stat(filepath.Join(home, name))
		if err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestADatabaseFromANewerVersionIsRefused(t *testing.T) {
	home := t.TempDir()
	s := mustOpen(t, home)
	err := s.writer.commit(func(t *tx) error { return t.exec("PRAGMA user_version = 999") })
	if err := errors.Join(err, s.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), home, domain.Finance{}); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("error: %v", err)
	}
}

func TestAnotherProcessSeesAChange(t *testing.T) {
	home := t.TempDir()
	window, command := mustOpen(t, home), mustOpen(t, home)
	defer window.Close()
	defer command.Close()
	before, err := window.AwaitChange(t.Context(), 0)
	if err := errors.Join(err, command.SetSetting(t.Context(), "colour", "teal")); err != nil {
		t.Fatal(err)
	}
	if after, err := window.AwaitChange(t.Context(), before); err != nil || after <= before {
		t.Errorf("the cursor went from %d to %d (%v)", before, after, err)
	}
}

package download

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func writing(text string, end error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, end)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, not %q (%v)", path, got, want, err)
	}
}

func TestAFailedSaveKeepsTheOldFileAlsoBehindALink(t *testing.T) {
	folder := t.TempDir()
	file, link := filepath.Join(folder, "runs.csv"), filepath.Join(folder, "latest.csv")
	if err := errors.Join(os.Symlink("runs.csv", link), Save(link, writing("old", nil))); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{file, link} {
		err := Save(path, writing("half", syscall.ENOSPC))
		if err == nil || !strings.Contains(err.Error(), "no room for "+path) {
			t.Errorf("a full disk gives %v", err)
		}
		wantText(t, file, "old")
	}
	if err := Save(link, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	wantText(t, file, "new")
	if entries, _ := os.ReadDir(folder); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestASaveRemovesAbandonedFilesButNotThoseInProgress(t *testing.T) {
	folder := t.TempDir()
	inProgress, err := NewUnfinished(folder)
	abandoned, secondErr := NewUnfinished(folder)
	if err := errors.Join(err, secondErr); err != nil {
		t.Fatal(err)
	}
	defer inProgress.Remove()
	if err := errors.Join(abandoned.lock.Close(), Save(filepath.Join(folder, "runs.csv"), writing("", nil))); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(inProgress.Path); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(filepath.Dir(abandoned.Path)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the abandoned file is still there (%v)", err)
	}
}

func TestAFullDiskIsKnownByEachSystemsOwnCodes(t *testing.T) {
	for _, c := range []struct {
		system string
		code   syscall.Errno
		isFull bool
	}{
		{"windows", 112, true}, {"windows", 39, true}, {"windows", 1295, true}, {"windows", 5, false},
		{"linux", syscall.ENOSPC, true}, {"linux", 112, false}, {"linux", 39, false},
	} {
		if isDiskFullOn(c.system, &fs.PathError{Op: "write", Err: c.code}) != c.isFull {
			t.Errorf("%+v is misread", c)
		}
	}
}

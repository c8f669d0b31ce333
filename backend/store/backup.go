package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"

	"turnout/backend/fault"
)

const copiesFolder = "copies"

// BackupName is a file name for a backup that is made now.
func BackupName() string { return "turnout-" + stamp() + ".db" }

func stamp() string { return time.Now().Format("2006-01-02-150405") }

// Backup writes the database, as it is at one moment, to a file that only this user can read.
// Other processes go on working meanwhile.
func (s *Store) Backup(ctx context.Context, path string) error {
	if sameFile(filepath.Dir(path), s.home) && strings.HasPrefix(strings.ToLower(filepath.Base(path)), databaseFile) {
		return fault.New(fault.Invalid, "%s is the database itself; give the backup another name", path)
	}
	if present, err := os.Stat(path); err == nil && !present.Mode().IsRegular() {
		return fault.New(fault.Invalid, "%s is not a file; give the backup a file's name", path)
	}
	err := writeWhole(path, func(draft string) error {
		_, err := s.db.ExecContext(ctx, `VACUUM INTO ?`, draft)
		return err
	})
	switch {
	case isFull(err):
		return fault.New(fault.Failed, "no backup was made: the disk has no room for %s", path)
	case errors.As(err, new(*fs.PathError)):
		return fault.New(fault.Invalid, "cannot write %s: %w", path, errors.Unwrap(err))
	}
	return ExplainSQL(err)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// writeWhole has SQLite fill an empty, private file, which takes the path's name only once it is whole and on disk.
func writeWhole(path string, fill func(draft string) error) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".turnout-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft.Name()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// pageCopier is the driver's connection, which offers SQLite's online backup.
type pageCopier interface {
	NewBackup(to string) (*sqlite.Backup, error)
	NewRestore(from string) (*sqlite.Backup, error)
}

func withPages(ctx context.Context, db *sql.DB, use func(pageCopier) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driver any) error { return use(driver.(pageCopier)) })
}

// keepCopy copies the database page by page, which a damaged one allows too, and returns the copy's path.
func (s *Store) keepCopy(ctx context.Context, occasion string) (string, error) {
	path, err := newCopyPath(s.home, occasion)
	if err != nil {
		return "", err
	}
	return path, writeWhole(path, func(draft string) error {
		return withPages(ctx, s.db, func(database pageCopier) error {
			pages, err := database.NewBackup(address(draft, nil))
			if err != nil {
				return err
			}
			_, err = pages.Step(-1)
			return cmp.Or(err, pages.Finish())
		})
	})
}

func newCopyPath(home, occasion string) (string, error) {
	folder := filepath.Join(home, copiesFolder)
	path := filepath.Join(folder, stamp()+"-"+occasion+".db")
	for n := 2; sameFile(path, path); n++ {
		path = filepath.Join(folder, fmt.Sprintf("%s-%s-%d.db", stamp(), occasion, n))
	}
	return path, os.MkdirAll(folder, 0o700)
}

// Copy is a database that Turnout kept before it changed the format or restored a backup.
type Copy struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
}

// Copies lists the copies, newest first.
func (s *Store) Copies() ([]Copy, error) {
	folder := os.DirFS(filepath.Join(s.home, copiesFolder))
	names, err := fs.Glob(folder, "*.db")
	copies := []Copy{}
	for _, name := range slices.Backward(names) {
		if file, err := fs.Stat(folder, name); err == nil {
			copies = append(copies, Copy{name, file.Size()})
		}
	}
	return copies, err
}

// CopyPath returns where the copy of the given name is.
func (s *Store) CopyPath(name string) (string, error) {
	copies, err := s.Copies()
	if !slices.ContainsFunc(copies, func(c Copy) bool { return c.Name == name }) {
		return "", cmp.Or(err, fault.New(fault.NotFound, "there is no copy %q", name))
	}
	return filepath.Join(s.home, copiesFolder, name), nil
}

// DeleteCopy deletes a copy, with the log that a damaged one may have beside it.
func (s *Store) DeleteCopy(name string) error {
	path, err := s.CopyPath(name)
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(path+"-wal"), os.RemoveAll(path+"-shm"), os.Remove(path))
}

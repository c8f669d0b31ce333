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
	"slices"
	"time"

	"modernc.org/sqlite"

	"turnout/backend/download"
	"turnout/backend/fault"
)

const copiesFolder = "copies"

// OnAnotherDisk is the advice when a backup finds no room.
const OnAnotherDisk = "`turnout backup FILE` can write one straight to another disk"

// BackupName returns a file name for a backup made now.
func BackupName() string { return "turnout-" + timestamp() + ".db" }

func timestamp() string { return time.Now().Format("2006-01-02-150405") }

// Backup writes a consistent snapshot of the database to a file that only this user can read. Other processes can
// go on working meanwhile.
func (s *Store) Backup(ctx context.Context, path string) error {
	return backUp(ctx, s.db, s.home, path)
}

// Backup backs up the database in a data folder, even if its disk is too full to open it in the usual way.
func Backup(ctx context.Context, home, path string) error {
	s, err := Open(ctx, home, nil)
	if err == nil {
		return errors.Join(s.Backup(ctx, path), s.Close())
	}
	if !isFull(err) {
		return err
	}
	// With an exclusive lock, SQLite keeps the index of its log in memory, and so needs no room beside the database.
	db, err := sql.Open("sqlite", address(filepath.Join(home, databaseFile),
		url.Values{"mode": {"rw"}, "_pragma": {"busy_timeout(60000)", "locking_mode(EXCLUSIVE)", "temp_store(MEMORY)"}}))
	if err != nil {
		return err
	}
	defer db.Close()
	return backUp(ctx, db, home, path)
}

func backUp(ctx context.Context, db *sql.DB, home, path string) error {
	if err := CheckOutput(home, path); err != nil {
		return err
	}
	if present, err := os.Stat(path); err == nil && !present.Mode().IsRegular() {
		return fault.New(fault.Invalid, "%s is not a file; give the backup a file's name", path)
	}
	err := download.Replace(path, func(temp string) error {
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, temp)
		return err
	})
	if isFull(err) {
		return fault.New(fault.Failed, "no backup was made: the disk has no room for %s. %s", path, OnAnotherDisk)
	}
	return ExplainSQL(err)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// pageCopier is the driver's connection, which offers SQLite's online backup.
type pageCopier interface {
	NewBackup(to string) (*sqlite.Backup, error)
	NewRestore(from string) (*sqlite.Backup, error)
}

func withPageCopier(ctx context.Context, db *sql.DB, use func(pageCopier) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driver any) error { return use(driver.(pageCopier)) })
}

// keepCopy saves the database in the folder of copies, and returns the copy's path. It copies page by page, which
// also works on a damaged database.
func (s *Store) keepCopy(ctx context.Context, occasion string) (string, error) {
	path, err := newCopyPath(s.home, occasion)
	if err != nil {
		return "", err
	}
	return path, download.Replace(path, func(temp string) error {
		return withPageCopier(ctx, s.db, func(database pageCopier) error {
			pages, err := database.NewBackup(address(temp, nil))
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
	path := filepath.Join(folder, timestamp()+"-"+occasion+".db")
	for n := 2; exists(path); n++ {
		path = filepath.Join(folder, fmt.Sprintf("%s-%s-%d.db", timestamp(), occasion, n))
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

// DeleteCopy deletes a copy. The copy of a damaged database may have a write-ahead log, which is deleted too.
func (s *Store) DeleteCopy(name string) error {
	path, err := s.CopyPath(name)
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(path+"-wal"), os.RemoveAll(path+"-shm"), os.Remove(path))
}

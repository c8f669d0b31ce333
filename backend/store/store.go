// Package store owns the SQLite database, and is the only package that contains SQL. Several processes may have the
// database open at once.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"turnout/backend/measure"
	"turnout/backend/run"

	"github.com/gofrs/flock"
)

// pragmas are set on every connection in the pool.
var pragmas = url.Values{"_pragma": {
	"busy_timeout(60000)", "synchronous(FULL)", "fullfsync(1)", "wal_autocheckpoint(500)",
	"foreign_keys(1)", "secure_delete(1)", "temp_store(MEMORY)",
}}

// filePragmas are stored in the file. The page size can be set only on a new file, before it switches to WAL.
const filePragmas = "PRAGMA page_size = 8192; PRAGMA journal_mode = WAL"

const (
	databaseFile   = "turnout.db"
	maxConnections = 8
)

// Store is an open database. One goroutine writes to it, and any number may read.
type Store struct {
	domain     run.Domain
	measures   *measure.Table
	home       string
	db         *sql.DB
	writer     *writer
	owner      *owner
	statements sync.Map // the readers' prepared statements, by query

	longJournal atomic.Pointer[keptJournal] // see journalOf
}

// Open opens the database in a data folder, creating or migrating it.
func Open(ctx context.Context, home string, domain run.Domain) (*Store, error) {
	s, err := open(ctx, home)
	if err != nil {
		return nil, fmt.Errorf("cannot open the data in %s: %w", home, Explain(err))
	}
	if domain != nil { // Restore passes none
		s.domain = domain
		s.measures = measure.NewTable(domain)
	}
	return s, nil
}

// Domain returns the domain that the stored runs, audits and measures belong to.
func (s *Store) Domain() run.Domain { return s.domain }

func open(ctx context.Context, home string) (*Store, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	opening, err := lockForOpening(home)
	if err != nil {
		return nil, err
	}
	defer opening.Close()

	path := filepath.Join(home, databaseFile)
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", address(path, pragmas))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	s := &Store{home: home, db: db}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.owner, err = newOwner(home)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.writer, err = newWriter(ctx, db, home)
	if err != nil {
		return nil, errors.Join(err, s.owner.release(), db.Close())
	}
	if err := s.MarkInterrupted(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// lockForOpening lets one process at a time open the database. SQLite itself does not wait for another process that
// is switching a new file to WAL.
func lockForOpening(home string) (*flock.Flock, error) { return takeLock(home, "open") }

// takeLock waits for one of the data folder's named locks.
func takeLock(home, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Join(home, locksFolder), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(home, locksFolder, name))
	return lock, lock.Lock()
}

// address returns the URI with which SQLite opens an absolute path.
func address(path string, options url.Values) string {
	return (&url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode(),
	}).String()
}

// Folder returns the data folder's absolute path.
func (s *Store) Folder() string { return s.home }

// createPrivate creates the file, because SQLite would make it readable by all users. It does not open an existing
// file, because closing that again would drop this process's POSIX locks on it.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// Close commits what is queued, and closes the database.
func (s *Store) Close() error {
	return errors.Join(s.writer.close(), s.db.Close(), s.owner.release())
}

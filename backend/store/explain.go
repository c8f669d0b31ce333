package store

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"turnout/backend/download"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// storageError is a failure of the disk or the database file, with advice on what to do.
type storageError struct {
	what, remedy string
	cause        error
}

func (f *storageError) Error() string { return fmt.Sprintf("%s (%v). %s", f.what, f.cause, f.remedy) }
func (f *storageError) Unwrap() error { return f.cause }

// Explain rewords a failure of the disk or the database for the user. It returns any other error unchanged.
func Explain(err error) error {
	if err == nil || errors.As(err, new(*storageError)) {
		return err
	}
	cause := err
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		cause = failure // a joined error may repeat the same failure for each statement
	}
	code := sqliteCode(err)
	switch {
	case isFull(err):
		return &storageError{
			"the disk is full, or the database cannot grow",
			"What was stored is safe. Free some space, then `turnout resume` goes on with any work", cause,
		}
	case isDamaged(err):
		return &storageError{
			"the database is damaged", "`turnout restore FILE` puts a backup in its place and keeps the damaged file", cause,
		}
	case code == codes.SQLITE_READONLY, code == codes.SQLITE_CANTOPEN, errors.Is(err, fs.ErrPermission),
		errors.Is(err, syscall.EROFS):
		return &storageError{
			"the data folder or its database is read-only",
			"Let your user write to the folder and every file in it, or name a copy of it in TURNOUT_HOME", cause,
		}
	case code == codes.SQLITE_BUSY:
		return &storageError{"another program has kept the database locked for a minute", "Close it, and try again", cause}
	case code == codes.SQLITE_IOERR:
		return &storageError{"the disk failed", "Check the drive, then run `turnout doctor`", cause}
	}
	return err
}

// ExplainSQL is Explain for an error that may concern any file, such as an export. It rewords only SQLite's errors.
func ExplainSQL(err error) error {
	if sqliteCode(err) == 0 && !isDamaged(err) {
		return err
	}
	return Explain(err)
}

// NeedsRestoring reports whether an error from Open can be fixed only by a backup or by another version of Turnout.
func NeedsRestoring(err error) bool { return isDamaged(err) || errors.Is(err, errNewer) }

// sqliteCode returns an error's primary result code, or 0.
func sqliteCode(err error) int { return extendedCode(err) & 0xff }

func extendedCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

// isFull reports whether an error means that there is no room. SQLite sees a quota, or a limit on a file's size, as
// a failed write.
func isFull(err error) bool {
	code := extendedCode(err)
	return code == codes.SQLITE_FULL || code == codes.SQLITE_IOERR_WRITE || code == codes.SQLITE_IOERR_SHMSIZE ||
		download.IsDiskFull(err)
}

// isDamaged reports whether an error means that the database is corrupt. SQLite cannot see damage inside a value.
// That shows only when the value is scanned, and database/sql gives that error no type.
func isDamaged(err error) bool {
	if err != nil && strings.Contains(err.Error(), "sql: Scan error") {
		return true
	}
	code := sqliteCode(err)
	return code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB || errors.Is(err, errFailedCheck)
}

// OnTrouble sets the function to call when a commit fails because of the disk or the file, or finds the disk nearly
// full. It is called on the writer's goroutine, so it must not wait for a write.
func (s *Store) OnTrouble(notify func(error)) { s.writer.onTrouble.Store(&notify) }

// Trouble returns the reason why work cannot be stored safely, or nil. If the last commit had a problem, it commits
// again to see whether the problem is still there.
func (s *Store) Trouble() error {
	if last := s.writer.trouble.Load(); last == nil || *last == nil {
		return nil
	}
	return s.probe()
}

// probe makes an empty commit, and returns any storage problem that it meets.
func (s *Store) probe() error {
	if err := s.writer.commit(func(*tx) error { return nil }); err != nil {
		return err
	}
	return *s.writer.trouble.Load()
}

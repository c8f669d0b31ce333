package store

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// machineFault is a failure of the disk or the file, in words that say what to do.
type machineFault struct {
	what, remedy string
	cause        error
}

func (f *machineFault) Error() string { return fmt.Sprintf("%s (%v). %s", f.what, f.cause, f.remedy) }
func (f *machineFault) Unwrap() error { return f.cause }

// Explain words a failure of the disk or the database for people. Any other error comes back as it is.
func Explain(err error) error {
	if err == nil || errors.As(err, new(*machineFault)) {
		return err
	}
	cause := err
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		cause = failure // the statements of one write may all have failed alike
	}
	switch code := sqliteCode(err); {
	case isFull(err):
		return &machineFault{
			"the disk is full, or the database cannot grow",
			"What was stored is safe. Free some space, then `turnout resume` goes on with any work", cause,
		}
	case isDamaged(err):
		return &machineFault{
			"the database is damaged", "`turnout restore FILE` puts a backup in its place and keeps the damaged file", cause,
		}
	case code == codes.SQLITE_READONLY, code == codes.SQLITE_CANTOPEN, errors.Is(err, fs.ErrPermission),
		errors.Is(err, syscall.EROFS):
		return &machineFault{
			"the data folder or its database is read-only",
			"Let your user write to the folder and every file in it, or name a copy of it in TURNOUT_HOME", cause,
		}
	case code == codes.SQLITE_BUSY:
		return &machineFault{"another program has kept the database locked for a minute", "Close it, and try again", cause}
	case code == codes.SQLITE_IOERR:
		return &machineFault{"the disk failed", "Check the drive, then run `turnout doctor`", cause}
	}
	return err
}

// ExplainSQL is Explain for an error that may come from any file: it words only the database's.
func ExplainSQL(err error) error {
	if sqliteCode(err) == 0 && !isDamaged(err) {
		return err
	}
	return Explain(err)
}

// NeedsRestoring reports whether an error of Open is one that only a backup, or another version, can mend.
func NeedsRestoring(err error) bool { return isDamaged(err) || errors.Is(err, errNewer) }

// sqliteCode returns an error's primary result code, or 0.
func sqliteCode(err error) int { return extendedCode(err) & 0xff }

func extendedCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

// A quota or a limit on a file's size reaches SQLite as a failed write.
func isFull(err error) bool {
	code := extendedCode(err)
	return code == codes.SQLITE_FULL || code == codes.SQLITE_IOERR_WRITE || code == codes.SQLITE_IOERR_SHMSIZE ||
		errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

// SQLite cannot see damage inside a value. That shows when the value is decoded, in an error that has no type.
func isDamaged(err error) bool {
	if err != nil && strings.Contains(err.Error(), "sql: Scan error") {
		return true
	}
	code := sqliteCode(err)
	return code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB || errors.Is(err, errFailedCheck)
}

// OnTrouble names the function that is told of each commit that fails for a
// fault of the machine, or finds the disk nearly full. It must not wait for a write.
func (s *Store) OnTrouble(tell func(error)) { s.writer.onTrouble.Store(&tell) }

// Trouble returns why work cannot be stored safely, or nil. It tries again if the last commit had any.
func (s *Store) Trouble() error {
	if last := s.writer.trouble.Load(); last == nil || *last == nil {
		return nil
	}
	return s.probe()
}

// probe commits nothing, and returns the trouble that this met.
func (s *Store) probe() error {
	if err := s.writer.commit(func(*tx) error { return nil }); err != nil {
		return err
	}
	return *s.writer.trouble.Load()
}

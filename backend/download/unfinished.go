package download

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	// unfinishedPrefix starts the name of the folder in which a file is written. It is not hidden, because a process
	// that is killed leaves the folder behind, with personal data in it.
	unfinishedPrefix = "turnout-unfinished-"
	unfinishedName   = "part"
)

// Unfinished is an empty, private file in a folder of its own. The folder also holds a lock, which the system frees
// however the process ends. So a later process can tell that the file was abandoned.
type Unfinished struct {
	Path string
	lock *flock.Flock
}

func unfinishedIn(folder string) *Unfinished {
	return &Unfinished{filepath.Join(folder, unfinishedName), flock.New(filepath.Join(folder, "lock"))}
}

// NewUnfinished makes such a file below a folder, after it has removed those that killed processes left there.
func NewUnfinished(parent string) (*Unfinished, error) {
	RemoveAbandoned(parent)
	folder, err := os.MkdirTemp(parent, unfinishedPrefix)
	if err != nil {
		return nil, err
	}
	u := unfinishedIn(folder)
	_ = u.lock.Lock() // on a disk without locks, no other process can take this one either
	if err := os.WriteFile(u.Path, nil, 0o600); err != nil {
		u.Remove()
		return nil, err
	}
	return u, nil
}

// Remove deletes the folder, with all that is still in it.
func (u *Unfinished) Remove() {
	_ = errors.Join(u.lock.Close(), os.RemoveAll(filepath.Dir(u.Path))) // what stays is removed by a later process
}

// RemoveAbandoned deletes the unfinished files below a folder whose processes have ended.
func RemoveAbandoned(parent string) {
	entries, _ := os.ReadDir(parent) // a folder that cannot be listed may still be written to
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), unfinishedPrefix) {
			continue
		}
		other := unfinishedIn(filepath.Join(parent, entry.Name()))
		if _, err := os.Stat(other.Path); err != nil {
			continue // its process may be just about to take the lock
		}
		if abandoned, _ := other.lock.TryLock(); abandoned {
			other.Remove()
		}
	}
}

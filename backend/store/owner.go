package store

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"turnout/backend/fault"
)

const (
	locksFolder     = "locks"
	ownerNameLength = 12 // no other lock has a name of this length
)

// owner identifies a process in the rows of the work that it runs. The process holds a file lock of the same name.
// The system frees that lock however the process ends, so other processes can tell whether it is alive.
type owner struct {
	name string
	lock *flock.Flock
}

func ownerLock(home, name string) *flock.Flock {
	return flock.New(filepath.Join(home, locksFolder, name))
}

func newOwner(home string) (*owner, error) {
	name := rand.Text()[:ownerNameLength]
	lock := ownerLock(home, name)
	return &owner{name, lock}, lock.Lock()
}

func (o *owner) release() error {
	err := o.lock.Close()
	if removal := os.Remove(o.lock.Path()); !errors.Is(removal, os.ErrNotExist) {
		err = errors.Join(err, removal)
	}
	return err
}

// checkAlone returns an error if another running process has the data folder open.
func checkAlone(home string) error {
	locks, err := os.ReadDir(filepath.Join(home, locksFolder))
	if err != nil {
		return err
	}
	for _, entry := range locks {
		if len(entry.Name()) != ownerNameLength {
			continue
		}
		other := &owner{entry.Name(), ownerLock(home, entry.Name())}
		dead, err := other.lock.TryLock()
		if err != nil {
			return err
		}
		if !dead {
			return fault.New(fault.Conflict,
				"another Turnout has this data open; close its window, or let its command end, and try again")
		}
		if err := other.release(); err != nil {
			return err
		}
	}
	return nil
}

// MarkPaused marks a run or an experiment as paused, after this process failed to store how it ended.
func (s *Store) MarkPaused(id string, cause error) error {
	return s.writer.commit(func(t *tx) error {
		const update = ` SET status = 'paused', owner = NULL, error = ?1 WHERE owner = ?2 AND ?3 IN `
		return errors.Join(
			t.exec("UPDATE runs"+update+"(id, experiment)", cause.Error(), s.owner.name, id),
			t.exec("UPDATE experiments"+update+"(id)", cause.Error(), s.owner.name, id),
		)
	})
}

// MarkInterrupted marks as interrupted any running work whose process has ended.
func (s *Store) MarkInterrupted(ctx context.Context) error {
	names, err := collect(ctx, s, plain[string],
		`SELECT owner FROM runs WHERE owner IS NOT NULL UNION SELECT owner FROM experiments WHERE owner IS NOT NULL`)
	if err != nil {
		return err
	}
	for _, name := range names {
		if name == s.owner.name {
			continue
		}
		other := &owner{name, ownerLock(s.home, name)}
		dead, err := other.lock.TryLock()
		if err != nil {
			return err
		}
		if !dead {
			continue
		}
		if err := errors.Join(s.interrupt(ctx, name), other.release()); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) interrupt(ctx context.Context, name string) error {
	return s.writer.commit(func(t *tx) error {
		drafts, err := collect(ctx, t, plain[string],
			`SELECT id FROM experiments WHERE owner = ? AND status = 'draft'`, name)
		if err != nil {
			return err
		}
		for _, id := range drafts {
			if err := deleteExperiment(ctx, t, id); err != nil {
				return err
			}
		}
		const update = ` SET status = 'interrupted', owner = NULL, error = 'Turnout ended before this finished'
			WHERE owner = ?`
		return errors.Join(t.exec("UPDATE runs"+update, name), t.exec("UPDATE experiments"+update, name))
	})
}

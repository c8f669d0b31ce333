//go:build desktop || dev

package window

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"turnout/backend/fault"
)

// A data folder's window holds a lock there, and a later launch knocks by leaving a file
// beside it. Wails' own lock would need D-Bus on Linux.
const (
	knockPoll     = 250 * time.Millisecond
	knockPatience = time.Minute
)

func knockFile(home string) string { return filepath.Join(home, "locks", "knock") }

// asOnlyWindow opens a window, or has the one that is open come to the front.
// It takes the place of one that is closing.
func asOnlyWindow(ctx context.Context, home string, open func() error) error {
	knock := knockFile(home)
	if err := os.MkdirAll(filepath.Dir(knock), 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(knock), "window"))
	defer lock.Close()
	for waited := time.Duration(0); waited < knockPatience && ctx.Err() == nil; waited += knockPoll {
		switch mine, err := lock.TryLock(); {
		case err != nil:
			return err
		case mine:
			return open()
		}
		if waited == 0 {
			if err := os.WriteFile(knock, nil, 0o600); err != nil {
				return err
			}
		}
		time.Sleep(knockPoll)
		if _, err := os.Stat(knock); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return fault.New(fault.Conflict,
		"a Turnout window is open on %s, but does not answer; end that program, and start it again", home)
}

// answerKnock reports whether another launch has knocked, and lets it end.
func answerKnock(home string) bool { return os.Remove(knockFile(home)) == nil }

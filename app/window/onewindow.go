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

// The open window holds a file lock in the data folder. A second launch asks that window to come to the front by
// creating a file beside the lock, which the window then removes. Wails' own lock would need D-Bus on Linux.
const (
	pollInterval = 250 * time.Millisecond
	raiseTimeout = time.Minute
)

func raiseRequestFile(home string) string { return filepath.Join(home, "locks", "knock") }

// asOnlyWindow calls open if the data folder has no window, and otherwise asks that window to come to the front.
// If that window is closing, it waits for the lock and then calls open.
func asOnlyWindow(ctx context.Context, home string, open func() error) error {
	request := raiseRequestFile(home)
	if err := os.MkdirAll(filepath.Dir(request), 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(request), "window"))
	defer lock.Close()
	for waited := time.Duration(0); waited < raiseTimeout && ctx.Err() == nil; waited += pollInterval {
		locked, err := lock.TryLock()
		switch {
		case err != nil:
			return err
		case locked:
			return open()
		}
		if waited == 0 {
			if err := os.WriteFile(request, nil, 0o600); err != nil {
				return err
			}
		}
		time.Sleep(pollInterval)
		if _, err := os.Stat(request); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return fault.New(fault.Conflict,
		"a Turnout window is open on %s, but does not answer; end that program, and start it again", home)
}

// takeRaiseRequest reports whether another launch has asked the window to come to the front.
// It removes the request, which tells that launch to exit.
func takeRaiseRequest(home string) bool { return os.Remove(raiseRequestFile(home)) == nil }

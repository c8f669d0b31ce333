package store

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// reserveBytes is room for one checkpoint of 4 MB, and for the replies and runs that are in flight.
const reserveBytes = 8 << 20

var errNearlyFull = fmt.Errorf("the disk is full, or has under %d MB left for the data folder; free some space",
	reserveBytes>>20)

// reserve is disk space that a process sets aside while it writes. When the disk fills up, the space is freed, so
// that replies which are already paid for can still be stored.
type reserve struct {
	folder string
	file   *os.File // already unlinked, so the space is freed however the process ends
}

// hold sets the space aside, unless it is held already. It returns an error only if the disk lacks the space.
func (r *reserve) hold() (err error) {
	if r.file != nil {
		return nil
	}
	r.file, err = createUnlinked(filepath.Join(r.folder, ".reserve-"+rand.Text()))
	if err == nil {
		err = allocate(r.file, reserveBytes)
	}
	if isFull(err) {
		r.release()
		return errNearlyFull
	}
	return nil
}

// release reports whether there was any space to give back.
func (r *reserve) release() bool {
	held := r.file
	r.file = nil
	return held != nil && held.Close() == nil
}

func createUnlinked(path string) (*os.File, error) {
	const create, deleteOnClose = os.O_CREATE | os.O_EXCL | os.O_WRONLY, 0x04000000
	if runtime.GOOS == "windows" {
		return os.OpenFile(path, create|deleteOnClose, 0o600)
	}
	defer os.Remove(path)
	return os.OpenFile(path, create, 0o600)
}

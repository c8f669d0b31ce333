package store

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Room for one checkpoint of 4 MB, and for the replies and runs that are in flight.
const reserveBytes = 8 << 20

var errNearlyFull = fmt.Errorf("the disk is full, or has under %d MB left for the data folder; free some space",
	reserveBytes>>20)

// reserve is disk space that a process holds back while it writes. When the
// disk fills, the replies that are paid for already are stored in it.
type reserve struct {
	folder string
	file   *os.File // nameless, so it goes however the process ends
}

// hold takes the space unless it is held already, and fails only for lack of it.
func (r *reserve) hold() (err error) {
	if r.file != nil {
		return nil
	}
	if r.file, err = createNameless(filepath.Join(r.folder, ".reserve-"+rand.Text())); err == nil {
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

func createNameless(path string) (*os.File, error) {
	const create, deleteOnClose = os.O_CREATE | os.O_EXCL | os.O_WRONLY, 0x04000000
	if runtime.GOOS == "windows" {
		return os.OpenFile(path, create|deleteOnClose, 0o600)
	}
	defer os.Remove(path)
	return os.OpenFile(path, create, 0o600)
}

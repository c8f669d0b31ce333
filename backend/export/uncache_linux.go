package export

import (
	"os"

	"golang.org/x/sys/unix"
)

// uncache starts to write a file's new pages, and drops those that are written.
func uncache(file *os.File) {
	_ = unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED) // it is only advice
}

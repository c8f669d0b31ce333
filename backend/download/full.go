package download

import (
	"errors"
	"runtime"
	"slices"
	"syscall"
)

// windowsFull are ERROR_HANDLE_DISK_FULL, ERROR_DISK_FULL, ERROR_FILE_TOO_LARGE and ERROR_DISK_QUOTA_EXCEEDED.
// Go defines ENOSPC on Windows too, but the system never returns it.
var windowsFull = []syscall.Errno{39, 112, 223, 1295}

// IsDiskFull reports whether the system refused a write for lack of room: on the disk, in a quota, or in one file.
func IsDiskFull(err error) bool { return isDiskFullOn(runtime.GOOS, err) }

func isDiskFullOn(system string, err error) bool {
	codes := []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	if system == "windows" {
		codes = windowsFull
	}
	return slices.ContainsFunc(codes, func(code syscall.Errno) bool { return errors.Is(err, code) })
}

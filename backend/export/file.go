package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"turnout/backend/fault"
)

// SaveFile writes beside the path and then renames, so that a write which
// fails leaves the file that was there.
func SaveFile(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return writeThrough(path, write)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".turnout-*")
	if err != nil {
		return fault.New(fault.Invalid, "cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(&streamed{file: draft}), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// streamedBytes is how much of a file may wait in the system's cache.
const streamedBytes = 32 << 20

// streamed sends a file on to the disk as it grows. Left in the cache, gigabytes
// would push the database out, and be written only at the end.
type streamed struct {
	file    *os.File
	waiting int
}

func (s *streamed) Write(p []byte) (int, error) {
	if s.waiting += len(p); s.waiting > streamedBytes {
		s.waiting = 0
		uncache(s.file)
	}
	return s.file.Write(p)
}

// writeThrough serves links, pipes and devices, which a rename would replace.
func writeThrough(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return fault.New(fault.Invalid, "cannot write %s: %w", path, errors.Unwrap(err))
	}
	return errors.Join(write(file), file.Close())
}

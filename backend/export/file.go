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
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// writeThrough serves links, pipes and devices, which a rename would replace.
func writeThrough(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return fault.New(fault.Invalid, "cannot write %s: %w", path, errors.Unwrap(err))
	}
	return errors.Join(write(file), file.Close())
}

// Package download owns files that are offered to the user, and saves them safely.
package download

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"turnout/backend/fault"
)

// File is a file that has been checked but not yet written, so that an error can be reported before the first byte.
type File struct {
	Name      string
	MediaType string
	Write     func(context.Context, io.Writer) error
}

// Save writes a temporary file beside the path and then renames it. So if the write fails, an existing file is
// left as it was.
func Save(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return writeThrough(path, write)
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".turnout-*")
	if err != nil {
		return fault.New(fault.Invalid, "cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(temporary.Name())
	if err := errors.Join(write(temporary), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// writeThrough writes straight to a link, a pipe or a device, since a rename would replace it with a plain file.
func writeThrough(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return fault.New(fault.Invalid, "cannot write %s: %w", path, errors.Unwrap(err))
	}
	return errors.Join(write(file), file.Close())
}

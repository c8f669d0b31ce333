// Package download owns files that are offered to the user, and saves them safely.
package download

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"turnout/backend/fault"
)

// File is a file that has been checked but not yet written, so that an error can be reported before the first byte.
type File struct {
	Name      string
	MediaType string
	Write     func(context.Context, io.Writer) error
	// SaveAs is set if the file can be made at a path with less room than Write needs.
	SaveAs func(ctx context.Context, path string) error
}

// Save writes a file that only this user can read. If the write fails, an existing file is left as it was.
func Save(path string, write func(io.Writer) error) error {
	fill := func(path string) error {
		file, err := os.Create(path)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(write(file), file.Close())
	}
	if isStream(path) {
		return fill(path)
	}
	err := Replace(path, fill)
	if IsDiskFull(err) {
		return fault.New(fault.Failed, "the disk has no room for %s; free some space, or choose another disk", path)
	}
	return err
}

// isStream reports whether a path names a pipe, a device or an open descriptor, which a rename must not replace.
func isStream(path string) bool {
	info, err := os.Stat(path)
	isDescriptor := strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") ||
		strings.HasPrefix(path, "/proc/")
	return err == nil && (isDescriptor || !info.Mode().IsRegular())
}

// Replace lets fill write to an empty, private file. Once that is complete and synced, it takes the place of path, or
// of the file that path links to.
func Replace(path string, fill func(temporary string) error) error {
	target := Resolve(path)
	unfinished, err := NewUnfinished(filepath.Dir(target))
	if err != nil {
		return cannotWrite(path, err)
	}
	defer unfinished.Remove()
	if err := fill(unfinished.Path); err != nil {
		return err
	}
	file, err := os.OpenFile(unfinished.Path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(unfinished.Path, target); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func cannotWrite(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // it leaves out the name of the temporary file
	}
	return fault.New(fault.Invalid, "cannot write %s: %w", path, err)
}

// Resolve returns the absolute path at which a write to path would arrive. It also follows a link to a file that
// does not exist yet.
func Resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		// Split does not clean the path, so ".." after a linked folder means what it means to the system.
		folder, name := filepath.Split(path)
		if !filepath.IsAbs(folder) && filepath.Separator == '/' {
			here, _ := os.Getwd()
			folder = here + "/" + folder
		}
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return path // the write will fail, and say why
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = link
		if !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return absolute
}

// SameFile reports whether two paths lead to one file or folder that exists.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"turnout/backend/download"
	"turnout/backend/fault"
)

// CheckOutput refuses to let a file be written over one of Turnout's own, whether by its name or through a link.
// Other files may stand in the data folder, since that can be the folder of the user's project.
func CheckOutput(home, path string) error {
	target := download.Resolve(path)
	folder, name := filepath.Dir(target), strings.ToLower(filepath.Base(target))
	program, _ := os.Executable()
	copies, _ := os.ReadDir(filepath.Join(home, copiesFolder))
	isTarget := func(own ...string) bool { return download.SameFile(path, filepath.Join(own...)) }
	isIn := func(own ...string) bool {
		return folder == download.Resolve(filepath.Join(own...)) || download.SameFile(folder, filepath.Join(own...))
	}

	var what string
	switch {
	case isIn(home) && slices.Contains([]string{databaseFile, databaseFile + "-wal", databaseFile + "-shm",
		databaseFile + "-journal"}, name), isTarget(home, databaseFile):
		what = "the database itself"
	case isIn(home) && name == withdrawalsFile, isTarget(home, withdrawalsFile),
		isIn(home, locksFolder), isIn(home, copiesFolder),
		slices.ContainsFunc(copies, func(c os.DirEntry) bool { return isTarget(home, copiesFolder, c.Name()) }):
		what = "among the files that Turnout keeps for itself"
	case isTarget(program):
		what = "the Turnout program"
	default:
		return nil
	}
	return fault.New(fault.Invalid, "%s is %s; choose another file", path, what)
}

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// raceEnabled is true under `go test -race`. The program is then also built with the race detector.
var raceEnabled bool

// watchForRaces returns the environment variable that makes the program write its race reports to files, and fails
// the test at its end if there are any. An exit code would not do, because most servers are killed.
func watchForRaces(t *testing.T) string {
	t.Helper()
	prefix := filepath.Join(t.TempDir(), "race")
	t.Cleanup(func() {
		reports, _ := filepath.Glob(prefix + ".*") // fails only on a malformed pattern
		for _, path := range reports {
			report, _ := os.ReadFile(path) // the file's existence fails the test already
			t.Errorf("the program has a data race:\n%.8000s", report)
		}
	})
	// By default, a program with the race detector sleeps for a second before it exits.
	return `GORACE=atexit_sleep_ms=0 log_path="` + prefix + `"`
}

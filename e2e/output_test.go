package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestNoCommandWritesOverTurnoutsOwnFiles(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.run(0, "--text", nurse).ID
	u.exits(0, "backup", "backup.db")
	_, kept, _ := strings.Cut(strings.TrimSpace(u.exits(0, "restore", "backup.db").stdout), "kept as ")
	at := func(name string) string { return filepath.Join(u.home, name) }
	if err := errors.Join(
		os.Symlink("data/turnout.db", at("link.json")), os.Symlink("link.json", at("second.json")),
		os.Symlink("data/turnout.db-wal", at("dangling.json")), os.Symlink("data/locks", at("folder")),
		os.Link(at("data/turnout.db"), at("hard.json")), os.Link(kept, at("copy.json")),
	); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{
		"data/turnout.db", "data/turnout.db-wal", "data/locks/open", kept, "second.json", "dangling.json", "hard.json",
		"copy.json", "folder/../turnout.db-shm", "data/withdrawals.json",
	} {
		for _, command := range [][]string{{"export", "--format", "json", "--out"}, {"backup"}} {
			mustContain(t, u.exits(2, append(command, path)...).stderr, path, "choose another file")
		}
	}
	for _, command := range [][]string{
		{"export", "--schema"}, {"personas", "generate"}, {"personas", "export", "starter"}, {"study", "export", "any"},
	} {
		mustContain(t, u.exits(2, append(command, "--out", "link.json")...).stderr, "the database itself")
	}
	mustContain(t, u.exits(2, "export", "--out", "backup.db").stderr, "a backup")

	u.exits(0, "backup", "backup.db")
	u.exits(0, "export", "--out", "data/runs.json")
	if runs := u.stored(); len(runs) != 1 || runs[0].ID != id {
		t.Errorf("%d runs are left", len(runs))
	}
}

func TestAStoppedExportLeavesNothingAndAKilledOneNothingHidden(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	folder := t.TempDir()
	listed := func(pattern string) []string {
		names, _ := filepath.Glob(filepath.Join(folder, pattern))
		return names
	}
	endHalfway := func(signal os.Signal) {
		command := u.start(u.command("personas", "generate", "--count", "1000000", "--out", filepath.Join(folder, "many.jsonl")))
		eventually(t, "the file is begun", func() bool { return len(listed("*/part")) > 0 })
		if err := command.Process.Signal(signal); err != nil || command.Wait() == nil {
			t.Fatal("the command was not ended", err)
		}
	}
	endHalfway(syscall.SIGTERM)
	if left := listed("*"); len(left) > 0 {
		t.Errorf("a stop left %q", left)
	}
	endHalfway(os.Kill)
	if left := listed("*"); len(left) != 1 || len(listed("turnout-unfinished-*")) != 1 {
		t.Errorf("a kill left %q", left)
	}
	u.exits(0, "backup", folder)
	if left := listed("*"); len(left) != 1 || len(listed("*.db")) != 1 {
		t.Errorf("after the next file, the folder holds %q", left)
	}
}

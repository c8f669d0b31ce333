package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"turnout/backend/run"
)

// The clone holds what is committed, so this tests HEAD and not the working tree.
func TestInstalledProgramsWorkForAnotherUserWithTheCheckoutGone(t *testing.T) {
	t.Parallel()
	needPages(t)
	repository, _ := filepath.Abs("..")
	if _, err := os.Stat(filepath.Join(repository, ".git")); err != nil {
		t.Skip("this copy of the source is not a Git repository, so it cannot be cloned")
	}
	scratch := openFolder(t)
	clone := filepath.Join(scratch, "clone")
	prefix := filepath.Join(scratch, "my programs")
	root := filepath.Join(scratch, "root")
	mustRun(t, exec.Command("git", "clone", "--quiet", "--depth", "1", "file://"+repository, clone))
	mustRun(t, exec.Command("make", "-C", clone, "install", "PREFIX="+prefix))
	prefixes := map[string]string{"make install": prefix}
	if _, err := exec.LookPath("dpkg-deb"); err == nil {
		unpackDeb(t, clone, root)
		prefixes["deb"] = filepath.Join(root, "usr")
	}
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}

	for name, prefix := range prefixes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			entry := filepath.Join(prefix, "share/applications/turnout.desktop")
			mustRun(t, exec.Command("desktop-file-validate", entry))
			mustContain(t, string(u.read(filepath.Join(prefix, "share/icons/hicolor/scalable/apps/turnout.svg"))), "<svg")
			mustContain(t, string(u.read(filepath.Join(prefix, "share/bash-completion/completions/turnout"))), "__complete")
			program := string(regexp.MustCompile(`Exec="(.*)"`).FindSubmatch(u.read(entry))[1])
			if name == "deb" {
				program = filepath.Join(root, program)
			}

			o := newOutsider(t, program)
			mustContain(t, o.succeeds("--version"), u.exits(0, "--version").stdout)
			if r := parse[printedRun](t, o.succeeds("run", "--json", "--text", saver)); r.Status != run.Succeeded ||
				len(r.Skipped) != 1 {
				t.Errorf("%+v", r.Summary)
			}
			mustContain(t, o.succeeds("compare", "sequential", "hierarchical", "--set", "starter", "--json"),
				"turnout.comparison/1")
			mustContain(t, o.succeeds("doctor"), filepath.Join(o.home, ".local/share/turnout"))

			before, d := o.succeeds("export", "--format", "jsonl"), newDesktop(u)
			d.launchAs(o.command())
			d.typeAndRun(saver, func() bool { return o.succeeds("export", "--format", "jsonl") != before })
		})
	}
}

func unpackDeb(t *testing.T, clone, root string) {
	t.Helper()
	mustRun(t, exec.Command("make", "-C", clone, "deb"))
	sums := exec.Command("sha256sum", "--check", "SHA256SUMS")
	sums.Dir = filepath.Join(clone, "dist")
	deb := filepath.Join(sums.Dir, regexp.MustCompile(`turnout_.*\.deb`).FindString(mustRun(t, sums)))
	mustContain(t, mustRun(t, exec.Command("dpkg-deb", "--field", deb, "Depends")), "libwebkit2gtk-4.1-0")
	mustRun(t, exec.Command("dpkg-deb", "--extract", deb, root))
	licences := newUser(t).read(filepath.Join(root, "usr/share/doc/turnout/THIRD-PARTY-LICENCES.txt"))
	mustContain(t, string(licences), "modernc.org/sqlite v", "github.com/wailsapp/wails/v2 v", "\nreact-dom ",
		"SIL OPEN FONT LICENSE")
}

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

var (
	fencedOrInline = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```|`([^`\n]+)`")
	commandLine    = regexp.MustCompile(`^(echo .* \| )?(turnout|go run \.)( |$)`)
	serverLine     = regexp.MustCompile(`^turnout( serve.*| study serve.*)?$`)
	placeholder    = regexp.MustCompile(`\[ID\]|\b(ID|EXPERIMENT|STUDY|PSEUDONYM_OR_PROLIFIC_ID|` +
		`FILE|NAME|mine|personas\.csv|results\.jsonl|turnout-[\d-]+\.db|127\.0\.0\.1:8080)( |$)`)
)

// onlyNamed lists the commands that the docs mention without their input. Only their flags are checked.
var onlyNamed = []string{"turnout import", "turnout rescore", "turnout run --json", "turnout tune", "turnout validate"}

// manualPage is the README or a page of docs/.
type manualPage struct{ path, text string }

// eachPage checks the pages of the manual in parallel, and returns when all of them are done.
func eachPage(t *testing.T, check func(*testing.T, manualPage)) {
	paths, _ := filepath.Glob("../docs/*.md")
	if len(paths) == 0 {
		t.Fatal("docs/ has no pages")
	}
	t.Run("page", func(t *testing.T) {
		for _, path := range append(paths, "../README.md") {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				check(t, readPage(t, path))
			})
		}
	})
}

func readPage(t *testing.T, path string) manualPage {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return manualPage{path, string(text)}
}

// commands returns the page's command lines in order, those inside sentences too.
func (p manualPage) commands() (lines []string) {
	for _, code := range fencedOrInline.FindAllStringSubmatch(p.text, -1) {
		for line := range strings.SplitSeq(code[2]+code[3], "\n") {
			if commandLine.MatchString(line) {
				lines = append(lines, strings.Replace(line, "go run .", "turnout", 1))
			}
		}
	}
	return lines
}

func (p manualPage) examples(language string) (texts []string) {
	for _, code := range fencedOrInline.FindAllStringSubmatch(p.text, -1) {
		if code[1] == language {
			texts = append(texts, code[2])
		}
	}
	return texts
}

func TestTheDocsCommandsRun(t *testing.T) {
	t.Parallel()
	var ran atomic.Int64
	eachPage(t, func(t *testing.T, page manualPage) {
		u, _ := withModel(t, planning)
		if err := os.CopyFS(filepath.Join(u.home, "examples"), os.DirFS("../examples")); err != nil {
			t.Fatal(err)
		}
		for _, line := range page.commands() {
			u.follow(line)
			ran.Add(1)
		}
	})
	if ran.Load() == 0 {
		t.Error("the docs have no commands")
	}
}

// follow types a line of the docs into a shell, with its placeholders filled in.
func (u *user) follow(line string) {
	u.Helper()
	typed, comment, _ := strings.Cut(line, " # ")
	if slices.Contains(onlyNamed, typed) {
		name, _, _ := strings.Cut(typed, " --")
		mustContain(u.T, u.exits(0, append(strings.Fields(typed)[1:], "--help")...).stdout, "Usage:\n  "+name)
		return
	}
	typed = placeholder.ReplaceAllStringFunc(typed, func(word string) string {
		return u.fillIn(strings.TrimSpace(word), typed) + " "
	})
	if serverLine.MatchString(typed) {
		u.startAndStop(u.shell("exec " + typed))
		return
	}
	code := 0
	if strings.Contains(comment, "exits with 1") {
		code = 1
	}
	command := u.shell(typed)
	if printed, err := command.CombinedOutput(); command.ProcessState.ExitCode() != code {
		u.Fatalf("%s: %v, where the exit code should be %d\n%.2000s", typed, err, code, printed)
	}
}

// shell returns a command that runs a line in sh.
// Only Turnout is on its PATH, so no browser can open, and it cannot reach the keyring.
func (u *user) shell(line string) *exec.Cmd {
	own, command := u.command(), exec.Command("sh", "-c", line)
	command.Dir, command.Env = own.Dir, append(own.Env, "PATH="+filepath.Dir(binary),
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+u.home+"/no-bus")
	return command
}

func (u *user) startAndStop(server *exec.Cmd) {
	u.Helper()
	address := u.firstLine(server)
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		u.Fatalf("%s printed %q first", server, address)
	}
	_ = server.Process.Signal(syscall.SIGTERM) // Wait reports what matters
	if err := server.Wait(); err != nil {
		u.Fatalf("%s: %v", server, err)
	}
}

// fillIn returns what a reader would type for a placeholder.
// It uses what the page's earlier commands made, and creates something if they made nothing suitable.
func (u *user) fillIn(word, line string) string {
	u.Helper()
	switch word {
	case "ID", "[ID]", "EXPERIMENT":
		if strings.HasPrefix(line, "turnout answer") {
			return u.run(0, "--pipeline", "review-panel", "--text", nurse).ID
		}
		if runs := u.stored(); len(runs) > 0 {
			return runs[len(runs)-1].Experiment
		}
		return u.compare(0, "sequential", "hierarchical", "--personas", u.households(2, 1)).ID
	case "STUDY":
		id, _, _ := strings.Cut(u.exits(0, "study", "list").stdout, " ")
		return id
	case "PSEUDONYM_OR_PROLIFIC_ID":
		u.serveStudy(u.fillIn("STUDY", line)).takePart("5f1a2b3c")
		return "5f1a2b3c"
	case "FILE":
		return u.file("rules-only.yaml", rulesOnly)
	case "NAME":
		return "tax"
	case "mine":
		u.exits(0, "pipelines", "import", u.file("copy.yaml", strings.Replace(rulesOnly, "rules-only", word, 1)))
		return word
	case "personas.csv":
		if _, err := os.Stat(filepath.Join(u.home, word)); err != nil {
			u.file(word, "text\n\""+nurse+"\"\n\""+saver+"\"\n")
		}
		return word
	case "results.jsonl":
		return u.file(word, ownResults)
	case "127.0.0.1:8080":
		return "127.0.0.1:0"
	}
	backups, _ := filepath.Glob(filepath.Join(u.home, "turnout-*.db"))
	return strings.Join(backups, " ")
}

func TestTheDocsPipelinesValidateAndRun(t *testing.T) {
	t.Parallel()
	var ran atomic.Int64
	eachPage(t, func(t *testing.T, page manualPage) {
		for _, example := range page.examples("yaml") {
			u, _ := withModel(t, delegating)
			file := u.file("example.yaml", example)
			u.exits(0, "validate", file)
			if r := u.run(0, "--pipeline", file, "--model", paid, "--text", nurse); r.Status != "succeeded" ||
				r.Usage.Calls == 0 {
				t.Errorf("%s after %d calls:\n%s", r.Status, r.Usage.Calls, example)
			}
			ran.Add(1)
		}
	})
	if ran.Load() == 0 {
		t.Error("the docs have no pipelines")
	}
}

func TestTheDocsPersonasAreRead(t *testing.T) {
	t.Parallel()
	page := readPage(t, "../docs/personas.md")
	for _, format := range []string{"csv", "json"} {
		u := newUser(t)
		r := u.run(0, "--personas", u.file("example."+format, page.examples(format)[0]))
		mustContain(t, encode(r.Persona), `"id":"nurse"`, `"age":31`, `"gig_worker":false`)
	}
}

func TestTheDocsExportLoadsInPandasAndR(t *testing.T) {
	t.Parallel()
	page, u := readPage(t, "../docs/exports.md"), newUser(t)
	u.compare(0, "sequential", "hierarchical", "--personas", u.households(3, 1))
	u.exits(0, "export", "--out", "runs.csv")
	for _, row := range []struct{ language, program, flag, probe, printed string }{
		{"python", "python3", "-c", "import pandas", `count +3\.0`},
		{"r", "Rscript", "-e", "0", `Max\. *\n( +-?[\d.]+){6} *\n`},
	} {
		t.Run(row.language, func(t *testing.T) {
			if exec.Command(row.program, row.flag, row.probe).Run() != nil {
				t.Skipf("%s cannot run %q", row.program, row.probe)
			}
			command := exec.Command(row.program, u.file("example", page.examples(row.language)[0]))
			command.Dir = u.home
			if printed, err := command.CombinedOutput(); err != nil || !regexp.MustCompile(row.printed).Match(printed) {
				t.Errorf("%v\n%s", err, printed)
			}
		})
	}
}

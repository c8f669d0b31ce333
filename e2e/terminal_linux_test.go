package e2e

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// openTerminal opens a real terminal. A command uses line, and its user reads and types on screen.
func (u *user) openTerminal() (screen, line *os.File) {
	u.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		u.Skip("this system has no terminals: ", err)
	}
	u.Cleanup(func() { screen.Close() })
	number, _ := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN) // if these calls fail, so does the next open
	_ = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)
	line, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		u.Fatal(err)
	}
	return screen, line
}

// onTerminal returns what a command shows on a real terminal.
func (u *user) onTerminal(args ...string) string {
	u.Helper()
	screen, line := u.openTerminal()
	command := u.command(args...)
	command.Stdout = line
	u.start(command)
	line.Close()
	shown, _ := io.ReadAll(screen) // it ends in an error once the command has gone
	return string(shown)
}

func TestDataCannotSteerATerminalAndKeepsItsValues(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, saying(escapeCodes))
	_, studyID, _ := u.markedWork(escapeCodes)
	for _, args := range [][]string{
		{"export"}, {"export", "--format", "csv"}, {"personas", "export", markup}, {"study", "export", studyID},
		{"export", "--format", "csv", "--out", "/dev/stdout"}, {"personas", "export", markup, "--format", "csv"},
		{"study", "export", studyID, "--out", "/dev/stdout"},
		{"study", "show", studyID, "--json"}, {"run", "--json", "--personas", "marked.jsonl"},
		{"compare", "sequential", "marked", "--personas", "marked.jsonl", "--model", paid, "--json"},
	} {
		if shown := u.onTerminal(args...); strings.ContainsAny(shown, "\x1b\a\u009b\u202e") ||
			!strings.Contains(shown, `\u202e`) {
			t.Errorf("turnout %s shows %.300q", args, shown)
		}
	}
	r := parse[printedRun](t, u.onTerminal("run", "--json", "--text", escapeCodes+nurse))
	if r.Persona.Text != escapeCodes+nurse {
		t.Errorf("the persona came out as %q", r.Persona.Text)
	}
}

func TestOnATerminalAFlawedStudyOpensOnlyAfterAYes(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	s := u.studyOf("sequential", "hierarchical")
	for answer, opens := range map[string]bool{"y": true, "": false} {
		screen, line := u.openTerminal()
		command := u.command("study", "serve", s.ID)
		command.Stdin, command.Stderr = line, line
		fmt.Fprintln(screen, answer)
		if address := u.firstLine(command); (address != "") != opens {
			t.Errorf("after %q it printed %q", answer, address)
		}
		kill(command)
		line.Close()
		shown, _ := io.ReadAll(screen) // it ends in an error once the command has gone
		mustContain(t, string(shown), "never differ", "Open the study anyway?")
	}
}

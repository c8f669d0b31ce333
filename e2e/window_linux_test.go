package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWindowCompletesARun(t *testing.T) {
	if _, err := os.Stat("../frontend/dist/app/index.html"); err != nil {
		t.Skip("the pages are not built; `make test` builds them, and installs Xvfb and xdotool")
	}
	u := newUser(t)
	windowed := filepath.Join(u.home, "turnout")
	if err := build(windowed, "CGO_ENABLED=1", "-tags", "desktop,production,webkit2_41"); err != nil {
		t.Fatal(err)
	}
	display := "DISPLAY=:" + u.virtualScreen()
	u.env = []string{display, "NO_AT_BRIDGE=1"}
	window := u.command()
	window.Path = windowed
	u.start(window)
	xdotool := func(args ...string) bool {
		command := exec.Command("xdotool", args...)
		command.Env = []string{display}
		return command.Run() == nil
	}

	// With no window manager, keys go to the window under the pointer. Until the page has loaded, they are lost.
	eventually(t, "the window opens", func() bool { return xdotool("search", "--onlyvisible", "--name", "^Turnout$") })
	eventually(t, "a typed persona is run", func() bool {
		xdotool("mousemove", "640", "20", "key", "ctrl+a", "type", saver)
		xdotool("key", "ctrl+Return")
		time.Sleep(2 * time.Second)
		return len(u.stored()) > 0
	})
	eventually(t, "the run ends", func() bool { return u.stored()[0].Status != "running" })
	if r := u.stored()[0]; r.Status != "succeeded" || !strings.HasSuffix(saver, r.Persona.Text) {
		t.Errorf("%+v", r.Summary)
	}
}

// virtualScreen starts Xvfb, and returns its display's number.
func (u *user) virtualScreen() string {
	u.Helper()
	screen := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x860x24", "-nolisten", "tcp")
	stdout, err := screen.StdoutPipe()
	if err != nil {
		u.Fatal(err)
	}
	u.start(screen)
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		u.Fatal(err)
	}
	return strings.TrimSpace(number)
}

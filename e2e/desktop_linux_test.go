package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// planScreen is the window's title while it shows its first screen.
const planScreen = "Plan · Turnout"

func needPages(t *testing.T) {
	t.Helper()
	if _, err := os.Stat("../frontend/dist/app/index.html"); err != nil {
		t.Skip("the pages are not built; `make test` builds them, and installs what a window needs")
	}
}

var buildWindowed = sync.OnceValues(func() (string, error) {
	path := filepath.Join(filepath.Dir(binary), "windowed")
	return path, build(path, "CGO_ENABLED=1", "-tags", "desktop,production,webkit2_41")
})

// desktop is a user at a virtual screen, with a window manager but no D-Bus session and no printer.
type desktop struct {
	*user
	session []string
}

func newDesktop(u *user) desktop {
	u.Helper()
	needPages(u.T)
	// Without -noreset, the screen starts anew when xdotool leaves, and drops a window manager that is connecting.
	screen := exec.Command("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp")
	stdout, err := screen.StdoutPipe()
	if err != nil {
		u.Fatal(err)
	}
	u.start(screen)
	// So that it removes its socket.
	u.Cleanup(func() { _ = screen.Process.Signal(syscall.SIGTERM); _, _ = screen.Process.Wait() })
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		u.Fatal(err)
	}
	d := desktop{
		u, []string{
			"DISPLAY=:" + strings.TrimSpace(number), "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=disabled:",
			"GTK_PRINT_BACKENDS=file",
		},
	}
	manager := exec.Command("openbox")
	manager.Env = append(d.session, "HOME="+u.home)
	u.start(manager)
	eventually(u.T, "the window manager runs", func() bool {
		desktops, _ := strconv.Atoi(d.xdotool("get_num_desktops")) // 0 without one
		return desktops > 0
	})
	return d
}

// xdotool returns what it printed, which is nothing where it finds nothing.
func (d desktop) xdotool(args ...string) string {
	command := exec.Command("xdotool", args...)
	command.Env = d.session
	printed, _ := command.Output()
	return strings.TrimSpace(string(printed))
}

// windows returns the ids of the program's visible windows, whichever screen they show.
func (d desktop) windows() []string {
	return strings.Fields(d.xdotool("search", "--onlyvisible", "--name", "Turnout$"))
}

// await returns the window of a title, once it has the focus.
func (d desktop) await(title string) (id string) {
	d.Helper()
	eventually(d.T, title+" shows", func() bool {
		id = d.xdotool("getactivewindow")
		return id != "" && d.xdotool("getwindowname", id) == title
	})
	return id
}

// launched is a start of the program by a double-click.
type launched struct {
	*exec.Cmd
	ended chan struct{}
}

func (d desktop) launch() launched {
	d.Helper()
	path, err := buildWindowed()
	if err != nil {
		d.Fatal(err)
	}
	command := d.command()
	command.Path = path
	return d.launchAs(command)
}

func (d desktop) launchAs(command *exec.Cmd) launched {
	d.Helper()
	command.Env = append(command.Env, d.session...)
	command.Stderr = new(strings.Builder) // waiting then includes the web view's processes, which share it
	if err := command.Start(); err != nil {
		d.Fatal(err)
	}
	l := launched{command, make(chan struct{})}
	go func() { _ = command.Wait(); close(l.ended) }()
	d.Cleanup(func() { _ = command.Process.Kill(); <-l.ended })
	return l
}

func (l launched) endsWithin(patience time.Duration) bool {
	select {
	case <-l.ended:
		return true
	case <-time.After(patience):
		return false
	}
}

func (d desktop) mustEnd(l launched, code int) {
	d.Helper()
	if !l.endsWithin(2 * time.Minute) {
		d.Fatal("the program did not end")
	}
	if l.ProcessState.ExitCode() != code {
		d.Fatalf("the program ended with %s\n%s", l.ProcessState, l.Stderr)
	}
}

// typeAndRun types a persona on the Plan screen, runs it, and waits until the run has begun.
// The window takes the screen's title once the screen is ready for keys.
func (d desktop) typeAndRun(persona string, begun func() bool) {
	d.Helper()
	d.await(planScreen)
	d.xdotool("type", persona)
	d.xdotool("key", "ctrl+Return")
	eventually(d.T, "the typed persona is run", begun)
}

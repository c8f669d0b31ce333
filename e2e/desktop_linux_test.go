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
	// Without -noreset, Xvfb resets whenever xdotool disconnects, and drops a window manager that is still connecting.
	screen := exec.Command("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp")
	stdout, err := screen.StdoutPipe()
	if err != nil {
		u.Fatal(err)
	}
	u.start(screen)
	// Xvfb removes its socket only if it is asked to end, and not if it is killed.
	u.Cleanup(func() {
		_ = screen.Process.Signal(syscall.SIGTERM)
		_, _ = screen.Process.Wait()
	})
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
		desktops, _ := strconv.Atoi(d.xdotool("get_num_desktops")) // 0 until a window manager runs
		return desktops > 0
	})
	return d
}

// xdotool runs that program and returns its output, which is empty if it found no window.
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

// await waits until a window with this title has the focus, and returns its id.
func (d desktop) await(title string) (id string) {
	d.Helper()
	eventually(d.T, title+" shows", func() bool {
		id = d.xdotool("getactivewindow")
		return id != "" && d.xdotool("getwindowname", id) == title
	})
	return id
}

// launched is the program, started without arguments as a double-click starts it.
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
	command.Stderr = new(strings.Builder) // Wait then also waits for the web view's processes, which share the pipe
	if err := command.Start(); err != nil {
		d.Fatal(err)
	}
	l := launched{command, make(chan struct{})}
	go func() {
		_ = command.Wait() // mustEnd reads the exit code
		close(l.ended)
	}()
	d.Cleanup(func() {
		_ = command.Process.Kill() // it may have ended
		<-l.ended
	})
	return l
}

func (l launched) endsWithin(timeout time.Duration) bool {
	select {
	case <-l.ended:
		return true
	case <-time.After(timeout):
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

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const screenWidth, screenHeight = 1280, 900

// screen is a virtual X display, whose pixels are in a file.
type screen struct {
	*scaleBench
	session   []string
	pixels    *os.File
	processes []*exec.Cmd
}

// window times the real window from outside, by waiting until its pixels stop changing. That needs Linux, and a
// build with a window.
func (s *scaleBench) window() {
	program := s.turnout + "-window"
	if _, err := os.Stat(program); err != nil || s.err != nil {
		return
	}
	d := s.openScreen()
	defer d.close()
	var launches, lists, listsAgain []float64
	var idle float64
	for i := range 5 {
		app := d.command(d.home, program)
		launches = append(launches, d.timeUntilStill(func() { d.start(app) }))
		lists = append(lists, d.press("ctrl+2"))
		d.press("ctrl+1")
		listsAgain = append(listsAgain, d.press("ctrl+2"))
		if d.err != nil {
			return
		}
		if i == 0 {
			before := cpuOfGroup(app.Process.Pid)
			time.Sleep(30 * time.Second)
			idle = 100 * (cpuOfGroup(app.Process.Pid) - before).Seconds() / 30
		}
		d.timeUntilStill(func() { d.err = errors.Join(app.Process.Signal(os.Interrupt), app.Wait()) })
	}
	s.note("Window: launch, to the first screen at rest", "%.0f ms", median(launches))
	s.note("Window: list the runs by the menu's key: first, and again", "%.0f, %.0f ms",
		median(lists), median(listsAgain))
	s.note("Window: idle, with its web view", "%.1f%% of a core", idle)
}

func (s *scaleBench) openScreen() *screen {
	d := &screen{scaleBench: s}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", s.scratch, "-screen", "0",
		fmt.Sprintf("%dx%dx24", screenWidth, screenHeight))
	stdout, err := server.StdoutPipe()
	s.err = err
	d.start(server)
	if s.err != nil {
		return d
	}
	number, _ := bufio.NewReader(stdout).ReadString('\n') // if Xvfb printed none, reading the pixels fails later
	d.session = []string{
		"DISPLAY=:" + strings.TrimSpace(number), "HOME=" + s.home, "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=disabled:",
	}
	d.pixels, s.err = os.Open(filepath.Join(s.scratch, "Xvfb_screen0"))
	d.start(exec.Command("openbox"))
	time.Sleep(time.Second)
	return d
}

func (d *screen) start(command *exec.Cmd) {
	command.Env, command.SysProcAttr = append(command.Env, d.session...), &syscall.SysProcAttr{Setpgid: true}
	if d.err == nil {
		d.err = command.Start()
		if d.err == nil {
			d.processes = append(d.processes, command)
		}
	}
}

// close ignores the errors of processes that have ended already.
func (d *screen) close() {
	for _, process := range d.processes {
		_ = process.Process.Signal(syscall.SIGTERM)
		_ = process.Wait()
	}
	_ = d.pixels.Close()
}

func (d *screen) press(keys string) float64 {
	return d.timeUntilStill(func() { d.start(exec.Command("xdotool", "key", "--delay", "0", keys)) })
}

// timeUntilStill returns the milliseconds from an action to the screen's last change. It ignores a blinking caret.
func (d *screen) timeUntilStill(act func()) float64 {
	const caretLines, rest = 8, 2 * time.Second
	last, began := d.lines(), time.Now()
	changed := began
	act()
	for d.err == nil && time.Since(changed) < rest {
		now, differing := d.lines(), 0
		for i := range now {
			if !bytes.Equal(now[i], last[i]) {
				differing++
			}
		}
		last = now
		if differing > caretLines {
			changed = time.Now()
		}
		time.Sleep(5 * time.Millisecond)
	}
	if changed.Equal(began) && d.err == nil {
		d.err = errors.New("nothing changed on the window's screen")
	}
	return milliseconds(changed.Sub(began))
}

// lines reads every fourth line of the screen. It leaves out the scroll bar, which fades by itself.
func (d *screen) lines() (lines [screenHeight / 4][]byte) {
	info, err := d.pixels.Stat()
	for i := 0; err == nil && i < len(lines); i++ {
		lines[i] = make([]byte, 3*screenWidth)
		_, err = d.pixels.ReadAt(lines[i], info.Size()-int64(4*screenWidth*4*(i+1)))
	}
	d.err = errors.Join(d.err, err)
	return lines
}

// cpuOfGroup adds up the time of a process and those that it started.
func cpuOfGroup(leader int) (total time.Duration) {
	threads, _ := filepath.Glob("/proc/[0-9]*/task/*/schedstat") // the pattern is valid
	for _, thread := range threads {
		var process int
		var used time.Duration
		_, _ = fmt.Sscanf(thread, "/proc/%d/", &process)
		if group, _ := syscall.Getpgid(process); group == leader {
			figures, _ := os.ReadFile(thread) // a thread that has just ended is left out
			_, _ = fmt.Sscan(string(figures), &used)
		}
		total += used
	}
	return total
}

package e2e

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

const nobody = 65534

// outsider is a user who is not root, with an empty home and no TURNOUT_HOME.
type outsider struct {
	*testing.T
	program, home string
	env           []string
}

// openFolder returns a scratch folder that any user may enter.
func openFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "turnout-open")
	if err := errors.Join(err, os.Chmod(folder, 0o755)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}

func newOutsider(t *testing.T, program string, env ...string) *outsider {
	t.Helper()
	o := &outsider{T: t, program: program, home: openFolder(t), env: env}
	if os.Getuid() == 0 {
		if err := os.Chown(o.home, nobody, nobody); err != nil {
			t.Fatal(err)
		}
	}
	return o
}

func (o *outsider) command(args ...string) *exec.Cmd {
	command := exec.Command(o.program, args...)
	command.Dir, command.Env = o.home, append([]string{"PATH=/usr/bin:/bin", "HOME=" + o.home}, o.env...)
	if os.Getuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func (o *outsider) succeeds(args ...string) string {
	o.Helper()
	return mustRun(o.T, o.command(args...))
}

func (o *outsider) fails(args ...string) string {
	o.Helper()
	printed, err := o.command(args...).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		o.Fatalf("turnout %q: %v\n%s", args, err, printed)
	}
	return string(printed)
}

// mustRun returns a command's standard output.
func mustRun(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	printed, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%s: %v\n%s\n%s", command, err, printed, exit.Stderr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}

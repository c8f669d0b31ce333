package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sys/unix"

	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

// smallDisk mounts a 16 MB disk that only this test's thread and its child processes see. It vanishes with them.
func (u *user) smallDisk(folder string) {
	u.Helper()
	runtime.LockOSThread()
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		u.Skip("only root can mount a small disk:", err)
	}
	if err := errors.Join(os.Mkdir(folder, 0o700), unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "")); err != nil {
		u.Fatal(err)
	}
	if err := unix.Mount("tmpfs", folder, "tmpfs", 0, "size=16m,mode=700"); err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { _ = unix.Unmount(folder, unix.MNT_DETACH) })
}

func TestAFullDiskPausesWorkAndLosesNoPaidReply(t *testing.T) {
	t.Parallel()
	var filler *os.File
	// fill takes only the space that is free now. A larger write would go on, and take the space that the program
	// frees for its last replies when it finds the disk full.
	fill := func() {
		var disk unix.Statfs_t
		if err := unix.Fstatfs(int(filler.Fd()), &disk); err != nil {
			t.Error(err)
		}
		_, _ = filler.Write(make([]byte, int64(disk.Bavail)*disk.Bsize)) // the program may take some of it first
	}
	var sent atomic.Int64
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if sent.Add(1) == 30 {
			fill()
		}
		return profiling(request)
	})
	u.smallDisk(u.dataFolder())
	filler, err := os.Create(filepath.Join(u.dataFolder(), "filler"))
	if err != nil {
		t.Fatal(err)
	}
	defer filler.Close()

	mustContain(t, u.exits(1, "run", "--model", paid, "--personas", u.personas(30)).stderr,
		"disk is full", "turnout resume")
	if len(server.Requests()) > 60 {
		t.Errorf("%d calls were sent to a full disk", len(server.Requests())-30)
	}
	fill()
	mustContain(t, u.exits(1, "doctor").stdout, "disk is full")
	mustContain(t, u.exits(1, "resume").stderr, "disk is full")

	if err := filler.Truncate(0); err != nil {
		t.Fatal(err)
	}
	u.exits(0, "resume")
	u.mustHaveSentEachCallOnce(server, 30)
	u.exits(0, "doctor")
}

func TestAFullDiskIsBackedUpToAnotherDisk(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.smallDisk(u.dataFolder())
	id := u.run(0, "--text", nurse).ID
	if err := os.WriteFile(filepath.Join(u.dataFolder(), "filler"), make([]byte, 16<<20), 0o600); err == nil {
		t.Fatal("the disk is not full")
	}
	u.env = append(u.env, "TMPDIR="+u.dataFolder())
	mustContain(t, u.exits(1, "backup", "data/here.db").stderr, "no room for data/here.db")
	mustContain(t, u.exits(1, "personas", "generate", "--out", "data/here.csv").stderr, "no room for data/here.csv")
	u.exits(0, "backup", "elsewhere.db")

	other := newUser(t)
	other.exits(0, "restore", filepath.Join(u.home, "elsewhere.db"))
	if runs := other.stored(); len(runs) != 1 || runs[0].ID != id {
		t.Errorf("the backup holds %d runs", len(runs))
	}
}

func TestAFullDiskIsBackedUpWhileTurnoutRuns(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.smallDisk(u.dataFolder())
	u.run(0, "--text", nurse)
	u.env = append(u.env, "TMPDIR="+u.dataFolder())
	api := u.serve()
	if err := os.WriteFile(filepath.Join(u.dataFolder(), "filler"), make([]byte, 16<<20), 0o600); err == nil {
		t.Fatal("the disk is not full")
	}
	mustContain(t, api.send(502, "GET /api/backup", ""), "no room", "another disk")
	u.exits(0, "backup", "elsewhere.db")

	other := newUser(t)
	other.exits(0, "restore", filepath.Join(u.home, "elsewhere.db"))
	if runs := other.stored(); len(runs) != 1 {
		t.Errorf("the backup holds %d runs", len(runs))
	}
}

func TestARunWhoseEndCouldNotBeStoredDoesNotStayRunning(t *testing.T) {
	t.Parallel()
	var pid atomic.Int64
	limitFiles := func(bytes uint64) {
		limit := unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}
		if err := unix.Prlimit(int(pid.Load()), unix.RLIMIT_FSIZE, &limit, nil); err != nil {
			t.Error(err)
		}
	}
	var once sync.Once
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "goal optimizer") {
			once.Do(func() { limitFiles(1) })
		}
		return profiling(request)
	})
	c := u.serve()
	pid.Store(int64(c.pid))
	path := "/api/runs/" +
		parse[printedRun](t, c.send(200, "POST /api/runs", `{"model":"`+paid+`","text":"`+nurse+`"}`)).ID
	eventually(t, "the trouble shows", func() bool {
		return strings.Contains(c.send(200, "GET /api/trouble", ""), "disk is full")
	})
	// A cancel is answered only after the run's last save has been tried, or is refused if that has happened already.
	if status, reply := c.try("POST "+path+"/cancel", ""); status != 500 && status != 409 {
		t.Fatalf("the run's last save should have failed: status %d: %s", status, reply)
	}
	mustContain(t, c.send(500, "POST /api/runs", `{"text":"`+saver+`"}`), "disk is full", "Free some space")

	limitFiles(unix.RLIM_INFINITY)
	eventually(t, "the run is paused", func() bool {
		return parse[printedRun](t, c.send(200, "GET "+path, "")).Status == run.Paused
	})
	mustContain(t, c.send(200, "GET /api/trouble", ""), `"message":""`)
	if r := c.finish("POST "+path+"/resume", "{}"); r.Status != run.Succeeded {
		t.Errorf("%+v", r.Summary)
	}
}

func TestAReadOnlyDatabaseIsNamedAndCanStillBeReadAndBackedUp(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, profiling)
	if err := os.Chmod(filepath.Dir(binary), 0o755); err != nil {
		t.Fatal(err)
	}
	o := newOutsider(t, binary, u.env...)
	o.succeeds("run", "--text", nurse)
	data := filepath.Join(o.home, ".local", "share", "turnout")
	if err := os.Chmod(filepath.Join(data, "turnout.db"), 0o400); err != nil {
		t.Fatal(err)
	}
	mustContain(t, o.fails("run", "--model", paid, "--text", saver), "read-only", "TURNOUT_HOME")
	mustContain(t, o.fails("doctor"), "PROBLEM", "read-only")
	mustContain(t, o.succeeds("export"), "nurse")
	o.succeeds("backup")

	defer os.Chmod(filepath.Join(data, "locks"), 0o700) //nolint:errcheck // so that it can be removed
	if err := os.Chmod(filepath.Join(data, "locks"), 0o500); err != nil {
		t.Fatal(err)
	}
	mustContain(t, o.fails("run", "--model", paid, "--text", saver), data, "read-only")
	if len(server.Requests()) > 0 {
		t.Error("a call was sent whose reply could not be stored")
	}
}

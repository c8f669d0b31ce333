package e2e

import (
	"bytes"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

func (u *user) dataFolder() string { return filepath.Join(u.home, "data") }

func (u *user) read(path string) []byte {
	u.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		u.Fatal(err)
	}
	return content
}

func (u *user) mustHaveSentEachCallOnce(server *modeltest.Server, runs int) {
	u.Helper()
	stored, calls := u.stored(), 0
	for _, r := range stored {
		calls += r.Usage.Calls
		if r.Status != run.Succeeded {
			u.Errorf("%+v", r.Summary)
		}
	}
	if len(stored) != runs || calls != len(server.Requests()) {
		u.Errorf("%d runs, not %d, hold %d calls of the %d that were sent",
			len(stored), runs, calls, len(server.Requests()))
	}
}

func TestTheAppAndTwoCommandsAtOnceRunNothingTwice(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		response := profiling(request)
		response.Delay = 20 * time.Millisecond
		return response
	})
	personas := u.personas(24)
	u.exits(1, "run", "--model", paid, "--personas", personas, "--budget", "0.0001")
	batch := parse[[]struct{ ID string }](t, u.serve().send(200, "GET /api/experiments", ""))[0].ID
	c := u.serve()

	var commands sync.WaitGroup
	for _, args := range [][]string{
		{"resume", batch, "--budget", "100"}, {"resume", batch, "--budget", "100"},
		{"run", "--model", paid, "--personas", personas}, {"backup", "meanwhile.db"},
	} {
		commands.Go(func() {
			if out, code := u.try(args...); code != 0 && (args[0] != "resume" || code != 2) {
				t.Errorf("turnout %q exited with %d: %s", args, code, out.stderr)
			}
		})
	}
	c.finish("POST /api/runs", `{"model":"`+paid+`","text":"`+nurse+`"}`)
	commands.Wait()
	u.mustHaveSentEachCallOnce(server, 24+24+1)
	u.exits(0, "doctor")
}

func TestRestoreWaitsForRunningWorkThenShowsInTheOpenApp(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "goal optimizer") {
			<-release
		}
		return profiling(request)
	})
	c := u.serve()
	path := "/api/runs/" +
		parse[printedRun](t, c.send(200, "POST /api/runs", `{"model":"`+paid+`","text":"`+nurse+`"}`)).ID
	eventually(t, "two steps are done", func() bool {
		return len(parse[printedRun](t, c.send(200, "GET "+path, "")).Outputs) == 2
	})
	backup := strings.TrimSpace(u.exits(0, "backup").stdout)
	mustContain(t, u.exits(2, "restore", backup).stderr, "is running")
	close(release)
	eventually(t, "the run ends", func() bool { return u.stored()[0].Status == run.Succeeded })
	u.run(0, "--text", saver)
	before := u.exits(0, "export", "--format", "jsonl").stdout
	cursor := c.send(200, "GET /api/changes", "")

	_, kept, _ := strings.Cut(strings.TrimSpace(u.exits(0, "restore", backup).stdout), "kept as ")
	if runs := parse[[]run.Summary](t, c.send(200, "GET /api/runs", "")); len(runs) != 1 ||
		runs[0].Status != run.Interrupted {
		t.Fatalf("%+v", runs)
	}
	if c.send(200, "GET /api/changes", "") == cursor {
		t.Error("the open app was told of no change")
	}
	if r := c.finish("POST "+path+"/resume", "{}"); r.Status != run.Succeeded || len(server.Requests()) != 4+2 {
		t.Errorf("%s after %d requests", r.Status, len(server.Requests()))
	}

	u.exits(0, "restore", kept)
	if u.exits(0, "export", "--format", "jsonl").stdout != before {
		t.Error("the kept copy did not undo the restore")
	}
	u.exits(0, "doctor")
}

func TestRestoreBringsBackNoWithdrawnParticipantAndNoLabSession(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c, id := u.serve(), u.newStudy()
	c.send(204, "POST /api/studies/"+id+"/lab", `{"pin":"2468"}`)
	c.participate()
	u.exits(0, "backup", "in-session.db")
	u.exits(0, "study", "unlock")
	answers := func() int {
		return strings.Count(u.exits(0, "study", "export", id, "--format", "csv").stdout, "\n") - 1
	}
	if answers() == 0 {
		t.Fatal("she answered nothing")
	}
	u.exits(0, "study", "withdraw", id,
		parse[[]struct{ ID string }](t, c.send(200, "GET /api/studies/"+id+"/participants", ""))[0].ID)

	u.exits(0, "restore", "in-session.db")
	mustContain(t, c.send(200, "GET /api/studies/"+id+"/participants", ""), "withdrawn")
	if answers() != 0 {
		t.Error("her answers are back")
	}

	u.exits(0, "backup", "out-of-session.db")
	c.send(204, "POST /api/studies/"+id+"/lab", `{"pin":"2468"}`)
	u.exits(0, "restore", "out-of-session.db")
	c.send(404, "GET /api/runs", "")
}

func TestABackupMendsADatabaseThatCannotBeUsed(t *testing.T) {
	t.Parallel()
	const page, versionAt = 8192, 60
	for name, row := range map[string]struct {
		spoil func([]byte) []byte
		said  string
	}{
		"another file": {func([]byte) []byte { return bytes.Repeat([]byte("notes "), 999) }, "damaged"},
		"cut short":    {func(b []byte) []byte { return b[:len(b)/2] }, "damaged"},
		"last pages": {
			func(b []byte) []byte { copy(b[len(b)-6*page:], bytes.Repeat([]byte{0xff}, 6*page)); return b }, "damaged",
		},
		"every table": {
			func(b []byte) []byte { copy(b[2*page:], bytes.Repeat([]byte{0xff}, 12*page)); return b }, "damaged",
		},
		"newer": {func(b []byte) []byte { b[versionAt+2] = 9; return b }, "update Turnout"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			u.exits(0, "run", "--personas", u.personas(9))
			whole := u.exits(0, "export", "--format", "jsonl").stdout
			u.exits(0, "backup", "good.db")
			spoilt := row.spoil(u.read(filepath.Join(u.dataFolder(), "turnout.db")))
			database := u.file("data/turnout.db", string(spoilt))

			mustContain(t, u.exits(1, "export").stderr, row.said)
			mustContain(t, u.exits(1, "doctor").stdout, "PROBLEM", row.said)
			if !bytes.Equal(u.read(database), spoilt) {
				t.Error("the file was changed")
			}
			_, kept, _ := strings.Cut(strings.TrimSpace(u.exits(0, "restore", "good.db").stdout), "kept as ")
			if u.exits(0, "export", "--format", "jsonl").stdout != whole || !bytes.Equal(u.read(kept)[100:], spoilt[100:]) {
				t.Error("the runs did not come back, or the spoilt file was not kept")
			}
			mustContain(t, u.exits(2, "restore", u.file("spoilt.db", string(spoilt))).stderr, "nothing was changed")
			u.exits(0, "doctor")
		})
	}
}

func TestDoctorFindsDamageThatSQLiteCannotSee(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.run(0, "--text", nurse).ID
	query[int](t, filepath.Join(u.dataFolder(), "turnout.db"),
		`UPDATE records SET body = substr(body, 1, 99) RETURNING run`)
	mustContain(t, u.exits(1, "doctor").stdout, "damaged", id, "turnout restore")
	mustContain(t, u.exits(1, "export").stderr, "damaged")
}

func TestBackupAndRestoreRefuseWhatWouldLoseData(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(0, "--text", nurse)
	u.exits(0, "export", "--out", "export.json")
	mustContain(t, u.exits(2, "backup", "data/../data/turnout.db").stderr, "the database itself")
	mustContain(t, u.exits(2, "backup", "absent/backup.db").stderr, "cannot write absent/backup.db")
	mustContain(t, u.exits(2, "restore", "absent.db").stderr, "cannot read absent.db")
	mustContain(t, u.exits(2, "restore", u.file("empty.db", "")).stderr, "not a whole backup")
	mustContain(t, u.exits(2, "restore", "export.json").stderr, "turnout import")
	if len(u.stored()) != 1 {
		t.Error("the run is gone")
	}
}

func TestDoctorAsksOnlyTheConnectionsThatTheUserSet(t *testing.T) {
	t.Parallel()
	if said := newUser(t).exits(0, "doctor").stdout; strings.Contains(said, "connection") {
		t.Error(said)
	}
	server := modeltest.New(t, nil)
	u := newUser(t, "OPENAI_BASE_URL="+server.URL+"/v1", "OPENAI_API_KEY="+modeltest.Key)
	said := u.exits(0, "doctor").stdout
	mustContain(t, said, u.dataFolder(), "connection openai: "+server.URL)
	if strings.Contains(said, "gemini") || strings.Contains(said, "ollama") || strings.Contains(said, modeltest.Key) {
		t.Error(said)
	}
	gone := httptest.NewServer(nil)
	gone.Close()
	u.env = append(u.env, "OLLAMA_HOST="+gone.URL)
	mustContain(t, u.exits(1, "doctor").stdout, "ok       connection openai", "PROBLEM  connection ollama")
}

func TestTheShellCompletesNamesAndFormats(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.run(0, "--text", nurse).ID
	for typed, offered := range map[string]string{
		"run --pipeline seq": "sequential", "compare sequential hier": "hierarchical",
		"pipelines export model": "model-routed",
		"export --format x":      "xlsx", "export --table st": "steps", "personas export starter --format c": "csv",
		"personas generate --format x": "xlsx", "study export ID --format cod": "codebook",
		"compare --model bui": "builtin", "run --model " + paid: paid, "export " + id[:4]: id, "tool ba": "backtest",
	} {
		first, _, _ := strings.Cut(u.exits(0, append([]string{"__complete"}, strings.Fields(typed)...)...).stdout, "\n")
		if first != offered {
			t.Errorf("%q completes to %q", typed, first)
		}
	}
}

package e2e

import (
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestBadInputNamesItsCauseAndExitsWithTwo(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	misspelt := u.file("mine.yaml", `name: mine
steps:
  - agent: persona_profiler
  - agent: heuristic_strategist
    skip_if:
      - when: persona_profiler.fire_gaol
        reason: FIRE
`)
	for _, c := range []struct{ args, want []string }{
		{[]string{"run", "--text", " \n"}, []string{"empty"}},
		{[]string{"run", "-"}, []string{"empty"}},
		{[]string{"run"}, []string{"--text"}},
		{[]string{"run", "absent.txt"}, []string{"absent.txt", "no such file"}},
		{[]string{"run", "--text", nurse, "--pipeline", "hierarchial"}, []string{"hierarchial", "hierarchical"}},
		{[]string{"run", "--text", nurse, "--pipeline", misspelt}, []string{"mine.yaml:6", "fire_gaol", "fire_goal"}},
		{[]string{"validate", misspelt}, []string{"mine.yaml:6", "fire_gaol", "fire_goal"}},
		{[]string{"run", "--text", nurse, "--pipeline", "model-routed"}, []string{"orchestrator", "model"}},
		{[]string{"run", "--text", nurse, "--model", "gpt-6-luna"}, []string{"openai/<id>"}},
		{[]string{"run", "--text", nurse, "--model", "openai/unheard-of", "--budget", "1"}, []string{"price"}},
		{[]string{"run", "--text", nurse, "--budget", "NaN"}, []string{"budget"}},
		{[]string{"run", "--text", nurse, "--concurrency", "0"}, []string{"concurrency"}},
		{
			[]string{"run", "--personas", u.file("bad.jsonl", "{\"text\":\"I have a job\"}\n{\"text\":\n")},
			[]string{"bad.jsonl"},
		},
		{[]string{"resume", "nothing"}, []string{"nothing"}},
		{[]string{"export", "nothing"}, []string{"nothing"}},
		{[]string{"export", "--format", "pdf"}, []string{"pdf", "jsonl"}},
		{[]string{"tool", "taxes"}, []string{"taxes", "backtest"}},
		{[]string{"serve", "--addr", "0.0.0.0:0"}, []string{"127.0.0.1"}},
		{[]string{"rnu"}, []string{"run"}},
	} {
		out := u.exits(2, c.args...)
		mustContain(t, out.stderr, c.want...)
		if out.stdout != "" {
			t.Errorf("%v wrote to stdout: %s", c.args, out.stdout)
		}
	}
	if runs := u.stored(); len(runs) != 0 {
		t.Errorf("bad input left %d runs", len(runs))
	}
}

func TestMissingKeyPausesAndResumeGoesOnWithOne(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	server := modeltest.New(t, profiling)
	u.env = []string{"GOOGLE_GEMINI_BASE_URL=" + server.URL}
	mustContain(t, u.exits(1, "run", "--model", paid, "--text", nurse).stderr, "GEMINI_API_KEY", "turnout resume")
	if r := u.stored()[0]; r.Status != "paused" {
		t.Fatalf("status: %s", r.Status)
	}
	u.env = server.Env()
	u.exits(0, "resume")
	if runs := u.stored(); len(runs) != 1 || runs[0].Status != "succeeded" || runs[0].Error != "" {
		t.Errorf("after resuming: %+v", runs[0].Summary)
	}
}

func TestDeadServerPausesAndIsNamed(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	u := newUser(t, "OPENAI_BASE_URL=http://"+listener.Addr().String()+"/v1")
	mustContain(t, u.exits(1, "run", "--model", "openai/small", "--text", nurse).stderr, listener.Addr().String())
	if r := u.stored()[0]; r.Status != "paused" {
		t.Errorf("status: %s", r.Status)
	}
}

func TestUnusableReplyFailsTheRunKeepsItAndCanBeRetried(t *testing.T) {
	t.Parallel()
	for cause, c := range map[string]struct {
		reply modeltest.Response
		calls int
	}{
		"not JSON": {modeltest.Response{Text: "Sure! Here is your plan."}, 5},
		"cut off":  {modeltest.Response{Finish: model.Truncated}, 3},
		"empty":    {modeltest.Response{Finish: model.Empty}, 3},
		"block":    {modeltest.Response{Finish: model.Blocked}, 3},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			var mended atomic.Bool
			u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
				if asks(request, "goal optimizer") && !mended.Load() {
					return c.reply
				}
				return profiling(request)
			})
			mustContain(t, u.exits(1, "run", "--model", paid, "--text", nurse).stderr, "goal_optimizer", cause)
			failed := u.stored()[0]
			if failed.Status != "failed" || failed.Usage.Calls != c.calls || failed.Outputs["heuristic_strategist"] == nil ||
				failed.Outputs["goal_optimizer"] != nil {
				t.Fatalf("%+v", failed.Summary)
			}
			mended.Store(true)
			u.exits(0, "resume", failed.ID)
			if sent, counted := len(server.Requests()), u.stored()[0].Usage.Calls; sent != c.calls+2 || counted != sent {
				t.Errorf("%d calls were sent and %d counted; only the last two steps should be new", sent, counted)
			}
		})
	}
}

func TestBadKeyPausesABatchAtOnceAndIsStoredNowhere(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		return modeltest.Response{Status: http.StatusUnauthorized, Text: "Incorrect API key provided: " + request.Key}
	})
	out := u.exits(1, "run", "--model", openAI, "--concurrency", "2", "--json", "--personas", u.personas(50))
	mustContain(t, out.stderr, "paused", "OPENAI_API_KEY")
	if sent := len(server.Requests()); sent > 2 {
		t.Errorf("%d requests went out with a bad key", sent)
	}
	if everything := out.stdout + out.stderr + u.exits(0, "export").stdout + u.dataBytes(); strings.Contains(everything,
		modeltest.Key) {
		t.Error("the key was printed or stored")
	}
}

func (u *user) dataBytes() string {
	u.Helper()
	var all strings.Builder
	err := filepath.WalkDir(filepath.Join(u.home, "data"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		all.Write(content)
		return err
	})
	if err != nil {
		u.Fatal(err)
	}
	return all.String()
}

func TestTextCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "goal optimizer") {
			return replyWith(request, map[string]any{"summary": "Save\x1b[2J\u009b31m more\r\u202e"})
		}
		return profiling(request)
	})
	printed := u.exits(0, "run", "--model", paid, "--text", nurse).stdout
	if strings.ContainsAny(printed, "\x1b\u009b\r\u202e") || !strings.Contains(printed, "Save") {
		t.Errorf("%q", printed)
	}
}

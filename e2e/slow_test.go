package e2e

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

func TestAHungCallShowsItselfOnlyWhileItsRunIsRunning(t *testing.T) {
	t.Parallel()
	var sent atomic.Int64
	u, _ := withModel(t, func(modeltest.Request) modeltest.Response {
		if sent.Add(1) == 1 {
			return modeltest.Response{Status: http.StatusServiceUnavailable, Text: "warming\nup \x1b[31m"}
		}
		return modeltest.Response{Delay: time.Hour}
	})
	command := u.watch("run", "--model", paid, "--text", nurse)
	command.awaitLine("Attempt 2 is in flight, with a time limit of 5m0s")
	lines := strings.Split(strings.TrimSpace(command.stderr.String()), "\n")
	if len(lines) != 2 || strings.Contains(command.stderr.String(), "\x1b") || command.stdout.String() != "" {
		t.Fatalf("stderr has %q, and stdout %q", lines, command.stdout)
	}
	mustContain(t, lines[0], "attempt 1 of persona_profiler on "+paid+" failed", "warming up")
	mustContain(t, lines[1], "Still waiting: persona_profiler", "Last error:", "warming up")

	steps := u.stored()[0].Steps
	i := slices.IndexFunc(steps, func(span orchestrator.Span) bool { return span.Progress != nil })
	if i < 0 || steps[i].Progress.Attempt != 2 || steps[i].Progress.SentAt == nil || steps[i].Progress.TimeLimit != 300 {
		t.Fatalf("another process reads %s", encode(steps))
	}
	exported := u.file("running.json", u.exits(0, "export").stdout)
	kill(command.command)
	other := newUser(t)
	other.exits(0, "import", exported)
	for _, owner := range []*user{u, other} {
		if text := owner.exits(0, "export").stdout; strings.Contains(text, `"progress"`) {
			t.Errorf("an interrupted run still has a call's progress: %s", text)
		}
	}
}

func TestAnotherProcessSeesTheSlowestOfAnExperimentsCalls(t *testing.T) {
	t.Parallel()
	u, _, calls := withHeldModel(t, 0)
	command := u.watch("run", "--personas", u.personas(40), "--model", paid, "--concurrency", "40", "--json")
	calls.await(t, 40)
	c := u.serve()
	route := "GET /api/experiments/" + c.onlyExperiment().ID + "/slow-calls"
	var slow run.SlowCalls
	eventually(t, "all calls are slow", func() bool {
		slow = parse[run.SlowCalls](t, c.send(200, route, ""))
		return slow.Count == 40
	})
	if len(slow.Slowest) != 3 || slow.Slowest[0].Step != "persona_profiler" || slow.Slowest[0].Progress.SentAt == nil {
		t.Errorf("%s", encode(slow))
	}
	c.send(200, "GET /api/runs/"+slow.Slowest[0].Run, "")
	command.awaitLine("one of 40 slow calls")

	calls.release()
	command.mustExit(0)
	if after := parse[run.SlowCalls](t, c.send(200, route, "")); after.Count != 0 {
		t.Errorf("a finished experiment has %s", encode(after))
	}
	for _, r := range parseLines[printedRun](t, command.stdout.String()) {
		if slices.ContainsFunc(r.Steps, func(span orchestrator.Span) bool { return span.Progress != nil }) {
			t.Errorf("the finished run %s has a call's progress", r.ID)
		}
	}
	c.send(404, "GET /api/experiments/none/slow-calls", "")
}

func TestAFlakyServerDoesNotFloodTheTerminal(t *testing.T) {
	t.Parallel()
	var sent atomic.Int64
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if sent.Add(1) <= 30 {
			return modeltest.Response{Cut: true}
		}
		return profiling(request)
	})
	out := u.exits(0, "run", "--personas", u.personas(30), "--model", paid, "--concurrency", "30")
	if lines := strings.Count(out.stderr, "Trying again"); lines < 1 || lines > 3 || strings.Count(out.stdout, "\n") != 30 {
		t.Errorf("%s\n%s", out.stderr, out.stdout)
	}
}

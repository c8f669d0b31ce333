package e2e

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
)

// personas writes a file of distinct personas, p0, p1…, of whom every third has a FIRE goal.
func (u *user) personas(count int) string {
	var lines strings.Builder
	for i := range count {
		text := nurse
		if i%3 == 0 {
			text = saver
		}
		fmt.Fprintf(&lines, `{"id":"p%d","text":"%s This is household number %d."}`+"\n", i, text, i)
	}
	return u.file("personas.jsonl", lines.String())
}

func TestBatchPrintsOneRunALineInTheFilesOrder(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	out := u.exits(0, "run", "--json", "--personas", u.personas(40))
	runs := parseLines[printedRun](t, out.stdout)
	if len(runs) != 40 {
		t.Fatalf("%d runs", len(runs))
	}
	for i, r := range runs {
		if r.Persona.ID != fmt.Sprint("p", i) || r.Format != "turnout.run/1" || (len(r.Skipped) == 1) != (i%3 == 0) {
			t.Errorf("line %d: %+v", i, r.Summary)
		}
	}
	mustContain(t, out.stderr, "40/40")
}

func TestExportEqualsWhatRunPrinted(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, profiling)
	printed := u.exits(0, "run", "--json", "--model", paid, "--personas", u.personas(1)).stdout
	exported, _, _ := strings.Cut(u.exits(0, "export", "--format", "jsonl").stdout, `,"background":`)
	if exported+"}\n" != printed {
		t.Errorf("run printed\n%s\nand export\n%s", printed, exported)
	}
	second := u.run(0, "--text", nurse)

	u.exits(0, "export", second.ID, "--out", "one.json")
	text, err := os.ReadFile(u.home + "/one.json")
	if err != nil {
		t.Fatal(err)
	}
	type file struct {
		Format string
		Runs   []printedRun
		Pins   map[string]any
	}
	if one := parse[file](t, string(text)); one.Format != "turnout.export/1" || len(one.Runs) != 1 ||
		one.Pins[second.Pin] == nil {
		t.Errorf("%.300s", text)
	}
	if all := parse[file](t, u.exits(0, "export").stdout); len(all.Runs) != 2 {
		t.Errorf("%d runs", len(all.Runs))
	}
}

func TestResumeAfterAKillRepeatsNoFinishedCall(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		var resumed atomic.Bool
		u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
			if asks(request, "goal optimizer") && !resumed.Load() {
				return modeltest.Response{Delay: time.Hour}
			}
			return profiling(request)
		})
		running := u.watch("run", "--model", paid, "--text", nurse)
		eventually(t, "the third call is sent", func() bool { return len(server.Requests()) == 3 })
		if status := u.stored()[0].Status; status != "running" {
			t.Errorf("a live process's run is %s", status)
		}
		mustContain(t, u.exits(0, "resume").stderr, "Nothing")

		running.signal(signal)
		if signal == os.Interrupt {
			running.awaitLine("Waiting for 1 call")
			running.signal(signal)
		}
		_ = running.command.Wait() // it fails, having been stopped
		if status := u.stored()[0].Status; status != "interrupted" {
			t.Errorf("after %v the run is %s", signal, status)
		}
		resumed.Store(true)
		u.exits(0, "resume")
		if r := u.stored()[0]; r.Status != "succeeded" || r.Usage.Calls != 4 || len(server.Requests()) != 5 {
			t.Errorf("%d requests for %+v", len(server.Requests()), r.Summary)
		}
	}
}

func TestBudgetPausesBeforeItIsPassedAndCanBeRaised(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, profiling)
	const budget = 0.03
	mustContain(t, u.exits(1, "run", "--model", paid, "--budget", fmt.Sprint(budget), "--personas",
		u.personas(30)).stderr, "budget")
	u.exits(1, "resume")
	var spent float64
	for _, r := range u.stored() {
		spent += *r.Usage.CostUSD
	}
	if spent == 0 || spent > budget {
		t.Errorf("spent %v of %v", spent, budget)
	}
	u.exits(0, "resume", u.stored()[0].Experiment, "--budget", "5")
	if runs := u.stored(); len(runs) != 30 {
		t.Errorf("%d runs", len(runs))
	}
}

func TestCommandsStartedAtOnceShareANewDatabase(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	file := u.personas(20)
	codes := make(chan int)
	for range 6 {
		go func() {
			_, code := u.try("run", "--personas", file)
			codes <- code
		}()
	}
	for range 6 {
		if code := <-codes; code != 0 {
			t.Errorf("exit %d", code)
		}
	}
	if runs := u.stored(); len(runs) != 120 {
		t.Errorf("%d runs", len(runs))
	}
}

func TestABatchRunsACopiedTextThatAComparisonRefuses(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	copies := u.file("copies.json", `[{"text":"I have a job."},{"text":"I have a job."},{"text":"I have a job."}]`)
	runs := parseLines[printedRun](t, u.exits(0, "run", "--json", "--personas", copies).stdout)
	if len(runs) != 3 || runs[2].Persona.ID != runs[0].Persona.ID+"-3" {
		t.Errorf("%d runs", len(runs))
	}
	mustContain(t, u.exits(2, "compare", "sequential", "hierarchical", "--personas", copies).stderr,
		"a copy is not a second persona")
}

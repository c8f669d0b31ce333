package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"turnout/bench/workload"
)

// testbed holds what all contestants share: the fake server, and a scratch folder for their data.
type testbed struct {
	server  *server
	url     string
	scratch string
	turnout string
}

// contestant is a program to measure. command returns its command line for a file of personas and a concurrency.
type contestant struct {
	name    string
	command func(personas, concurrency string) []string
}

// sample is the time, memory and disk space that one batch took.
type sample struct {
	wall, cpu            time.Duration
	peakBytes, keptBytes int64
}

func newTestbed(scratch, turnout string) (*testbed, func(), error) {
	s, err := newServer()
	if err != nil {
		return nil, nil, err
	}
	listening := httptest.NewServer(s)
	return &testbed{s, listening.URL + "/v1", scratch, turnout}, listening.Close, nil
}

func (a *testbed) turnoutArguments(more ...string) []string {
	return append([]string{a.turnout, "run", "--pipeline", "sequential", "--model", "openai/" + workload.Model}, more...)
}

func (a *testbed) command(folder string, arguments ...string) *exec.Cmd {
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Dir = folder
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "TURNOUT_HOME=" + folder, "OPENAI_BASE_URL=" + a.url,
		"OPENAI_API_KEY=made-up-for-the-benchmark",
	}
	return command
}

func persona(number int) string {
	return "31F, nurse, 85k salary, rent 1,600, 4,200 on a credit card at 22%. " +
		"I have never had a budget and would like to stop " +
		"worrying about money. Where should each month's pay go? This is household number " + strconv.Itoa(number) + "."
}

func (a *testbed) personas(count int) (string, error) {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, `{"id":"p%d","text":%q}`+"\n", i, persona(i))
	}
	path := filepath.Join(a.scratch, "personas.jsonl")
	return path, os.WriteFile(path, []byte(lines.String()), 0o600)
}

// batch runs a contestant on a number of personas, and checks that it made every call.
func (a *testbed) batch(who contestant, runs, concurrency int, latency time.Duration) (sample, error) {
	personas, err := a.personas(runs)
	if err != nil {
		return sample{}, err
	}
	folder, err := os.MkdirTemp(a.scratch, "data")
	if err != nil {
		return sample{}, err
	}
	defer os.RemoveAll(folder)
	a.server.latency.Store(int64(latency))
	a.server.calls.Store(0)
	taken, err := measure(a.command(folder, who.command(personas, strconv.Itoa(concurrency))...))
	if err != nil {
		return taken, fmt.Errorf("%s: %w", who.name, err)
	}
	if calls := a.server.calls.Load(); calls != int64(runs*len(a.server.byRole)) {
		return taken, fmt.Errorf("%s made %d calls in %d runs", who.name, calls, runs)
	}
	taken.keptBytes, err = folderBytes(folder)
	return taken, err
}

func measure(command *exec.Cmd) (sample, error) {
	var stderr strings.Builder
	command.Stderr = &stderr
	began := time.Now()
	if err := command.Run(); err != nil {
		return sample{}, fmt.Errorf("%w\n%s", err, stderr.String())
	}
	state := command.ProcessState
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "linux" {
		peak <<= 10
	}
	return sample{wall: time.Since(began), cpu: state.UserTime() + state.SystemTime(), peakBytes: peak}, nil
}

func folderBytes(folder string) (total int64, err error) {
	err = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			total += info.Size()
		}
		return err
	})
	return total, err
}

// writeAgents writes the file that describes the agents to the peers. It takes their prompts and schemas from a run
// of Turnout, so that all contestants send the same. The figures that Turnout computes in each run are fixed text
// for the peers.
func (a *testbed) writeAgents() (string, error) {
	printed, err := a.command(a.scratch, a.turnoutArguments("--json", "--text", persona(0))...).Output()
	if err != nil {
		return "", fmt.Errorf("turnout run: %w\n%.2000s", err, printed)
	}
	var run struct {
		Steps []struct {
			Name string
			Call *struct {
				Request struct {
					System   string
					Schema   json.RawMessage
					Messages []struct{ Parts []string }
				}
			}
		}
	}
	if err := json.Unmarshal(printed, &run); err != nil {
		return "", err
	}
	reads := map[string]string{
		"persona": workload.Persona, "profile": "persona_profiler", "baseline": "heuristic_strategist",
		"plan": "goal_optimizer",
	}
	var agents []workload.Agent
	for i, span := range run.Steps {
		if span.Call == nil {
			continue
		}
		agent := workload.Agent{
			Name: run.Steps[i-1].Name, System: span.Call.Request.System, Schema: span.Call.Request.Schema,
		}
		heading := "" // the heading in the previous part, which names this one
		for _, text := range span.Call.Request.Messages[0].Parts {
			part := workload.Part{Reads: reads[heading]}
			_, heading, _ = strings.Cut(text, "## ")
			heading, _, _ = strings.Cut(heading, "\n")
			if part.Reads == "" {
				part.Text = text
			}
			agent.Parts = append(agent.Parts, part)
		}
		agents = append(agents, agent)
	}
	text, err := json.Marshal(agents)
	if err != nil {
		return "", err
	}
	path := filepath.Join(a.scratch, "agents.json")
	return path, os.WriteFile(path, text, 0o600)
}

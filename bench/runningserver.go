package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// runningServer is a running `turnout serve`.
type runningServer struct {
	*scaleBench
	process *exec.Cmd
	address *url.URL
}

func (s *scaleBench) serve() *runningServer {
	v := &runningServer{scaleBench: s, process: s.command(s.home, s.turnout, "serve")}
	if s.err != nil {
		return v
	}
	stdout, err := v.process.StdoutPipe()
	s.err = errors.Join(err, v.process.Start())
	if s.err == nil {
		line, _ := bufio.NewReader(stdout).ReadString('\n') // an empty address makes the first request fail
		v.address, s.err = url.Parse(strings.TrimSpace(line))
	}
	return v
}

// stop ends the server, and returns the CPU time that it used.
func (v *runningServer) stop() time.Duration {
	if v.process.Process == nil {
		return 0
	}
	v.err = errors.Join(v.err, v.process.Process.Signal(os.Interrupt), v.process.Wait())
	return v.process.ProcessState.UserTime() + v.process.ProcessState.SystemTime()
}

// ask makes a request such as "GET /api/runs", and returns its time in milliseconds.
func (v *runningServer) ask(request, body string, into any) float64 {
	if v.err != nil {
		return 0
	}
	began := time.Now()
	text, err := v.exchange(request, body)
	taken := milliseconds(time.Since(began))
	v.err = err
	if err == nil && into != nil {
		v.err = json.Unmarshal(text, into)
	}
	return taken
}

func (v *runningServer) exchange(request, body string) ([]byte, error) {
	method, path, _ := strings.Cut(request, " ")
	sent, err := http.NewRequest(method, "http://"+v.address.Host+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	sent.Header.Set("Authorization", "Bearer "+v.address.Query().Get("token"))
	response, err := http.DefaultClient.Do(sent)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		return nil, fmt.Errorf("%s: %s", request, text)
	}
	return text, err
}

// slowest returns the largest of the paths' median times.
func (v *runningServer) slowest(paths ...string) float64 {
	var medians []float64
	for _, path := range paths {
		var times []float64
		for range 5 {
			times = append(times, v.ask("GET "+path, "", nil))
		}
		medians = append(medians, median(times))
	}
	return slices.Max(medians)
}

func (v *runningServer) browse(when, experiment string) {
	for _, row := range []struct {
		name  string
		paths []string
	}{
		{"List", []string{"/api/runs", "/api/experiments"}},
		{
			"Filter", []string{
				"/api/runs?status=failed", "/api/runs?pipeline=sequential&route=skipped", "/api/runs?model=absent",
				"/api/runs?experiment=" + experiment,
			},
		},
		{
			"Search", []string{
				"/api/runs?search=savings", "/api/runs?search=a", "/api/runs?search=quokka", "/api/runs?search=fire+mortgage",
			},
		},
		{"Count the routes, also of a search", []string{"/api/routes", "/api/routes?search=savings"}},
		{
			"Open a run and its simulated plan",
			[]string{"/api/runs/" + experiment + "-1", "/api/runs/" + experiment + "-1/plan"},
		},
	} {
		v.note("HTTP"+when+": "+row.name, "%.0f ms", v.slowest(row.paths...))
	}
}

func (s *scaleBench) api(experiment string) {
	began := time.Now()
	v := s.serve()
	v.ask("GET /api/runs", "", nil)
	s.note("`turnout serve`, to its first answer", "%.0f ms", milliseconds(time.Since(began)))
	s.note("HTTP: Open a comparison, of a tenth as many personas", "%.0f ms",
		v.ask("GET /api/experiments/"+experiment+"/comparison", "", nil))
	v.browse("", experiment)
	v.pages("", experiment, "")

	s.server.latency.Store(int64(waitingLatency))
	defer s.server.latency.Store(0)
	const underLoad = ", under load"
	v.duringExperiment(func(string) { v.browse(underLoad, experiment) })
	v.duringExperiment(func(live string) { v.pages(underLoad, experiment, live) })
	v.stop()
}

// duringExperiment calls measure while an experiment has 256 runs in flight.
func (v *runningServer) duringExperiment(measure func(id string)) {
	var live struct{ ID string }
	v.ask("POST /api/experiments", `{"pipelines":["sequential","hierarchical"],"model":"`+benchModel+
		`","set":"starter","repeats":1000,"concurrency":256}`, &live)
	time.Sleep(2 * time.Second)
	measure(live.ID)
	v.ask("POST /api/experiments/"+live.ID+"/cancel", "", nil) // fails if it ended too soon
}

// idle measures the CPU time of an idle server. It times a server that starts and then holds a page's long poll
// until that ends, and subtracts the time of a server that only starts.
func (s *scaleBench) idle() {
	var used [2]time.Duration
	var waited float64
	for polls := range used {
		v := s.serve()
		var changes struct{ Cursor int }
		v.ask("GET /api/changes", "", &changes)
		if polls > 0 {
			waited = v.ask(fmt.Sprint("GET /api/changes?after=", changes.Cursor), "", nil)
		}
		used[polls] = v.stop()
	}
	s.note("`turnout serve`, idle with a page open", "%.1f%% of a core", 100*milliseconds(max(used[1]-used[0], 0))/waited)
}

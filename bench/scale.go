package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"turnout/bench/workload"
)

// scaleBench measures how long a user waits for each action, on one database. After its first error, its methods do
// nothing.
type scaleBench struct {
	*testbed
	home string
	runs int
	rows [][2]string
	err  error
}

// compareSizes measures a database of each size, and prints the figures side by side.
func (a *testbed) compareSizes(small, large int) error {
	a.server.latency.Store(0)
	var benches []*scaleBench
	for _, runs := range []int{small, large} {
		s := &scaleBench{testbed: a, home: filepath.Join(a.scratch, "stored"+strconv.Itoa(runs)), runs: runs}
		s.err = os.Mkdir(s.home, 0o700)
		experiment := s.fill()
		s.commands()
		s.transfer()
		s.window()
		s.idle()
		s.api(experiment) // last, as it adds runs
		if s.err != nil {
			return s.err
		}
		benches = append(benches, s)
	}
	fmt.Printf("\n| With runs stored | %d | %d |\n|---|---|---|\n", small, large)
	for i, row := range benches[0].rows {
		fmt.Printf("| %s | %s | %s |\n", row[0], row[1], benches[1].rows[i][1])
	}
	return nil
}

func (s *scaleBench) note(name, format string, args ...any) {
	s.rows = append(s.rows, [2]string{name, fmt.Sprintf(format, args...)})
}

func (s *scaleBench) do(arguments ...string) (taken sample) {
	if s.err == nil {
		taken, s.err = measure(s.command(s.home, append([]string{s.turnout}, arguments...)...))
	}
	return taken
}

func (s *scaleBench) generate(count int) string {
	path := filepath.Join(s.scratch, "generated.jsonl")
	s.do("personas", "generate", "--count", strconv.Itoa(count), "--seed", strconv.Itoa(count), "--out", path)
	return path
}

func (s *scaleBench) noteRate(name string, runs int, taken sample) {
	s.note(name, "%.0f runs/s, %d MiB", float64(runs)/taken.wall.Seconds(), taken.peakBytes>>20)
}

const benchModel = "openai/" + workload.Model

// fill stores a fifth of the runs as a comparison of two pipelines. It stores the rest as two batches of different
// sizes, to show how memory grows with a batch.
func (s *scaleBench) fill() (experiment string) {
	compare := s.command(s.home, s.turnout, "compare", "sequential", "hierarchical", "--json",
		"--model", benchModel, "--concurrency", "64", "--personas", s.generate(s.runs/10))
	var comparison struct{ ID string }
	if s.err == nil {
		var printed []byte
		printed, s.err = compare.Output()
		if s.err == nil {
			s.err = json.Unmarshal(printed, &comparison)
		}
	}
	for _, percent := range []int{5, 75} {
		batch := s.runs * percent / 100
		s.noteRate(fmt.Sprintf("A batch of %d%% of them", percent), batch,
			s.do("run", "--model", benchModel, "--concurrency", "64", "--personas", s.generate(batch)))
	}
	return comparison.ID
}

func (s *scaleBench) commands() {
	var walls []float64
	for range 9 {
		walls = append(walls, milliseconds(s.do("run", "--text", persona(0)).wall))
	}
	s.note("`turnout run`, built-in planner", "%.0f ms", median(walls))
	s.note("`turnout resume`, with nothing to do", "%.0f ms", milliseconds(s.do("resume").wall))
}

func (s *scaleBench) transfer() {
	for _, format := range []string{"csv", "xlsx", "html", "json"} {
		s.noteRate("Export as "+strings.ToUpper(format), s.runs,
			s.do("export", "--format", format, "--out", "export."+format))
	}
	if s.err != nil {
		return
	}
	exported, other := filepath.Join(s.home, "export.json"), filepath.Join(s.home, "other")
	command := s.command(s.home, s.turnout, "import", exported)
	command.Env = append(command.Env, "TURNOUT_HOME="+other)
	var taken sample
	taken, s.err = measure(command)
	s.noteRate("Import", s.runs, taken)
	if s.err == nil {
		s.err = errors.Join(os.Remove(exported), os.RemoveAll(other))
	}
}

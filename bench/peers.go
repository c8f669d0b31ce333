package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// These are the sizes of the batches. CPU time and bytes are the large batch's minus the small one's, which leaves
// out the cost of starting.
const (
	smallBatch, largeBatch = 200, 2200
	busyConcurrency        = 64
	waitingRuns            = 512
	waitingConcurrency     = 256
	waitingLatency         = 200 * time.Millisecond
)

// figures holds one contestant's value of each measure, for each round.
type figures struct{ cpu, wall, memory, stored, single []float64 }

func (a *testbed) contestants(programs string) ([]contestant, error) {
	agents, err := a.writeAgents()
	if err != nil {
		return nil, err
	}
	script, err := filepath.Abs("langgraph/run.js")
	peer := func(name string, program ...string) contestant {
		return contestant{name, func(personas, concurrency string) []string {
			return slices.Concat(program, []string{agents, personas, concurrency})
		}}
	}
	return []contestant{
		{"Turnout", func(personas, concurrency string) []string {
			return a.turnoutArguments("--personas", personas, "--concurrency", concurrency)
		}},
		peer("LangGraph", "node", script), peer("Eino", filepath.Join(programs, "eino")),
		peer("Floor", filepath.Join(programs, "floor")),
	}, err
}

func (a *testbed) round(who contestant, f *figures) error {
	var err error
	batch := func(runs, concurrency int, latency time.Duration) (taken sample) {
		if err == nil {
			taken, err = a.batch(who, runs, concurrency, latency)
		}
		return taken
	}
	small, large := batch(smallBatch, busyConcurrency, 0), batch(largeBatch, busyConcurrency, 0)
	waiting := batch(waitingRuns, waitingConcurrency, waitingLatency)
	f.cpu = append(f.cpu, milliseconds(large.cpu-small.cpu)/(largeBatch-smallBatch))
	f.stored = append(f.stored, float64(large.keptBytes-small.keptBytes)/(largeBatch-smallBatch)/1000)
	f.wall = append(f.wall, waiting.wall.Seconds())
	f.memory = append(f.memory, float64(waiting.peakBytes)/(1<<20))
	for range 3 {
		f.single = append(f.single, milliseconds(batch(1, 1, 0).wall))
	}
	return err
}

// comparePeers measures the contestants in turn, so that a busy period on the machine affects them all alike.
func (a *testbed) comparePeers(programs string, rounds int) error {
	contestants, err := a.contestants(programs)
	if err != nil {
		return err
	}
	all := make([]figures, len(contestants))
	for range rounds {
		for i, who := range contestants {
			if err := a.round(who, &all[i]); err != nil {
				return err
			}
		}
	}

	const langGraph, eino, floor = 1, 2, 3
	type target struct {
		peer  int
		ratio float64
	}
	fmt.Println("| Measure | Turnout | LangGraph | Eino | Floor | Turnout's ratio (target) |\n|---|---|---|---|---|---|")
	for _, row := range []struct {
		name, format string
		of           func(figures) []float64
		targets      []target
	}{
		{"CPU a run", "%.2f ms", func(f figures) []float64 { return f.cpu }, []target{{langGraph, 1.0 / 6}, {eino, 1}}},
		{
			"512 runs, 256 at once, 200 ms a call", "%.2f s",
			func(f figures) []float64 { return f.wall }, []target{{floor, 1.1}},
		},
		{
			"Peak memory in that test", "%.0f MiB",
			func(f figures) []float64 { return f.memory }, []target{{langGraph, 0.3}},
		},
		{"Stored a run", "%.1f KB", func(f figures) []float64 { return f.stored }, []target{{langGraph, 1.0 / 3}}},
		{"One run, start to exit", "%.0f ms", func(f figures) []float64 { return f.single }, []target{{langGraph, 0.1}}},
	} {
		cells, verdicts := []string{row.name}, []string{}
		for _, f := range all {
			cells = append(cells, fmt.Sprintf(row.format, median(row.of(f))))
		}
		for _, t := range row.targets {
			ratio := median(row.of(all[0])) / median(row.of(all[t.peer]))
			verdicts = append(verdicts,
				fmt.Sprintf("%.3f × %s (%.3f, %s)", ratio, contestants[t.peer].name, t.ratio, verdict(ratio <= t.ratio)))
		}
		fmt.Printf("| %s | %s |\n", strings.Join(cells, " | "), strings.Join(verdicts, "; "))
	}
	return nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "missed"
}

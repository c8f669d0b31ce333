package e2e

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/comparison"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

func TestComparisonKilledTwentyTimesHasEveryRunOnce(t *testing.T) {
	t.Parallel()
	const personas, inFlight, kills = 80, 3, 20
	var killCommand atomic.Pointer[func()]
	var untilKill atomic.Int64
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if untilKill.Add(-1) == 0 {
			time.AfterFunc(rand.N(4*time.Millisecond), *killCommand.Load())
		}
		response := planning(request)
		response.Delay = 2 * time.Millisecond
		return response
	})
	args := []string{
		"compare", "sequential", "hierarchical", "--personas", u.households(personas, 30), "--model", paid, "--concurrency",
		fmt.Sprint(inFlight),
	}
	random := rand.New(rand.NewPCG(4, 0))
	for range kills {
		command, started := u.command(args...), make(chan struct{})
		killCommand.Store(new(func() { <-started; _ = command.Process.Kill() }))
		untilKill.Store(1 + random.Int64N(12))
		u.start(command)
		close(started)
		_ = command.Wait() // it fails, having been killed
		if command.ProcessState.Exited() {
			t.Fatalf("it ended by itself, with %v", command.ProcessState)
		}
		args = []string{"resume"}
	}
	c := parse[comparison.Comparison](t, u.exits(0, "resume", "--json").stdout)

	seen := map[string]bool{}
	for _, r := range u.stored() {
		if key := r.Persona.ID + r.Pipeline; seen[key] || r.Status != run.Succeeded {
			t.Errorf("run %s is %s, or is there twice", key, r.Status)
		}
		seen[r.Persona.ID+r.Pipeline] = true
	}
	const needed = 50*4 + 30*6
	if sent := len(server.Requests()); len(seen) != 2*personas || c.Billed.Calls != needed ||
		sent > needed+kills*inFlight {
		t.Errorf("%d runs, %d calls billed and %d sent; %d are needed", len(seen), c.Billed.Calls, sent, needed)
	}
	mustContain(t, u.exits(0, "resume", c.ID).stdout, "hierarchical skipped a step for 30 of 80 personas",
		"cancelled or interrupted")
}

func TestThousandRunsSurviveAProviderThatFailsAFifthOfItsCalls(t *testing.T) {
	t.Parallel()
	faults := []modeltest.Response{
		{Status: 429}, {Status: 500}, {Cut: true}, {Body: `{"choices": [{"mess`}, {Text: `{"age": 3`},
	}
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(5, 0))
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		mu.Lock()
		draw := random.IntN(100)
		mu.Unlock()
		if draw == 0 {
			return modeltest.Response{Delay: time.Minute}
		}
		if draw < 20 {
			return faults[draw%len(faults)]
		}
		return planning(request)
	})
	impatient := func(name, skip string) string {
		return u.file(name+".yaml", fmt.Sprintf(`result: goal_optimizer
steps:
  - {agent: persona_profiler, timeout: 2s}
  - {agent: heuristic_strategist, timeout: 2s, skip_if: {when: "%s", reason: FIRE}}
  - {agent: goal_optimizer, timeout: 2s}
  - {agent: quality_control, timeout: 2s}`, skip))
	}
	out, code := u.try("compare", impatient("full", "false"), impatient("lean", "persona_profiler.fire_goal"),
		"--personas", u.households(500, 150), "--model", openAI, "--concurrency", "48", "--json")
	c := parse[comparison.Comparison](t, out.stdout)
	progress := c.Experiment.Progress
	if progress.Succeeded < 990 || progress.Succeeded+progress.Failed != 1000 || code != min(progress.Failed, 1) {
		t.Errorf("the runs ended as %+v, and the command with %d\n%s", progress, code, out.stderr)
	}
	if failed := c.Pipelines[0].Runs.Failed + c.Pipelines[1].Runs.Failed; failed != progress.Failed {
		t.Errorf("the comparison shows %d of %d failed runs", failed, progress.Failed)
	}
	mustMatchTheProvider(t, c, server)
}

// refusingUntil is planning, but refuses every request for one role until it is mended.
func refusingUntil(mended *atomic.Bool, role string) modeltest.Hook {
	return func(request modeltest.Request) modeltest.Response {
		if !mended.Load() && asks(request, role) {
			return modeltest.Response{Status: 400}
		}
		return planning(request)
	}
}

func TestFailedRunsAreCountedAndOnlyTheyAreRetried(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, server := withModel(t, refusingUntil(&mended, "heuristic strategist"))
	c := u.compare(1, "sequential", "always-skip", "--personas", u.households(3, 0), "--model", paid)
	mustContain(t, c.Sentence, "Not enough data", "sequential failed 3 of 3 runs (100%), and always-skip 0 of 3")
	if d := c.Difference("always-skip", "calls", "all"); d.Personas != 0 || d.Mean != nil ||
		c.Pipelines[0].FailedUsage.Calls != 3 {
		t.Errorf("failed runs were measured: %+v", d)
	}
	mended.Store(true)
	before := len(server.Requests())
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--retry-failed", "--json").stdout)
	if sent := len(server.Requests()) - before; sent != 3*3 || c.Contrasts[0].RoutedDifferently != 3 {
		t.Errorf("the retry sent %d calls, and gave %+v", sent, c.Contrasts[0])
	}
}

func TestSpentQuotaPausesAndFailsNoRun(t *testing.T) {
	t.Parallel()
	var left atomic.Int64
	left.Store(10)
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if left.Add(-1) < 0 {
			return modeltest.Response{
				Status: 429,
				Body: `{"error": {"message": "You exceeded your current quota", ` +
					`"type": "insufficient_quota", "code": "insufficient_quota"}}`,
			}
		}
		return planning(request)
	})
	c := u.compare(1, "sequential", "hierarchical", "--personas", u.households(20, 5), "--model", openAI,
		"--concurrency", "2")
	if runs := c.Pipelines[1].Runs; c.Experiment.Status != run.Paused || runs.Failed > 0 ||
		runs.Unfinished+runs.Succeeded != 20 || runs.Unfinished < 18 {
		t.Errorf("it is %s, with %+v", c.Experiment.Status, runs)
	}
	left.Store(1000)
	c = parse[comparison.Comparison](t, u.exits(0, "resume", "--json").stdout)
	if c.Billed.Calls != 15*4+5*6 {
		t.Errorf("%d calls were billed", c.Billed.Calls)
	}
}

func TestFailedJudgeIsNamedLeavesItsMeasureUnknownAndCanBeRetried(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, _ := withModel(t, refusingUntil(&mended, "judge"))
	out := u.exits(1, "compare", "sequential", "always-skip", "--personas", u.households(2, 0), "--model", paid,
		"--judge", "depth=Be fair.", "--json")
	mustContain(t, out.stderr, "the judge depth failed", "--retry-failed")
	c := parse[comparison.Comparison](t, out.stdout)
	if d := c.Difference("always-skip", "depth", "all"); d.Unknown != 2 || d.Mean != nil {
		t.Errorf("a failed judge gave %+v", d)
	}
	mended.Store(true)
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--retry-failed", "--json").stdout)
	if d := c.Difference("always-skip", "depth", "all"); d.Personas != 2 || c.JudgeBilled.Calls != 4 {
		t.Errorf("the retry gave %+v in %d calls", d, c.JudgeBilled.Calls)
	}
}

package e2e

import (
	"bytes"
	"math"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

// liveText is a command's output, which a test reads while the command runs.
type liveText struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *liveText) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *liveText) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// watched is a command that is running.
type watched struct {
	*testing.T
	command        *exec.Cmd
	stdout, stderr *liveText
}

func (u *user) watch(args ...string) watched {
	u.Helper()
	w := watched{u.T, u.command(args...), &liveText{}, &liveText{}}
	w.command.Stdout, w.command.Stderr = w.stdout, w.stderr
	u.start(w.command)
	return w
}

func (w watched) awaitLine(part string) {
	w.Helper()
	eventually(w.T, "the command says "+part, func() bool { return strings.Contains(w.stderr.String(), part) })
}

func (w watched) signal(signal os.Signal) {
	w.Helper()
	if err := w.command.Process.Signal(signal); err != nil {
		w.Fatal(err)
	}
}

func (w watched) mustExit(code int) {
	w.Helper()
	_ = w.command.Wait() // the exit code says more
	if actual := w.command.ProcessState.ExitCode(); actual != code {
		w.Fatalf("it exited with %d, not %d\n%s", actual, code, w.stderr)
	}
}

// holder keeps each request after the first few waiting, until it is released.
type holder struct {
	seen, held atomic.Int64
	release    func()
}

func withHeldModel(t *testing.T, answeredAtOnce int64) (*user, *modeltest.Server, *holder) {
	t.Helper()
	released := make(chan struct{})
	h := &holder{release: sync.OnceFunc(func() { close(released) })}
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if h.seen.Add(1) > answeredAtOnce {
			h.held.Add(1)
			<-released
		}
		return profiling(request)
	})
	t.Cleanup(h.release)
	return u, server, h
}

func (h *holder) await(t *testing.T, calls int64) {
	t.Helper()
	eventually(t, "the calls are in flight", func() bool { return h.held.Load() >= calls })
}

func (c client) onlyExperiment() experiment.Experiment {
	c.Helper()
	return parse[[]experiment.Experiment](c.T, c.send(200, "GET /api/experiments", ""))[0]
}

func TestCtrlCKeepsTheCallsInFlightSoTheLedgerEqualsTheBill(t *testing.T) {
	t.Parallel()
	// A small budget lets fewer calls out at once, and the others wait for it.
	for budget, inFlight := range map[string]int64{"100": 256, "1": 5} {
		u, server, calls := withHeldModel(t, 1)
		command := u.watch("compare", "sequential", "hierarchical", "--personas", u.personas(300), "--model", paid,
			"--concurrency", "256", "--budget", budget, "--json")
		calls.await(t, inFlight)
		command.signal(os.Interrupt)
		command.awaitLine("Ctrl-C again to abandon")
		calls.release()
		command.mustExit(1)

		stopped, billed := parse[comparison.Comparison](t, command.stdout.String()), server.Delivered()
		if sent := len(server.Requests()); sent > 257 || stopped.Billed.Calls != sent || stopped.UnknownAttempts != 0 ||
			*stopped.Billed.Input != billed.InputTokens || *stopped.Billed.Output != billed.OutputTokens {
			t.Errorf("the server billed %+v, and the comparison says %s", billed, encode(stopped.Billed))
		}
		spending := parse[run.Spending](t, u.serve().send(200, "GET /api/runs/"+stopped.ID+"/budget", ""))
		if math.Abs(*spending.SpentUSD-*stopped.Billed.CostUSD) > 1e-9 {
			t.Errorf("the ledger has $%v for a bill of $%v", *spending.SpentUSD, *stopped.Billed.CostUSD)
		}
		if strings.Contains(command.stdout.String(), `"cut_off"`) {
			t.Error("the comparison says that calls were lost")
		}
	}
}

func TestOnlyAnAbandonedStopCountsAsLosingCalls(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		for abandons := range 2 {
			u, server, calls := withHeldModel(t, 0)
			command := u.watch("run", "--personas", u.personas(3), "--pipeline", "sequential", "--model", paid)
			calls.await(t, 3)
			command.signal(signal)
			command.awaitLine("Waiting for 3 calls")
			if abandons == 1 {
				command.signal(signal)
				command.awaitLine("Abandoning 3 calls")
			} else {
				calls.release()
			}
			command.mustExit(1)
			mustContain(t, command.stderr.String(), "interrupted after 0 of 3 runs", "turnout resume")
			calls.release()

			u.exits(0, "resume")
			if ended := u.serve().onlyExperiment(); ended.CutOffs != abandons || len(server.Requests()) != 12+3*abandons {
				t.Errorf("%v, %d more: %d cuts and %d requests", signal, abandons, ended.CutOffs, len(server.Requests()))
			}
		}
	}
}

func TestSIGTERMAbandonsACallThatHangs(t *testing.T) {
	t.Parallel()
	u, _, calls := withHeldModel(t, 0)
	command := u.watch("run", "--model", paid, "--text", nurse)
	calls.await(t, 1)
	command.signal(syscall.SIGTERM)
	command.mustExit(1)
	mustContain(t, command.stderr.String(), "Waiting for 1 call", "Abandoning 1 call", "the run is interrupted")
}

func TestCtrlCKeepsTheCallsEvenIfItEndsTheReaderOfTheOutput(t *testing.T) {
	t.Parallel()
	u, server, calls := withHeldModel(t, 0)
	command := u.command("run", "--personas", u.personas(3), "--model", paid, "--json")
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	w := watched{t, command, nil, &liveText{}}
	command.Stdout, command.Stderr = writer, w.stderr
	u.start(command)
	calls.await(t, 3)
	_ = reader.Close()
	w.signal(os.Interrupt)
	w.awaitLine("Waiting for 3 calls")
	calls.release()
	w.mustExit(1)
	u.exits(0, "resume")
	stored := 0
	for _, r := range u.stored() {
		stored += r.Usage.Calls
	}
	if stored != len(server.Requests()) {
		t.Errorf("%d calls are stored, and %d were sent", stored, len(server.Requests()))
	}
}

func TestServeWaitsForAForksCallAndOffersToResumeIt(t *testing.T) {
	t.Parallel()
	u, server, calls := withHeldModel(t, 0)
	parent := u.run(0, "--text", nurse)
	command := u.watch("serve")
	command.awaitLine("Turnout is running")
	eventually(t, "the address is printed", func() bool { return strings.HasSuffix(command.stdout.String(), "\n") })
	address, err := url.Parse(strings.TrimSpace(command.stdout.String()))
	if err != nil {
		t.Fatal(err)
	}
	c := client{T: t, origin: "http://" + address.Host, token: address.Query().Get("token")}
	fork := parse[printedRun](t, c.send(200, "POST /api/runs/"+parent.ID+"/fork", `{"model":"`+paid+`"}`))
	calls.await(t, 1)
	command.signal(os.Interrupt)
	command.awaitLine("Waiting for 1 call")
	calls.release()
	command.mustExit(0)

	c = u.serve()
	mustContain(t, c.send(200, "GET /api/interrupted", ""), fork.ID)
	stopped := parse[printedRun](t, c.send(200, "GET /api/runs/"+fork.ID, ""))
	if stopped.Usage.Calls != 1 || len(server.Requests()) != 1 {
		t.Errorf("%d calls are stored, and %d were sent", stopped.Usage.Calls, len(server.Requests()))
	}
}

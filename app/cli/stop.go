package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"turnout/backend/report/number"
	"turnout/backend/run"
)

const (
	// terminationWait limits the wait after a SIGTERM, since nobody may be there to send a second one. It is a little
	// less than the 30 seconds after which Kubernetes and Slurm, by default, kill a process.
	terminationWait  = 25 * time.Second
	reminderInterval = 30 * time.Second
)

// StopInOrder ends the jobs when the process is asked to end, or else when stop is called. The calls in flight are
// paid for already, so they may finish, unless a second signal comes. stop returns once every job has stored its status.
func StopInOrder(ctx context.Context, jobs *run.Jobs) (stop func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	asked, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		awaitCalls(jobs, awaitSignal(ctx, signals, asked), signals)
		signal.Stop(signals) // so that a further signal ends the process at once
		jobs.Interrupt()
	}()
	return func() {
		close(asked)
		<-stopped
	}
}

// awaitSignal returns the first signal, or nil if the command ends without one.
func awaitSignal(ctx context.Context, signals <-chan os.Signal, ended <-chan struct{}) os.Signal {
	select {
	case <-ctx.Done():
	case <-ended:
	}
	if ctx.Err() == nil {
		return nil
	}
	select {
	case first := <-signals:
		return first
	case <-time.After(time.Second): // it came while the data folder was being opened
		return nil
	}
}

// awaitCalls starts no more calls, and waits until the jobs have ended or their calls are to be abandoned.
func awaitCalls(jobs *run.Jobs, first os.Signal, signals <-chan os.Signal) {
	ended := jobs.Close()
	if len(jobs.InFlight()) == 0 {
		return
	}
	// Ctrl-C also ends the program that reads the output, such as tee. Writing to it must not end this process too.
	signal.Ignore(syscall.SIGPIPE)
	var deadline <-chan time.Time
	wayOut := "Press Ctrl-C again to abandon them; they may still be billed."
	if first == syscall.SIGTERM {
		deadline = time.After(terminationWait)
		wayOut = fmt.Sprintf("They are abandoned %s after the first signal, or at a second one.", terminationWait)
	}
	stderr.noteEcho(first)
	for {
		if calls := jobs.CallsInFlight(); calls > 0 {
			stderr.note(fmt.Sprintf("Stopping: no new call starts. Waiting for %s in flight, so that the replies are kept. %s",
				number.Plural(calls, "call"), wayOut))
		}
		select {
		case <-ended:
			return
		case <-time.After(reminderInterval):
			continue
		case second := <-signals:
			stderr.noteEcho(second)
		case <-deadline:
		}
		stderr.note(fmt.Sprintf("Abandoning %s.", number.Plural(jobs.CallsInFlight(), "call")))
		return
	}
}

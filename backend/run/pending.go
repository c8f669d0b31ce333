package run

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// SlowAfter is the age from which pages show a call that has not ended. The window's SlowCalls.tsx has the same value.
const SlowAfter = 5 * time.Second

// PendingCall is a call that has not ended.
type PendingCall struct {
	Run      string         `json:"run,omitempty" doc:"Absent for a judge's call"`
	Step     string         `json:"step"`
	Model    string         `json:"model"`
	Progress model.Progress `json:"progress"`
}

// SlowCalls describes the calls that are late, or that have had a failed attempt.
type SlowCalls struct {
	Count   int           `json:"count"`
	Slowest []PendingCall `json:"slowest" nullable:"false" doc:"Up to three of them: first those with a failed attempt, then those in flight, each oldest first"`
}

const slowestShown = 3

// pendingCalls holds the calls of a job that have not ended.
type pendingCalls struct {
	failures chan PendingCall

	mu    sync.Mutex
	calls map[callPlace]PendingCall
}

// callPlace identifies a call within a job, which walks one run of a thread at a time.
type callPlace struct{ thread, span string }

// observe takes a changed span of a run. A judge has a thread, but no run.
func (p *pendingCalls) observe(run, thread string, span *orchestrator.Span) {
	if span.Kind != orchestrator.CallSpan {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	place := callPlace{thread, span.ID}
	if span.Progress == nil {
		delete(p.calls, place)
		return
	}
	call := PendingCall{Run: run, Step: span.Name, Model: span.Model, Progress: *span.Progress}
	p.calls[place] = call
	if call.Progress.LastError != "" && call.Progress.SentAt == nil {
		select {
		case p.failures <- call:
		default:
		}
	}
}

// FailedAttempts gives a call whenever an attempt of it has failed and another will follow. While one is unread,
// later ones are dropped.
func (j *Job) FailedAttempts() <-chan PendingCall { return j.pending.failures }

// CallsInFlight counts the calls that have been sent, and wait for their reply.
func (j *Job) CallsInFlight() (calls int) {
	j.pending.mu.Lock()
	defer j.pending.mu.Unlock()
	for _, call := range j.pending.calls {
		if call.Progress.SentAt != nil {
			calls++
		}
	}
	return calls
}

// SlowCalls describes the calls that have had a failed attempt, or that began at least a given time ago.
func (j *Job) SlowCalls(age time.Duration) SlowCalls {
	slow, limit := []PendingCall{}, time.Now().Add(-age)
	j.pending.mu.Lock()
	for _, call := range j.pending.calls {
		if call.Progress.LastError != "" || call.Progress.Since.Before(limit) {
			slow = append(slow, call)
		}
	}
	j.pending.mu.Unlock()
	slices.SortFunc(slow, func(a, b PendingCall) int {
		return cmp.Or(a.rank()-b.rank(), a.Progress.Since.Compare(b.Progress.Since), cmp.Compare(a.Run, b.Run))
	})
	return SlowCalls{Count: len(slow), Slowest: slow[:min(len(slow), slowestShown)]}
}

// rank is lowest for the calls that say most about a delay. A call that waits for its turn is only held up by others.
func (c PendingCall) rank() int {
	switch {
	case c.Progress.LastError != "":
		return 0
	case c.Progress.SentAt != nil:
		return 1
	}
	return 2
}

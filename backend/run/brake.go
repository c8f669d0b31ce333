package run

import (
	"maps"
	"slices"
	"time"

	"turnout/backend/fault"
)

const abandonAgain = time.Second

// PauseAll pauses every job when storage fails, since a reply that cannot be
// stored would be paid for twice. It does not wait.
func (js *Jobs) PauseAll(trouble error) {
	for _, job := range js.InFlight() {
		job.Hold(fault.New(fault.Stopped, "%w", trouble))
	}
}

// retryMarkPaused keeps a job that could not store its end from showing as running for ever.
func (js *Jobs) retryMarkPaused(job *Job) {
	for ; job.err != nil && js.abandon != nil; time.Sleep(abandonAgain) {
		if _, absent := js.Find(job.ID); absent == nil || js.abandon(job.ID, job.err) == nil {
			return
		}
	}
}

// InFlight returns the jobs that have not ended.
func (js *Jobs) InFlight() []*Job {
	js.mu.Lock()
	defer js.mu.Unlock()
	return slices.Concat(slices.Collect(maps.Values(js.byID))...)
}

package run

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"turnout/backend/fault"
)

// Jobs is the work in flight in this process. Its zero value is ready.
type Jobs struct {
	markPaused func(id string, cause error) error

	mu     sync.Mutex
	byID   map[string][]*Job // a job that is storing its end may overlap with its resumption
	closed bool
}

// Go does work in the background, apart from any request's lifetime.
func (js *Jobs) Go(id string, work func(context.Context, *Job) error) *Job {
	job := &Job{ID: id, done: make(chan struct{})}
	job.work, job.abort = context.WithCancelCause(context.Background())
	job.gate, job.closeGate = context.WithCancelCause(job.work)

	js.mu.Lock()
	defer js.mu.Unlock()
	if js.byID == nil {
		js.byID = map[string][]*Job{}
	}
	js.byID[id] = append(js.byID[id], job)
	if js.closed {
		job.abort(errInterrupted)
	}
	go func() {
		job.err = work(context.Background(), job)
		js.finish(job)
		js.retryMarkPaused(job)
	}()
	return job
}

func (js *Jobs) finish(job *Job) {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.byID[job.ID] = slices.DeleteFunc(js.byID[job.ID], func(other *Job) bool { return other == job })
	if len(js.byID[job.ID]) == 0 {
		delete(js.byID, job.ID)
	}
	close(job.done)
}

// Find returns the job that works on a run or an experiment.
func (js *Jobs) Find(id string) (*Job, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	jobs := js.byID[id]
	if len(jobs) == 0 {
		return nil, fault.New(fault.Conflict,
			"%s is not running here: it has ended, is part of an experiment, or was started by another Turnout process "+
				"and must be stopped there", id)
	}
	return jobs[len(jobs)-1], nil
}

// Pause lets a job's calls in flight finish, and starts no more.
func (js *Jobs) Pause(id string) error {
	job, err := js.Find(id)
	if err != nil {
		return err
	}
	job.StopNewCalls(errPaused)
	return nil
}

// Cancel aborts a job's calls in flight, and returns once that is stored.
func (js *Jobs) Cancel(id string) error {
	job, err := js.Find(id)
	if err != nil {
		return err
	}
	job.abort(errCancelled)
	return job.Wait()
}

// Interrupt aborts every job, present and future, and returns once that is stored.
func (js *Jobs) Interrupt() {
	js.mu.Lock()
	js.closed = true
	jobs := slices.Concat(slices.Collect(maps.Values(js.byID))...)
	js.mu.Unlock()
	for _, job := range jobs {
		job.abort(errInterrupted)
	}
	for _, job := range jobs {
		<-job.done
	}
}

const markPausedInterval = time.Second

// PauseAll pauses every job when storage fails, since a reply that cannot be
// stored would be paid for twice. It does not wait.
func (js *Jobs) PauseAll(trouble error) {
	for _, job := range js.InFlight() {
		job.StopNewCalls(fault.New(fault.Stopped, "%w", trouble))
	}
}

// retryMarkPaused keeps a job that could not store its end from showing as running for ever.
func (js *Jobs) retryMarkPaused(job *Job) {
	for ; job.err != nil && js.markPaused != nil; time.Sleep(markPausedInterval) {
		if _, absent := js.Find(job.ID); absent == nil || js.markPaused(job.ID, job.err) == nil {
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

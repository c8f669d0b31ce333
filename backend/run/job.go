package run

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"turnout/backend/fault"
)

var (
	errPaused      = fault.New(fault.Stopped, "paused")
	errCancelled   = fault.New(fault.Stopped, "cancelled")
	errInterrupted = fault.New(fault.Stopped, "Turnout was closed before this finished")
)

// Job is a run or an experiment that this process is working on.
type Job struct {
	ID string

	work      context.Context // its end aborts calls in flight
	gate      context.Context // its end lets them finish, and starts no more
	abort     context.CancelCauseFunc
	closeGate context.CancelCauseFunc
	done      chan struct{}
	err       error // set before done closes
}

// Wait blocks until the job has ended and is stored. Its error is one of the
// machine, such as a full disk; how the work itself went is in its record.
func (j *Job) Wait() error {
	<-j.done
	return j.err
}

// Hold starts no more calls, for the given reason. The first reason stands.
func (j *Job) Hold(reason error) { j.closeGate(reason) }

// Held returns why no more calls start, or nil.
func (j *Job) Held() error { return context.Cause(j.gate) }

// StoppedStatus returns the status of work that this job left unfinished.
func (j *Job) StoppedStatus() Status {
	switch cause := context.Cause(j.work); {
	case errors.Is(cause, errCancelled):
		return Cancelled
	case cause != nil:
		return Interrupted
	default:
		return Paused
	}
}

// Jobs is the work in flight in this process. Its zero value is ready.
type Jobs struct {
	abandon func(id string, cause error) error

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
	job.Hold(errPaused)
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

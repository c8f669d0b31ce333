package run

import (
	"context"
	"errors"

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

	ctx          context.Context // when it ends, the calls in flight are aborted
	newCalls     context.Context // when it ends, they may finish, but no new call starts
	abort        context.CancelCauseFunc
	stopNewCalls context.CancelCauseFunc
	done         chan struct{}
	err          error // set before done is closed
	pending      pendingCalls
}

func newJob(id string) *Job {
	job := &Job{
		ID: id, done: make(chan struct{}),
		pending: pendingCalls{calls: map[callPlace]PendingCall{}, failures: make(chan PendingCall, 1)},
	}
	job.ctx, job.abort = context.WithCancelCause(context.Background())
	job.newCalls, job.stopNewCalls = context.WithCancelCause(job.ctx)
	return job
}

// Done returns a channel that is closed when Wait would return.
func (j *Job) Done() <-chan struct{} { return j.done }

// Aborted reports whether the job was told to abandon its calls in flight.
func (j *Job) Aborted() bool { return j.ctx.Err() != nil }

// Wait blocks until the job has ended and its result is stored. It returns an error only for trouble with the machine,
// such as a full disk. Whether the work succeeded is in the run's or the experiment's record.
func (j *Job) Wait() error {
	<-j.done
	return j.err
}

// StopNewCalls lets the calls in flight finish, and starts no more. If it is called twice, the first reason is kept.
func (j *Job) StopNewCalls(reason error) { j.stopNewCalls(reason) }

// StopReason returns why the job starts no more calls, or nil if it still does.
func (j *Job) StopReason() error { return context.Cause(j.newCalls) }

// StoppedStatus returns the status of work that this job left unfinished.
func (j *Job) StoppedStatus() Status {
	switch cause := context.Cause(j.ctx); {
	case errors.Is(cause, errCancelled):
		return Cancelled
	case cause != nil || errors.Is(j.StopReason(), errInterrupted):
		return Interrupted
	default:
		return Paused
	}
}

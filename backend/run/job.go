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

// StopNewCalls starts no more calls, for the given reason. The first reason stands.
func (j *Job) StopNewCalls(reason error) { j.closeGate(reason) }

// StopReason returns why no more calls start, or nil.
func (j *Job) StopReason() error { return context.Cause(j.gate) }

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

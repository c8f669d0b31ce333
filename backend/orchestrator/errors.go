package orchestrator

import (
	"errors"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// errWaiting ends a walk that needs a person's answer. The run is walked again once she has given it.
var errWaiting = errors.New("waiting for a person")

// fatal returns a failure that ends the run, even if its step is optional or has retries left.
func fatal(format string, args ...any) error {
	return pipeline.Fatal(fault.New(fault.Failed, format, args...))
}

func statusOf(err error) Status {
	switch {
	case err == nil:
		return Succeeded
	case errors.Is(err, errWaiting):
		return Waiting
	case fault.CodeOf(err) == fault.Stopped:
		return Stopped
	}
	return Failed
}

// priority ranks the errors of branches that ran at the same time. An unfinished branch outranks an ordinary
// failure, so that the failure is retried or reported only after every branch has ended. A run that was paused
// then ends in the same way as one that was not.
func priority(err error) int {
	status := statusOf(err)
	switch {
	case err == nil:
		return 0
	case pipeline.Recoverable(err):
		return 1
	case status == Waiting:
		return 2
	case status == Failed && fault.CodeOf(err) != fault.Internal:
		return 3
	case status == Stopped:
		return 4
	}
	return 5
}

package orchestrator

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"turnout/backend/fault"
)

// errWaiting unwinds a walk that needs a person's answer.
var errWaiting = errors.New("waiting for a person")

// final is a failure that ends the run: no retry or optional step absorbs it.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

// recoverable reports whether a retry, or an optional step, may absorb err.
func recoverable(err error) bool {
	_, isFinal := errors.AsType[final](err)
	return fault.CodeOf(err) == fault.Failed && !isFinal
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

// together runs n branches at once, waits for all, and gives the error that
// weighs most; among equals the first branch's, whichever came first in time.
func together(n int, branch func(i int) error) error {
	errs := make([]error, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			defer func() { // nobody above could recover it
				if cause := recover(); cause != nil {
					errs[i] = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			errs[i] = branch(i)
		})
	}
	group.Wait()
	var heaviest error
	for _, err := range errs {
		if weight(err) > weight(heaviest) {
			heaviest = err
		}
	}
	return heaviest
}

// weight puts unfinished branches before failed ones, so that a failure is
// judged only once every branch has ended, as in an unbroken run.
func weight(err error) int {
	switch status := statusOf(err); {
	case err == nil:
		return 0
	case recoverable(err):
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

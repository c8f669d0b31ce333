// Package fault owns the one error type: a code for programs, and a message
// that tells a person what happened, where, and what to do.
package fault

import (
	"errors"
	"fmt"
)

// Code says what kind of error it is.
type Code string

// The API maps each code to an HTTP status, and the commands to an exit code.
const (
	Invalid  Code = "invalid"   // bad usage or input
	NotFound Code = "not_found" // no such run, pipeline or connection
	Conflict Code = "conflict"  // the request is valid, but not in the present state
	Stopped  Code = "stopped"   // work is paused, and can be resumed
	Failed   Code = "failed"    // work was tried, and did not succeed
	Internal Code = "internal"  // any error that carries no code
)

// Error is an error with a code.
type Error struct {
	Code Code
	err  error
}

// New formats a message as fmt.Errorf does, and gives it a code.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.err.Error() }
func (e *Error) Unwrap() error { return e.err }

// CodeOf returns the outermost code in err's chain. It returns Internal if there is none, and "" for a nil error.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.Code
	}
	return Internal
}

type settingsError struct{ error }

func (e settingsError) Unwrap() error { return e.error }

// InSettings marks an error that the user can put right in Settings, so that the window can offer a link there.
func InSettings(err error) error { return settingsError{err} }

// IsInSettings reports whether InSettings marked any error in err's chain.
func IsInSettings(err error) bool {
	_, marked := errors.AsType[settingsError](err)
	return marked
}

package model

import (
	"context"
	"time"
)

// stopper interrupts a call's waits as soon as its context or its caller's Gate is cancelled.
type stopper struct{ ctx, gate context.Context }

// err returns the reason to stop, or nil.
func (s stopper) err() error {
	if s.ctx.Err() != nil {
		return context.Cause(s.ctx)
	}
	return context.Cause(s.gate)
}

func (s stopper) sleep(d time.Duration) error { return await(s, time.After(d)) }

// await receives one value from ready, unless the call is stopped first.
func await[T any](s stopper, ready <-chan T) error {
	select {
	case <-ready:
		return nil
	case <-s.ctx.Done():
	case <-s.gate.Done():
	}
	return s.err()
}

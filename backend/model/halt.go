package model

import (
	"context"
	"time"
)

// halt ends a call's waits as soon as its context or its gate ends.
type halt struct{ ctx, gate context.Context }

func (h halt) err() error {
	if h.ctx.Err() != nil {
		return context.Cause(h.ctx)
	}
	return context.Cause(h.gate)
}

func (h halt) sleep(d time.Duration) error { return await(h, time.After(d)) }

// await takes one value from ready, unless the call is halted first.
func await[T any](h halt, ready <-chan T) error {
	select {
	case <-ready:
		return nil
	case <-h.ctx.Done():
	case <-h.gate.Done():
	}
	return h.err()
}

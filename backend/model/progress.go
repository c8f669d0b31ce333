package model

import (
	"context"
	"time"
)

// Progress is the state of a call that has not ended.
type Progress struct {
	Since     time.Time  `json:"since" doc:"When the call began, before any wait"`
	Attempt   int        `json:"attempt" doc:"The attempt that is in flight or comes next, from 1"`
	SentAt    *time.Time `json:"sent_at,omitempty" doc:"When that attempt was sent; absent while it waits for its turn or for a retry"`
	TimeLimit float64    `json:"time_limit_seconds,omitempty" doc:"How long the attempt in flight may take"`
	LastError string     `json:"last_error,omitempty" doc:"Why the previous attempt failed"`
}

type watcherKey struct{}

// WithWatcher returns a context whose call reports each change of its progress, on the call's own goroutine.
func WithWatcher(ctx context.Context, watch func(Progress)) context.Context {
	return context.WithValue(ctx, watcherKey{}, watch)
}

func report(ctx context.Context, progress Progress) {
	if watch, watched := ctx.Value(watcherKey{}).(func(Progress)); watched {
		watch(progress)
	}
}

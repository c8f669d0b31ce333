package model

import (
	"context"
	"time"
)

// Call is one request and what came of it: the journal's record. It holds at
// most one reply, so a repair is another call, and a retry is not.
type Call struct {
	Key      string    `json:"key" doc:"A hash of the scope, the place and the whole request"`
	Request  *Request  `json:"request,omitempty"`
	Reply    *Reply    `json:"reply,omitempty"`
	Failure  *Failure  `json:"failure,omitempty" doc:"Why the call is of no use"`
	Retries  []Failure `json:"retries,omitempty" doc:"The attempts that failed on the way"`
	Warnings []string  `json:"warnings,omitempty"`
	Usage    Usage     `json:"usage"`
	Seconds  float64   `json:"seconds" doc:"The last attempt's time, without waits"`
	SentAt   time.Time `json:"sent_at"`
}

// Journal holds the finished calls of one scope, persona and repeat.
// It is safe for concurrent use.
type Journal interface {
	Find(key string) (*Call, bool)
	// Record returns once the call is committed.
	Record(ctx context.Context, call *Call) error
}

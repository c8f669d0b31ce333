package model

import (
	"cmp"
	"context"
	"time"

	"turnout/backend/fault"
)

// These are the time limits of an attempt whose caller sets none. A local model gets extra time for each token that
// it may write, because it may run on a slow CPU.
const (
	DefaultTimeout      = 5 * time.Minute
	DefaultLocalTimeout = 20 * time.Minute
	localTimePerToken   = 500 * time.Millisecond
)

// Caller makes one run's calls. It is cheap to make, and safe for concurrent use.
type Caller struct {
	// Thread is part of every key, so calls in different threads are never shared.
	Thread    string
	Journal   Journal
	Endpoints Endpoints
	Prices    Prices
	// Budget is nil if spending has no limit.
	Budget *Budget
	// Once Gate is cancelled, no new attempt starts. An attempt in flight still finishes and is recorded. Gate may
	// be nil.
	Gate  context.Context
	Retry Retry
	// WaitsOutOutages is for work that nobody watches. While a server fails every call, such work waits and then
	// pauses, where a single run would fail.
	WaitsOutOutages bool
	// RaisedCap replaces each cap on output that is lower. It changes no key, so no finished call is sent again.
	RaisedCap int
	// Tier is asked of each model that has it. A budget still reserves at the standard rates, which may be the ones charged.
	Tier Tier
}

// Call returns the journal's record of a request if there is one. Otherwise it sends the request, with retries, and
// prices and records the result. The timeout limits each attempt; 0 means the default.
//
// If the call failed for good, Call returns it together with a fault.Failed error. If the work must pause, Call
// returns only a fault.Stopped error and records nothing under the call's key, so that resuming tries again.
func (c *Caller) Call(ctx context.Context, place string, request Request, timeout time.Duration) (*Call, error) {
	key := KeyOf(c.Thread, place, &request)
	if replay := Replay(c.Journal, key, request); replay != nil {
		return replay, replay.Err()
	}

	call := &Call{Key: key, Request: &request, Usage: NoUsage()}
	if err := c.send(ctx, call, timeout); err != nil {
		return nil, fault.New(fault.Stopped, "%w", err)
	}
	return call, call.Err()
}

// KeyOf returns the key that a request has in the journal. It first gives a request with no cap the default one.
func KeyOf(thread, place string, request *Request) string {
	if request.MaxTokens <= 0 {
		request.MaxTokens = DefaultMaxTokens
	}
	return callKey(thread, place, request)
}

// Replay returns a copy of the finished call that has the request's key, or nil if the journal has none.
func Replay(journal Journal, key string, request Request) *Call {
	recorded, found := journal.Find(key)
	if !found {
		return nil
	}
	if recorded.FieldsDescribed {
		request.System = recorded.Request.System
	}
	replay := *recorded
	replay.Request, replay.Replayed = &request, true
	return &replay
}

// Err returns the call's failure as a fault.Failed error, or nil.
func (c *Call) Err() error {
	if c.Failure == nil {
		return nil
	}
	return fault.New(fault.Failed, "%s: %w", c.Request.Model, c.Failure)
}

// send gets a call answered and recorded. Any error pauses the work.
func (c *Caller) send(ctx context.Context, call *Call, timeout time.Duration) error {
	d := delivery{
		Caller: c, stopper: stopper{ctx: ctx, gate: cmp.Or(c.Gate, context.Background())}, call: call, timeout: timeout,
		asked: *call.Request, failures: failureCounts{Retry: c.Retry}, progress: Progress{Since: time.Now().UTC(), Attempt: 1},
	}
	if err := d.err(); err != nil {
		return err
	}
	report(ctx, d.progress)
	connection, _ := SplitName(call.Request.Model)
	endpoint, err := c.Endpoints.Endpoint(ctx, connection)
	if err != nil {
		return err
	}
	d.endpoint, d.model = endpoint, endpoint.served(call.Request.Model)
	d.asked.MaxTokens = max(d.asked.MaxTokens, c.RaisedCap)
	d.asked.Tier = c.Tier.TierFor(d.asked.Model)
	return d.deliver()
}

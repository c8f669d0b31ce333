package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
}

// Call returns the journal's record of a request if there is one. Otherwise it sends the request, with retries, and
// prices and records the result. The timeout limits each attempt; 0 means the default.
//
// If the call failed for good, Call returns it together with a fault.Failed error. If the work must pause, Call
// returns only a fault.Stopped error and records nothing, so that resuming tries again.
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

// send attempts a call until it succeeds or fails for good, and records it. Any error pauses the work.
func (c *Caller) send(ctx context.Context, call *Call, timeout time.Duration) error {
	stop := stopper{ctx: ctx, gate: cmp.Or(c.Gate, context.Background())}
	if err := stop.err(); err != nil {
		return err
	}
	connection, _ := SplitName(call.Request.Model)
	endpoint, err := c.Endpoints.Endpoint(ctx, connection)
	if err != nil {
		return err
	}
	timeout = cmp.Or(timeout, endpoint.defaultTimeout(call.Request))

	failures := failureCounts{Retry: c.Retry}
	for {
		reserved, err := c.admit(stop, endpoint, call.Request)
		if err != nil {
			return err
		}
		attempt(ctx, endpoint, call, timeout)
		failure := call.Failure
		if call.Reply == nil && ctx.Err() != nil {
			endpoint.release()
			return errors.Join(stop.err(), reserved.settle(ctx, call))
		}

		wait, again := failures.nextRetry(call, endpoint.consecutivePauses())
		endpoint.adapt(call, wait)
		endpoint.release()
		if !again && !pausesWork(failure) {
			return c.finish(ctx, endpoint, call, reserved)
		}
		if err := reserved.settle(ctx, call); err != nil {
			return err
		}
		if !again {
			return fmt.Errorf("%s: %w", call.Request.Model, withRemedy(failure, endpoint))
		}
		call.Retries = append(call.Retries, *failure)
		if err := stop.sleep(wait); err != nil {
			return err
		}
	}
}

// admit waits for a slot on the endpoint, and then reserves the attempt's worst cost. The order matters: after a
// crash, reservations count as spent, so calls that are only queued must not hold one.
func (c *Caller) admit(stop stopper, endpoint *Endpoint, request *Request) (*reservation, error) {
	if err := endpoint.acquire(stop); err != nil {
		return nil, err
	}
	if c.Budget == nil || endpoint.Local {
		return nil, nil
	}
	reserved, err := c.Budget.reserve(stop, c.Prices, request)
	if err != nil {
		endpoint.release()
	}
	return reserved, err
}

// attempt sends the call's request once, and writes the outcome into the call.
func attempt(ctx context.Context, endpoint *Endpoint, call *Call, timeout time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	start := time.Now()
	reply, err := endpoint.Model.Generate(ctx, *call.Request)
	call.SentAt, call.Seconds = start.UTC(), time.Since(start).Seconds()
	call.Reply, call.Failure = reply, nil

	failure, isFailure := errors.AsType[*Failure](err)
	switch {
	case isFailure:
		call.Failure = failure
	case err != nil && ctx.Err() != nil:
		call.Failure = &Failure{
			Class: TimedOut, Message: fmt.Sprintf("no reply came within %s; a slow model needs a longer timeout", timeout),
		}
	case err != nil:
		call.Failure = &Failure{Class: Temporary, Message: err.Error()}
	}
}

// finish records the call, and then settles its reservation. In that order, a crash between the two loses no paid
// reply, and can only overstate what was spent.
func (c *Caller) finish(ctx context.Context, endpoint *Endpoint, call *Call, reserved *reservation) error {
	if reply := call.Reply; reply != nil {
		call.Warnings, call.CutSuspected = reply.Warnings, reply.CutSuspected
		call.Request.System += reply.AddedToSystem
		call.FieldsDescribed, call.AddedBytes = reply.AddedToSystem != "", len(reply.AddedToSystem)
		call.Usage = Usage{Calls: 1, Tokens: reply.Tokens, CostUSD: new(0.0)}
		if !endpoint.Local {
			call.Usage.CostUSD = c.Prices.replyCost(call.Request.Model, reply)
		}
	}
	err := c.Journal.Record(context.WithoutCancel(ctx), call)
	if err != nil {
		err = fmt.Errorf("the call to %s could not be saved: %w", call.Request.Model, err)
	}
	return errors.Join(err, reserved.settle(ctx, call))
}

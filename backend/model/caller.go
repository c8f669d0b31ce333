package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"turnout/backend/fault"
)

// The time limits of an attempt whose caller sets none. A local model also gets
// time for each token that it may write, since a CPU can be that slow.
const (
	DefaultTimeout      = 5 * time.Minute
	DefaultLocalTimeout = 20 * time.Minute
	localTimePerToken   = 500 * time.Millisecond
)

// Caller makes one run's calls. It is cheap to make, and safe for concurrent use.
type Caller struct {
	// Thread sets apart the calls that must not be shared.
	Thread    string
	Journal   Journal
	Endpoints Endpoints
	Prices    Prices
	// Budget is nil where spending has no limit.
	Budget *Budget
	// Gate, once it ends, lets no attempt start; one in flight finishes and is
	// recorded. It may be nil.
	Gate  context.Context
	Retry Retry
}

// Call returns the journal's record of a request, or else sends it, retries,
// prices it and records it. The timeout bounds each attempt; 0 is the default.
//
// A final failure comes as the call, with a fault.Failed error. A stop comes as
// a fault.Stopped error alone, and is not recorded, so that a resume tries again.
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

// send attempts a call until it is final, and records it. Any error is a stop.
func (c *Caller) send(ctx context.Context, call *Call, timeout time.Duration) error {
	stop := halt{ctx: ctx, gate: cmp.Or(c.Gate, context.Background())}
	if err := stop.err(); err != nil {
		return err
	}
	connection, _ := SplitName(call.Request.Model)
	line, err := c.Endpoints.Endpoint(ctx, connection)
	if err != nil {
		return err
	}
	timeout = cmp.Or(timeout, line.defaultTimeout(call.Request))

	tries := tries{Retry: c.Retry}
	for {
		reserved, err := c.admit(stop, line, call.Request)
		if err != nil {
			return err
		}
		attempt(ctx, line, call, timeout)
		failure := call.Failure
		if call.Reply == nil && ctx.Err() != nil {
			line.leave()
			return errors.Join(stop.err(), reserved.settle(ctx, call))
		}

		wait, again := tries.next(call, line.closuresInARow())
		line.learn(call, wait)
		line.leave()
		if !again && !stops(failure) {
			return c.finish(ctx, line, call, reserved)
		}
		if err := reserved.settle(ctx, call); err != nil {
			return err
		}
		if !again {
			return fmt.Errorf("%s: %w. %s", call.Request.Model, failure, remedy(failure, line))
		}
		call.Retries = append(call.Retries, *failure)
		if err := stop.sleep(wait); err != nil {
			return err
		}
	}
}

// admit takes a place on the line, and only then reserves: a crash must not
// leave spent the reservations of calls that were merely queued.
func (c *Caller) admit(stop halt, line *Endpoint, request *Request) (*reservation, error) {
	if err := line.enter(stop); err != nil {
		return nil, err
	}
	if c.Budget == nil || line.Local {
		return nil, nil
	}
	reserved, err := c.Budget.reserve(stop, c.Prices, request)
	if err != nil {
		line.leave()
	}
	return reserved, err
}

// attempt sends the call's request once, and writes the outcome into the call.
func attempt(ctx context.Context, line *Endpoint, call *Call, timeout time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	start := time.Now()
	reply, err := line.Model.Generate(ctx, *call.Request)
	call.SentAt, call.Seconds = start.UTC(), time.Since(start).Seconds()
	call.Reply, call.Failure = reply, nil

	failure, classed := errors.AsType[*Failure](err)
	switch {
	case classed:
		call.Failure = failure
	case err != nil && ctx.Err() != nil:
		call.Failure = &Failure{
			Class: TimedOut, Message: fmt.Sprintf("no reply came within %s; a slow model needs a longer timeout", timeout),
		}
	case err != nil:
		call.Failure = &Failure{Class: Passing, Message: err.Error()}
	}
}

// finish records before it settles, so that a crash between the two loses no
// paid reply and errs towards having spent more.
func (c *Caller) finish(ctx context.Context, line *Endpoint, call *Call, reserved *reservation) error {
	if reply := call.Reply; reply != nil {
		call.Warnings, call.CutSuspected = reply.Warnings, reply.CutSuspected
		call.Request.System += reply.AddedToSystem
		call.FieldsDescribed, call.AddedBytes = reply.AddedToSystem != "", len(reply.AddedToSystem)
		call.Usage = Usage{Calls: 1, Tokens: reply.Tokens, CostUSD: new(0.0)}
		if !line.Local {
			call.Usage.CostUSD = c.Prices.replyCost(call.Request.Model, reply)
		}
	}
	err := c.Journal.Record(context.WithoutCancel(ctx), call)
	if err != nil {
		err = fmt.Errorf("the call to %s could not be saved: %w", call.Request.Model, err)
	}
	return errors.Join(err, reserved.settle(ctx, call))
}

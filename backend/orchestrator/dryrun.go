package orchestrator

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// DryRun walks a pipeline as a run would, but sends no request and stores nothing. It predicts the run's calls.
//
// A call that the journal lacks gets a guessed reply, so that the walk can go on. The guess is the reply of a
// similar call if there is one, and otherwise what the agent's computed expression gives.
type DryRun struct {
	// Thread and Journal are the run's, and hold the calls that are finished already. Journal may be nil.
	Thread  string
	Journal model.Journal
	// Similar returns an earlier call whose reply is a good guess at a place, or nil. The field may be nil.
	Similar func(place string) *model.Call
	// AssumedTokens is the size to assume for a reply that cannot be guessed. If it is set, the walk also assumes
	// that every step succeeds at its first attempt, and what cannot be guessed is unknown to later steps.
	// If it is 0, a branch of the walk stops at such a reply.
	AssumedTokens int
}

// errNotSent is what a dry run's caller returns where it has no reply to give.
var errNotSent = fault.New(fault.Stopped, "a dry run does not send this call")

// Walk predicts the calls of a run. It ignores the input's Caller.
func (d DryRun) Walk(ctx context.Context, p *pipeline.Pipeline, in Input) Prediction {
	// The first walk guesses nothing, so each branch stops at its first new call, and all that it reaches is certain.
	caller := newDryCaller(DryRun{Thread: d.Thread, Journal: d.Journal})
	in.Caller = caller
	trace := Walk(ctx, p, in)
	certain := map[string]bool{}
	for _, span := range trace.Spans {
		certain[span.ID] = true
	}
	if caller.missed {
		caller = newDryCaller(d)
		in.Caller, in.dryRun = caller, &d
		trace = Walk(ctx, p, in)
	}
	return Prediction{Trace: trace, Calls: predictCalls(p, trace.Spans, caller, certain)}
}

// dryCaller is a Caller that sends nothing, and notes what it was asked.
type dryCaller struct {
	DryRun

	mutex    sync.Mutex
	requests map[string]dryRequest // by place
	answered map[string]bool       // the attempts that have had a guess for their final answer
	missed   bool                  // the journal lacked a call
}

func newDryCaller(d DryRun) *dryCaller {
	return &dryCaller{DryRun: d, requests: map[string]dryRequest{}, answered: map[string]bool{}}
}

// dryRequest is a request that a dry run was asked to send.
type dryRequest struct {
	request  *model.Request
	key      string
	finished bool // the journal has it
}

func (c *dryCaller) Call(_ context.Context, place string, request model.Request, _ time.Duration) (*model.Call, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	attempt := place[:strings.LastIndex(place, ".")] // see callPlace
	if c.answered[attempt] {
		// The guess did not fit the agent's schema. That is no reason to expect that the real reply needs repair.
		return nil, errNotSent
	}

	key := model.KeyOf(c.Thread, place, &request)
	var call *model.Call
	if c.Journal != nil {
		call = model.Replay(c.Journal, key, request)
	}
	c.requests[place] = dryRequest{request: &request, key: key, finished: call != nil}
	if call != nil {
		return call, call.Err()
	}

	c.missed = true
	if c.Similar != nil {
		call = c.Similar(place)
	}
	if call == nil {
		return nil, errNotSent
	}
	c.answered[attempt] = len(call.Reply.ToolCalls) == 0
	return call, nil
}

// guessesAfter reports whether this is a dry run, and the error says that its caller had no reply to give.
func (w *walker) guessesAfter(err error) bool {
	return w.in.dryRun != nil && errors.Is(err, errNotSent)
}

// assumesSuccess reports whether this is a dry run that goes on past failures and unknown outputs.
func (w *walker) assumesSuccess() bool { return w.in.dryRun != nil && w.in.dryRun.AssumedTokens > 0 }

// guess answers a query with code, in place of the reply that a dry run does not have.
func (w *walker) guess(q *query, request model.Request, sc *scope) (queryResult, error) {
	got, err := w.computed(q, request, sc)
	switch {
	case err == nil:
		return got, nil
	case !w.assumesSuccess():
		return queryResult{}, errNotSent
	case q.assume == nil:
		return queryResult{}, nil // the output is unknown
	}
	assuming := *q
	assuming.compute = q.assume
	return w.computed(&assuming, request, sc)
}

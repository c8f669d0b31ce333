package model

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// Endpoints finds the endpoint of a connection by its name.
type Endpoints interface {
	Endpoint(ctx context.Context, connection string) (*Endpoint, error)
}

// Limits restrict the use of a connection. Zero means no limit.
type Limits struct {
	Concurrency       int
	RequestsPerMinute int
}

// Endpoint is a connection's provider together with its limits, which all runs in the process share. When the
// server refuses a call for its rate limit, the endpoint sends fewer calls at once and spaces them further apart.
// Each reply moves it back towards the configured limits.
type Endpoint struct {
	Model Model
	// Local is true if the models cost nothing. Such models also get more time to answer.
	Local bool
	// KeyVariable names the environment variable that can hold the endpoint's key.
	KeyVariable string
	// Timeout limits an attempt whose agent sets no limit. It is 0 for the default.
	Timeout time.Duration
	// Learnt is what earlier processes found that each model needs, by its id. SaveLearnt stores a change, and may be nil.
	Learnt     map[string]Learnt
	SaveLearnt func(ctx context.Context, id string, learnt Learnt)

	models sync.Map // *servedModel by name

	// serial is nil unless the provider, and not the user, limits the calls in flight.
	serial      Serial
	maxInFlight float64
	spacing     time.Duration
	// head is a lock that the first caller in the queue holds. Only that caller waits on freed.
	head, freed chan struct{}
	queued      atomic.Int64

	mu       sync.Mutex
	inFlight int
	allowed  float64 // the current limit on calls in flight
	slowdown float64 // the factor by which spacing is currently multiplied
	refusals int     // since the last reply
	pauses   int     // since the last reply
	// No call is sent before nextSend, which keeps the spacing, or before pausedUntil.
	nextSend, pausedUntil time.Time
}

const (
	reduction   = 0.8
	recovery    = 0.95
	maxSlowdown = 8
	// refusalsBeforePause keeps a single refusal from holding up every other call.
	refusalsBeforePause = 3
)

// NewEndpoint puts a provider behind its limits.
func NewEndpoint(provider Model, limits Limits) *Endpoint {
	endpoint := &Endpoint{
		Model: provider, maxInFlight: math.Inf(1), slowdown: 1, head: make(chan struct{}, 1), freed: make(chan struct{}, 1),
	}
	if limits.Concurrency > 0 {
		endpoint.maxInFlight = float64(limits.Concurrency)
	} else {
		endpoint.serial, _ = provider.(Serial)
	}
	if limits.RequestsPerMinute > 0 {
		endpoint.spacing = time.Minute / time.Duration(limits.RequestsPerMinute)
	}
	endpoint.allowed = endpoint.maxInFlight
	endpoint.head <- struct{}{}
	return endpoint
}

func (e *Endpoint) timeoutFor(request *Request) time.Duration {
	if request.Tier == Flex {
		return max(e.Timeout, FlexTimeout)
	}
	if e.Timeout > 0 {
		return e.Timeout
	}
	if e.Local {
		return DefaultLocalTimeout + time.Duration(request.MaxTokens)*localTimePerToken
	}
	return DefaultTimeout
}

// acquire waits until a request may be sent, and takes a slot. Callers are served in the order of their arrival.
func (e *Endpoint) acquire(stop stopper) error {
	e.queued.Add(1)
	defer e.queued.Add(-1)
	if err := await(stop, e.head); err != nil {
		return err
	}
	defer func() { e.head <- struct{}{} }()
	for {
		err := stop.err()
		if err != nil {
			return err
		}
		wait, full := e.tryAcquire()
		switch {
		case full:
			err = await(stop, e.freed)
		case wait > 0:
			err = stop.sleep(wait)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// tryAcquire takes a slot, unless all are taken or the next request must wait.
func (e *Endpoint) tryAcquire() (wait time.Duration, full bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if float64(e.inFlight+1) > e.allowed || e.inFlight > 0 && e.serial != nil && e.serial.OneAtATime() {
		return 0, true
	}
	now := time.Now()
	if wait := max(e.nextSend.Sub(now), e.pausedUntil.Sub(now)); wait > 0 {
		return wait, false
	}
	e.inFlight++
	e.nextSend = now.Add(time.Duration(float64(e.spacing) * e.slowdown))
	return 0, false
}

// adapt adjusts the limits to an attempt's outcome. If refusals continue although only one call is allowed, the
// whole endpoint pauses for as long as the refused call waits.
func (e *Endpoint) adapt(call *Call, wait time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case call.Reply != nil:
		e.refusals, e.pauses = 0, 0
		e.allowed = min(e.allowed+1, e.maxInFlight)
		e.slowdown = max(e.slowdown*recovery, 1)
	case call.Failure != nil && call.Failure.Class == RateLimit:
		e.refusals++
		// The reduction starts from the number of calls that want a slot, which may be far below the limit.
		demand := float64(e.inFlight) + float64(e.queued.Load())
		e.allowed = max(min(e.allowed, demand)*reduction, 1)
		e.slowdown = min(e.slowdown/reduction, maxSlowdown)
		now := time.Now()
		if wait > 0 && e.allowed == 1 && e.refusals >= refusalsBeforePause && !now.Before(e.pausedUntil) {
			e.pauses++
			e.pausedUntil = now.Add(wait)
		}
	}
}

// consecutivePauses returns the number of pauses since the last reply. It forgets old pauses, so that work which is
// resumed later gets all its retries.
func (e *Endpoint) consecutivePauses() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.pauses > 0 && time.Since(e.pausedUntil) > maxWait+maxSlowdown*e.spacing {
		e.pauses = 0
	}
	return e.pauses
}

func (e *Endpoint) release() {
	e.mu.Lock()
	e.inFlight--
	e.mu.Unlock()
	select {
	case e.freed <- struct{}{}:
	default:
	}
}

package model

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// Endpoints finds a connection's line by the connection's name.
type Endpoints interface {
	Endpoint(ctx context.Context, connection string) (*Endpoint, error)
}

// Limits bound the use of a connection. Zero is no limit.
type Limits struct {
	Concurrency       int
	RequestsPerMinute int
}

// Endpoint is a connection's live provider, with the limits that all runs of the
// process share. A rate-limit refusal narrows and slows it; replies restore it.
type Endpoint struct {
	Model Model
	// Local lines cost nothing, and are given longer to answer.
	Local bool
	// KeyVariable names the environment variable that can hold the line's key.
	KeyVariable string
	// OneAtATime holds the line to one call in flight while it reports true. It may be nil.
	OneAtATime func() bool

	widest  float64
	spacing time.Duration
	// turn is held by the first caller in the queue, who alone waits on freed.
	turn, freed chan struct{}
	queued      atomic.Int64

	mu       sync.Mutex
	inFlight int
	width    float64 // how many calls may be in flight just now
	slowdown float64 // stretches spacing
	refusals int     // since the last reply
	closures int     // since the last reply
	// nextSend keeps the spacing, and closedUntil the provider's wait.
	nextSend, closedUntil time.Time
}

const (
	narrowing   = 0.8
	recovery    = 0.95
	maxSlowdown = 8
	// refusalsToClose keeps a stray refusal from holding up every other call.
	refusalsToClose = 3
)

// NewEndpoint puts a provider behind its limits.
func NewEndpoint(provider Model, limits Limits) *Endpoint {
	line := &Endpoint{
		Model: provider, widest: math.Inf(1), slowdown: 1, turn: make(chan struct{}, 1), freed: make(chan struct{}, 1),
	}
	if limits.Concurrency > 0 {
		line.widest = float64(limits.Concurrency)
	}
	if limits.RequestsPerMinute > 0 {
		line.spacing = time.Minute / time.Duration(limits.RequestsPerMinute)
	}
	line.width = line.widest
	line.turn <- struct{}{}
	return line
}

func (l *Endpoint) defaultTimeout(request *Request) time.Duration {
	if l.Local {
		return DefaultLocalTimeout + time.Duration(request.MaxTokens)*localTimePerToken
	}
	return DefaultTimeout
}

// enter waits, in the order of arrival, until a request may be sent.
func (l *Endpoint) enter(stop halt) error {
	l.queued.Add(1)
	defer l.queued.Add(-1)
	if err := await(stop, l.turn); err != nil {
		return err
	}
	defer func() { l.turn <- struct{}{} }()
	for {
		err := stop.err()
		if err != nil {
			return err
		}
		switch wait, full := l.tryEnter(); {
		case full:
			err = await(stop, l.freed)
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

// tryEnter takes a place, unless the line is full or opens only after a wait.
func (l *Endpoint) tryEnter() (wait time.Duration, full bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if float64(l.inFlight+1) > l.width || l.inFlight > 0 && l.OneAtATime != nil && l.OneAtATime() {
		return 0, true
	}
	now := time.Now()
	if wait := max(l.nextSend.Sub(now), l.closedUntil.Sub(now)); wait > 0 {
		return wait, false
	}
	l.inFlight++
	l.nextSend = now.Add(time.Duration(float64(l.spacing) * l.slowdown))
	return 0, false
}

// learn adjusts the limits to an attempt's outcome. Where refusals go on
// although the line is down to one call, it closes for the refused call's wait.
func (l *Endpoint) learn(call *Call, wait time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case call.Reply != nil:
		l.refusals, l.closures = 0, 0
		l.width = min(l.width+1, l.widest)
		l.slowdown = max(l.slowdown*recovery, 1)
	case call.Failure != nil && call.Failure.Class == RateLimit:
		l.refusals++
		// Narrowing starts from the width in demand, which may be far below the limit.
		demand := float64(l.inFlight) + float64(l.queued.Load())
		l.width = max(min(l.width, demand)*narrowing, 1)
		l.slowdown = min(l.slowdown/narrowing, maxSlowdown)
		if now := time.Now(); wait > 0 && l.width == 1 && l.refusals >= refusalsToClose && !now.Before(l.closedUntil) {
			l.closures++
			l.closedUntil = now.Add(wait)
		}
	}
}

// closuresInARow forgets old closures, so that work resumed later has all its retries.
func (l *Endpoint) closuresInARow() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closures > 0 && time.Since(l.closedUntil) > maxWait+maxSlowdown*l.spacing {
		l.closures = 0
	}
	return l.closures
}

func (l *Endpoint) leave() {
	l.mu.Lock()
	l.inFlight--
	l.mu.Unlock()
	select {
	case l.freed <- struct{}{}:
	default:
	}
}

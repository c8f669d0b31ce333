package model

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"time"
)

// Retry says how hard a call is tried. A zero field takes its default.
type Retry struct {
	// Attempts bounds a call's passing faults and time-outs. The default is 6.
	Attempts int
	// FirstWait is the first back-off; later ones grow from it. The default is 100 ms.
	FirstWait time.Duration
}

const (
	backoffGrowth = 2.5
	// maxWait covers any per-minute limit. A provider that asks for more pauses the work.
	maxWait          = 2 * time.Minute
	unreachableTries = 3
	// A rate limit is a queue while the line still gives replies, so a call is
	// patient with it. It is an outage once the line has closed maxClosures times in a row.
	maxRefusals = 30
	maxClosures = 5
)

// tries counts one call's failed attempts, by what they say about the next.
type tries struct {
	Retry
	faults, unreachable, refusals int
}

// next says whether to try again, and after what wait. closures is how often
// the line has closed since it last gave anyone a reply.
func (t *tries) next(call *Call, closures int) (wait time.Duration, again bool) {
	failure := call.Failure
	if call.Reply != nil || failure == nil {
		return 0, false
	}
	switch failure.Class {
	case Passing, TimedOut:
		t.faults++
		return t.wait(t.faults, failure), t.faults < cmp.Or(t.Attempts, 6)
	case Unreachable:
		t.unreachable++
		return t.wait(t.unreachable, failure), t.unreachable < unreachableTries
	case RateLimit:
		t.refusals++
		if failure.WaitSeconds > maxWait.Seconds() || closures >= maxClosures || t.refusals >= maxRefusals {
			return 0, false
		}
		step := min(t.refusals, maxClosures)
		if closures > 0 {
			step = max(step, refusalsToClose+closures)
		}
		return t.wait(step, failure), true
	default:
		return 0, false
	}
}

// wait is the jittered back-off after the nth failure, or the provider's wait if that is longer.
func (t *tries) wait(n int, failure *Failure) time.Duration {
	backoff := cmp.Or(t.FirstWait, 100*time.Millisecond).Seconds() * math.Pow(backoffGrowth, float64(n-1))
	backoff *= 0.5 + rand.Float64()/2
	return time.Duration(min(max(backoff, failure.WaitSeconds), maxWait.Seconds()) * float64(time.Second))
}

// stops reports whether a failure lies with the connection, so that other calls would meet it too.
func stops(failure *Failure) bool {
	if failure == nil {
		return false
	}
	class := failure.Class
	return class == BadKey || class == OutOfQuota || class == Unreachable || class == RateLimit
}

// remedy says what to do about a failure that stops the work.
func remedy(failure *Failure, line *Endpoint) string {
	switch {
	case failure.Class == BadKey:
		return fmt.Sprintf("Put a working API key in %s or in Settings, then resume",
			cmp.Or(line.KeyVariable, "the environment"))
	case failure.Class == OutOfQuota:
		return "Add credit or wait for the quota to reset, then resume"
	case failure.Class == Unreachable:
		return "Check the address, the network and that the server is running, then resume"
	case failure.WaitSeconds > maxWait.Seconds():
		return fmt.Sprintf("The provider asks for a wait of %.0f minutes; resume after it",
			math.Ceil(failure.WaitSeconds/60))
	default:
		return "The rate limit outlasted the retries; wait, or lower the connection's requests a minute in Settings, then resume"
	}
}

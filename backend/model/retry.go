package model

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"turnout/backend/fault"
)

// Retry configures the retries of a call. A zero field takes its default.
type Retry struct {
	// Attempts limits the attempts that end in a temporary failure or a time-out. The default is 6.
	Attempts int
	// FirstWait is the first back-off; later ones grow from it. The default is 100 ms.
	FirstWait time.Duration
}

const (
	backoffGrowth = 2.5
	// maxWait is long enough for any per-minute limit. If a provider asks for a longer wait, the work pauses.
	maxWait          = 2 * time.Minute
	unreachableTries = 3
	// timeoutTries is low because each time-out takes minutes, and may be billed.
	timeoutTries = 3
	// While other calls still get replies, a rate limit only means waiting, so a call accepts up to maxRefusals of
	// them. It gives up sooner if the endpoint has paused maxPauses times without any reply.
	maxRefusals = 30
	maxPauses   = 5
)

// failureCounts counts the failed attempts of one call, by kind.
type failureCounts struct {
	Retry
	temporary, timeouts, unreachable, refusals, flexBusy int
}

// nextRetry counts the call's latest failure, and says whether to retry and after what wait. pauses is how often
// the endpoint has paused since it last gave any call a reply.
func (f *failureCounts) nextRetry(call *Call, pauses int) (wait time.Duration, again bool) {
	failure := call.Failure
	if failure == nil || call.Reply != nil && failure.Class != Temporary {
		return 0, false
	}
	switch failure.Class {
	case Temporary, TimedOut:
		f.temporary++
		if failure.Class == TimedOut {
			f.timeouts++
		}
		return f.wait(f.temporary, failure), f.temporary < cmp.Or(f.Attempts, 6) && f.timeouts < timeoutTries
	case Unreachable:
		f.unreachable++
		return f.wait(f.unreachable, failure), f.unreachable < unreachableTries
	case FlexBusy:
		f.flexBusy++
		return f.wait(f.flexBusy, failure), f.flexBusy < flexTries
	case RateLimit:
		f.refusals++
		if failure.WaitSeconds > maxWait.Seconds() || pauses >= maxPauses || f.refusals >= maxRefusals {
			return 0, false
		}
		step := min(f.refusals, maxPauses)
		if pauses > 0 {
			step = max(step, refusalsBeforePause+pauses)
		}
		return f.wait(step, failure), true
	default:
		return 0, false
	}
}

// wait returns the back-off after the nth failure, with jitter, or the provider's requested wait if that is longer.
func (f *failureCounts) wait(n int, failure *Failure) time.Duration {
	backoff := cmp.Or(f.FirstWait, 100*time.Millisecond).Seconds() * math.Pow(backoffGrowth, float64(n-1))
	backoff *= 0.5 + rand.Float64()/2
	return max(boundedWait(backoff), boundedWait(failure.WaitSeconds))
}

func boundedWait(seconds float64) time.Duration {
	return time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second))
}

// pausesWork reports whether the connection is at fault, so that other calls would fail in the same way.
func pausesWork(failure *Failure) bool {
	if failure == nil {
		return false
	}
	return slices.Contains([]Class{BadKey, OutOfQuota, Unreachable, RateLimit, FlexBusy, FlexRefused}, failure.Class)
}

// withRemedy returns a failure that pauses the work as an error, which ends with what to do about it.
func withRemedy(failure *Failure, endpoint *Endpoint) error {
	switch {
	case failure.Class == BadKey:
		return fault.InSettings(fmt.Errorf("%w. Put a working API key in %s or in Settings, then resume",
			failure, cmp.Or(endpoint.KeyVariable, "the environment")))
	case failure.NeverResets:
		return fmt.Errorf("%w. Turn on billing and resume, or start again with another model", failure)
	case failure.Class == OutOfQuota:
		return fmt.Errorf("%w. Add credit or wait for the quota to reset, then resume", failure)
	case failure.Class == Unreachable:
		return fault.InSettings(
			fmt.Errorf("%w. Check the address, the network and that the server is running, then resume", failure))
	case failure.Class == FlexBusy:
		return fmt.Errorf("%w. Resume later, or on the standard tier (--tier standard), at twice the price", failure)
	case failure.Class == FlexRefused:
		return fmt.Errorf("%w. Resume on the standard tier (--tier standard), at twice the price", failure)
	case failure.Class == Temporary:
		return fmt.Errorf("%w. The server has failed every call for a while; resume when it is back", failure)
	case failure.WaitSeconds > maxWait.Seconds():
		return fmt.Errorf("%w. The provider asks for a wait of %.0f minutes; resume after it",
			failure, math.Ceil(failure.WaitSeconds/60))
	default:
		return fault.InSettings(fmt.Errorf("%w. The rate limit outlasted the retries; "+
			"wait, or lower the connection's requests a minute in Settings, then resume", failure))
	}
}

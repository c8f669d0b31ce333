package model

import (
	"net/http"
	"time"
)

// Class is the kind of a provider's failure. It decides whether the call is retried, fails or pauses the work.
type Class string

// Every provider maps its failures to these classes.
const (
	BadKey       Class = "bad_key"       // also a missing key
	OutOfQuota   Class = "out_of_quota"  // a daily quota, or spent credit
	Unreachable  Class = "unreachable"   // no server answers at the address
	RateLimit    Class = "rate_limit"    // too many requests just now
	Temporary    Class = "passing"       // a 5xx, a dropped connection or an unreadable body
	TimedOut     Class = "timed_out"     // no reply within the time limit
	UnknownModel Class = "unknown_model" // the server has no such model
	Rejected     Class = "rejected"      // the request can never succeed as it is
	Blocked      Class = "blocked"       // a safety filter, or a refusal
	Truncated    Class = "truncated"     // the server cut the prompt or the reply
	Empty        Class = "empty"         // neither text nor a tool call
	Unfinished   Class = "unfinished"    // the model gave up for another reason
	TooLarge     Class = "too_large"     // the reply exceeded MaxReplyBytes
	FlexBusy     Class = "flex_busy"     // the flex tier has no capacity just now
	FlexRefused  Class = "flex_refused"  // the server has no flex tier for the model
	Cancelled    Class = "cancelled"     // the work was cancelled while the request was in flight
)

// Failure is the one error type of all providers. Its message never holds a key.
type Failure struct {
	Class       Class   `json:"class"`
	Message     string  `json:"message"`
	WaitSeconds float64 `json:"wait_seconds,omitempty" doc:"The wait that the provider asked for"`
	Unbilled    bool    `json:"unbilled,omitempty" doc:"It certainly cost nothing: it was never sent, or the server answered with an HTTP error"`
	AtLimit     bool    `json:"at_limit,omitempty" doc:"It was cut off by a limit of the server's, so a higher cap on output cannot help"`

	// Status is the HTTP status of a refusal. Cause is all that the server said about it: its code, the parameter and
	// its message. They choose which form is tried next, and are never stored or shown. Without a Cause, none is tried.
	Status int    `json:"-"`
	Cause  string `json:"-"`
	// TooLong says that the request was refused for its size, so that a lower cap may help.
	TooLong bool `json:"-"`
	// NeverResets says that the key has no quota for the model at all, so that waiting cannot help.
	NeverResets bool `json:"-"`
	// NoAnswer says that the connection was cut, or that the body was not in the provider's format.
	NoAnswer bool `json:"-"`
}

func (f *Failure) Error() string { return f.Message }

// A gateway that gives up waiting does not stop the model behind it, so the attempt may be billed like any time-out.
// No gateway waits less than shortestGatewayWait, so a quicker error means that it reached no model.
const shortestGatewayWait = 5 * time.Second

func (f *Failure) isGatewayTimeout() bool {
	const cloudflareTimeout = 524
	return f.Status == http.StatusGatewayTimeout || f.Status == cloudflareTimeout
}

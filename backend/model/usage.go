package model

import "turnout/backend/codec"

// Tokens counts a reply's tokens. A count that was not reported is nil.
type Tokens struct {
	Input    *int64 `json:"input_tokens" doc:"Input tokens, including cached ones"`
	Output   *int64 `json:"output_tokens" doc:"Output tokens, not including thinking"`
	Thinking *int64 `json:"thinking_tokens"`
	Cached   *int64 `json:"cached_tokens"`
	Total    *int64 `json:"total_tokens" doc:"Input, output and thinking, as the provider counted them"`
}

// Usage is the tokens and cost of some calls. A sum is unknown if any of its terms is.
type Usage struct {
	Calls int `json:"calls" nullable:"true" doc:"How many replies models gave. Null only for results that were made elsewhere, and do not say"`
	Tokens
	CostUSD *float64 `json:"cost_usd"`
	// Uncounted says that the number of calls is unknown, whatever Calls holds.
	Uncounted bool `json:"-"`
}

// usageJSON is a Usage as JSON has it.
type usageJSON struct {
	Calls *int `json:"calls"`
	Tokens
	CostUSD *float64 `json:"cost_usd"`
}

// KnownCalls returns the number of calls, or nil if it is unknown.
func (u Usage) KnownCalls() *int {
	if u.Uncounted {
		return nil
	}
	return &u.Calls
}

// MarshalJSON writes an unknown number of calls as null.
func (u Usage) MarshalJSON() ([]byte, error) {
	return codec.Bytes(usageJSON{u.KnownCalls(), u.Tokens, u.CostUSD})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (u *Usage) UnmarshalJSON(text []byte) error {
	read := usageJSON{Calls: new(int)}
	err := codec.Unmarshal(text, &read)
	*u = Usage{Tokens: read.Tokens, CostUSD: read.CostUSD, Uncounted: read.Calls == nil}
	if read.Calls != nil {
		u.Calls = *read.Calls
	}
	return err
}

// Bill is what was sent for one payer: the usage of the replies, and the attempts that got none but may have been billed.
type Bill struct {
	Usage
	UnknownAttempts int
}

// NoUsage is the usage of no calls at all: known, and zero.
func NoUsage() Usage {
	return Usage{Tokens: Tokens{new(int64), new(int64), new(int64), new(int64), new(int64)}, CostUSD: new(float64)}
}

// Plus returns the sum of two usages.
func (u Usage) Plus(other Usage) Usage {
	return Usage{
		Calls: u.Calls + other.Calls,
		Tokens: Tokens{
			Input:    plus(u.Input, other.Input),
			Output:   plus(u.Output, other.Output),
			Thinking: plus(u.Thinking, other.Thinking),
			Cached:   plus(u.Cached, other.Cached),
			Total:    plus(u.Total, other.Total),
		},
		CostUSD:   plus(u.CostUSD, other.CostUSD),
		Uncounted: u.Uncounted || other.Uncounted,
	}
}

func plus[N int64 | float64](a, b *N) *N {
	if a == nil || b == nil {
		return nil
	}
	return new(*a + *b)
}

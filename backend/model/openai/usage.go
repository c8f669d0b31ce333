package openai

import (
	"bytes"
	"cmp"
	"math"
	"strconv"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// usage has a server's counts under all the names in use.
type usage struct {
	Prompt            count   `json:"prompt_tokens"`
	PromptDetails     details `json:"prompt_tokens_details"`
	Completion        count   `json:"completion_tokens"`
	CompletionDetails details `json:"completion_tokens_details"`
	Total             count   `json:"total_tokens"`

	// The Responses API has these.
	Input         count   `json:"input_tokens"`
	InputDetails  details `json:"input_tokens_details"`
	Output        count   `json:"output_tokens"`
	OutputDetails details `json:"output_tokens_details"`

	CacheHits count `json:"prompt_cache_hit_tokens"` // DeepSeek
	details         // some servers do not nest them
}

type details struct {
	Cached      count `json:"cached_tokens"`
	CacheWrites count `json:"cache_write_tokens"`
	Reasoning   count `json:"reasoning_tokens"`
}

// count is a number of tokens, which may be written as 5, 5.0 or "5". It is 0 if absent, and -1 if it is no number.
type count int64

func (c *count) UnmarshalJSON(encoded []byte) error {
	if string(encoded) == "null" {
		return nil
	}
	*c = -1
	if number, err := strconv.ParseFloat(string(bytes.Trim(encoded, `"`)), 64); err == nil && number >= 0 {
		*c = count(min(number, math.MaxInt64/8))
	}
	return nil
}

func (u *usage) input() count { return cmp.Or(u.Prompt, u.Input) }

// countInto gives a reply its counts. They are unknown if the server sent none, or impossible ones.
func (u *usage) countInto(reply *model.Reply) {
	input, output := u.input(), cmp.Or(u.Completion, u.Output)
	cached := cmp.Or(u.PromptDetails.Cached, u.InputDetails.Cached, u.CacheHits, u.Cached)
	thinking := cmp.Or(u.CompletionDetails.Reasoning, u.OutputDetails.Reasoning, u.Reasoning)
	// OpenAI counts thinking inside the completion. Others show it only in the total.
	unlisted := u.Total - input - output
	switch {
	case unlisted > 0 && output > 0:
		thinking = unlisted
	case output == 0:
		output = max(unlisted-thinking, 0)
	default:
		output -= thinking
	}
	reply.Tokens = wire.Tokens(int64(input), int64(output), int64(thinking), int64(cached))
	reply.Tokens = wire.Plausible(reply)
	written := cmp.Or(u.PromptDetails.CacheWrites, u.InputDetails.CacheWrites, u.CacheWrites)
	reply.CacheWrites = int64(min(max(written, 0), math.MaxUint32))
}

// spentOn returns an empty reply with the counts of an attempt during which the server failed, so that the bill has
// them. It returns nil if the server counted no output, which leaves the attempt's cost unknown.
func (u *usage) spentOn(failure *model.Failure, served, tier any) *model.Reply {
	reply := &model.Reply{Served: textIn(served), Tier: model.ServedTier(textIn(tier))}
	u.countInto(reply)
	if counts := reply.Tokens; failure.Class != model.Temporary || counts.Total == nil || *counts.Total == *counts.Input {
		return nil
	}
	return reply
}

package wire

import "turnout/backend/model"

// Tokens returns a server's counts, or unknown ones where they cannot be true.
// SDKs give 0 for a missing count, and no prompt has 0 tokens.
func Tokens(input, output, thinking, cached int64) model.Tokens {
	const absurd = 1 << 32
	if input <= 0 || min(output, thinking, cached) < 0 || cached > input || max(input, output, thinking) > absurd {
		return model.Tokens{}
	}
	return model.Tokens{
		Input: &input, Output: &output, Thinking: &thinking, Cached: &cached, Total: new(input + output + thinking),
	}
}

// Plausible returns a reply's counts, with the output unknown where words are said to have taken no tokens.
func Plausible(reply *model.Reply) model.Tokens {
	counts := reply.Tokens
	if counts.Output != nil && *counts.Output+*counts.Thinking == 0 && Usable(reply) == nil {
		return model.Tokens{Input: counts.Input, Cached: counts.Cached}
	}
	return counts
}

package wire

import "turnout/backend/model"

// Tokens returns a server's counts, or unknown ones where they cannot be true.
// SDKs give 0 for a missing count, and no prompt has 0 tokens.
func Tokens(input, output, thinking, cached int64) model.Tokens {
	const absurd = 1 << 32
	if input <= 0 || min(output, thinking, cached) < 0 || cached > input || max(input, output, thinking) > absurd {
		return model.Tokens{}
	}
	return model.Tokens{Input: &input, Output: &output, Thinking: &thinking, Cached: &cached, Total: new(input + output + thinking)}
}

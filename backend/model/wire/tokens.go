package wire

import "turnout/backend/model"

// Tokens converts a server's counts. If they are impossible, all are unknown. That includes an input of 0, which is
// what an SDK reports for a missing count.
func Tokens(input, output, thinking, cached int64) model.Tokens {
	const absurd = 1 << 32
	if input <= 0 || min(output, thinking, cached) < 0 || cached > input || max(input, output, thinking) > absurd {
		return model.Tokens{}
	}
	return model.Tokens{
		Input: &input, Output: &output, Thinking: &thinking, Cached: &cached, Total: new(input + output + thinking),
	}
}

// Plausible returns a reply's counts. If the reply has content, but the server counted no output, the output is
// unknown.
func Plausible(reply *model.Reply) model.Tokens {
	counts := reply.Tokens
	if counts.Output != nil && *counts.Output+*counts.Thinking == 0 && CheckNotEmpty(reply) == nil {
		return model.Tokens{Input: counts.Input, Cached: counts.Cached}
	}
	return counts
}

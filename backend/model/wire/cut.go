package wire

import (
	"fmt"
	"math/bits"

	"turnout/backend/model"
)

const contextAdvice = "let the agent read less, or use a model or a server setting with a larger context"

// CutOff returns the failure for a reply that was cut off, either at its cap on output or by a full context.
func CutOff(request *model.Request, reply *model.Reply) *model.Failure {
	message := fmt.Sprintf("the reply was cut off at its cap of %d tokens, which thinking also spends; "+
		"raise the agent's max_tokens", request.MaxTokens)
	if counts := reply.Tokens; counts.Total != nil {
		// Some servers count a few tokens short of the cap that they stopped at.
		written := *counts.Total - *counts.Input
		if written < int64(request.MaxTokens)*9/10 {
			message = fmt.Sprintf("the reply was cut off after %d tokens, short of the agent's max_tokens, "+
				"so the context of about %d tokens was probably full; %s", written, *counts.Total, contextAdvice)
		}
	}
	return &model.Failure{Class: model.Truncated, Message: message}
}

// PromptCut returns the failure for a call whose prompt the server says it has cut.
func PromptCut() *model.Failure {
	return &model.Failure{
		Class: model.Truncated, AtLimit: true, Message: "the server cut the prompt to fit its context; " + contextAdvice,
	}
}

// TooLong returns the failure for a prompt that the server refused as too long.
func (e *Exchange) TooLong(detail string) *model.Failure {
	failure := e.Refused(model.Rejected, detail)
	failure.TooLong = true
	failure.Message = fmt.Sprintf("the prompt does not fit the model's context; %s (%s)", contextAdvice, detail)
	return failure
}

// SuspectCut adds a warning if the server counted far fewer tokens than the prompt must have. Some servers cut a
// prompt to fit their context, and report that only in their own log.
func SuspectCut(request *model.Request, reply *model.Reply) {
	const smallestContext = 2048
	size, counted := int64(request.PromptBytes()), reply.Tokens.Input
	if counted == nil || size < 2*smallestContext {
		return
	}
	mostBytesInAToken := int64(6)
	if *counted >= smallestContext && bits.OnesCount64(uint64(*counted)) == 1 {
		mostBytesInAToken = 4 // a power of two is probably the context's size, so less evidence is needed
	}
	if size > *counted*mostBytesInAToken {
		WarnOfCut(reply, fmt.Sprintf("only %d tokens in a prompt of %d bytes", *counted, size))
	}
}

// WarnOfCut adds a warning that the prompt may have been cut, unless the reply has one already. The warning quotes
// count as its evidence.
func WarnOfCut(reply *model.Reply, count string) {
	if reply.CutSuspected {
		return
	}
	reply.CutSuspected = true
	reply.Warnings = append(reply.Warnings,
		fmt.Sprintf("The server counted %s, so it may have cut the prompt. Give it a larger context.", count))
}

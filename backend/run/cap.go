package run

import (
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// CheckRaisedCap refuses a cap on output that would raise nothing, since retrying with it would pay for the same
// failures again. earlier is the cap that the work was raised to before, or 0. A cap of 0 asks for no change.
func CheckRaisedCap(maxTokens, earlier int, pipelines ...*Pinned) error {
	if maxTokens == 0 {
		return nil
	}
	lowest := model.MostMaxTokens
	for _, pinned := range pipelines {
		for step := range pinned.Pipeline.All() {
			if step.Agent != nil {
				lowest = min(lowest, step.Agent.MaxTokens)
			}
		}
	}
	if lowest = max(lowest, earlier); maxTokens <= lowest || maxTokens > model.MostMaxTokens {
		return fault.New(fault.Invalid, "a cap of %d tokens raises nothing or is too large; give more than %d, and at most %d",
			maxTokens, lowest, model.MostMaxTokens)
	}
	return nil
}

// CutOffAt returns the cap on output of a reply that was cut off and failed its step. It returns 0 if there is
// none, or if a higher cap cannot help.
func CutOffAt(spans []orchestrator.Span) int {
	span := FailedCall(spans)
	if span == nil || span.Call.Failure.Class != model.Truncated || span.Call.Failure.AtLimit {
		return 0
	}
	return span.Call.SentCap()
}

// FailedCall returns the span of the last call that failed together with its step, or nil.
func FailedCall(spans []orchestrator.Span) *orchestrator.Span {
	for i, span := range slices.Backward(spans) {
		isFailedParent := func(other orchestrator.Span) bool {
			return other.ID == span.Parent && other.Status == orchestrator.Failed
		}
		if span.Call != nil && span.Call.Failure != nil && slices.ContainsFunc(spans, isFailedParent) {
			return &spans[i]
		}
	}
	return nil
}

package experiment

import (
	"cmp"
	"slices"
	"sync"

	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// shortestStreak is how often in a row the same failure must happen to pause an experiment.
const shortestStreak = 5

// streaks notices when a pipeline or a judge fails in the same way again and again, since going on would only pay for
// more failures. It goes by the order in which walks began: failures often end sooner than successes, so by the order
// of their ends a few scattered ones would look like a streak.
type streaks struct {
	// length is the streak that pauses the work.
	length int

	mu       sync.Mutex
	begun    map[string]int
	failures map[turn]string
	cutOff   bool // some failure was a reply that was cut off
}

// turn is one walk of a pipeline or a judge. Their turns are numbered separately.
type turn struct {
	walker string
	number int
}

// newStreaks takes the failures that each pipeline has so far. A person who resumes in spite of them may want to see
// the experiment through, so the next pause takes as many again.
func newStreaks(failedBefore int, cutOff bool) *streaks {
	return &streaks{
		length: max(shortestStreak, failedBefore), begun: map[string]int{}, failures: map[turn]string{}, cutOff: cutOff,
	}
}

func (s *streaks) begin(walker string) turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.begun[walker]++
	return turn{walker, s.begun[walker]}
}

// end takes the spans of a walk that has ended. It returns the reason to pause, or nil.
func (s *streaks) end(t turn, spans []orchestrator.Span, failed bool) error {
	kind, message := failureOf(spans, failed)
	if kind == "" {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures[t], s.cutOff = kind, s.cutOff || run.CutOffAt(spans) > 0
	length := 1
	for _, direction := range []int{-1, 1} {
		for next := t.number + direction; s.failures[turn{t.walker, next}] == kind; next += direction {
			length++
		}
	}
	if length < s.length {
		return nil
	}
	return fault.New(fault.Stopped, "%s failed in the same way %d times in a row, so no more is spent on it: %s",
		t.walker, length, message)
}

func (s *streaks) sawCutOff() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cutOff
}

// failureOf returns what failures of the same kind have in common, and the failure's message. It returns no kind if
// the walk called no model, or if it succeeded and paid for no failed step.
func failureOf(spans []orchestrator.Span, failed bool) (kind, message string) {
	if call := run.FailedCall(spans); call != nil && (failed || call.Call.Reply != nil) {
		return call.Name + " " + string(call.Call.Failure.Class), call.Name + ": " + call.Error
	}
	if !failed || !slices.ContainsFunc(spans, func(span orchestrator.Span) bool { return span.Call != nil }) {
		return "", ""
	}
	for _, span := range slices.Backward(spans) {
		if span.Status == orchestrator.Failed {
			return span.Name, span.Name + ": " + cmp.Or(span.Error, "it failed")
		}
	}
	return "", ""
}

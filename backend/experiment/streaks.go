package experiment

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

const (
	// shortestStreak is how often in a row the same failure must happen to pause an experiment.
	shortestStreak = 5
	// A pipeline that fails now and then has such streaks by chance, and its failures are a finding. So a streak up to
	// longestByChance is let pass while the share of earlier failures makes it likelier than tooUnlikely.
	longestByChance = 20
	tooUnlikely     = 1e-6
)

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
	first, last := t.number, t.number
	for s.failures[turn{t.walker, first - 1}] == kind {
		first--
	}
	for s.failures[turn{t.walker, last + 1}] == kind {
		last++
	}
	length := last - first + 1
	if length < s.length || length < longestByChance && s.chanceOf(turn{t.walker, first}, length) > tooUnlikely {
		return nil
	}
	return fault.New(fault.Stopped, "%s failed in the same way %d times in a row, so no more is spent on it: %s",
		t.walker, length, message)
}

// chanceOf returns how likely a streak is, going by the turns before its first.
func (s *streaks) chanceOf(first turn, length int) float64 {
	alike := 0
	for earlier := 1; earlier < first.number; earlier++ {
		if s.failures[turn{first.walker, earlier}] == s.failures[first] {
			alike++
		}
	}
	return math.Pow(float64(alike)/float64(first.number), float64(length))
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

package run

import (
	"slices"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// A retry replays the failed attempt's calls, so most of them stay in the run's trace and in its usage. But if it mends
// an early step, such as an optional one, the later steps are asked anew, and their first calls drop out of the trace.
// This file keeps account of those.

// ReplacedCall is a call that a run paid for before a person retried it.
type ReplacedCall struct {
	Key   string      `json:"key"`
	Usage model.Usage `json:"usage"`
}

// noteEarlierCalls remembers the calls of a retried run before a walk writes over its trace.
func (r *Run) noteEarlierCalls() {
	if r.Retried == 0 || r.Parent != "" {
		return
	}
	for _, span := range r.Steps {
		isNoted := func(noted ReplacedCall) bool { return noted.Key == span.Call.Key }
		if span.Call != nil && !slices.ContainsFunc(r.Replaced, isNoted) {
			r.Replaced = append(r.Replaced, ReplacedCall{span.Call.Key, span.Call.Usage})
		}
	}
}

// forgetReusedCalls leaves in Replaced only the calls that the trace lacks.
func (r *Run) forgetReusedCalls() {
	r.Replaced = slices.DeleteFunc(slices.Clone(r.Replaced), func(noted ReplacedCall) bool {
		return slices.ContainsFunc(r.Steps, func(s orchestrator.Span) bool { return s.Call != nil && s.Call.Key == noted.Key })
	})
}

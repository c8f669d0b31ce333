package orchestrator

import (
	"encoding/json"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// oldStep is the span of an agent or a tool that another version finished, with the spans of its calls.
type oldStep struct {
	Span
	calls []Span
}

// retryPolicy says what the current walk may do when a step fails.
type retryPolicy struct {
	attempts  int
	optional  bool
	fallbacks []string
}

// allows reports whether the current walk could have ended a step as the old span did. An old failure is not allowed
// if the step now has attempts left. An old success is not allowed if it needed more attempts, or another fallback,
// than the step now has.
func (p retryPolicy) allows(span Span) bool {
	if len(span.Fallbacks) > 0 && !slices.Contains(p.fallbacks, span.Fallbacks[len(span.Fallbacks)-1].To) {
		return false
	}
	used := len(span.Failures) + 1
	if span.Status == Failed {
		return p.optional || used >= p.attempts
	}
	return span.Status == Succeeded && used <= p.attempts
}

// findOldStep returns a step as another version finished it, or nil if it has to be performed. Only agents and tools
// are reused whole. Any other kind of step is walked again, and reuses the steps inside it.
func (w *walker) findOldStep(a attempt, attempts int, sc *scope) *oldStep {
	if !w.hasOldWork() {
		return nil
	}
	policy := retryPolicy{attempts: attempts, optional: a.Optional}
	switch a.Kind {
	case pipeline.AgentStep:
		q := w.outputQuery(a, sc)
		q.span = a.span
		return w.findOldAnswer(q, a.Must, policy, sc)
	case pipeline.ToolStep:
		result, err := a.Tool.Datum(sc.values)
		inputs := hashInputs("tool", a.span.ID, result.JSON(), err == nil, a.Tool, a.Must, w.in.Edits[a.Name])
		return w.findOldSpan(inputs, a.span.ID, policy)
	}
	return nil
}

// findOldLeadStep is findOldStep for a query of a team's lead. It does not reuse a pick that gives a task to a member
// that a rule now skips.
func (t *team) findOldLeadStep(q query, sc *scope) *oldStep {
	if !t.hasOldWork() {
		return nil
	}
	old := t.findOldAnswer(q, nil, retryPolicy{attempts: 1 + t.in.Retried}, sc)
	if old != nil && old.Status == Succeeded && q.span.Role == Picking {
		if _, err := t.checkPicks(old.Output); err != nil {
			return nil
		}
	}
	return old
}

// findOldAnswer returns the span that answered a query. If a person has since edited the output, it applies her edit
// to the old output, so that nothing else in it changes.
func (w *walker) findOldAnswer(q query, must []pipeline.Rule, policy retryPolicy, sc *scope) *oldStep {
	policy.fallbacks = q.agent.Fallbacks
	inputs, ok := w.hashQuery(q, must, sc)
	if !ok {
		return nil
	}
	old := w.findOldSpan(hashInputs(inputs, q.edit), q.span.ID, policy)
	if old != nil || q.edit == nil || must != nil {
		return old
	}
	unedited := findOld[oldStep](w, hashInputs(inputs, nil), nil)
	if unedited == nil || unedited.Status != Succeeded || !policy.allows(unedited.Span) {
		return nil
	}
	output, err := applyEdit(q.schema, unedited.Output, q.edit)
	if err != nil {
		return nil // performing the step will report this error
	}
	edited := *unedited
	edited.Output, edited.Edited, edited.Summary = output.JSON(), true, ""
	return &edited
}

// hashQuery hashes all of a query's inputs except a person's edit. It returns false if the query would fail before
// its first call.
func (w *walker) hashQuery(q query, must []pipeline.Rule, sc *scope) (inputHash, bool) {
	q.attempt, q.handoffs = 1, nil
	ownModel, _, modelErr := chooseModel(q.agent, sc)
	request, requestErr := w.request(&q, sc)
	if modelErr != nil || requestErr != nil {
		return inputHash{}, false
	}
	request.Model = model.Resolve(ownModel, w.in.Model)
	// This adds the first call to the index on its own. A step with the same request can then reuse the call, even if
	// it differs in its checks or its number of repairs.
	w.findOldCall(&q, 1, request)
	var computed json.RawMessage
	if q.compute != nil && request.Model == model.Builtin {
		computed, _ = q.compute() // if this fails, nil is hashed, and matches an old step that failed too
	}
	return hashInputs("query", q.span.ID, request, computed, q.agent.Repairs, q.agent.ToolTurns, must), true
}

func (w *walker) findOldSpan(inputs inputHash, id string, policy retryPolicy) *oldStep {
	old := findOld(w, inputs, func(x *indexer) *oldStep {
		if !policy.allows(x.spans[id]) {
			return nil
		}
		return &oldStep{x.spans[id], x.calls[id]}
	})
	if old == nil || !policy.allows(old.Span) {
		return nil
	}
	return old
}

// restore copies an old step and its calls into a span of this walk, and returns the old step's result.
func (w *walker) restore(span *spanNode, old *oldStep, sc *scope) (queryResult, error) {
	w.trace.update(span, func(s *Span) {
		restored := old.Span
		restored.Parent, restored.Agent, restored.Role = s.Parent, s.Agent, s.Role
		restored.Status, restored.Decision, restored.Start = s.Status, s.Decision, s.Start
		*s = restored
	})
	for _, call := range old.calls {
		call.Start = sc.clock
		if call.Call != nil {
			call.Call = new(*call.Call)
			call.Call.Replayed = true
			sc.clock += call.Call.Seconds
		}
		w.trace.add(span, call)
	}
	w.calls.Add(int64(len(old.calls)))
	w.outputBytes.Add(int64(len(old.Output)))
	if old.Status == Failed {
		return queryResult{}, fault.New(fault.Failed, "%s", old.Error)
	}
	return queryResult{
		output:  expr.Trust(old.Output),
		remarks: remarks{SelfCheck: old.SelfCheck, Summary: old.Summary, Challenges: old.Challenges},
	}, nil
}

// restoreStep restores a step, and lets later steps read its output.
func (w *walker) restoreStep(a attempt, old *oldStep, sc *scope) error {
	result, err := w.restore(a.span, old, sc)
	if err != nil {
		return err
	}
	sc.set(a.Name, result.output)
	if a.Agent != nil {
		sc.setChallenges(a.Step, result.Challenges)
	}
	return nil
}

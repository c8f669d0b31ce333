package orchestrator

import (
	"cmp"
	"encoding/json"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// earlierStep is an agent's or a tool's finished span in a precedent, with the spans of its calls.
type earlierStep struct {
	Span
	calls []Span
}

// allowance is how a step may end in this walk.
type allowance struct {
	attempts  int
	optional  bool
	fallbacks []string
}

// admits is false of a failure that has attempts left, and of a success that took more attempts, or another fallback.
func (a allowance) admits(span Span) bool {
	if len(span.Fallbacks) > 0 && !slices.Contains(a.fallbacks, span.Fallbacks[len(span.Fallbacks)-1].To) {
		return false
	}
	used := len(span.Failures) + 1
	if span.Status == Failed {
		return a.optional || used >= a.attempts
	}
	return span.Status == Succeeded && used <= a.attempts
}

// recallStep gives a step as a precedent finished it, or nil if it has to be performed.
func (w *walker) recallStep(a attempt, attempts int, sc *scope) *earlierStep {
	if !w.hasPrecedents() {
		return nil
	}
	allowed := allowance{attempts: attempts, optional: a.Optional}
	switch a.Kind {
	case pipeline.AgentStep:
		j := w.jobFor(a, sc)
		j.span = a.span
		return w.recallJob(j, a.Must, allowed, sc)
	case pipeline.ToolStep:
		result, err := a.Tool.Datum(sc.values)
		on := basisOf("tool", a.span.ID, result.JSON(), err == nil, a.Tool, a.Must, w.in.Edits[a.Name])
		return w.recallSpan(on, a.span.ID, allowed)
	}
	return nil
}

// recallJob applies a person's new edit to the earlier output, so that nothing changes but what she edited.
func (w *walker) recallJob(j job, must []pipeline.Rule, allowed allowance, sc *scope) *earlierStep {
	if !w.hasPrecedents() {
		return nil
	}
	allowed.fallbacks = j.agent.Fallbacks
	unedited, ok := w.basisOfJob(j, must, sc)
	if !ok {
		return nil
	}
	earlier := w.recallSpan(basisOf(unedited, j.edit), j.span.ID, allowed)
	if earlier != nil || j.edit == nil || must != nil {
		return earlier
	}
	earlier = recall[earlierStep](w, basisOf(unedited, nil), nil)
	if earlier == nil || earlier.Status != Succeeded || !allowed.admits(earlier.Span) {
		return nil
	}
	out, err := edited(j.schema, earlier.Output, j.edit)
	if err != nil {
		return nil // performing the step reports it
	}
	changed := *earlier
	changed.Output, changed.Edited, changed.Summary = out.JSON(), true, ""
	return &changed
}

// basisOfJob is false where the job would fail before it asks anything.
func (w *walker) basisOfJob(j job, must []pipeline.Rule, sc *scope) (basis, bool) {
	j.attempt, j.handoffs = 1, nil
	own, _, modelErr := chooseModel(j.agent, sc)
	request, requestErr := w.request(&j, sc)
	if modelErr != nil || requestErr != nil {
		return basis{}, false
	}
	request.Model = cmp.Or(own, w.in.Model)
	w.recallCall(&j, 1, request) // so that a step which differs only in what follows its first call shares that call
	var computed json.RawMessage
	if j.compute != nil && request.Model == model.Builtin {
		computed, _ = j.compute() // a failure is a basis like any other
	}
	return basisOf("job", j.span.ID, request, computed, j.agent.Repairs, j.agent.ToolTurns, must), true
}

func (w *walker) recallSpan(on basis, id string, allowed allowance) *earlierStep {
	earlier := recall(w, on, func(l *learner) *earlierStep {
		if !allowed.admits(l.spans[id]) {
			return nil
		}
		return &earlierStep{l.spans[id], l.calls[id]}
	})
	if earlier == nil || !allowed.admits(earlier.Span) {
		return nil
	}
	return earlier
}

// restore gives a span the work of an earlier one, and returns what came of that.
func (w *walker) restore(r *record, earlier *earlierStep, sc *scope) (answer, error) {
	w.trace.update(r, func(s *Span) {
		restored := earlier.Span
		restored.Parent, restored.Agent, restored.Role = s.Parent, s.Agent, s.Role
		restored.Status, restored.Decision, restored.Start = s.Status, s.Decision, s.Start
		*s = restored
	})
	for _, span := range earlier.calls {
		span.Start = sc.clock
		if span.Call != nil {
			span.Call = new(*span.Call)
			span.Call.Replayed = true
			sc.clock += span.Call.Seconds
		}
		w.trace.add(r, span)
	}
	w.calls.Add(int64(len(earlier.calls)))
	w.outputBytes.Add(int64(len(earlier.Output)))
	if earlier.Status == Failed {
		return answer{}, fault.New(fault.Failed, "%s", earlier.Error)
	}
	said := remarks{SelfCheck: earlier.SelfCheck, Summary: earlier.Summary, Challenges: earlier.Challenges}
	return answer{output: output{expr.Trust(earlier.Output)}, remarks: said}, nil
}

// restoreStep also hands the earlier output to later steps.
func (w *walker) restoreStep(a attempt, earlier *earlierStep, sc *scope) error {
	got, err := w.restore(a.span, earlier, sc)
	if err != nil {
		return err
	}
	sc.set(a.Name, got.output)
	if a.Agent != nil {
		sc.takeChallenges(a.Step, got.Challenges)
	}
	return nil
}

// recallLead passes over an earlier pick that names a member whom a rule now keeps out.
func (t *team) recallLead(j job, r *record, sc *scope) *earlierStep {
	j.agent, j.span = t.Agent, r
	earlier := t.recallJob(j, nil, allowance{attempts: 1 + t.in.Retried}, sc)
	if earlier != nil && earlier.Status == Succeeded && r.Role == Picking {
		if _, err := t.checkPicks(earlier.Output); err != nil {
			return nil
		}
	}
	return earlier
}

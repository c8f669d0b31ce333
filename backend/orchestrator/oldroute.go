package orchestrator

import (
	"cmp"
	"slices"

	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// When another version of Turnout began a run, this version's tools may make a rule come out differently. The code
// in this file makes the resumed run follow the route that it had already taken.

// preferOldDecision returns the decision that another version made at a step, or else the current one.
func (w *walker) preferOldDecision(step *pipeline.Step, at place, current *Decision, sc *scope) *Decision {
	if !w.hasOldWork() || step.SkipIf == nil {
		return current
	}
	id := step.Name + at.suffix
	old := findOld(w, hashInputs("decision", id, current), func(x *indexer) *Decision {
		if stored := x.spans[id].Decision; stored != nil || current.Forced {
			return stored
		}
		// The decision was lost in a crash, but the calls may show what it was.
		called := x.hasFirstCall(id)
		switch {
		case called && !current.Called:
			const reason = "Called before Turnout was upgraded, though a rule to skip it holds now"
			return &Decision{Called: true, Reason: reason, Rules: current.Rules}
		case !called && current.Called && w.mustHaveBeenSkipped(step, at, sc):
			const reason = "Skipped before Turnout was upgraded, though no rule to skip it holds now"
			return &Decision{Reason: reason, Rules: current.Rules}
		}
		return nil
	})
	return cmp.Or(old, current)
}

// hasFirstCall reports whether the old run finished the first call of the span with this id.
func (x *indexer) hasFirstCall(id string) bool { return x.callAt(callPlace(id, 1, 1)) != nil }

// mustHaveBeenSkipped reports whether the old run must have skipped a step for which it has no call. That is so if
// running the step would have needed a call, and the run still got as far as a later step.
func (w *walker) mustHaveBeenSkipped(step *pipeline.Step, at place, sc *scope) bool {
	if step.Kind != pipeline.AgentStep {
		return false
	}
	ownModel, _, err := chooseModel(step.Agent, sc)
	if err != nil || model.Resolve(ownModel, w.in.Model) == model.Builtin {
		return false
	}
	madeTheCall := func(otherRun *OldWork) bool { return otherRun.calls[step.Name+at.suffix] != nil }
	if slices.ContainsFunc(w.in.OldWork, madeTheCall) {
		return false // the old run may have shared that call
	}
	hasBegun := func(name string) bool { return w.in.indexer.hasFirstCall(name + at.suffix) }
	return slices.ContainsFunc(at.later, func(later *pipeline.Step) bool {
		return slices.ContainsFunc(namesIn(later), hasBegun)
	})
}

// preferOldChecks returns the results that another version got for a step's must or a round's until, or else the
// current ones.
func (w *walker) preferOldChecks(span *spanNode, current []Rule) []Rule {
	if !w.hasOldWork() {
		return current
	}
	old := findOld(w, hashInputs("checks", span.ID, len(span.Failures), current), func(x *indexer) *[]Rule {
		stored := x.spans[span.ID]
		if len(stored.Failures) != len(span.Failures) || stored.Checks == nil { // only the last attempt's are stored
			return nil
		}
		return &stored.Checks
	})
	if old == nil {
		return current
	}
	return *old
}

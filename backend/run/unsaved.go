package run

import (
	"context"
	"slices"
	"sync/atomic"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// unsavedCalls lists the calls of forks, or of the other runs, that no span names.
// A call is stored at once and its span a little later, so a crash can part them.
func unsavedCalls(thread Thread, all []PinnedRun, ofForks bool) []*model.Call {
	named := map[string]bool{}
	for _, leg := range all {
		for _, span := range leg.Run.Steps {
			if span.Call != nil && (leg.Run.Fork != nil) == ofForks {
				named[span.Call.Key] = true
			}
		}
	}
	return slices.DeleteFunc(thread.Calls(), func(call *model.Call) bool {
		return named[call.Key] || madeByFork(call) != ofForks
	})
}

func callAt(calls []*model.Call, thread, place string) *model.Call {
	for _, call := range calls {
		if call.MadeAt(thread, place) {
			return call
		}
	}
	return nil
}

// suspects lists the runs that may have made the unsaved calls, the likeliest first.
// Where that cannot be told it lists none: to pay again is better than to take another's reply.
func (r *Runner) suspects(legs, all []PinnedRun, ofForks bool) []PinnedRun {
	kin := slices.DeleteFunc(slices.Clone(all), func(leg PinnedRun) bool { return (leg.Run.Fork != nil) != ofForks })
	if !ofForks && legs[0].Run.Arm != "" {
		if slices.ContainsFunc(kin, func(leg PinnedRun) bool { return leg.Run.ResumedBy == r.version }) {
			return nil // the run that made them has had its turn, and left them
		}
		return firstWalked(legs)
	}
	cutOff := slices.DeleteFunc(kin, func(leg PinnedRun) bool { return !leg.Run.Status.CutOff() })
	if len(cutOff) != 1 || cutOff[0].Run.Arm != "" || !r.madeByAnother(cutOff[0].Pinned.Pin) {
		return nil
	}
	return cutOff
}

// firstWalked relies on a thread's runs being walked in a fixed order, each saved before the next
// begins. So a crash met the first that has not ended, unless a person has since reopened one before it.
func firstWalked(legs []PinnedRun) (suspects []PinnedRun) {
	for _, leg := range legs {
		if len(leg.Run.Answers) > 0 {
			break
		}
		suspects = append(suspects, leg)
		if leg.Run.Retried == 0 {
			break
		}
	}
	return suspects
}

// learnUnsaved gives the calls to the first suspect whose walk comes to any of them.
func (p past) learnUnsaved(ctx context.Context, suspects []PinnedRun, unsaved []*model.Call) {
	for _, leg := range suspects {
		own := slices.DeleteFunc(slices.Clone(unsaved), func(call *model.Call) bool {
			return leg.Run.Fork != nil && call.SentAt.Before(leg.Run.CreatedAt) // a deleted fork leaves its calls
		})
		var found atomic.Bool
		in := leg.input()
		in.Precedents = p.precedentsFor(leg.Run)
		precedent := orchestrator.Learn(ctx, leg.Pinned.Pipeline, in, func(place string) *model.Call {
			call := callAt(own, leg.Run.Thread, place)
			found.CompareAndSwap(false, call != nil)
			return call
		})
		if found.Load() {
			p[slices.IndexFunc(p, func(l learnt) bool { return l.run == leg.Run.ID })].precedent = precedent
			return
		}
	}
}

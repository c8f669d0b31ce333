package run

import (
	"context"
	"slices"
	"sync/atomic"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// orphanCalls lists the calls of forks, or of the other runs, that no span names.
// A call is stored at once and its span a little later, so a crash can part them.
func orphanCalls(journal ThreadJournal, all []PinnedRun, ofForks bool) []*model.Call {
	named := map[string]bool{}
	for _, run := range all {
		for _, span := range run.Steps {
			if span.Call != nil && (run.Fork != nil) == ofForks {
				named[span.Call.Key] = true
			}
		}
	}
	return slices.DeleteFunc(journal.Calls(), func(call *model.Call) bool {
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

// suspects lists the runs that may have made the orphans calls, the likeliest first.
// Where that cannot be told it lists none: to pay again is better than to take another's reply.
func (r *Runner) orphanOwners(runs, all []PinnedRun, ofForks bool) []PinnedRun {
	kin := slices.DeleteFunc(slices.Clone(all), func(run PinnedRun) bool { return (run.Fork != nil) != ofForks })
	if !ofForks && runs[0].Arm != "" {
		if slices.ContainsFunc(kin, func(run PinnedRun) bool { return run.ResumedBy == r.version }) {
			return nil // the run that made them has had its turn, and left them
		}
		return firstWalked(runs)
	}
	cutOff := slices.DeleteFunc(kin, func(run PinnedRun) bool { return !run.Status.CutOff() })
	if len(cutOff) != 1 || cutOff[0].Arm != "" || !r.madeByAnother(cutOff[0].Pinned.Pin) {
		return nil
	}
	return cutOff
}

// firstWalked relies on a thread's runs being walked in a fixed order, each saved before the next
// begins. So a crash met the first that has not ended, unless a person has since reopened one before it.
func firstWalked(runs []PinnedRun) (suspects []PinnedRun) {
	for _, run := range runs {
		if len(run.Answers) > 0 {
			break
		}
		suspects = append(suspects, run)
		if run.Retried == 0 {
			break
		}
	}
	return suspects
}

// learnOrphans gives the calls to the first suspect whose walk comes to any of them.
func (p threadPrecedents) learnOrphans(ctx context.Context, suspects []PinnedRun, orphans []*model.Call) {
	for _, run := range suspects {
		own := slices.DeleteFunc(slices.Clone(orphans), func(call *model.Call) bool {
			return run.Fork != nil && call.SentAt.Before(run.CreatedAt) // a deleted fork leaves its calls
		})
		var found atomic.Bool
		in := run.input()
		in.OldWork = p.forRun(run.Run)
		precedent := orchestrator.IndexOldWork(ctx, run.Pinned.Pipeline, in, func(place string) *model.Call {
			call := callAt(own, run.Thread, place)
			found.CompareAndSwap(false, call != nil)
			return call
		})
		if found.Load() {
			p[slices.IndexFunc(p, func(l runPrecedent) bool { return l.run == run.ID })].precedent = precedent
			return
		}
	}
}

package run

import (
	"context"
	"slices"
	"sync/atomic"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// orphanCalls lists the calls in the journal that no stored span refers to, either those of forks or those of the
// other runs. A call is stored at once and its span a little later, so a crash can leave such calls.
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

// callAt returns the call that was made at a place, or nil.
func callAt(calls []*model.Call, thread, place string) *model.Call {
	for _, call := range calls {
		if call.MadeAt(thread, place) {
			return call
		}
	}
	return nil
}

// orphanOwners lists the runs that may have made the orphan calls, the most likely first. If that cannot be told, it
// lists none: it is better to pay for a call again than to give a run another run's reply.
func (r *Runner) orphanOwners(runs, all []PinnedRun, ofForks bool) []PinnedRun {
	candidates := slices.DeleteFunc(slices.Clone(all), func(run PinnedRun) bool { return (run.Fork != nil) != ofForks })
	if !ofForks && runs[0].Arm != "" {
		if slices.ContainsFunc(candidates, func(run PinnedRun) bool { return run.ResumedBy == r.version }) {
			return nil // this version has already walked the run that made them, and it did not use them
		}
		return firstWalked(runs)
	}
	cutOff := slices.DeleteFunc(candidates, func(run PinnedRun) bool { return !run.Status.CutOff() })
	if len(cutOff) != 1 || cutOff[0].Arm != "" || !r.madeByOtherVersion(cutOff[0].Pinned.Pin) {
		return nil
	}
	return cutOff
}

// firstWalked returns the runs of an experiment that a crash may have interrupted. A thread's runs are walked in a
// fixed order, and each is saved before the next begins, so the crash hit the first unfinished one. If that run was
// reopened by a retry, the next one is a candidate too. A run that a person has answered ends the list.
func firstWalked(runs []PinnedRun) (owners []PinnedRun) {
	for _, run := range runs {
		if len(run.Answers) > 0 {
			break
		}
		owners = append(owners, run)
		if run.Retried == 0 {
			break
		}
	}
	return owners
}

// indexOrphans adds the orphan calls to the old work of the first possible owner whose walk reaches any of them.
func (indexed threadOldWork) indexOrphans(ctx context.Context, owners []PinnedRun, orphans []*model.Call) {
	for _, run := range owners {
		own := slices.DeleteFunc(slices.Clone(orphans), func(call *model.Call) bool {
			return run.Fork != nil && call.SentAt.Before(run.CreatedAt) // these are from a fork that was deleted
		})
		var found atomic.Bool
		in := run.input()
		in.OldWork = indexed.forRun(run.Run)
		work := orchestrator.IndexOldWork(ctx, run.Pinned.Pipeline, in, func(place string) *model.Call {
			call := callAt(own, run.Thread, place)
			found.CompareAndSwap(false, call != nil)
			return call
		})
		if found.Load() {
			i := slices.IndexFunc(indexed, func(earlier runOldWork) bool { return earlier.run == run.ID })
			indexed[i].work = work
			return
		}
	}
}

package run

import (
	"context"
	"slices"

	"turnout/backend/orchestrator"
)

// threadOldWork holds the finished work of a thread that another version of Turnout began, for each run, oldest
// first. It is nil for a thread of this version, whose finished calls are found by their keys in the journal.
type threadOldWork []runOldWork

type runOldWork struct {
	run  string
	work *orchestrator.OldWork
}

func (r *Runner) madeByOtherVersion(pin *Pin) bool {
	return pin.AppVersion != r.version || pin.Format != pinFormat
}

// indexOldWork collects the finished work of every run whose calls the given runs may share. The given runs must be
// in the order in which they are walked.
func (r *Runner) indexOldWork(ctx context.Context, journal ThreadJournal, runs []PinnedRun) (threadOldWork, error) {
	old, err := r.begunByOtherVersion(ctx, runs[0])
	if err != nil || !old {
		return nil, err
	}
	others, err := r.otherRuns(ctx, runs)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(others, runs)
	if len(journal.Calls()) == 0 && !slices.ContainsFunc(all, func(run PinnedRun) bool { return len(run.Steps) > 0 }) {
		return nil, nil
	}

	var indexed threadOldWork
	for _, run := range all {
		indexed = append(indexed, runOldWork{run.ID, orchestrator.IndexOldWork(ctx, run.Pinned.Pipeline, run.input(), nil)})
	}
	for _, ofForks := range []bool{false, true} {
		orphans := orphanCalls(journal, all, ofForks)
		if len(orphans) > 0 {
			indexed.indexOrphans(ctx, r.orphanOwners(runs, all, ofForks), orphans)
		}
	}
	return indexed, ctx.Err()
}

// begunByOtherVersion reports whether another version of Turnout began the run's thread. A fork's pin has the version
// that made the fork, so for a fork this checks the oldest run of the thread.
func (r *Runner) begunByOtherVersion(ctx context.Context, run PinnedRun) (bool, error) {
	if run.Fork == nil {
		return r.madeByOtherVersion(run.Pinned.Pin), nil
	}
	ids, err := r.store.RunsIn(ctx, run.Thread)
	if err != nil || len(ids) == 0 {
		return false, err
	}
	oldest, err := r.store.Run(ctx, ids[0])
	if err != nil {
		return false, err
	}
	pin, err := r.store.Pin(ctx, oldest.Pin)
	return err == nil && r.madeByOtherVersion(pin), err
}

// otherRuns reads the other runs of the thread. It includes forks only for a fork, since only forks share their calls.
func (r *Runner) otherRuns(ctx context.Context, runs []PinnedRun) (others []PinnedRun, err error) {
	ids, err := r.store.RunsIn(ctx, runs[0].Thread)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if slices.ContainsFunc(runs, func(run PinnedRun) bool { return run.ID == id }) {
			continue
		}
		other, err := r.store.Run(ctx, id)
		if err != nil {
			return nil, err
		}
		if other.Fork != nil && runs[0].Fork == nil {
			continue
		}
		pinned, err := r.LoadPin(ctx, other.Pin)
		if err != nil {
			return nil, err
		}
		others = append(others, PinnedRun{Pinned: pinned, Run: other})
	}
	return others, nil
}

// forRun orders the old work for one run: its own first, then its parent's, then the rest. Two requests that
// differed in the old version may be equal in this one, and this order lets each run keep the reply that it got.
func (indexed threadOldWork) forRun(run *Run) []*orchestrator.OldWork {
	var own, parents, others []*orchestrator.OldWork
	for _, earlier := range indexed {
		switch earlier.run {
		case run.ID:
			own = append(own, earlier.work)
		case run.Parent:
			parents = append(parents, earlier.work)
		default:
			others = append(others, earlier.work)
		}
	}
	return slices.Concat(own, parents, others)
}

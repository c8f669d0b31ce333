package run

import (
	"context"
	"slices"

	"turnout/backend/orchestrator"
)

// threadPrecedents is the finished work of a thread that another version of Turnout began, by run, oldest first.
// It is nil for any other thread, where the journal's keys find that work.
type threadPrecedents []runPrecedent

type runPrecedent struct {
	run       string
	precedent *orchestrator.OldWork
}

func (r *Runner) madeByAnother(pin *Pin) bool {
	return pin.AppVersion != r.version || pin.Format != pinFormat
}

// learnPrecedents learns from every run whose calls the runs may share. The runs are in the order of their walks.
func (r *Runner) learnPrecedents(ctx context.Context, journal ThreadJournal, runs []PinnedRun) (threadPrecedents, error) {
	old, err := r.begunByAnother(ctx, runs[0])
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

	var p threadPrecedents
	for _, run := range all {
		p = append(p, runPrecedent{run.ID, orchestrator.IndexOldWork(ctx, run.Pinned.Pipeline, run.input(), nil)})
	}
	for _, ofForks := range []bool{false, true} {
		orphans := orphanCalls(journal, all, ofForks)
		if len(orphans) > 0 {
			p.learnOrphans(ctx, r.orphanOwners(runs, all, ofForks), orphans)
		}
	}
	return p, ctx.Err()
}

// begunByAnother goes by the oldest run of a fork's thread, since a fork has a pin of its own day.
func (r *Runner) begunByAnother(ctx context.Context, run PinnedRun) (bool, error) {
	if run.Fork == nil {
		return r.madeByAnother(run.Pinned.Pin), nil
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
	return err == nil && r.madeByAnother(pin), err
}

// otherRuns reads the thread's other runs. Only a fork shares the calls of forks.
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
		pinned, err := r.Pinned(ctx, other.Pin)
		if err != nil {
			return nil, err
		}
		others = append(others, PinnedRun{Pinned: pinned, Run: other})
	}
	return others, nil
}

// forRun puts a run's own work first, and then its parent's: two requests
// that differed then may be equal now, and each run keeps the reply that it got.
func (p threadPrecedents) forRun(run *Run) []*orchestrator.OldWork {
	var own, parents, others []*orchestrator.OldWork
	for _, l := range p {
		switch l.run {
		case run.ID:
			own = append(own, l.precedent)
		case run.Parent:
			parents = append(parents, l.precedent)
		default:
			others = append(others, l.precedent)
		}
	}
	return slices.Concat(own, parents, others)
}

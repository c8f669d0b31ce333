package experiment

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"turnout/backend/model"
	"turnout/backend/run"
)

// execution is one stretch of work on an experiment, from a start or a resumption to the next stop.
type execution struct {
	*Runner
	Design
	arms     []*run.Pinned
	formulas []formula
	judges   []judge

	first   bool // no execution came before it
	resumed bool // the design comes from the store
	job     *run.Job
	watch   Watcher

	budget *model.Budget
	stored map[string]run.Status // the runs of earlier executions
	scored map[string]Scores     // those of them that are measured

	judgeFailure atomic.Pointer[string]
}

func (s *execution) work(ctx context.Context) (err error) {
	if s.budget, err = s.store.Budget(ctx, s.ID); err != nil {
		return err
	}
	if s.stored, err = s.store.RunStatuses(ctx, s.ID); err != nil {
		return err
	}
	if len(s.Measures) > 0 {
		if s.scored, err = s.store.Scores(ctx, s.ID); err != nil {
			return err
		}
	}
	blocks := newQueue(s)
	var workers errgroup.Group
	for range min(s.Concurrency, s.blocks()) {
		workers.Go(func() error {
			for s.job.StopReason() == nil {
				next, err := blocks.take(ctx)
				if next == nil && err == nil {
					break
				}
				if err == nil {
					err = s.walkBlock(ctx, *next)
				}
				if err != nil {
					s.job.StopNewCalls(err)
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

func (s *execution) walkBlock(ctx context.Context, next queuedBlock) error {
	block := next.block
	var runs []run.PinnedRun
	for _, arm := range rand.New(rand.NewPCG(s.Seed, uint64(block)+1)).Perm(len(s.arms)) {
		pending, err := s.pendingRun(ctx, next, arm)
		if err != nil {
			return err
		}
		if pending != nil {
			runs = append(runs, run.PinnedRun{Pinned: s.arms[arm], Run: pending, NewThread: s.first})
		}
	}
	runsInThread := len(s.arms)
	if s.Independent {
		runsInThread = 1
	}
	for thread := range slices.Chunk(runs, runsInThread) {
		if err := s.runs.WalkThread(ctx, s.job, s.budget, thread); err != nil {
			return err
		}
	}
	if s.watch != nil {
		for _, one := range runs {
			s.watch(one.Run)
		}
	}
	return s.scoreBlock(ctx, block, runs)
}

// pendingRun returns the run at a place, or nil if it needs no more work.
func (s *execution) pendingRun(ctx context.Context, next queuedBlock, arm int) (*run.Run, error) {
	block := next.block
	id := s.runID(block, arm)
	if status, stored := s.stored[id]; stored {
		if !status.Unfinished() {
			return nil, nil
		}
		return s.store.Run(ctx, id)
	}
	if next.who == nil { // it went with its deleted run
		return nil, nil
	}
	thread := s.runID(block, 0)
	if s.Independent {
		thread = id
	}
	summary := run.Summary{
		ID: id, Persona: *next.who, Repeat: block%s.Repeats + 1, Experiment: s.ID, Arm: s.Arms[arm].Name,
	}
	return s.arms[arm].NewRun(summary, thread), nil
}

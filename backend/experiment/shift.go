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

// shift is one stretch of work on an experiment, from a start or a resumption to the next stop.
type shift struct {
	*Runner
	Design
	arms     []*run.Pinned
	formulas []formula
	judges   []judge

	first bool // no shift came before it
	job   *run.Job
	watch Watcher

	budget *model.Budget
	stored map[string]run.Status // the runs of earlier shifts
	scored map[string]Scores     // those of them that are measured

	judgeFailure atomic.Pointer[string]
}

func (s *shift) work(ctx context.Context) (err error) {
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
			for s.job.Held() == nil {
				next, err := blocks.take(ctx)
				if next == nil && err == nil {
					break
				}
				if err == nil {
					err = s.walkBlock(ctx, *next)
				}
				if err != nil {
					s.job.Hold(err)
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

func (s *shift) walkBlock(ctx context.Context, next turn) error {
	block := next.block
	var legs []run.PinnedRun
	for _, arm := range rand.New(rand.NewPCG(s.Seed, uint64(block)+1)).Perm(len(s.arms)) {
		pending, err := s.pendingRun(ctx, next, arm)
		if err != nil {
			return err
		}
		if pending != nil {
			legs = append(legs, run.PinnedRun{Pinned: s.arms[arm], Run: pending, NewThread: s.first})
		}
	}
	legsInThread := len(s.arms)
	if s.Independent {
		legsInThread = 1
	}
	for thread := range slices.Chunk(legs, legsInThread) {
		if err := s.runs.WalkThread(ctx, s.job, s.budget, thread); err != nil {
			return err
		}
	}
	if s.watch != nil {
		for _, leg := range legs {
			s.watch(leg.Run)
		}
	}
	return s.scoreBlock(ctx, block, legs)
}

// pendingRun returns the run at a place, or nil if it needs no more work.
func (s *shift) pendingRun(ctx context.Context, next turn, arm int) (*run.Run, error) {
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

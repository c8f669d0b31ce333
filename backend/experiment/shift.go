package experiment

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"turnout/backend/fault"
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
	order := s.order()
	var taken atomic.Int64
	var workers errgroup.Group
	for range min(s.Concurrency, len(order)) {
		workers.Go(func() error {
			for s.job.Held() == nil {
				next := int(taken.Add(1)) - 1
				if next >= len(order) {
					break
				}
				if err := s.walkBlock(ctx, int(order[next])); err != nil {
					s.job.Hold(err)
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// order shuffles whole blocks, so that a slow hour or an early stop favours no
// pipeline and no part of the file. A batch compares nothing, and keeps the file's order.
func (s *shift) order() []int32 {
	order := make([]int32, s.blocks())
	for i := range order {
		order[i] = int32(i)
	}
	if !s.IsBatch() {
		rand.New(rand.NewPCG(s.Seed, 0)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	return order
}

func (s *shift) walkBlock(ctx context.Context, block int) error {
	var legs []run.Leg
	for _, arm := range rand.New(rand.NewPCG(s.Seed, uint64(block)+1)).Perm(len(s.arms)) {
		pending, err := s.pendingRun(ctx, block, arm)
		if err != nil {
			return err
		}
		if pending != nil {
			legs = append(legs, run.Leg{Pinned: s.arms[arm], Run: pending})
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
func (s *shift) pendingRun(ctx context.Context, block, arm int) (*run.Run, error) {
	id := s.runID(block, arm)
	if status, stored := s.stored[id]; stored {
		if !status.Unfinished() {
			return nil, nil
		}
		return s.store.Run(ctx, id)
	}
	who, err := s.store.ExperimentPersona(ctx, s.ID, block/s.Repeats)
	if fault.CodeOf(err) == fault.NotFound { // it went with its deleted run
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	thread := s.runID(block, 0)
	if s.Independent {
		thread = id
	}
	summary := run.Summary{ID: id, Persona: who, Repeat: block%s.Repeats + 1, Experiment: s.ID, Arm: s.Arms[arm].Name}
	return s.arms[arm].NewRun(summary, thread), nil
}

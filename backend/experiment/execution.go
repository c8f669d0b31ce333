package experiment

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// execution is the work on an experiment from a start or a resume until it stops.
type execution struct {
	*Runner
	Design
	arms     []*run.Pinned
	formulas []formula
	judges   []judge
	marker   *marker     // nil without the checklist
	reader   *run.Pinned // nil unless results are read

	added, forgotten []string // the measures that this execution adds, and those whose stored values it deletes

	first       bool              // the experiment has just been created
	resumed     bool              // the design comes from the store
	grows       bool              // this execution extends the experiment, by the last of its growths
	newPersonas []persona.Persona // those that it adds
	job         *run.Job
	watch       Watcher

	budget *model.Budget
	stored map[string]run.Status // by id: the runs that earlier executions stored
	scored map[string]Scores     // by id: the scores of those runs

	streaks      *streaks
	judgeFailure atomic.Pointer[string]
}

// work runs the experiment until every block is done, or its job is stopped.
func (x *execution) work(ctx context.Context) error {
	if err := x.readEarlierWork(ctx); err != nil {
		return err
	}
	working, stop := context.WithCancel(ctx)
	defer stop()
	go x.storeSlowCalls(working)

	blocks := newQueue(x)
	var workers errgroup.Group
	for range min(x.Concurrency, x.blocks()) {
		workers.Go(func() error {
			err := x.walkBlocks(ctx, blocks)
			if err != nil {
				x.job.StopNewCalls(err)
			}
			return err
		})
	}
	return workers.Wait()
}

// readEarlierWork reads the budget, and what earlier executions have stored.
func (x *execution) readEarlierWork(ctx context.Context) (err error) {
	x.budget, err = x.store.Budget(ctx, x.ID)
	if err != nil {
		return err
	}
	x.stored, err = x.store.RunStatuses(ctx, x.ID)
	if err != nil || len(x.Measures) == 0 {
		return err
	}
	x.scored, err = x.store.Scores(ctx, x.ID)
	return err
}

// walkBlocks is one worker's loop.
func (x *execution) walkBlocks(ctx context.Context, blocks *queue) error {
	for x.job.StopReason() == nil {
		next, err := blocks.take(ctx)
		if err != nil || next == nil {
			return err
		}
		if err := x.walkBlock(ctx, *next); err != nil {
			return err
		}
	}
	return nil
}

// walkBlock walks a block's unfinished runs, and then measures them. The arms take a seeded random order, so that none
// is always first.
func (x *execution) walkBlock(ctx context.Context, next queuedBlock) error {
	block := next.block
	var runs []run.PinnedRun
	var turns []turn
	for _, arm := range rand.New(rand.NewPCG(x.Seed, uint64(block)+1)).Perm(len(x.arms)) {
		pending, err := x.pendingRun(ctx, next, arm)
		if err != nil {
			return err
		}
		if pending != nil {
			pending.MaxTokens, pending.Tier = x.MaxTokens, x.Tier
			if !x.IsBatch() {
				pending.Setting = new(x.arms[arm].Setting())
			}
			turns = append(turns, x.streaks.begin(x.Arms[arm].Name))
			runs = append(runs, run.PinnedRun{Pinned: x.arms[arm], Run: pending, NewThread: x.first})
		}
	}
	runsInThread := len(x.arms)
	if x.Independent {
		runsInThread = 1
	}
	for thread := range slices.Chunk(runs, runsInThread) {
		if err := x.runs.WalkThread(ctx, x.job, x.budget, thread); err != nil {
			return err
		}
	}
	for i, walked := range runs {
		if err := x.retryLikeTheOthers(ctx, block, walked); err != nil {
			return err
		}
		x.endTurn(turns[i], walked.Steps, walked.Status == run.Failed)
		if x.watch != nil {
			x.watch(walked.Run)
		}
	}
	return x.scoreBlock(ctx, block, runs)
}

// retryLikeTheOthers gives a failed run as many retries as its block's other runs have had. Without that, a pipeline
// that was added after a retry would fail on a shared call that the others got past.
func (x *execution) retryLikeTheOthers(ctx context.Context, block int, walked run.PinnedRun) error {
	if x.Retried == 0 || walked.Status != run.Failed {
		return nil
	}
	most := 0
	for arm := range x.arms {
		id := x.runID(block, arm)
		if _, stored := x.stored[id]; !stored || id == walked.ID {
			continue
		}
		other, err := x.store.Run(ctx, id)
		if err != nil {
			return err
		}
		most = max(most, other.Retried)
	}
	for walked.Status == run.Failed && walked.Retried < most {
		walked.Retried++
		if err := x.runs.WalkThread(ctx, x.job, x.budget, []run.PinnedRun{walked}); err != nil {
			return err
		}
	}
	return nil
}

// endTurn pauses the experiment if a walk's failure completes a streak.
func (x *execution) endTurn(t turn, spans []orchestrator.Span, failed bool) {
	if reason := x.streaks.end(t, spans, failed); reason != nil {
		x.job.StopNewCalls(reason)
	}
}

// pendingRun returns a block's run for one arm, either from the store or new. It returns nil if the run needs no work.
func (x *execution) pendingRun(ctx context.Context, next queuedBlock, arm int) (*run.Run, error) {
	block := next.block
	id := x.runID(block, arm)
	if status, stored := x.stored[id]; stored {
		if !status.Unfinished() {
			return nil, nil
		}
		return x.store.Run(ctx, id)
	}
	if next.who == nil || x.Imported { // the run was deleted with its persona, or its file had no result for it
		return nil, nil
	}
	thread := x.runID(block, 0)
	if x.Independent {
		thread = id
	}
	summary := run.Summary{
		ID: id, Persona: *next.who, Repeat: block%x.Repeats + 1, Experiment: x.ID, Arm: x.Arms[arm].Name,
	}
	return x.arms[arm].NewRun(summary, thread), nil
}

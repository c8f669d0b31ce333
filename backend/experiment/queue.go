package experiment

import (
	"context"
	"math/rand/v2"
	"sync"

	"turnout/backend/persona"
)

// blocksAhead is the number of blocks whose personas are read in one query.
const blocksAhead = 64

// queuedBlock is a block that waits for a worker. Its persona is nil if it has no run left to create.
type queuedBlock struct {
	block int
	who   *persona.Persona
}

// queue hands the blocks of an execution to its workers.
type queue struct {
	execution *execution

	mu     sync.Mutex
	unread []int32
	ready  []queuedBlock
}

// newQueue shuffles the blocks, so that a slow hour or an early stop favours no pipeline and no part of the personas'
// file. A batch compares nothing, so it keeps the file's order.
func newQueue(x *execution) *queue {
	order := make([]int32, x.blocks())
	for i := range order {
		order[i] = int32(i)
	}
	if !x.IsBatch() {
		rand.New(rand.NewPCG(x.Seed, 0)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	return &queue{execution: x, unread: order}
}

// take returns the next block, or nil if there is none left.
func (q *queue) take(ctx context.Context) (*queuedBlock, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.ready) == 0 && len(q.unread) > 0 {
		if err := q.readAhead(ctx); err != nil {
			return nil, err
		}
	}
	if len(q.ready) == 0 {
		return nil, nil
	}
	next := &q.ready[0]
	q.ready = q.ready[1:]
	return next, nil
}

func (q *queue) readAhead(ctx context.Context) error {
	x, blocks := q.execution, q.unread[:min(len(q.unread), blocksAhead)]
	var positions []int
	for _, block := range blocks {
		if x.lacksRuns(int(block)) {
			positions = append(positions, int(block)/x.Repeats)
		}
	}
	personas, err := x.store.ExperimentPersonas(ctx, x.ID, positions)
	if err != nil {
		return err
	}
	for _, block := range blocks {
		next := queuedBlock{block: int(block)}
		if who, found := personas[next.block/x.Repeats]; found {
			next.who = &who
		}
		q.ready = append(q.ready, next)
	}
	q.unread = q.unread[len(blocks):]
	return nil
}

// lacksRuns reports whether any run of a block has not been stored yet.
func (x *execution) lacksRuns(block int) bool {
	for arm := range x.arms {
		if _, stored := x.stored[x.runID(block, arm)]; !stored {
			return true
		}
	}
	return false
}

package experiment

import (
	"context"
	"math/rand/v2"
	"sync"

	"turnout/backend/persona"
)

// blocksAhead is how many blocks have their personas read in one query.
const blocksAhead = 64

// queuedBlock is a block, with its persona if any of its runs is still to be made.
type queuedBlock struct {
	block int
	who   *persona.Persona
}

// queue hands an execution's blocks to its workers.
type queue struct {
	execution *execution

	mu     sync.Mutex
	unread []int32
	ready  []queuedBlock
}

// newQueue shuffles whole blocks, so that a slow hour or an early stop favours no
// pipeline and no part of the file. A batch compares nothing, and keeps the file's order.
func newQueue(s *execution) *queue {
	order := make([]int32, s.blocks())
	for i := range order {
		order[i] = int32(i)
	}
	if !s.IsBatch() {
		rand.New(rand.NewPCG(s.Seed, 0)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	return &queue{execution: s, unread: order}
}

// take returns nil once every block is taken.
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
	s, blocks := q.execution, q.unread[:min(len(q.unread), blocksAhead)]
	var positions []int
	for _, block := range blocks {
		if s.lacksRuns(int(block)) {
			positions = append(positions, int(block)/s.Repeats)
		}
	}
	personas, err := s.store.ExperimentPersonas(ctx, s.ID, positions)
	if err != nil {
		return err
	}
	for _, block := range blocks {
		next := queuedBlock{block: int(block)}
		if who, found := personas[next.block/s.Repeats]; found {
			next.who = &who
		}
		q.ready = append(q.ready, next)
	}
	q.unread = q.unread[len(blocks):]
	return nil
}

func (s *execution) lacksRuns(block int) bool {
	for arm := range s.arms {
		if _, stored := s.stored[s.runID(block, arm)]; !stored {
			return true
		}
	}
	return false
}

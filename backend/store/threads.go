package store

import (
	"context"
	"maps"
	"sync"

	"turnout/backend/model"
	"turnout/backend/run"
)

// thread is the journal of one scope, persona and repeat, held in memory while
// its runs are walked, so that finding a call needs no query.
type thread struct {
	store     *Store
	id, payer string

	mu     sync.Mutex
	calls  map[string]*model.Call
	stored texts
}

// OpenThread reads the calls that the run's thread has finished.
func (s *Store) OpenThread(ctx context.Context, r *run.Run) (run.Thread, error) {
	calls, stored, err := readJournal(ctx, s, r.Thread, r.Persona.Text)
	if err != nil {
		return nil, err
	}
	return &thread{store: s, id: r.Thread, payer: r.Payer(), calls: calls, stored: stored}, nil
}

func (th *thread) Find(key string) (*model.Call, bool) {
	th.mu.Lock()
	defer th.mu.Unlock()
	call, found := th.calls[key]
	return call, found
}

func (th *thread) Record(_ context.Context, call *model.Call) error {
	long := texts{}
	row, err := packCall(call, long)
	if err != nil {
		return err
	}
	if err := th.commit(long, func(t *tx) error { return row.add(t, th.id, th.payer) }); err != nil {
		return err
	}
	th.mu.Lock()
	defer th.mu.Unlock()
	th.calls[call.Key] = call
	return nil
}

func (th *thread) Save(_ context.Context, r *run.Run) error {
	long := texts{}
	row, err := th.store.packRun(r, long)
	if err != nil {
		return err
	}
	return th.commit(long, row.save)
}

func (th *thread) Show(r *run.Run) {
	long := texts{}
	if row, err := th.store.packRun(r, long); err == nil { // else Save reports it
		th.store.writer.enqueue(write{apply: th.withTexts(long, row.save)})
	}
}

func (th *thread) commit(long texts, apply func(*tx) error) error {
	if err := th.store.writer.commit(th.withTexts(long, apply)); err != nil {
		return err
	}
	th.mu.Lock()
	defer th.mu.Unlock()
	maps.Copy(th.stored, long)
	return nil
}

// withTexts adds to a write those of its texts that are not stored yet.
func (th *thread) withTexts(long texts, apply func(*tx) error) func(*tx) error {
	th.mu.Lock()
	defer th.mu.Unlock()
	maps.DeleteFunc(long, func(hash, _ string) bool { return th.stored[hash] != "" })
	return func(t *tx) error {
		if err := long.add(t, th.id); err != nil {
			return err
		}
		return apply(t)
	}
}

package store

import (
	"context"
	"maps"
	"slices"
	"sync"

	"turnout/backend/model"
	"turnout/backend/run"
)

// thread is the journal of one thread. It is held in memory while the thread's runs are walked,
// so that finding a call needs no query.
type thread struct {
	store     *Store
	id, payer string

	mu      sync.Mutex
	calls   map[string]*model.Call
	content threadContent
}

// OpenThread reads the calls that the run's thread has finished.
func (s *Store) OpenThread(ctx context.Context, r *run.Run) (run.ThreadJournal, error) {
	j, err := readJournal(ctx, s, r.Thread, r.Persona.Text)
	if err != nil {
		return nil, err
	}
	return &thread{store: s, id: r.Thread, payer: r.Payer(), calls: j.calls, content: j.content()}, nil
}

// RunsIn returns the ids of a thread's runs that were made here, oldest first.
func (s *Store) RunsIn(ctx context.Context, thread string) ([]string, error) {
	return collect(ctx, s, plain[string], `SELECT id FROM runs WHERE thread = ? AND NOT imported ORDER BY seq`, thread)
}

// personaOfRuns returns the persona's text that all runs of a thread have, or nil if the thread has no run.
func personaOfRuns(ctx context.Context, from preparer, thread string) (*string, error) {
	return first(ctx, from, plain[string],
		`SELECT text FROM runs JOIN persona_texts ON persona_texts.id = persona_text WHERE thread = ? LIMIT 1`, thread)
}

// BeginThread is OpenThread for a thread that is known to have no calls yet.
func (s *Store) BeginThread(r *run.Run) run.ThreadJournal {
	return &thread{
		store: s, id: r.Thread, payer: r.Payer(), calls: map[string]*model.Call{}, content: emptyThread(r.Persona.Text),
	}
}

func (th *thread) Find(key string) (*model.Call, bool) {
	th.mu.Lock()
	defer th.mu.Unlock()
	call, found := th.calls[key]
	return call, found
}

func (th *thread) Calls() []*model.Call {
	th.mu.Lock()
	defer th.mu.Unlock()
	return slices.SortedFunc(maps.Values(th.calls), func(a, b *model.Call) int { return a.SentAt.Compare(b.SentAt) })
}

func (th *thread) storedContent() threadContent {
	th.mu.Lock()
	defer th.mu.Unlock()
	return th.content
}

func (th *thread) Record(_ context.Context, call *model.Call) error {
	row, err := packCall(call, th.storedContent())
	if err != nil {
		return err
	}
	if err := th.store.writer.commit(func(t *tx) error { return row.add(t, th.id, th.payer) }); err != nil {
		return err
	}
	th.mu.Lock()
	defer th.mu.Unlock()
	th.calls[call.Key], th.content = call, th.content.with(row)
	return nil
}

func (th *thread) Save(_ context.Context, r *run.Run) error {
	row, err := th.store.packRun(r, th.storedContent())
	if err != nil {
		return err
	}
	return th.store.writer.commit(row.save)
}

func (th *thread) SaveSnapshot(r *run.Run) {
	if row, err := th.store.packRun(r, th.storedContent()); err == nil { // Save will report the same error
		th.store.writer.enqueue(write{apply: row.save})
	}
}

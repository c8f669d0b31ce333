package store

import (
	"cmp"
	"context"

	"turnout/backend/run"
)

// SaveSlowCalls replaces the slow calls of an experiment that this process is running.
func (s *Store) SaveSlowCalls(_ context.Context, id string, slow run.SlowCalls) error {
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE experiments SET slow_calls = ? WHERE id = ? AND owner = ?`, asJSON{slow}, id, s.owner.name)
	})
}

// SlowCalls returns an experiment's slow calls. It has none unless it is running.
func (s *Store) SlowCalls(ctx context.Context, id string) (*run.SlowCalls, error) {
	slow, err := first(ctx, s, decoded[run.SlowCalls],
		`SELECT iif(status = 'running' AND slow_calls IS NOT NULL, slow_calls, '{"slowest":[]}')
		FROM experiments WHERE id = ?`, id)
	if slow == nil {
		return nil, cmp.Or(err, noSuchExperiment(id))
	}
	return slow, nil
}

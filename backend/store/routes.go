package store

import (
	"context"

	"turnout/backend/run"
)

// Routes counts the runs that a filter selects, by the route that they took, with the commonest first. It ignores
// the filter's limit.
func (s *Store) Routes(ctx context.Context, filter run.Filter) ([]run.Route, error) {
	query, args := routesQuery(filter)
	return collect(ctx, s, func(r *run.Route) []any {
		return []any{&r.Pipeline, asJSON{&r.Skipped}, &r.Status, &r.Runs}
	}, query, args...)
}

func routesQuery(filter run.Filter) (string, []any) {
	where, args := whereRuns(filter)
	return `SELECT pipeline, skipped, status, count(*) FROM runs ` + where +
		` GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3`, args
}

// RunningIn returns the id of a thread's run that is running in any process, or "".
func (s *Store) RunningIn(ctx context.Context, thread string) (string, error) {
	if err := s.MarkInterrupted(ctx); err != nil {
		return "", err
	}
	id, err := first(ctx, s, plain[string], `SELECT id FROM runs WHERE thread = ? AND status = 'running'`, thread)
	if id == nil {
		return "", err
	}
	return *id, nil
}

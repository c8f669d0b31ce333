package store

import (
	"strings"
	"testing"

	"turnout/backend/finance/domain"
	"turnout/backend/run"
)

func TestRoutesAreCountedFromTheirIndex(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	defer s.Close()
	for _, filter := range []run.Filter{{}, {Search: "nurse"}, {Search: "nurse", Experiment: "x"}} {
		query, args := routesQuery(filter)
		plan, err := collect(t.Context(), s, func(detail *string) []any {
			return []any{new(int), new(int), new(int), detail}
		}, "EXPLAIN QUERY PLAN "+query, args...)
		if steps := strings.Join(plan, "; "); err != nil || !strings.Contains(steps, "INDEX runs_by_route") ||
			strings.Contains(steps, "GROUP BY") {
			t.Errorf("%+v: %s, %v", filter, steps, err)
		}
	}
}

func BenchmarkRoutesOf100000Runs(b *testing.B) {
	s, err := Open(b.Context(), b.TempDir(), domain.Finance{})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	err = s.writer.commit(func(t *tx) error {
		text, err := addPersonaText(t, "A nurse")
		if err != nil {
			return err
		}
		if err := addPin(t, &run.Pin{ID: "pin"}); err != nil {
			return err
		}
		return t.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
			INSERT INTO runs (id, thread, pin, pipeline, model, persona_id, persona_text, repeat, arm, imported,
				created_at, status, error, retried, skipped, seconds, calls)
			SELECT i, i, 'pin', iif(i % 2, 'sequential', 'hierarchical'), 'builtin', i, ?, 1, '', 0, i,
				iif(i % 50, 'succeeded', 'failed'), '', 0,
				iif(i % 6, '[]', '["heuristic_strategist"]'), 0, 0 FROM n`, text)
	})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if routes, err := s.Routes(b.Context(), run.Filter{}); err != nil || len(routes) != 5 {
			b.Fatal(routes, err)
		}
	}
}

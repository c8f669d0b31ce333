package api

import (
	"cmp"
	"context"
	"sync"

	"turnout/backend/comparison"
)

type (
	comparisonRequest struct {
		ID string `path:"id"`
		comparison.Options
		Revised
	}
	casesRequest struct {
		ID string `path:"id"`
		comparison.CaseFilter
	}
)

// Revised ties a screen's charts to its comparison.
type Revised struct {
	Revision string `query:"revision" maxLength:"200" doc:"Any text. A chart that shares it with the last comparison is drawn from that one, whatever has been stored since"`
}

func (s *Server) comparisonRoutes() {
	Handle(s, "GET /api/experiments/{id}/comparison", "Compare an experiment's pipelines",
		func(ctx context.Context, in *comparisonRequest) (*comparison.Comparison, error) {
			return s.comparison(ctx, *in)
		})
	Handle(s, "GET /api/experiments/{id}/cases", "List the personas that fared better, the same or worse",
		func(ctx context.Context, in *casesRequest) ([]comparison.Case, error) {
			return comparison.Cases(ctx, s.Store, in.ID, in.CaseFilter)
		})
}

// lastComparison stands until the database changes, since a screen asks for one comparison once for each chart.
type lastComparison struct {
	sync.Mutex
	asked  comparisonRequest
	cursor int64
	answer *comparison.Comparison
}

// charted is the comparison that a screen shows, also while other work changes the database.
func (s *Server) charted(ctx context.Context, asked comparisonRequest) (*comparison.Comparison, error) {
	if asked.Revision == "" {
		return s.comparison(ctx, asked)
	}
	return s.comparisonSince(ctx, asked, 0)
}

func (s *Server) comparison(ctx context.Context, asked comparisonRequest) (*comparison.Comparison, error) {
	cursor, err := s.Store.AwaitChange(ctx, -1)
	if err != nil {
		return nil, err
	}
	return s.comparisonSince(ctx, asked, cursor)
}

// comparisonSince is no older than the cursor. Its result is shared, and must not be changed.
func (s *Server) comparisonSince(
	ctx context.Context, asked comparisonRequest, cursor int64,
) (_ *comparison.Comparison, err error) {
	asked.Quality = cmp.Or(asked.Quality, comparison.AuditScore)
	last := &s.lastComparison
	last.Lock()
	defer last.Unlock()
	if last.answer == nil || last.asked != asked || last.cursor < cursor {
		last.asked, last.cursor = asked, cursor
		last.answer, err = comparison.Of(ctx, s.Store, asked.ID, asked.Options)
	}
	return last.answer, err
}

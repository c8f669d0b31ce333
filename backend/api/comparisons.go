package api

import (
	"context"
	"sync"

	"turnout/backend/comparison"
)

type (
	comparisonRequest struct {
		ID string `path:"id"`
		comparison.Options
		ChartRevision
	}
	casesRequest struct {
		ID string `path:"id"`
		comparison.CaseFilter
	}
)

// ChartRevision lets a screen draw its charts from the very comparison that it shows.
type ChartRevision struct {
	Revision string `query:"revision" maxLength:"200" doc:"Any text. If the last comparison was requested with the same text, a chart is drawn from that comparison, even if more runs have been stored since"`
}

func (s *Server) comparisonRoutes() {
	Handle(s, "GET /api/experiments/{id}/comparison", "Compare an experiment's pipelines",
		func(ctx context.Context, in *comparisonRequest) (*comparison.Comparison, error) {
			return s.comparison(ctx, *in)
		})
	Handle(s, "GET /api/experiments/{id}/cases", "List the personas that fared better, the same or worse",
		func(ctx context.Context, in *casesRequest) ([]comparison.PersonaCase, error) {
			return comparison.Cases(ctx, s.Store, in.ID, in.CaseFilter)
		})
}

// lastComparison caches one comparison until the database changes. A screen needs the same one for each of its charts.
// Each would otherwise be computed from every run again (comparison.BenchmarkTenThousandPersonas).
type lastComparison struct {
	sync.Mutex
	request comparisonRequest
	cursor  int64
	result  *comparison.Comparison
}

// chartComparison returns the comparison to draw a chart from. If the request has a revision, the cached
// comparison is used however old it is, so that the charts agree with the tables while runs are still being stored.
func (s *Server) chartComparison(ctx context.Context, request comparisonRequest) (*comparison.Comparison, error) {
	if request.Revision == "" {
		return s.comparison(ctx, request)
	}
	return s.comparisonSince(ctx, request, 0)
}

func (s *Server) comparison(ctx context.Context, request comparisonRequest) (*comparison.Comparison, error) {
	cursor, err := s.Store.AwaitChange(ctx, -1)
	if err != nil {
		return nil, err
	}
	return s.comparisonSince(ctx, request, cursor)
}

// comparisonSince returns a comparison that was computed at or after the cursor.
// The result is shared between requests, and must not be changed.
func (s *Server) comparisonSince(
	ctx context.Context, request comparisonRequest, cursor int64,
) (_ *comparison.Comparison, err error) {
	last := &s.lastComparison
	last.Lock()
	defer last.Unlock()
	if last.result != nil && last.request.Quality == "" && request.Quality == last.result.Quality {
		request.Quality = "" // the last request got this measure by default, so the two are equal
	}
	if last.result == nil || last.request != request || last.cursor < cursor {
		last.request, last.cursor = request, cursor
		last.result, err = comparison.Of(ctx, s.Store, request.ID, request.Options)
	}
	return last.result, err
}

package api

import (
	"context"
	"sync"

	"turnout/backend/experiment/comparison"
)

type (
	comparisonRequest struct {
		ID string `path:"id"`
		comparison.Options
	}
	casesRequest struct {
		ID string `path:"id"`
		comparison.CaseFilter
	}
)

func (s *server) comparisonRoutes() {
	answer(s, "GET /api/experiments/{id}/comparison", "Compare an experiment's pipelines", func(ctx context.Context, in *comparisonRequest) (*comparison.Comparison, error) {
		return s.comparison(ctx, in.ID, in.Options)
	})
	answer(s, "GET /api/experiments/{id}/cases", "List the personas that fared better, the same or worse", func(ctx context.Context, in *casesRequest) ([]comparison.Case, error) {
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

// comparison's result is shared, and must not be changed.
func (s *server) comparison(ctx context.Context, id string, options comparison.Options) (*comparison.Comparison, error) {
	cursor, err := s.Store.AwaitChange(ctx, -1)
	if err != nil {
		return nil, err
	}
	last, asked := &s.lastComparison, comparisonRequest{id, options}
	last.Lock()
	defer last.Unlock()
	if last.answer == nil || last.asked != asked || last.cursor < cursor {
		last.asked, last.cursor = asked, cursor
		last.answer, err = comparison.Of(ctx, s.Store, id, options)
	}
	return last.answer, err
}

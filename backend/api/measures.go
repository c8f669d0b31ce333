package api

import (
	"context"

	"turnout/backend/comparison"
)

func (s *Server) measureRoutes() {
	Handle(s, "GET /api/runs/{id}/measures", "Measure how a run's agents worked together",
		func(ctx context.Context, in *byID) (*comparison.RunMeasures, error) {
			found, err := s.Store.Run(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return comparison.OfRun(found), nil
		})
}

package api

import (
	"context"

	"turnout/backend/experiment"
	"turnout/backend/measure"
)

func (s *Server) measureRoutes() {
	Handle(s, "GET /api/runs/{id}/measures", "Measure how a run's agents worked together",
		func(ctx context.Context, in *byID) (*measure.RunMeasures, error) {
			found, err := s.Store.Run(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			pin, err := s.Store.Pin(ctx, found.Pin)
			if err != nil {
				return nil, err
			}
			found.Setting = new(pin.Setting())
			return measure.NewTable(s.Domain).OfRun(found), nil
		})
	Handle(s, "GET /api/runs/{id}/quality", "Read a run's measures of quality in its experiment, with what they rest on",
		func(ctx context.Context, in *byID) (*experiment.RunQuality, error) {
			return s.Experiments.QualityOf(ctx, in.ID)
		})
}

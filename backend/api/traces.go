package api

import (
	"context"

	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// PinnedPipeline is a pipeline as a run pinned it.
type PinnedPipeline struct {
	*pipeline.Pipeline
	Prompts map[string]string `json:"prompts" doc:"Each agent's whole system prompt, by the step's name. A fork may replace it"`
}

func (s *Server) traceRoutes() {
	Handle(s, "GET /api/routes", "Count runs by the route that they took",
		func(ctx context.Context, in *run.Filter) ([]run.Route, error) {
			return s.Store.Routes(ctx, *in)
		})
	Handle(s, "GET /api/runs/{id}/budget", "Read a run's own budget",
		func(ctx context.Context, in *byID) (run.Spending, error) {
			return s.Store.Spending(ctx, in.ID)
		})
	Handle(s, "GET /api/pins/{id}/pipeline", "Read the pipeline that a run pinned",
		func(ctx context.Context, in *byID) (*PinnedPipeline, error) {
			pinned, err := s.Runs.LoadPin(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return &PinnedPipeline{pinned.Pipeline, pinned.Prompts()}, nil
		})
}

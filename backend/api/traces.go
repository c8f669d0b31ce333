package api

import (
	"context"

	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// PinnedPipeline is a pipeline as a run pinned it.
type PinnedPipeline struct {
	*pipeline.Pipeline
	Prompts map[string]string `json:"prompts" doc:"Each agent's whole system prompt, by the step's name. A fork may replace it"`
}

// RunBill is what a run paid for, without the calls that it shares with earlier runs.
type RunBill struct {
	Billed          model.Usage `json:"billed"`
	UnknownAttempts int         `json:"unknown_attempts" doc:"Attempts that got no reply but may have been billed, including those of a call that was cancelled"`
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
	Handle(s, "GET /api/runs/{id}/bill", "Read what a run paid for itself; an experiment pays for its runs",
		func(ctx context.Context, in *byID) (RunBill, error) {
			bill, err := s.Store.Billed(ctx, in.ID)
			return RunBill{bill.Usage, bill.UnknownAttempts}, err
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

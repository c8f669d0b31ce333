package api

import (
	"cmp"
	"context"

	"turnout/backend/experiment"
	"turnout/backend/experiment/comparison"
)

func (s *server) experimentRoutes() {
	answer(s, "GET /api/experiments", "List experiments, newest first", func(ctx context.Context, _ *nothing) ([]experiment.Experiment, error) {
		return s.Store.Experiments(ctx)
	})
	answer(s, "GET /api/experiments/{id}", "Read an experiment's design and progress", func(ctx context.Context, in *byID) (*experiment.Experiment, error) {
		return s.Store.Experiment(ctx, in.ID)
	})
	answer(s, "GET /api/experiments/{id}/comparison", "Compare an experiment's pipelines", func(ctx context.Context, in *struct {
		ID string `path:"id"`
		comparison.Options
	},
	) (*comparison.Comparison, error) {
		return comparison.Of(ctx, s.Store, in.ID, in.Options)
	})
	answer(s, "GET /api/experiments/{id}/cases", "List the personas that fared better, the same or worse", func(ctx context.Context, in *struct {
		ID string `path:"id"`
		comparison.CaseFilter
	},
	) ([]comparison.Case, error) {
		return comparison.Cases(ctx, s.Store, in.ID, in.CaseFilter)
	})
	act(s, "POST /api/experiments/{id}/pause", "Let calls in flight finish, and start no more", func(_ context.Context, in *byID) error {
		return s.Runs.Jobs.Pause(in.ID)
	})
	act(s, "POST /api/experiments/{id}/cancel", "Abort calls in flight, and start no more", func(_ context.Context, in *byID) error {
		return s.Runs.Jobs.Cancel(in.ID)
	})
	act(s, "POST /api/experiments/{id}/resume", "Go on with the runs that have not ended", func(ctx context.Context, in *byIDWith[*experiment.Resumption]) error {
		_, err := s.Experiments.Resume(ctx, in.ID, *cmp.Or(in.Body, &experiment.Resumption{}), nil)
		return err
	})
	act(s, "DELETE /api/experiments/{id}", "Delete an experiment and its runs", func(ctx context.Context, in *byID) error {
		return s.Store.DeleteExperiment(ctx, in.ID)
	})
}

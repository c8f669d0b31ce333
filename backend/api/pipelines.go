package api

import (
	"context"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// PipelineEntry is a pipeline of the library.
type PipelineEntry struct {
	*pipeline.Pipeline
	NeedsModel bool `json:"needs_model" doc:"The built-in planner cannot fill all its roles"`
}

func (s *server) pipelineRoutes() {
	answer(s, "GET /api/pipelines", "List the pipelines", func(ctx context.Context, _ *nothing) ([]PipelineEntry, error) {
		names, err := s.Library.Names(ctx)
		if err != nil {
			return nil, err
		}
		entries := make([]PipelineEntry, len(names))
		for i, name := range names {
			source, err := s.Library.Named(ctx, name)
			if err != nil {
				return nil, err
			}
			loaded, err := run.Load(source, run.Today())
			if err != nil {
				return nil, err
			}
			_, lacking := orchestrator.Models(loaded, model.Builtin)
			entries[i] = PipelineEntry{loaded, lacking != nil}
		}
		return entries, nil
	})
}

package api

import (
	"cmp"
	"context"
	"encoding/json"

	"turnout/backend/library"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// NewRun asks for a run.
type NewRun struct {
	Text      string         `json:"text" doc:"The persona"`
	PersonaID string         `json:"persona_id,omitempty" doc:"A hash of the text, if absent"`
	Labels    persona.Labels `json:"labels,omitempty"`
	Pipeline  string         `json:"pipeline,omitempty" doc:"hierarchical, if absent"`
	Model     string         `json:"model,omitempty" doc:"The default model, if absent"`
	BudgetUSD *float64       `json:"budget_usd,omitempty"`
}

// Fork asks for a run like another, with something changed.
type Fork struct {
	Pipeline  string                       `json:"pipeline,omitempty" doc:"Another pipeline, to run beside it"`
	Model     string                       `json:"model,omitempty"`
	Overrides map[string]pipeline.Override `json:"overrides,omitempty" doc:"By step: another prompt or model"`
	Edits     map[string]json.RawMessage   `json:"edits,omitempty" doc:"By step: fields that replace those of its output"`
	Forced    map[string]bool              `json:"forced,omitempty" doc:"By step: whether to call it, whatever its rules say"`
	BudgetUSD *float64                     `json:"budget_usd,omitempty"`
}

// Resume may give a run a new budget.
type Resume struct {
	BudgetUSD *float64 `json:"budget_usd,omitempty"`
}

func (s *Server) runRoutes() {
	Handle(s, "GET /api/runs", "List runs, newest first",
		func(ctx context.Context, in *run.Filter) ([]run.Summary, error) {
			return s.Store.Runs(ctx, *in)
		})
	Handle(s, "POST /api/runs", "Start a run", func(ctx context.Context, in *withBody[NewRun]) (*run.Run, error) {
		return s.started(ctx)(s.startRun(ctx, in.Body))
	})
	Handle(s, "GET /api/runs/{id}", "Read a run", func(ctx context.Context, in *byID) (*run.Run, error) {
		return s.Store.Run(ctx, in.ID)
	})
	Handle(s, "POST /api/runs/{id}/fork", "Start a run that shares this one's identical calls",
		func(ctx context.Context, in *byIDWith[Fork]) (*run.Run, error) {
			change, err := s.changeOf(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			return s.started(ctx)(s.Runs.Fork(ctx, in.ID, change))
		})
	Handle(s, "POST /api/runs/{id}/fork/preview", "Say which calls of a fork would be new, without making any",
		func(ctx context.Context, in *byIDWith[Fork]) (*run.Preview, error) {
			change, err := s.changeOf(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			return s.Runs.PreviewFork(ctx, in.ID, change)
		})
	Handle(s, "POST /api/runs/{id}/resume", "Resume a stopped run, or retry a failed one",
		func(ctx context.Context, in *byIDWith[*Resume]) (*run.Run, error) {
			return s.started(ctx)(s.Runs.Resume(ctx, in.ID, cmp.Or(in.Body, &Resume{}).BudgetUSD))
		})
	act(s, "POST /api/runs/{id}/cancel", "Cancel a run", func(_ context.Context, in *byID) error {
		return s.Runs.Jobs.Cancel(in.ID)
	})
	act(s, "DELETE /api/runs/{id}", "Delete a run", func(ctx context.Context, in *byID) error {
		return s.Store.DeleteRun(ctx, in.ID)
	})
}

// started answers with the run that a job has just begun.
func (s *Server) started(ctx context.Context) func(*run.Job, error) (*run.Run, error) {
	return func(job *run.Job, err error) (*run.Run, error) {
		if err != nil {
			return nil, err
		}
		return s.Store.Run(ctx, job.ID)
	}
}

func (s *Server) pin(ctx context.Context, pipelineName, model string) (*run.Pinned, error) {
	source, err := s.Library.Named(ctx, cmp.Or(pipelineName, library.DefaultPipeline))
	if err != nil {
		return nil, err
	}
	return s.Runs.Pin(ctx, source, model)
}

func (s *Server) startRun(ctx context.Context, order NewRun) (*run.Job, error) {
	who, err := InlinePersona{ID: order.PersonaID, Text: order.Text, Labels: order.Labels}.persona(s.Domain.Labels())
	if err != nil {
		return nil, err
	}
	pinned, err := s.pin(ctx, order.Pipeline, order.Model)
	if err != nil {
		return nil, err
	}
	return s.Runs.Start(ctx, pinned, who, order.BudgetUSD)
}

func (s *Server) changeOf(ctx context.Context, fork Fork) (run.Change, error) {
	change := run.Change{
		Model: fork.Model, Overrides: fork.Overrides, Edits: fork.Edits, Forced: fork.Forced, BudgetUSD: fork.BudgetUSD,
	}
	if fork.Pipeline == "" {
		return change, nil
	}
	source, err := s.Library.Named(ctx, fork.Pipeline)
	change.Source = &source
	return change, err
}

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
	Pipeline  string         `json:"pipeline,omitempty" doc:"The pipeline's name. The default is hierarchical"`
	Model     string         `json:"model,omitempty" doc:"The default model, if absent"`
	BudgetUSD *float64       `json:"budget_usd,omitempty"`
}

// ForkRequest asks for a run like another, with something changed.
type ForkRequest struct {
	Pipeline  string                       `json:"pipeline,omitempty" doc:"Another pipeline to run the same persona through"`
	Model     string                       `json:"model,omitempty"`
	Overrides map[string]pipeline.Override `json:"overrides,omitempty" doc:"Another prompt or model, by the step's name"`
	Edits     map[string]json.RawMessage   `json:"edits,omitempty" doc:"Fields that replace those of a step's output, by the step's name"`
	Forced    map[string]bool              `json:"forced,omitempty" doc:"Whether to call a step regardless of its rules, by the step's name"`
	BudgetUSD *float64                     `json:"budget_usd,omitempty"`
}

// ResumeRequest may give a run a new budget, or a higher cap on output.
type ResumeRequest struct {
	BudgetUSD *float64 `json:"budget_usd,omitempty"`
	MaxTokens int      `json:"max_tokens,omitempty" doc:"Raises each lower cap on output to this"`
}

func (s *Server) runRoutes() {
	Handle(s, "GET /api/runs", "List runs, newest first",
		func(ctx context.Context, in *run.Filter) ([]run.Summary, error) {
			return s.Store.Runs(ctx, *in)
		})
	handleCreate(s, "POST /api/runs", "Start a run", func(ctx context.Context, in *withBody[NewRun]) (*run.Run, error) {
		return s.runOfJob(ctx)(s.startRun(ctx, in.Body))
	})
	Handle(s, "GET /api/runs/{id}", "Read a run", func(ctx context.Context, in *byID) (*run.Run, error) {
		return s.Store.Run(ctx, in.ID)
	})
	handleCreate(s, "POST /api/runs/{id}/fork", "Start a run that shares this one's identical calls",
		func(ctx context.Context, in *byIDWith[ForkRequest]) (*run.Run, error) {
			change, err := s.changeOf(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			return s.runOfJob(ctx)(s.Runs.Fork(ctx, in.ID, change))
		})
	Handle(s, "POST /api/runs/{id}/fork/preview", "Say which calls of a fork would be new, without making any",
		func(ctx context.Context, in *byIDWith[ForkRequest]) (*run.Preview, error) {
			change, err := s.changeOf(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			return s.Runs.PreviewFork(ctx, in.ID, change)
		})
	Handle(s, "POST /api/runs/{id}/resume", "Resume a stopped run, or retry a failed one",
		func(ctx context.Context, in *byIDWith[*ResumeRequest]) (*run.Run, error) {
			return s.runOfJob(ctx)(s.Runs.Resume(ctx, in.ID, run.Resumption(*cmp.Or(in.Body, &ResumeRequest{}))))
		})
	handleAction(s, "POST /api/runs/{id}/cancel", "Cancel a run", func(_ context.Context, in *byID) error {
		return s.Runs.Jobs.Cancel(in.ID)
	})
	handleAction(s, "DELETE /api/runs/{id}", "Delete a run", func(ctx context.Context, in *byID) error {
		return s.Store.DeleteRun(ctx, in.ID)
	})
}

// runOfJob returns a function that takes the result of starting a job, and reads the job's run.
func (s *Server) runOfJob(ctx context.Context) func(*run.Job, error) (*run.Run, error) {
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

func (s *Server) startRun(ctx context.Context, request NewRun) (*run.Job, error) {
	who, err := InlinePersona{
		ID: request.PersonaID, Text: request.Text, Labels: request.Labels,
	}.persona(s.Domain.Labels())
	if err != nil {
		return nil, err
	}
	pinned, err := s.pin(ctx, request.Pipeline, request.Model)
	if err != nil {
		return nil, err
	}
	return s.Runs.Start(ctx, pinned, who, request.BudgetUSD)
}

func (s *Server) changeOf(ctx context.Context, fork ForkRequest) (run.Change, error) {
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

// Package routes owns the routes of the HTTP API that only finance has.
package routes

import (
	"context"
	"reflect"

	"turnout/backend/api"
	"turnout/backend/fault"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/finance/specialist"
	"turnout/backend/finance/toolbox"
	"turnout/backend/persona"
	"turnout/backend/pipeline/editor"
	"turnout/backend/run"
)

// GenerateRequest asks for generated personas.
type GenerateRequest struct {
	Set string `json:"set"`
	generate.Mix
}

// Register adds finance's routes to the API.
func Register(s *api.Server) {
	type byID struct {
		ID string `path:"id"`
	}
	api.Handle(s, "GET /api/runs/{id}/plan", "Read a run's plan, with its outlook",
		func(ctx context.Context, in *byID) (*toolbox.Page, error) {
			return fromOutputs(ctx, s.Store, in.ID, toolbox.RunOutputs.Page)
		})
	api.Handle(s, "GET /api/runs/{id}/outcome", "Compare a run's plan with the built-in planner's, in dollars",
		func(ctx context.Context, in *byID) (*toolbox.RunOutcome, error) {
			return fromOutputs(ctx, s.Store, in.ID, toolbox.RunOutputs.Outcome)
		})
	api.Handle(s, "POST /api/personas/generate", "Add generated personas to a set",
		func(ctx context.Context, in *struct{ Body GenerateRequest }) (api.Added, error) {
			members, err := persona.Gather(in.Body.Personas())
			if err != nil {
				return api.Added{}, err
			}
			return s.AddPersonas(ctx, in.Body.Set, in.Body.Note(), members)
		})
	api.Handle(s, "GET /api/library/heuristic-facts", "List what a heuristic's condition can read",
		func(context.Context, *struct{}) ([]editor.Fact, error) {
			return editor.FactsIn(toolbox.SituationSchema()), nil
		})
	// A span's output may be a review, or hold a team's conflicts, so the frontend needs their types.
	s.PublishSchema("x-review", reflect.TypeFor[toolbox.Review]())
	s.PublishSchema("x-conflict", reflect.TypeFor[specialist.Conflict]())
}

// fromOutputs works something out from a run's plan. That happens here, when somebody asks, and nothing is stored.
func fromOutputs[T any](ctx context.Context, runs run.Store, id string, work func(toolbox.RunOutputs) (*T, error)) (*T, error) {
	found, err := runs.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	pin, err := runs.Pin(ctx, found.Pin)
	if err != nil {
		return nil, err
	}
	outputs := domain.OutputsOf(found.AsRead(), pin.Setting())
	if outputs.Plan == nil {
		return nil, fault.New(fault.NotFound, "run %s has no plan", id)
	}
	return work(outputs)
}

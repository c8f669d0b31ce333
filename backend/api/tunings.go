package api

import (
	"context"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/comparison/chart"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/library"
	"turnout/backend/tune"
)

// TuningRequest asks for a rule from an experiment's runs. A field that is absent keeps its value.
type TuningRequest struct {
	Step     string               `json:"step,omitempty" doc:"If absent, the step that one pipeline always calls and another always skips"`
	Features []experiment.Feature `json:"features,omitempty" maxItems:"50"`
	experiment.QualityChoice
}

func (s *Server) tuningRoutes() {
	Handle(s, "GET /api/experiments/{id}/tuning", "Read the rule that was found for a step, and its proof",
		func(ctx context.Context, in *byID) (*tune.Result, error) { return s.tuning(ctx, in.ID) })
	Handle(s, "PUT /api/experiments/{id}/tuning", "Find a rule from runs that have been made",
		func(ctx context.Context, in *byIDWith[TuningRequest]) (*tune.Result, error) {
			asked := experiment.Tuning{Step: in.Body.Step, Features: in.Body.Features}
			return tune.Choose(ctx, s.Store, in.ID, asked, in.Body.QualityChoice)
		})
	handleCreate(s, "POST /api/experiments/{id}/tuning/pipeline", "Add the pipeline with the proved rule to the library",
		func(ctx context.Context, in *byID) (library.File, error) { return s.saveTuned(ctx, in.ID) })
	type themed struct {
		ID    string `path:"id"`
		Theme string `query:"theme" default:"paper" enum:"paper,light,dark"`
	}
	huma.Register(s.api, operation("GET /api/experiments/{id}/tuning/chart", "Draw a tuning's quality against cost, as SVG"),
		func(ctx context.Context, in *themed) (*picture, error) {
			result, err := s.tuning(ctx, in.ID)
			if err != nil {
				return nil, statusError(err)
			}
			found, err := result.Chart()
			if err != nil {
				return nil, statusError(err)
			}
			return &picture{chart.MediaType, found.SVG(in.Theme)}, nil
		})
}

// lastTuning caches one result until the database changes, since a search reads every run of its experiment.
type lastTuning struct {
	sync.Mutex
	cursor int64
	result *tune.Result
}

// tuning returns a result that is shared between requests, and must not be changed.
func (s *Server) tuning(ctx context.Context, id string) (*tune.Result, error) {
	cursor, err := s.Store.AwaitChange(ctx, -1)
	if err != nil {
		return nil, err
	}
	last := &s.lastTuning
	last.Lock()
	defer last.Unlock()
	if last.result == nil || last.result.ID != id || last.cursor < cursor {
		last.cursor = cursor
		last.result, err = tune.Of(ctx, s.Store, id)
	}
	return last.result, err
}

// saveTuned adds the tuned pipeline to the library. If that has been done, it returns the same file.
func (s *Server) saveTuned(ctx context.Context, id string) (library.File, error) {
	result, err := s.tuning(ctx, id)
	if err != nil {
		return library.File{}, err
	}
	if result.Tuned() == nil {
		return library.File{}, fault.New(fault.Conflict, "there is no rule to save. %s", result.Sentence)
	}
	text, err := s.Library.Standalone(ctx, *result.Tuned())
	if err != nil {
		return library.File{}, err
	}
	return s.Library.AddPipelineOnce(ctx, text)
}

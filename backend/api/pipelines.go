package api

import (
	"context"
	"io"

	"turnout/backend/download"
	"turnout/backend/library"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/editor"
	"turnout/backend/tune"
)

// PipelineEntry is a pipeline of the library.
type PipelineEntry struct {
	*pipeline.Pipeline
	NeedsModel     bool           `json:"needs_model" doc:"Some of its agents have no computed expression, so it cannot run on the model builtin"`
	TakesDearModel bool           `json:"takes_dear_model" doc:"Some of its agents use the second model of a pair, which is written CHEAP+DEAR"`
	TunableSteps   []string       `json:"tunable_steps" nullable:"false" doc:"The steps for which a rule can be found"`
	Origin         library.Origin `json:"origin" enum:"shipped,edited,own"`
	Problem        string         `json:"problem,omitempty" doc:"The pipeline's first fault, if it has one. Such a pipeline cannot run, and is listed without its steps"`
}

// NewFile asks for a new pipeline or document.
type NewFile struct {
	Name string `json:"name" doc:"If the name is taken, a number is added to it. For an import, give the file's name"`
	Text string `json:"text"`
}

// NewName asks for another name.
type NewName struct {
	Name string `json:"name"`
}

func (s *Server) pipelineRoutes() {
	Handle(s, "GET /api/pipelines", "List the pipelines", func(ctx context.Context, _ *nothing) ([]PipelineEntry, error) {
		return s.pipelineEntries(ctx)
	})
	handleLargeCreate(s, "POST /api/pipelines", "Add a pipeline",
		func(ctx context.Context, in *withBody[NewFile]) (library.File, error) {
			return s.Library.AddPipeline(ctx, in.Body.Name, in.Body.Text)
		})
	handleLargeCreate(s, "POST /api/pipelines/import", "Add a pipeline from a file, such as an export",
		func(ctx context.Context, in *withBody[NewFile]) (library.File, error) {
			return s.Library.ImportPipeline(ctx, in.Body.Name, in.Body.Text)
		})
	Handle(s, "POST /api/pipelines/{name}/rename", "Rename a pipeline",
		func(ctx context.Context, in *byNameWith[NewName]) (library.File, error) {
			return s.Library.RenamePipeline(ctx, in.Name, in.Body.Name)
		})
	handleDownload(s, "/api/pipelines/{name}/export", "a pipeline with all that it uses",
		func(ctx context.Context, in *byName) (*download.File, error) {
			text, err := s.Library.Export(ctx, in.Name)
			return &download.File{Name: in.Name + ".yaml", MediaType: "application/yaml",
				Write: func(_ context.Context, w io.Writer) error {
					_, err := io.WriteString(w, text)
					return err
				}}, err
		})
	Handle(s, "GET /api/pipeline-schema", "Read the JSON Schema of a pipeline file",
		func(context.Context, *nothing) (map[string]any, error) {
			return editor.FormatSchema()
		})
	s.libraryRoutes()
	s.draftRoutes()
}

func (s *Server) pipelineEntries(ctx context.Context) ([]PipelineEntry, error) {
	names, err := s.Library.Names(ctx)
	if err != nil {
		return nil, err
	}
	entries := make([]PipelineEntry, len(names))
	for i, name := range names {
		file, err := s.Library.File(ctx, library.PipelinePath(name))
		if err != nil {
			return nil, err
		}
		draft, err := s.Library.Inspect(ctx, name, file.Text)
		if err != nil {
			return nil, err
		}
		entries[i] = PipelineEntry{Pipeline: draft.Pipeline, Origin: file.Origin}
		if draft.Problems != nil {
			entries[i].Pipeline = &pipeline.Pipeline{
				Name: name, Description: draft.Pipeline.Description, Steps: []*pipeline.Step{},
			}
			entries[i].Problem = draft.Problems[:1].Error()
		}
		_, modelsErr := orchestrator.Models(entries[i].Pipeline, model.Builtin)
		entries[i].NeedsModel, entries[i].TakesDearModel = modelsErr != nil, entries[i].Pipeline.TakesDearModel()
		entries[i].TunableSteps = tune.Steps(entries[i].Pipeline)
	}
	return entries, nil
}

package api

import (
	"context"

	"turnout/backend/library/preview"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/editor"
	"turnout/backend/run"
)

// PipelineText is a pipeline's text, saved or not.
type PipelineText struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Step string `json:"step,omitempty" doc:"The step to describe or preview"`
}

// PromptPreviewRequest asks for a step's prompt.
type PromptPreviewRequest struct {
	PipelineText
	Persona string `json:"persona" doc:"The persona's text"`
}

// RulesPreviewRequest asks whom a step's rules would skip.
type RulesPreviewRequest struct {
	PipelineText
	Set string `json:"set"`
}

// PipelineCheck lists the faults of a pipeline's text, and the names that an editor may suggest in it.
type PipelineCheck struct {
	Problems     pipeline.Problems `json:"problems"`
	Warnings     pipeline.Problems `json:"warnings" doc:"What will run, but probably not as its author meant"`
	Reserved     []string          `json:"reserved" doc:"The names that no step may have"`
	Outputs      map[string]string `json:"outputs" doc:"By step: the built-in schema of its output, if it has one"`
	ResultSchema string            `json:"result_schema,omitempty" doc:"The result's built-in schema, if it has one"`
	NeedsModel   bool              `json:"needs_model"`
	Agents       []editor.Offer    `json:"agents"`
	Tools        []editor.Offer    `json:"tools"`
	Schemas      []string          `json:"schemas"`
	Detail       *editor.Detail    `json:"detail,omitempty"`
}

// DocumentText is a document's text, saved or not.
type DocumentText struct {
	Text string `json:"text"`
}

func (s *Server) draftRoutes() {
	handleLargeBody(s, "POST /api/drafts/check", "Find every fault of a pipeline's text",
		func(ctx context.Context, in *withBody[PipelineText]) (PipelineCheck, error) {
			draft, err := s.Library.Inspect(ctx, in.Body.Name, in.Body.Text)
			if err != nil {
				return PipelineCheck{}, err
			}
			report := PipelineCheck{
				Problems: draft.Problems, Agents: editor.Agents(draft), Tools: editor.Tools(draft),
				Schemas: draft.Pipeline.Toolbox.SchemaNames(), Detail: editor.DetailOf(draft, in.Body.Step),
				Warnings: draft.Pipeline.Warnings, Reserved: pipeline.ReservedNames(),
				Outputs: editor.Outputs(draft), ResultSchema: draft.Pipeline.ResultSchema,
			}
			if draft.Problems == nil {
				_, modelsErr := orchestrator.Models(draft.Pipeline, model.Builtin)
				report.NeedsModel = modelsErr != nil
			}
			return report, nil
		})
	handleLargeBody(s, "POST /api/drafts/prompt", "Show what a step's agent would be sent",
		func(ctx context.Context, in *withBody[PromptPreviewRequest]) (preview.Prompt, error) {
			subject, err := s.stepToPreview(ctx, in.Body.PipelineText)
			if err != nil {
				return preview.Prompt{}, err
			}
			return subject.Prompt(ctx, in.Body.Persona)
		})
	handleLargeBody(s, "POST /api/drafts/rules", "Show whom a step's rules would skip",
		func(ctx context.Context, in *withBody[RulesPreviewRequest]) (preview.Rules, error) {
			subject, err := s.stepToPreview(ctx, in.Body.PipelineText)
			if err != nil {
				return preview.Rules{}, err
			}
			return subject.Rules(ctx, s.Store.PersonaSet(ctx, in.Body.Set))
		})
	handleLargeBody(s, "POST /api/library/check", "Find every fault of a document's text",
		func(ctx context.Context, in *byPathWith[DocumentText]) (pipeline.Problems, error) {
			return s.Library.DocumentProblems(ctx, in.Path, in.Body.Text)
		})
}

func (s *Server) stepToPreview(ctx context.Context, of PipelineText) (preview.Step, error) {
	draft, err := s.Library.Inspect(ctx, of.Name, of.Text)
	if err != nil {
		return preview.Step{}, err
	}
	return preview.Of(s.Store, s.Domain.Labels(), draft, of.Step, run.Today())
}

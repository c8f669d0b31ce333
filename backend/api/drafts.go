package api

import (
	"context"

	"turnout/backend/library/preview"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Draft is a pipeline's text, saved or not.
type Draft struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Step string `json:"step,omitempty" doc:"The step in question"`
}

// DraftForPersona asks for a step's prompt.
type DraftForPersona struct {
	Draft
	Persona string `json:"persona" doc:"Its text"`
}

// DraftForSet asks whom a step's rules would skip.
type DraftForSet struct {
	Draft
	Set string `json:"set"`
}

// DraftReport is a draft's faults, and what an editor may offer in it.
type DraftReport struct {
	Problems   pipeline.Problems `json:"problems"`
	NeedsModel bool              `json:"needs_model"`
	Agents     []pipeline.Offer  `json:"agents"`
	Tools      []pipeline.Offer  `json:"tools"`
	Schemas    []string          `json:"schemas"`
	Detail     *pipeline.Detail  `json:"detail,omitempty"`
}

// DocumentText is a document's text, saved or not.
type DocumentText struct {
	Text string `json:"text"`
}

func (s *Server) draftRoutes() {
	answerText(s, "POST /api/drafts/check", "Find every fault of a pipeline's text",
		func(ctx context.Context, in *withBody[Draft]) (DraftReport, error) {
			draft, err := s.Library.Inspect(ctx, in.Body.Name, in.Body.Text)
			if err != nil {
				return DraftReport{}, err
			}
			report := DraftReport{
				Problems: draft.Problems, Agents: draft.Agents(), Tools: draft.Tools(), Schemas: draft.Schemas(),
				Detail: draft.Detail(in.Body.Step),
			}
			if draft.Problems == nil {
				_, lacking := orchestrator.Models(draft.Pipeline(), model.Builtin)
				report.NeedsModel = lacking != nil
			}
			return report, nil
		})
	answerText(s, "POST /api/drafts/prompt", "Show what a step's agent would be sent",
		func(ctx context.Context, in *withBody[DraftForPersona]) (preview.Prompt, error) {
			subject, err := s.subject(ctx, in.Body.Draft)
			if err != nil {
				return preview.Prompt{}, err
			}
			return subject.Prompt(ctx, in.Body.Persona)
		})
	answerText(s, "POST /api/drafts/rules", "Show whom a step's rules would skip",
		func(ctx context.Context, in *withBody[DraftForSet]) (preview.Rules, error) {
			subject, err := s.subject(ctx, in.Body.Draft)
			if err != nil {
				return preview.Rules{}, err
			}
			return subject.Rules(ctx, s.Store.PersonaSet(ctx, in.Body.Set))
		})
	answerText(s, "POST /api/library/check", "Find every fault of a document's text",
		func(ctx context.Context, in *byPathWith[DocumentText]) (pipeline.Problems, error) {
			return s.Library.DocumentProblems(ctx, in.Path, in.Body.Text)
		})
}

func (s *Server) subject(ctx context.Context, of Draft) (preview.Subject, error) {
	draft, err := s.Library.Inspect(ctx, of.Name, of.Text)
	if err != nil {
		return preview.Subject{}, err
	}
	return preview.Of(s.Store, s.Domain.Labels(), draft, of.Step, run.Today())
}

package api

import (
	"context"

	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// AnswerRequest is a person's answer to one of a run's questions.
type AnswerRequest struct {
	Question string `json:"question,omitempty" doc:"The id of the span that asks. It is required if several questions are open. It also keeps a late answer from being applied to a later question"`
	orchestrator.ApprovalAnswer
}

func (s *Server) approvalRoutes() {
	Handle(s, "POST /api/runs/{id}/answer", "Approve, reject or send back what a run waits on",
		func(ctx context.Context, in *byIDWith[AnswerRequest]) (*run.Run, error) {
			return s.runOfJob(ctx)(s.Runs.Answer(ctx, in.ID, in.Body.Question, in.Body.ApprovalAnswer))
		})
}

package api

import (
	"context"

	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// Answer is a person's, to one of a run's questions.
type Answer struct {
	Question string `json:"question,omitempty" doc:"The id of the span that asks. Needed where several do; it also keeps a late answer from meeting a later question"`
	orchestrator.Answer
}

func (s *Server) approvalRoutes() {
	Handle(s, "POST /api/runs/{id}/answer", "Approve, reject or send back what a run waits on",
		func(ctx context.Context, in *byIDWith[Answer]) (*run.Run, error) {
			return s.started(ctx)(s.Runs.Answer(ctx, in.ID, in.Body.Question, in.Body.Answer))
		})
}

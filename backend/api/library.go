package api

import (
	"context"

	"turnout/backend/library"
)

// Mistake is something that an agent must not repeat.
type Mistake struct {
	Text string `json:"text" maxLength:"4000"`
}

type (
	byPath struct {
		Path string `query:"path" required:"true" doc:"Such as PROMPT.md or pipelines/hierarchical.yaml"`
	}
	byPathWith[T any] struct {
		Path string `query:"path" required:"true"`
		Body T
	}
)

func (s *Server) libraryRoutes() {
	Handle(s, "GET /api/library", "List the pipelines' and the documents' files",
		func(ctx context.Context, _ *nothing) ([]library.Entry, error) {
			return s.Library.Entries(ctx)
		})
	handleLargeCreate(s, "POST /api/library", "Add a prompt or a document",
		func(ctx context.Context, in *withBody[NewFile]) (library.File, error) {
			return s.Library.AddDocument(ctx, in.Body.Name, in.Body.Text)
		})
	Handle(s, "GET /api/library/file", "Read a file", func(ctx context.Context, in *byPath) (library.File, error) {
		return s.Library.File(ctx, in.Path)
	})
	handleLargeBody(s, "PUT /api/library/file", "Save a file, unless another save came first",
		func(ctx context.Context, in *byPathWith[library.Edit]) (library.File, error) {
			return s.Library.Save(ctx, in.Path, in.Body)
		})
	handleAction(s, "DELETE /api/library/file", "Delete one of the user's own files",
		func(ctx context.Context, in *byPath) error {
			return s.Library.Delete(ctx, in.Path)
		})
	Handle(s, "GET /api/library/versions", "List a file's versions, newest first",
		func(ctx context.Context, in *byPath) ([]library.Version, error) {
			return s.Library.Versions(ctx, in.Path)
		})
	Handle(s, "POST /api/agents/{name}/mistakes", "Add to what an agent must not repeat",
		func(ctx context.Context, in *byNameWith[Mistake]) (library.File, error) {
			return s.Library.AddMistake(ctx, in.Name, in.Body.Text)
		})
}

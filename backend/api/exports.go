package api

import (
	"context"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/run"
)

// exportQuery selects what to export.
type exportQuery struct {
	Format string   `query:"format" default:"json"`
	IDs    []string `query:"ids" doc:"Runs and experiments. Without them: every run that the filter selects, whatever its limit"`
	run.Filter
}

// Saved says where a file went.
type Saved struct {
	Path string `json:"path" doc:"Empty if the dialog was dismissed"`
}

func (s *server) exportRoutes() {
	huma.Register(s.api, operation("GET /api/export", "Download an export"), func(ctx context.Context, in *exportQuery) (*huma.StreamResponse, error) {
		selected, err := export.Select(ctx, s.Store, in.Format, in.IDs, in.Filter)
		if err != nil {
			return nil, statusError(err)
		}
		return &huma.StreamResponse{Body: func(response huma.Context) {
			response.SetHeader("Content-Type", selected.MediaType())
			response.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": in.fileName()}))
			if selected.Write(ctx, response.BodyWriter()) != nil {
				panic(http.ErrAbortHandler) // so that half a file cannot pass for a whole one
			}
		}}, nil
	})
	answer(s, "POST /api/export", "Save an export through the window's dialog", func(ctx context.Context, in *exportQuery) (Saved, error) {
		selected, err := export.Select(ctx, s.Store, in.Format, in.IDs, in.Filter)
		if err != nil {
			return Saved{}, err
		}
		return s.save(in.fileName(), func(w io.Writer) error { return selected.Write(ctx, w) })
	})
}

func (q *exportQuery) fileName() string {
	if len(q.IDs) == 1 {
		return "turnout-" + q.IDs[0] + "." + q.Format
	}
	return "turnout-runs." + q.Format
}

func (s *server) save(suggestedName string, write func(io.Writer) error) (Saved, error) {
	if s.ChooseFile == nil {
		return Saved{}, fault.New(fault.Conflict, "only the window has a save dialog; download the file instead")
	}
	path, err := s.ChooseFile(suggestedName)
	if err != nil || path == "" {
		return Saved{}, err
	}
	return Saved{path}, export.SaveFile(path, write)
}

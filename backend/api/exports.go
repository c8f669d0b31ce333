package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/download"
	"turnout/backend/export"
)

func (s *Server) exportRoutes() {
	handleDownload(s, "/api/export", "an export", func(ctx context.Context, in *export.Request) (*download.File, error) {
		return export.Select(ctx, s.Store, *in)
	})
	s.importRoutes()
	s.chartRoutes()
	s.rescoreRoutes()
}

// picture is a response that holds an image.
type picture struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (s *Server) chartRoutes() {
	type named struct {
		ID    string `path:"id"`
		Name  string `path:"name"`
		Theme string `query:"theme" default:"paper" enum:"paper,light,dark"`
		comparison.Options
		ChartRevision
	}
	Handle(s, "GET /api/experiments/{id}/charts", "List the charts that a comparison has data for",
		func(ctx context.Context, in *comparisonRequest) ([]chart.Chart, error) {
			compared, err := s.chartComparison(ctx, *in)
			if err != nil {
				return nil, err
			}
			return chart.All(compared), nil
		})
	huma.Register(s.api, operation("GET /api/experiments/{id}/charts/{name}", "Draw a chart as SVG"),
		func(ctx context.Context, in *named) (*picture, error) {
			compared, err := s.chartComparison(ctx, comparisonRequest{in.ID, in.Options, in.ChartRevision})
			if err != nil {
				return nil, statusError(err)
			}
			found, err := chart.Named(compared, in.Name)
			if err != nil {
				return nil, statusError(err)
			}
			return &picture{chart.MediaType, found.SVG(in.Theme)}, nil
		})
}

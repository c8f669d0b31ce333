package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/download"
	"turnout/backend/export"
	"turnout/backend/importer"
)

// Imported says what an import did.
type Imported struct {
	importer.Summary
	Sentence string `json:"sentence"`
}

func (s *Server) exportRoutes() {
	handleDownload(s, "/api/export", "an export", func(ctx context.Context, in *export.Request) (*download.File, error) {
		return export.Select(ctx, s.Store, *in)
	})
	handleUpload(s, "POST /api/import", "Import an export: all of its new runs, or none",
		func(ctx context.Context, in *streamedFile) (Imported, error) {
			source := importer.Open(in.File, in.body)
			if source.IsStudy() {
				merged, err := s.Studies.Import(ctx, source)
				return Imported{importer.Summary{Experiments: []string{}}, merged.Summary}, err
			}
			tally, err := source.Import(ctx, s.Store.Receive())
			return Imported{tally, tally.String()}, err
		})
	s.chartRoutes()
	s.rescoreRoutes()
}

func (s *Server) chartRoutes() {
	type (
		named struct {
			ID    string `path:"id"`
			Name  string `path:"name"`
			Theme string `query:"theme" default:"paper" enum:"paper,light,dark"`
			comparison.Options
			ChartRevision
		}
		picture struct {
			ContentType string `header:"Content-Type"`
			Body        []byte
		}
	)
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

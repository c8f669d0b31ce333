package api

import (
	"context"

	"turnout/backend/fault"
	"turnout/backend/importer"
)

// Imported says what an import did.
type Imported struct {
	importer.Summary
	Sentence string `json:"sentence"`
}

func (s *Server) importRoutes() {
	type request struct {
		StreamedFile
		importer.Choices
	}
	handleUpload(s, "POST /api/import", "Import an export, or results that were made elsewhere: all of the new runs, or none",
		func(ctx context.Context, in *request) (Imported, error) {
			return s.Import(ctx, importer.Open(in.File, in.body), in.Choices)
		})
}

// Import stores a study, an export of runs, or results that were made elsewhere, whichever the file holds.
func (p Parts) Import(ctx context.Context, source *importer.Source, choices importer.Choices) (Imported, error) {
	if source.IsResults() {
		documents, err := p.Library.Documents(ctx)
		if err != nil {
			return Imported{}, err
		}
		tally, err := source.ImportResults(ctx, p.Store, importer.Installation{Version: p.Version, Documents: documents}, choices)
		return Imported{tally, tally.String()}, err
	}
	if choices != (importer.Choices{}) {
		return Imported{}, fault.New(fault.Invalid, "a baseline and a name are only for results that were made elsewhere, "+
			"and this file has none; leave them out")
	}
	if source.IsStudy() {
		merged, err := p.Studies.Import(ctx, source)
		return Imported{importer.Summary{Experiments: []string{}}, merged.Summary}, err
	}
	tally, err := source.Import(ctx, p.Store.Receive())
	return Imported{tally, tally.String()}, err
}

package api

import (
	"context"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/experiment/comparison"
	"turnout/backend/export"
	"turnout/backend/export/chart"
	"turnout/backend/fault"
)

// Saved says where a file went.
type Saved struct {
	Path string `json:"path" doc:"Empty if the dialog was dismissed"`
}

// Imported says what an import did.
type Imported struct {
	export.Tally
	Sentence string `json:"sentence"`
}

// exportFile leaves its body unread, so that a file of any size streams in.
type exportFile struct {
	File string `query:"file" default:"the file" doc:"The name that errors give"`
	body io.Reader
}

func (f *exportFile) Resolve(request huma.Context) []error {
	f.body = request.BodyReader()
	return nil
}

func (s *server) exportRoutes() {
	offer(s, "/api/export", "an export", func(ctx context.Context, in *export.Order) (*export.Download, error) {
		return export.Select(ctx, s.Store, *in)
	})
	importing := operation("POST /api/import", "Import an export: all of its new runs, or none")
	importing.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
	huma.Register(s.api, importing, func(ctx context.Context, in *exportFile) (*withBody[Imported], error) {
		source := export.Open(in.File, in.body)
		if source.IsStudy() {
			merged, err := s.Studies.Import(ctx, source)
			return &withBody[Imported]{Imported{export.Tally{Experiments: []string{}}, merged.Summary}}, statusError(err)
		}
		tally, err := source.Import(ctx, s.Store.Receive())
		return &withBody[Imported]{Imported{tally, tally.String()}}, statusError(err)
	})
	s.chartRoutes()
}

func (s *server) chartRoutes() {
	type (
		ofExperiment struct {
			ID string `path:"id"`
			comparison.Options
		}
		named struct {
			ID    string `path:"id"`
			Name  string `path:"name"`
			Theme string `query:"theme" default:"paper" enum:"paper,light,dark"`
			comparison.Options
		}
		picture struct {
			ContentType string `header:"Content-Type"`
			Body        []byte
		}
	)
	answer(s, "GET /api/experiments/{id}/charts", "List the charts that a comparison has data for", func(ctx context.Context, in *ofExperiment) ([]chart.Chart, error) {
		compared, err := s.comparison(ctx, in.ID, in.Options)
		if err != nil {
			return nil, err
		}
		return chart.All(compared), nil
	})
	huma.Register(s.api, operation("GET /api/experiments/{id}/charts/{name}", "Draw a chart as SVG"), func(ctx context.Context, in *named) (*picture, error) {
		compared, err := s.comparison(ctx, in.ID, in.Options)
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

// offer registers the two ways to get a file: GET downloads it, and POST saves it through the window's dialog.
func offer[In any](s *server, route, what string, find func(context.Context, *In) (*export.Download, error)) {
	huma.Register(s.api, operation("GET "+route, "Download "+what), func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		file, err := find(ctx, in)
		if err != nil {
			return nil, statusError(err)
		}
		return &huma.StreamResponse{Body: func(response huma.Context) {
			body := &attachment{response: response, file: file}
			err := file.Write(ctx, body)
			if err != nil && body.begun {
				panic(http.ErrAbortHandler) // so that half a file cannot pass for a whole one
			}
			if err != nil {
				_ = huma.WriteErr(s.api, response, statuses[fault.CodeOf(err)], err.Error()) // the client has gone
				return
			}
			body.begin()
		}}, nil
	})
	answer(s, "POST "+route, "Save "+what+" through the window's dialog", func(ctx context.Context, in *In) (Saved, error) {
		file, err := find(ctx, in)
		if err != nil {
			return Saved{}, err
		}
		return s.save(file.Name, func(w io.Writer) error { return file.Write(ctx, w) })
	})
}

// attachment sends its headers with its first byte, so that an error before that can still be answered.
type attachment struct {
	response huma.Context
	file     *export.Download
	begun    bool
}

func (a *attachment) begin() {
	if !a.begun {
		a.begun = true
		a.response.SetHeader("Content-Type", a.file.MediaType)
		a.response.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": a.file.Name}))
	}
}

func (a *attachment) Write(p []byte) (int, error) {
	a.begin()
	return a.response.BodyWriter().Write(p)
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

package api

import (
	"context"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/download"
	"turnout/backend/fault"
	"turnout/backend/store"
)

// Saved says where a file went.
type Saved struct {
	Path string `json:"path" doc:"Empty if the dialog was dismissed"`
}

// StreamedFile is a request whose body huma does not read, so that the handler can stream a file of any size.
type StreamedFile struct {
	File string `query:"file" default:"the file" doc:"The name by which error messages call the file"`
	body io.Reader
}

// Resolve takes the body from the request, unread.
func (f *StreamedFile) Resolve(request huma.Context) []error {
	f.body = request.BodyReader()
	return nil
}

// handleUpload registers a handler whose request is a file. In is a StreamedFile, or embeds one.
func handleUpload[In, Out any](s *Server, pattern, summary string, handle func(context.Context, *In) (Out, error)) {
	op := operation(pattern, summary)
	op.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
	register(s, op, handle)
}

// handleDownload registers the two ways to get a file. GET downloads it, and POST saves it through the
// window's dialog.
func handleDownload[In any](s *Server, route, what string, find func(context.Context, *In) (*download.File, error)) {
	huma.Register(s.api, operation("GET "+route, "Download "+what),
		func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
			file, err := find(ctx, in)
			if err != nil {
				return nil, statusError(err)
			}
			return &huma.StreamResponse{Body: func(response huma.Context) {
				body := &attachment{response: response, file: file}
				err := file.Write(ctx, body)
				if err != nil && body.headersSent {
					panic(http.ErrAbortHandler) // break the connection, so that half a file is not taken for a whole one
				}
				if err != nil {
					// This fails only if the client has gone.
					_ = huma.WriteErr(s.api, response, statuses[fault.CodeOf(err)], err.Error())
					return
				}
				body.sendHeaders()
			}}, nil
		})
	Handle(s, "POST "+route, "Save "+what+" through the window's dialog",
		func(ctx context.Context, in *In) (Saved, error) {
			file, err := find(ctx, in)
			if err != nil {
				return Saved{}, err
			}
			return s.save(ctx, file)
		})
}

// attachment sends its headers with its first byte, so that an earlier error can still get an error response.
type attachment struct {
	response    huma.Context
	file        *download.File
	headersSent bool
}

func (a *attachment) sendHeaders() {
	if !a.headersSent {
		a.headersSent = true
		a.response.SetHeader("Content-Type", a.file.MediaType)
		a.response.SetHeader("Content-Disposition",
			mime.FormatMediaType("attachment", map[string]string{"filename": a.file.Name}))
	}
}

func (a *attachment) Write(p []byte) (int, error) {
	a.sendHeaders()
	return a.response.BodyWriter().Write(p)
}

func (s *Server) save(ctx context.Context, file *download.File) (Saved, error) {
	if s.ChooseFile == nil {
		return Saved{}, fault.New(fault.Conflict, "only the window has a save dialog; download the file instead")
	}
	path, err := s.ChooseFile(file.Name)
	if err != nil || path == "" {
		return Saved{}, err
	}
	if err := store.CheckOutput(s.Store.Folder(), path); err != nil {
		return Saved{}, err
	}
	if file.SaveAs != nil {
		return Saved{path}, file.SaveAs(ctx, path)
	}
	return Saved{path}, download.Save(path, func(w io.Writer) error { return file.Write(ctx, w) })
}

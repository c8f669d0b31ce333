package api

import (
	"context"
	"time"
)

// In the window a request is never cancelled, so a long poll must end by itself.
const longPoll = 10 * time.Second

// App describes the program behind the pages.
type App struct {
	Version      string `json:"version"`
	Window       bool   `json:"window" doc:"True in the desktop window, where files are saved through a dialog and not downloaded"`
	DefaultModel string `json:"default_model"`
}

// Changes holds a cursor, which rises with every change to the database.
type Changes struct {
	Cursor int64 `json:"cursor"`
}

func (s *Server) appRoutes() {
	Handle(s, "GET /api/app", "Describe the app", func(ctx context.Context, _ *nothing) (App, error) {
		defaultModel, err := s.Connections.DefaultModel(ctx)
		return App{s.Version, s.ChooseFile != nil, defaultModel}, err
	})

	type after struct {
		Cursor int64 `query:"after"`
	}
	Handle(s, "GET /api/changes", "Wait up to 10 seconds for any stored thing to change",
		func(ctx context.Context, in *after) (Changes, error) {
			ctx, cancel := context.WithTimeout(ctx, longPoll)
			defer cancel()
			cursor, err := s.Store.AwaitChange(ctx, in.Cursor)
			return Changes{cursor}, err
		})
}

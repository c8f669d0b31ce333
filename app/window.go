//go:build desktop || dev || bindings

package app

import (
	"context"
	"net/http"
	"sync/atomic"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"turnout/backend/api"
	"turnout/frontend"
)

// openApp opens the window. Its requests reach the handler with no socket, so they need no guard.
func openApp(ctx context.Context, p *parts, _ []string) error {
	defer p.reopenStudies(ctx)()
	var window atomic.Pointer[context.Context]
	p.Lab.FullScreen = func(on bool) {
		if on {
			runtime.WindowFullscreen(*window.Load())
		} else {
			runtime.WindowUnfullscreen(*window.Load())
		}
	}
	start := options.Normal
	if p.Lab.InSession(ctx) {
		start = options.Fullscreen
	}
	handler := api.Handler(p.Parts, api.Shell{
		Pages: frontend.Pages(),
		ChooseFile: func(suggestedName string) (string, error) {
			return runtime.SaveFileDialog(*window.Load(), runtime.SaveDialogOptions{Title: "Export", DefaultFilename: suggestedName})
		},
	})
	return wails.Run(&options.App{
		Title: "Turnout", Width: 1280, Height: 860, MinWidth: 720, MinHeight: 560, WindowStartState: start,
		EnableDefaultContextMenu: true,
		AssetServer:              &assetserver.Options{Handler: handler, Middleware: apiFirst(handler)},
		OnStartup: func(opened context.Context) {
			window.Store(&opened)
			context.AfterFunc(ctx, func() { runtime.Quit(opened) })
		},
	})
}

// apiFirst keeps `wails dev` from sending the API's requests to Vite.
func apiFirst(handler http.Handler) assetserver.Middleware {
	return func(pages http.Handler) http.Handler {
		mux := http.NewServeMux()
		mux.Handle("/api/", handler)
		mux.Handle("/", pages)
		return mux
	}
}

//go:build dev

package window

import (
	"net/http"

	"github.com/wailsapp/wails/v2/pkg/options/assetserver"

	"turnout/frontend"
)

// assets lets `wails dev` load the pages from Vite, which it does only if Assets is set.
// Requests to the API still go to the handler.
func assets(handler http.Handler) *assetserver.Options {
	return &assetserver.Options{Assets: frontend.Pages(), Handler: handler,
		Middleware: func(pages http.Handler) http.Handler {
			mux := http.NewServeMux()
			mux.Handle("/api/", handler)
			mux.Handle("/", pages)
			return mux
		}}
}

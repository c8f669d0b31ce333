package api

import (
	"io/fs"
	"net/http"
)

// The pages load nothing from elsewhere, so text from a user or a model cannot run a script or contact a server.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
	"font-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func pages(built fs.FS) http.Handler {
	files := http.FileServerFS(built)
	_, missing := fs.Stat(built, "index.html")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if missing != nil && r.URL.Path == "/" {
			http.Error(w, "This build of Turnout has the commands and the API, but no pages. "+
				"`make run` builds the whole app.", http.StatusOK)
			return
		}
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		files.ServeHTTP(w, r)
	})
}

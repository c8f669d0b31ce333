// Package frontend holds the built web pages.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var dist embed.FS

// Pages returns the researcher's pages. It is empty until `make build` has built them.
func Pages() fs.FS {
	pages, _ := fs.Sub(dist, "dist/app") // fails only on a malformed path
	return pages
}

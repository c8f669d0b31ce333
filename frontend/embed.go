// Package frontend holds the built web pages.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var dist embed.FS

// Pages returns the researcher's pages. It is empty until `make build` has built them.
func Pages() fs.FS { return built("dist/app") }

// ParticipantPages returns the participants' pages, which share no code with the researcher's.
func ParticipantPages() fs.FS { return built("dist/participant") }

func built(folder string) fs.FS {
	pages, _ := fs.Sub(dist, folder) // fails only on a malformed path
	return pages
}

// Package api owns the researcher's HTTP interface, which the window and the browser share. A handler turns a
// request into calls of the packages below, which hold the logic. The domain adds routes of its own.
package api

import (
	"io/fs"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"turnout/backend/connection"
	"turnout/backend/experiment"
	"turnout/backend/library"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/published"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/backend/study"
	"turnout/backend/study/participant"
)

// Parts holds the parts of the backend that the handlers call.
type Parts struct {
	Version string
	Domain  run.Domain
	// DomainRoutes adds the routes that only the domain has. It may be nil.
	DomainRoutes func(*Server)

	Store       *store.Store
	Library     *library.Library
	Connections *connection.Registry
	Runs        *run.Runner
	Experiments *experiment.Runner
	Studies     *study.Runner
	Listeners   *participant.Listeners
	Lab         *participant.Lab
}

// Shell holds what differs between the window and the browser.
type Shell struct {
	Pages fs.FS
	// ChooseFile opens the system's save dialog, and returns "" if it is dismissed. It is nil in a browser.
	ChooseFile func(suggestedName string) (string, error)
}

// Server holds the routes, and the state that their handlers share.
type Server struct {
	Parts
	Shell
	api huma.API
	mux *http.ServeMux

	lastComparison lastComparison
	lastTuning     lastTuning
}

// Handler serves the API and the pages. During a lab session it serves only the participants' pages.
// On a network listener, wrap it in Guard.
func Handler(parts Parts, shell Shell) http.Handler {
	s := newServer(parts, shell)
	s.mux.Handle("/", pages(shell.Pages))
	return recoverPanics(parts.Lab.Gate(s.mux))
}

// Document returns the OpenAPI document, from which the frontend's types are generated.
// Of the parts, it needs only the version, the domain and its routes.
func Document(parts Parts) *huma.OpenAPI {
	return newServer(parts, Shell{}).api.OpenAPI()
}

func newServer(parts Parts, shell Shell) *Server {
	config := huma.DefaultConfig("Turnout", parts.Version)
	// The docs page would load scripts from the internet.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	schemas := published.Schemas("#/components/schemas/", parts.Domain)
	schemas.RegisterTypeAlias(reflect.TypeFor[expr.Expression](), reflect.TypeFor[string]())
	schemas.RegisterTypeAlias(reflect.TypeFor[pipeline.Template](), reflect.TypeFor[string]())
	config.Components.Schemas = schemas
	config.Transformers = []huma.Transformer{rewordValidationError}

	s := &Server{Parts: parts, Shell: shell, mux: http.NewServeMux()}
	s.api = humago.New(s.mux, config)
	s.appRoutes()
	s.dataRoutes()
	s.runRoutes()
	s.approvalRoutes()
	s.measureRoutes()
	s.traceRoutes()
	s.experimentRoutes()
	s.pipelineRoutes()
	s.personaRoutes()
	s.connectionRoutes()
	s.exportRoutes()
	s.studyRoutes()
	// A parallel step's output may hold merged findings, so the frontend needs their type.
	s.PublishSchema("x-merged-finding", reflect.TypeFor[pipeline.MergedFinding]())
	if parts.DomainRoutes != nil {
		parts.DomainRoutes(s)
	}
	return s
}

// PublishSchema adds a type that no route names to the OpenAPI document, under an extension such as "x-review".
func (s *Server) PublishSchema(extension string, t reflect.Type) {
	document := s.api.OpenAPI()
	if document.Extensions == nil {
		document.Extensions = map[string]any{}
	}
	document.Extensions[extension] = document.Components.Schemas.Schema(t, true, "")
}

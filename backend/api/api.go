// Package api owns the researcher's HTTP interface. Each handler decodes,
// calls one function, and encodes. The window and the browser share it.
package api

import (
	"context"
	"io/fs"
	"net/http"
	"reflect"
	"strings"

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

// Parts is what the handlers call.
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

// Shell is what differs between the window and the browser.
type Shell struct {
	Pages fs.FS
	// ChooseFile opens the system's save dialog, and returns "" if it is dismissed. It is nil in a browser.
	ChooseFile func(suggestedName string) (string, error)
}

// Server is the API while its routes are added and served.
type Server struct {
	Parts
	Shell
	api huma.API
	mux *http.ServeMux

	lastComparison lastComparison
}

// Handler serves the API and the pages or, in a lab session, the participants' pages alone.
// On a network listener, wrap it in Guard.
func Handler(parts Parts, shell Shell) http.Handler {
	s := newServer(parts, shell)
	s.mux.Handle("/", pages(shell.Pages))
	return recovering(parts.Lab.Gate(s.mux))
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
	config.Transformers = []huma.Transformer{withoutEchoes}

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

type (
	byID struct {
		ID string `path:"id"`
	}
	withBody[T any] struct{ Body T }
	byIDWith[T any] struct {
		ID   string `path:"id"`
		Body T
	}
	nothing = struct{}
)

func operation(pattern, summary string) huma.Operation {
	method, route, _ := strings.Cut(pattern, " ")
	return huma.Operation{
		Method: method, Path: route, Summary: summary, OperationID: huma.GenerateOperationID(method, route, nothing{}),
	}
}

// Handle registers a handler whose result is the response's body.
func Handle[In, Out any](s *Server, pattern, summary string, handle func(context.Context, *In) (Out, error)) {
	register(s, operation(pattern, summary), handle)
}

// register is Handle for an operation that was adjusted first.
func register[In, Out any](s *Server, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*withBody[Out], error) {
		out, err := handle(ctx, in)
		return &withBody[Out]{out}, statusError(err)
	})
}

// act registers a handler that has no result.
func act[In any](s *Server, pattern, summary string, handle func(context.Context, *In) error) {
	huma.Register(s.api, operation(pattern, summary), func(ctx context.Context, in *In) (*nothing, error) {
		return nil, statusError(handle(ctx, in))
	})
}

package api

import (
	"context"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/library"
)

// These are the shapes of request that many routes share.
type (
	byID struct {
		ID string `path:"id"`
	}
	byName struct {
		Name string `path:"name"`
	}
	byNameWith[T any] struct {
		Name string `path:"name"`
		Body T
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

// register does what Handle does, for an operation whose settings the caller has changed.
func register[In, Out any](s *Server, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*withBody[Out], error) {
		out, err := handle(ctx, in)
		return &withBody[Out]{out}, statusError(err)
	})
}

// handleAction registers a handler whose response has no body.
func handleAction[In any](s *Server, pattern, summary string, handle func(context.Context, *In) error) {
	huma.Register(s.api, operation(pattern, summary), func(ctx context.Context, in *In) (*nothing, error) {
		return nil, statusError(handle(ctx, in))
	})
}

// handleLargeBody registers a handler whose request holds a library file.
func handleLargeBody[In, Out any](s *Server, pattern, summary string, handle func(context.Context, *In) (Out, error)) {
	register(s, largeOperation(pattern, summary), handle)
}

func largeOperation(pattern, summary string) huma.Operation {
	large := operation(pattern, summary)
	large.MaxBodyBytes = 2 * library.MaxFileBytes // JSON's escapes may double the file's size
	return large
}

package api

import (
	"context"
	"crypto/sha256"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/codec"
)

// answersKeptFor is how long a repeated request gets the first one's answer.
const answersKeptFor = time.Hour

// idempotencyKey is the context's key for the request's Idempotency-Key header.
type idempotencyKey struct{}

// handleCreate registers a handler that creates something, or that costs money. Requests that are the same, and have
// the same Idempotency-Key header, are handled once and get one answer. A request with no such header is always new.
func handleCreate[In, Out any](s *Server, pattern, summary string, handle func(context.Context, *In) (Out, error)) {
	registerOnce(s, operation(pattern, summary), handle)
}

// handleLargeCreate is handleCreate for a request that holds a library file.
func handleLargeCreate[In, Out any](s *Server, pattern, summary string, handle func(context.Context, *In) (Out, error)) {
	registerOnce(s, largeOperation(pattern, summary), handle)
}

func registerOnce[In, Out any](s *Server, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		next(huma.WithValue(ctx, idempotencyKey{}, ctx.Header("Idempotency-Key")))
	})
	var answers sync.Map // from a request's hash to the function that gives its answer
	register(s, op, func(ctx context.Context, in *In) (none Out, _ error) {
		key := ctx.Value(idempotencyKey{})
		if key == "" {
			return handle(ctx, in)
		}
		request, err := codec.Marshal([]any{key, in})
		if err != nil {
			return none, err
		}
		hash := sha256.Sum256(request)
		answer, _ := answers.LoadOrStore(hash, sync.OnceValues(func() (Out, error) {
			// The work goes on if the client leaves, so that its second try finds the answer and not half of the work.
			out, err := handle(context.WithoutCancel(ctx), in)
			if err != nil {
				answers.Delete(hash)
				return none, err
			}
			time.AfterFunc(answersKeptFor, func() { answers.Delete(hash) })
			return out, nil
		}))
		return answer.(func() (Out, error))()
	})
}

package api

import (
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/store"
)

var statuses = map[fault.Code]int{
	fault.Invalid:  http.StatusBadRequest,
	fault.NotFound: http.StatusNotFound,
	fault.Conflict: http.StatusConflict,
	fault.Stopped:  http.StatusBadGateway,
	fault.Failed:   http.StatusBadGateway,
	fault.Internal: http.StatusInternalServerError,
}

func statusError(err error) error {
	if err == nil {
		return nil
	}
	err = store.ExplainSQL(err)
	status := statuses[fault.CodeOf(err)]
	problem := &handlerError{huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: err.Error()}}
	if failed := orchestrator.InnermostStep(err); failed != nil {
		problem.Errors = []*huma.ErrorDetail{{Location: "steps." + failed.Step, Message: failed.Cause.Error()}}
	}
	return problem
}

// handlerError is an error from one of Turnout's handlers. Its detail is a whole message already, so it has a type of
// its own, which rewordValidationError leaves alone.
type handlerError struct{ huma.ErrorModel }

// rewordValidationError edits the errors that huma writes. It removes the values that huma repeats from the
// request, because one may be an API key, and it puts all the details into one readable message.
func rewordValidationError(ctx huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok {
		if problem.Status == http.StatusRequestEntityTooLarge {
			problem.Detail = fmt.Sprintf("what was sent is over this request's limit of %d MB; shorten or split it",
				ctx.Operation().MaxBodyBytes>>20)
		}
		for _, detail := range problem.Errors {
			detail.Value = nil
			problem.Detail += "; " + detail.Location + ": " + detail.Message
		}
	}
	return body, nil
}

// writeError sends an error from outside a huma handler, in the same JSON shape as huma's errors.
func writeError(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = codec.WriteLine(w, huma.NewError(status, message)) // this fails only if the client has gone
}

// recoverPanics turns a handler's panic into an error response. The window calls the handler without an
// http.Server, so nothing else would keep a panic from ending the program.
func recoverPanics(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			cause := recover()
			// An http.Server recovers from this one itself, and closes the connection.
			hasServer := r.Context().Value(http.ServerContextKey) != nil
			if cause == http.ErrAbortHandler && hasServer { //nolint:errorlint // as net/http compares it
				panic(cause)
			}
			if cause != nil {
				writeError(w, http.StatusInternalServerError, fmt.Sprint("Turnout met a fault of its own: ", cause))
			}
		}()
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

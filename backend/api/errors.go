package api

import (
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/codec"
	"turnout/backend/fault"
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
	return huma.NewError(statuses[fault.CodeOf(err)], err.Error())
}

// withoutEchoes keeps a refused request, which may hold a key, out of the error that refuses it,
// and puts that error in plain words.
func withoutEchoes(_ huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok {
		var limit int
		if n, _ := fmt.Sscanf(problem.Detail, "request body is too large limit=%d", &limit); n == 1 {
			problem.Detail = fmt.Sprintf("what was sent is over this request's limit of %d MB; shorten or split it",
				limit>>20)
		}
		for _, detail := range problem.Errors {
			detail.Value = nil
			problem.Detail += "; " + detail.Location + ": " + detail.Message
		}
	}
	return body, nil
}

// refuse answers outside a huma handler, in the same shape.
func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = codec.WriteLine(w, huma.NewError(status, message)) // the client has gone
}

// recovering keeps a handler's panic from ending the window.
func recovering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			cause := recover()
			if cause == http.ErrAbortHandler &&
				r.Context().Value(http.ServerContextKey) != nil { //nolint:errorlint // as net/http compares it
				panic(cause)
			}
			if cause != nil {
				refuse(w, http.StatusInternalServerError, fmt.Sprint("Turnout met a fault of its own: ", cause))
			}
		}()
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

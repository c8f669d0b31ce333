// Package participant owns everything that participants can reach: an HTTP handler that has none of the researcher's
// routes, the listeners that serve it, and the lab session.
package participant

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/study"
)

const (
	maxBodyBytes                  = 256 << 10
	shortestSecret, longestSecret = 22, 128
)

// The pages load nothing from elsewhere, and no other site can frame them.
const contentPolicy = "default-src 'self'; img-src 'self' data:; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// Requests are limited by session and not by IP address, because a tunnel gives everyone the same address.
// Visitors who have not consented share one limit, so a flood of them cannot slow down a participant.
const (
	sessionRate, sessionBurst       = 5, 80 // requests a second, and requests at once
	visitorRate, visitorBurst       = 200, 4000
	refusalRate, refusalBurst       = 1, 500
	withdrawalRate, withdrawalBurst = 0.2, 20 // withdrawals are slow, as each rewrites the database
)

var errTooFast = errors.New("Too many requests. Please wait a moment.")

// request is the body of any of a participant's requests.
type request struct {
	Terms  string   `json:"terms"`
	Number int      `json:"number"`
	Values []string `json:"values"`
	PIN    string   `json:"pin"`
}

// server is the participants' HTTP handler. Its identify function says which study and visitor a request is for.
type server struct {
	studies  *study.Runner
	identify func(*http.Request) (id string, who study.Visitor, err error)
	mux      *http.ServeMux

	visitors, refusals, withdrawals *rate.Limiter
	sessions                        sync.Map // *rate.Limiter by participant
}

// Handler serves one study to participants, and answers 404 to any path that is not theirs.
func Handler(studies *study.Runner, id string, pages fs.FS) http.Handler {
	return remoteHandler(studies, id, pages, remoteVisitor)
}

func remoteHandler(studies *study.Runner, id string, pages fs.FS, identify func(*http.Request) (study.Visitor, error)) *server {
	s := newServer(studies, pages, func(r *http.Request) (string, study.Visitor, error) {
		visitor, err := identify(r)
		return id, visitor, err
	})
	s.mux.Handle("GET /mark", serveMark(id))
	return s
}

func remoteVisitor(r *http.Request) (study.Visitor, error) {
	secret, query := r.Header.Get("X-Session"), r.URL.Query()
	if len(secret) < shortestSecret || len(secret) > longestSecret {
		return study.Visitor{}, study.VisibleError("Send a random secret of 22 to 128 characters as X-Session.")
	}
	link := study.ProlificIDs{
		Participant: query.Get("PROLIFIC_PID"), Study: query.Get("STUDY_ID"), Submission: query.Get("SESSION_ID"),
	}
	return study.Visitor{Secret: secret, Prolific: link}, nil
}

func newServer(studies *study.Runner, pages fs.FS, identify func(*http.Request) (string, study.Visitor, error)) *server {
	s := &server{
		studies: studies, identify: identify, mux: http.NewServeMux(),
		visitors: rate.NewLimiter(visitorRate, visitorBurst), refusals: rate.NewLimiter(refusalRate, refusalBurst),
		withdrawals: rate.NewLimiter(withdrawalRate, withdrawalBurst),
	}
	s.mux.Handle("/", files(pages))
	s.route("GET /session", func(ctx context.Context, session *study.Session, _ request) (study.Page, error) {
		return session.Page(ctx)
	})
	s.route("POST /session/consent", func(ctx context.Context, session *study.Session, in request) (study.Page, error) {
		return session.Consent(ctx, in.Terms)
	})
	s.route("POST /session/answer", func(ctx context.Context, session *study.Session, in request) (study.Page, error) {
		return session.Answer(ctx, in.Number, in.Values)
	})
	s.route("POST /session/refuse", func(ctx context.Context, session *study.Session, _ request) (study.Page, error) {
		if !s.refusals.Allow() {
			return study.Page{}, errTooFast
		}
		return session.Refuse(ctx)
	})
	s.route("POST /session/withdraw", func(ctx context.Context, session *study.Session, _ request) (study.Page, error) {
		limit := s.withdrawals
		if !session.Joined() { // strangers must not use up the participants' limit
			limit = s.refusals
		}
		if !limit.Allow() {
			return study.Page{}, errTooFast
		}
		return session.Withdraw(ctx)
	})
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy": contentPolicy, "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff",
		"Cache-Control": "no-store", "X-Robots-Tag": "noindex",
	} {
		w.Header().Set(name, value)
	}
	s.mux.ServeHTTP(w, r)
}

func files(pages fs.FS) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		switch info, err := fs.Stat(pages, name); {
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			http.NotFound(w, r)
		case err != nil && r.URL.Path == "/":
			http.Error(w, "This build of Turnout has no pages. `make build` builds them.", http.StatusOK)
		case err != nil || info.IsDir():
			http.NotFound(w, r)
		default:
			http.ServeFileFS(w, r, pages, name)
		}
	}
}

func (s *server) route(pattern string, handle func(context.Context, *study.Session, request) (study.Page, error)) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		page, err := s.visit(w, r, handle)
		reply(w, page, err)
	})
}

func (s *server) visit(
	w http.ResponseWriter, r *http.Request, handle func(context.Context, *study.Session, request) (study.Page, error),
) (study.Page, error) {
	// Finish the request even if the browser disconnects, so that an answer is never half stored.
	ctx := context.WithoutCancel(r.Context())
	in, err := decode(w, r)
	if err != nil {
		return study.Page{}, err
	}
	id, who, err := s.identify(r)
	if err != nil {
		return study.Page{}, err
	}
	session, err := s.studies.Session(ctx, id, who)
	if fault.CodeOf(err) == fault.NotFound {
		page := who.DeletedPage()
		page.Lab = who.InLab
		return page, nil
	}
	if err != nil {
		return study.Page{}, err
	}
	if !s.limiter(session.Participant()).Allow() {
		return study.Page{}, errTooFast
	}
	page, err := handle(ctx, session, in)
	page.Lab = who.InLab
	return page, err
}

func (s *server) limiter(participant string) *rate.Limiter {
	if participant == "" {
		return s.visitors
	}
	limiter, _ := s.sessions.LoadOrStore(participant, rate.NewLimiter(sessionRate, sessionBurst))
	return limiter.(*rate.Limiter)
}

func decode(w http.ResponseWriter, r *http.Request) (in request, err error) {
	switch {
	case r.Method != http.MethodPost:
		return in, nil
	case r.ContentLength > maxBodyBytes:
		return in, &http.MaxBytesError{Limit: maxBodyBytes}
	}
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes)).Decode(&in); err != nil {
		return in, fmt.Errorf("%w: %w", study.VisibleError("The request could not be read"), err)
	}
	return in, nil
}

// reply writes a response. It passes on an error's text only if that was worded for participants, because any other
// error might name a model or a run.
func reply(w http.ResponseWriter, body any, err error) {
	status, message := http.StatusOK, ""
	switch {
	case err == nil:
	case errors.As(err, new(*http.MaxBytesError)):
		status, message = http.StatusRequestEntityTooLarge, "That is too long. Please shorten it."
	case errors.Is(err, errTooFast):
		status, message = http.StatusTooManyRequests, errTooFast.Error()
		w.Header().Set("Retry-After", "5")
	case errors.As(err, new(study.VisibleError)):
		status, message = http.StatusBadRequest, err.Error()
	case fault.CodeOf(err) == fault.NotFound:
		status, message = http.StatusGone, "This study has closed."
	default:
		status, message = http.StatusServiceUnavailable, "The study could not answer just now. What you gave earlier is safe."
		log.Println("turnout: a participant's request failed:", err)
	}
	if message != "" {
		body = map[string]string{"message": message}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = codec.WriteLine(w, body) // an error means that the client has gone
}

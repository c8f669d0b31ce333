// Package modeltest owns a fake model server for tests and benchmarks. It speaks OpenAI's, Gemini's, Anthropic's and
// Ollama's protocols, and its replies are scripted.
package modeltest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"turnout/backend/model"
)

// Request is what the server was sent, in the same form for every protocol.
type Request struct {
	Protocol    string // "openai", "gemini", "anthropic" or "ollama"
	Responses   bool   // it came to OpenAI's Responses API
	Model       string // the id, without a connection
	Key         string
	System      string
	User        string // every user turn, joined by blank lines
	Schema      json.RawMessage
	Tools       []string // names
	ToolResults []string
	MaxTokens   int
	Context     int    // in tokens; only Ollama is asked for one
	Tier        string // the service tier that was asked for
	Body        []byte // as it was sent
}

// Response tells the server how to answer. With the zero value, it sends JSON that fits the request's schema, or a
// line of text if the request has no schema.
type Response struct {
	Text      string
	ToolCalls []model.ToolCall
	// Finish makes the reply billed but unusable: model.Truncated, model.Blocked or model.Empty.
	Finish  model.Class
	Served  string // the model version, if not the one asked for
	Tier    string // the service tier, if not the one asked for
	NoUsage bool
	// InputTokens replaces the count of the prompt.
	InputTokens int64

	// Status sends an HTTP error in the protocol's form, with Text as its message.
	Status int
	// Body is sent as it is, with Status or else 200.
	Body   string
	Header http.Header
	Delay  time.Duration
	// Cut closes the connection without an answer.
	Cut bool
}

// Hook scripts the answer to each request. It is called concurrently.
type Hook func(Request) Response

// Delivered counts the replies that the server wrote, and their tokens.
type Delivered struct {
	Replies                   int
	InputTokens, OutputTokens int64
}

// Handler is the fake server. Its zero value answers every request validly.
type Handler struct {
	Hook Hook
	// Forget turns off the recording of requests, for long benchmarks.
	Forget bool

	mu        sync.Mutex
	requests  []Request
	delivered Delivered
}

// Requests returns the generation requests so far, in the order of arrival.
func (h *Handler) Requests() []Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.requests)
}

// Delivered returns the server's own count of what it would bill.
func (h *Handler) Delivered() Delivered {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.delivered
}

// protocol is one provider's wire format.
type protocol interface {
	read(r *http.Request, body []byte) (Request, error)
	reply(response Response, inputTokens, outputTokens int64) object
	failure(status int, message string) object
	models() object
}

type object = map[string]any

// ModelID is the one model that the server lists. The server also answers requests for any other model.
const ModelID = "fake-model"

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var format protocol = openAI{}
	if strings.Contains(r.URL.Path, "/v1beta/") {
		format = gemini{}
	} else if r.Header.Get("Anthropic-Version") != "" {
		format = anthropic{}
	} else if strings.HasPrefix(r.URL.Path, "/api/") {
		format = ollama{}
	} else if strings.HasSuffix(r.URL.Path, "/responses") {
		format = responses{}
	}
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Path == "/api/show" {
		write(w, http.StatusOK, ollama{}.show())
		return
	}
	if r.Method == http.MethodGet {
		write(w, http.StatusOK, format.models())
		return
	}
	body, _ := io.ReadAll(r.Body) // a cut body fails to parse below
	request, err := format.read(r, body)
	if err != nil {
		write(w, http.StatusBadRequest, format.failure(http.StatusBadRequest, err.Error()))
		return
	}
	request.Body, request.Tier = body, tierIn(body)
	if !h.Forget {
		h.mu.Lock()
		h.requests = append(h.requests, request)
		h.mu.Unlock()
	}

	var response Response
	if h.Hook != nil {
		response = h.Hook(request)
	}
	if response.Delay > 0 {
		select {
		case <-time.After(response.Delay):
		case <-r.Context().Done():
			return
		}
	}
	h.answer(w, format, request, response)
}

func (h *Handler) answer(w http.ResponseWriter, format protocol, request Request, response Response) {
	for name, values := range response.Header {
		w.Header()[name] = values
	}
	switch {
	case response.Cut:
		panic(http.ErrAbortHandler)
	case response.Body != "":
		w.WriteHeader(max(response.Status, http.StatusOK))
		_, _ = io.WriteString(w, response.Body)
		return
	case response.Status > http.StatusOK:
		write(w, response.Status,
			format.failure(response.Status, strings.TrimSpace(http.StatusText(response.Status)+" "+response.Text)))
		return
	}

	response.Tier = cmp.Or(response.Tier, request.Tier)
	if response.Served == "" {
		response.Served = request.Model
	}
	if response.Text == "" && response.ToolCalls == nil && response.Finish == "" {
		response.Text = "A scripted reply."
		if request.Schema != nil {
			response.Text = Instance(request.Schema)
		}
	}
	input := tokens(append([]string{request.System, request.User}, request.ToolResults...)...)
	input = cmp.Or(response.InputTokens, input)
	output := tokens(response.Text)
	h.mu.Lock()
	h.delivered.Replies++
	h.delivered.InputTokens += input
	h.delivered.OutputTokens += output
	h.mu.Unlock()
	write(w, http.StatusOK, format.reply(response, input, output))
}

func tierIn(body []byte) string {
	var sent struct {
		OpenAI string `json:"service_tier"`
		Gemini string `json:"serviceTier"`
	}
	_ = json.Unmarshal(body, &sent) // the protocol has read it already
	return sent.OpenAI + sent.Gemini
}

// tokens counts one token for every four bytes, and at least one.
func tokens(texts ...string) int64 {
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	return int64(size/4 + 1)
}

func write(w http.ResponseWriter, status int, body object) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}

package openai

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

// testbed is a provider behind a Caller, with a fake server on loopback.
type testbed struct {
	*modeltest.Handler
	t        *testing.T
	provider *Provider
	endpoint *model.Endpoint
	calls    int

	mu      sync.Mutex
	arrived []*http.Request
}

// newTestbed serves at a path, which may have a query. The hook may be nil.
func newTestbed(t *testing.T, path string, hook modeltest.Hook) *testbed {
	b := &testbed{Handler: &modeltest.Handler{Hook: hook}, t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b.mu.Lock()
		b.arrived = append(b.arrived, r.Clone(context.Background()))
		b.mu.Unlock()
		b.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b.provider = New(server.URL+path, modeltest.Key)
	b.endpoint = model.NewEndpoint(b.provider, model.Limits{})
	return b
}

// as makes the provider follow the rules for another address. Its requests still go to the fake server.
func (b *testbed) as(address string) *testbed {
	b.provider.address = parseAddress(address)
	return b
}

func (b *testbed) Endpoint(context.Context, string) (*model.Endpoint, error) { return b.endpoint, nil }

func (b *testbed) try(request model.Request) (*model.Call, error) {
	b.calls++
	caller := model.Caller{Journal: &modeltest.Journal{}, Endpoints: b, Retry: model.Retry{FirstWait: time.Millisecond}}
	return caller.Call(b.t.Context(), strconv.Itoa(b.calls), request, 0)
}

func (b *testbed) call(request model.Request) *model.Call {
	b.t.Helper()
	call, err := b.try(request)
	if err != nil {
		b.t.Fatalf("%v; last sent %s", err, b.last())
	}
	return call
}

func (b *testbed) last() string {
	requests := b.Requests()
	return string(requests[len(requests)-1].Body)
}

// wantSent checks the last request. A part that starts with ! must be absent.
func (b *testbed) wantSent(parts ...string) {
	b.t.Helper()
	for _, part := range parts {
		if text, absent := strings.CutPrefix(part, "!"); strings.Contains(b.last(), text) == absent {
			b.t.Errorf("want %s in %s", part, b.last())
		}
	}
}

func (b *testbed) wantRequests(n int) {
	b.t.Helper()
	if got := len(b.Requests()); got != n {
		b.t.Errorf("%d requests were sent, not %d", got, n)
	}
}

func always(response modeltest.Response) modeltest.Hook {
	return func(modeltest.Request) modeltest.Response { return response }
}

// refusing answers with the refusal if the rule holds, and else with a valid reply.
func refusing(refusal modeltest.Response, rule func(modeltest.Request) bool) modeltest.Hook {
	return func(request modeltest.Request) modeltest.Response {
		if rule(request) {
			return refusal
		}
		return modeltest.Response{}
	}
}

func has(text string) func(modeltest.Request) bool {
	return func(request modeltest.Request) bool { return bytes.Contains(request.Body, []byte(text)) }
}

func ask(id string) model.Request {
	return model.Request{
		Model: "any/" + id, System: "Be brief.", Messages: []model.Message{{Role: model.FromUser, Parts: []string{"hi"}}},
	}
}

func withSchema(request model.Request) model.Request {
	request.Schema = json.RawMessage(`{"type":"object","required":["verdict"],"properties":{"verdict":{"type":"string"}}}`)
	return request
}

func withTools(request model.Request) model.Request {
	request.Tools = []model.Tool{{Name: "tax"}}
	return request
}

// answered continues a request with a reply and the results of its tools. The reply is first stored and read again.
func answered(t *testing.T, request model.Request, reply *model.Reply) model.Request {
	var stored model.Reply
	encoded, err := json.Marshal(reply)
	if err := errors.Join(err, json.Unmarshal(encoded, &stored)); err != nil || !bytes.Equal(stored.Native, reply.Native) {
		t.Fatalf("%s was stored as %s, which changes the next call's key (%v)", reply.Native, stored.Native, err)
	}
	request.Messages = append(slices.Clip(request.Messages),
		model.Message{Role: model.FromModel, Parts: []string{stored.Text}, ToolCalls: stored.ToolCalls, Native: stored.Native})
	for _, call := range stored.ToolCalls {
		request.Messages = append(request.Messages, model.Message{Role: model.FromTool, Parts: []string{"42"}, Answers: &call})
	}
	return request
}

func failureIn(err error) model.Failure {
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		return *failure
	}
	return model.Failure{}
}

// saying returns a reply whose message has the given fields.
func saying(fields string) modeltest.Response {
	return modeltest.Response{Body: `{"choices":[{"message":{` + fields + `}}],"usage":{"prompt_tokens":9,"completion_tokens":5}}`}
}

// serving returns the address of a server that answers every request alike.
func serving(t *testing.T, response modeltest.Response) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(response.Status)
		_, _ = io.WriteString(w, response.Body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

package ollama_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/model/ollama"
)

func ask(text string, maxTokens int) model.Request {
	return model.Request{
		Model: "ollama/small", MaxTokens: maxTokens, Messages: []model.Message{say(model.FromUser, text)},
	}
}

func say(role model.Role, text string) model.Message {
	return model.Message{Role: role, Parts: []string{text}}
}

// lastSent makes a call that must succeed, and returns what the server got.
func lastSent(
	t *testing.T, provider *ollama.Provider, server *modeltest.Handler, request model.Request,
) modeltest.Request {
	t.Helper()
	if _, err := provider.Generate(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	sent := server.Requests()
	return sent[len(sent)-1]
}

func TestACallForbidsCuttingAndSetsNoSamplingOfItsOwn(t *testing.T) {
	server := modeltest.New(t, nil)
	sent := lastSent(t, ollama.New(server.URL+"/v1", ""), server.Handler, ask("hi", 500))
	want := `{"model":"small","messages":[{"role":"user","content":"hi"}],` +
		`"options":{"num_ctx":8192,"num_predict":500},"stream":false,"truncate":false,"shift":false}`
	if string(sent.Body) != want {
		t.Errorf("sent %s", sent.Body)
	}
}

func TestTheContextGrowsAsNeededButNeverShrinksOrPassesTheModelsLimit(t *testing.T) {
	server := modeltest.New(t, nil)
	provider := ollama.New(server.URL, "")
	for _, c := range []struct{ words, maxTokens, want int }{
		{10, 500, 8192}, {2000, 2000, 8192}, {10, 8192, 16384}, {10, 500, 16384}, {15_000, 500, 32768},
		{10, 200_000, modeltest.ContextTokens},
	} {
		sent := lastSent(t, provider, server.Handler, ask(strings.Repeat("word ", c.words), c.maxTokens))
		if sent.Context != c.want {
			t.Errorf("%+v: asked for %d", c, sent.Context)
		}
	}
	other := ask("hi", 500)
	other.Model = "ollama/other"
	if sent := lastSent(t, provider, server.Handler, other); sent.Context != 8192 {
		t.Errorf("another model is asked for %d", sent.Context)
	}
}

func TestAPromptWithMoreTokensThanEstimatedGetsALargerContext(t *testing.T) {
	server := modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		if len(request.User) > request.Context {
			return modeltest.Response{Status: 400, Text: "the input length exceeds the context length"}
		}
		return modeltest.Response{}
	})
	sent := lastSent(t, ollama.New(server.URL, ""), server.Handler, ask(strings.Repeat("qzx", 4000), 500))
	if sent.Context != 16384 || len(server.Requests()) != 2 {
		t.Errorf("asked for %d, in %d requests", sent.Context, len(server.Requests()))
	}
}

func TestAContextThatMemoryCouldNotHoldIsNotAskedForAgain(t *testing.T) {
	server := modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		if request.Context > 8192 {
			return modeltest.Response{Status: 500, Text: "model requires more system memory"}
		}
		return modeltest.Response{}
	})
	provider := ollama.New(server.URL, "")
	_, err := provider.Generate(t.Context(), ask("hi", 30_000))
	if err == nil || !strings.Contains(err.Error(), "lower the agent's max_tokens") {
		t.Error(err)
	}
	lastSent(t, provider, server.Handler, ask("hi", 500))
}

func TestASchemaIsEnforcedOnlyOnceTheModelIsDoneWithItsTools(t *testing.T) {
	server := modeltest.New(t, nil)
	provider := ollama.New(server.URL, "")
	call := model.ToolCall{Name: "tax", Arguments: "{}"}
	asked := model.Message{Role: model.FromModel, ToolCalls: []model.ToolCall{call}}
	result := model.Message{Role: model.FromTool, Parts: []string{"1"}, Answers: &call}
	for name, c := range map[string]struct {
		later    []model.Message
		enforced bool
	}{
		"at first":         {nil, false},
		"after a tool":     {[]model.Message{asked, result}, false},
		"at the last turn": {[]model.Message{asked, result, say(model.FromUser, "Answer now.")}, true},
		"in a repair":      {[]model.Message{say(model.FromModel, "Prose."), say(model.FromUser, "Again.")}, true},
	} {
		request := ask("hi", 500)
		request.Tools, request.Schema = []model.Tool{{Name: "tax"}}, json.RawMessage(`{"properties":{"owed":{}}}`)
		request.Messages = append(request.Messages, c.later...)
		sent := lastSent(t, provider, server.Handler, request)
		if (sent.Schema != nil) != c.enforced || !strings.Contains(sent.System, "- owed") || len(sent.Tools) != 1 {
			t.Errorf("%s: sent %s", name, sent.Body)
		}
	}
}

func TestThinkingGoesBackWithItsToolCall(t *testing.T) {
	server := modeltest.New(t, func(modeltest.Request) modeltest.Response {
		return modeltest.Response{
			Body: `{"message":{"thinking":"hm","tool_calls":[{"function":{"name":"tax"}}]},"done":true}`,
		}
	})
	provider, request := ollama.New(server.URL, ""), ask("hi", 500)
	reply, err := provider.Generate(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	request.Messages = append(request.Messages,
		model.Message{Role: model.FromModel, ToolCalls: reply.ToolCalls, Native: reply.Native})
	if sent := lastSent(t, provider, server.Handler, request); !strings.Contains(string(sent.Body), `"thinking":"hm"`) {
		t.Errorf("sent %s", sent.Body)
	}
}

// behind puts a proxy before the fake server, so that a test can script the response to /api/tags.
func behind(t *testing.T, tags func(http.ResponseWriter) bool) (*ollama.Provider, *modeltest.Handler) {
	handler := &modeltest.Handler{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/tags" || !tags(w) {
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return ollama.New(server.URL, ""), handler
}

func TestAServerThatIsNotOllamaIsSpokenToInOpenAIsProtocol(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
	}{
		{404, `{"detail":"Not Found"}`},
		{200, `{"models":[{"name":"m"}],"object":"list","data":[{"id":"m"}]}`}, // as llama.cpp does
		{200, `{"error":"Unexpected endpoint"}`},
		{200, "<html>"}, {302, ""}, {403, ""}, {501, ""},
	} {
		provider, server := behind(t, func(w http.ResponseWriter) bool {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
			return true
		})
		sent := lastSent(t, provider, server, ask("hi", 500))
		ids, err := provider.Models(t.Context())
		if sent.Protocol != "openai" || provider.OneAtATime() || err != nil ||
			!slices.Equal(ids, []string{modeltest.ModelID}) {
			t.Errorf("%+v: spoke %s, and listed %v (%v)", c, sent.Protocol, ids, err)
		}
	}
}

func TestAnOllamaThatIsDownIsNotTakenForAnotherServer(t *testing.T) {
	var up atomic.Bool
	provider, server := behind(t, func(w http.ResponseWriter) bool {
		if !up.Load() {
			w.WriteHeader(http.StatusBadGateway)
		}
		return !up.Load()
	})
	_, err := provider.Generate(t.Context(), ask("hi", 500))
	if failure, ok := errors.AsType[*model.Failure](err); !ok || failure.Class != model.Temporary {
		t.Fatal(err)
	}
	up.Store(true)
	if sent := lastSent(t, provider, server, ask("hi", 500)); sent.Protocol != "ollama" {
		t.Errorf("spoke %s", sent.Protocol)
	}
}

func TestOllamaIsToldWhereAListMustEnd(t *testing.T) {
	provider, server := behind(t, func(http.ResponseWriter) bool { return false })
	request := ask("hi", 100)
	request.Schema = []byte(`{"type":"object","properties":{"rows":{"type":"array","x-mostItems":4,"items":{"type":"string"}}}}`)
	if sent := lastSent(t, provider, server, request); !strings.Contains(string(sent.Schema), `"maxItems":4`) {
		t.Errorf("it was sent %s", sent.Schema)
	}
}

func TestTheDefaultCapIsLargeOnlyForAModelThatThinks(t *testing.T) {
	fake := &modeltest.Handler{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/show" {
			fake.ServeHTTP(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		shown := `{"capabilities":["completion"]}`
		if strings.Contains(string(body), "thinker") {
			shown = `{"capabilities":["completion","thinking"]}`
		}
		_, _ = io.WriteString(w, shown)
	}))
	defer server.Close()
	for _, c := range []struct {
		model           string
		maxTokens, want int
	}{{"small", model.DefaultMaxTokens, 8192}, {"thinker", model.DefaultMaxTokens, 25_000}, {"small", 20_000, 0}} {
		request := model.Request{Model: "ollama/" + c.model, MaxTokens: c.maxTokens}
		if form := ollama.New(server.URL, "").FirstForm(t.Context(), &request); form.MaxTokens != c.want {
			t.Errorf("%+v: %+v", c, form)
		}
	}
}

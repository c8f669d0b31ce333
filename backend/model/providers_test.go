package model_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/anthropic"
	"turnout/backend/model/gemini"
	"turnout/backend/model/modeltest"
	"turnout/backend/model/ollama"
	"turnout/backend/model/openai"
)

var protocols = []string{"openai", "gemini", "anthropic", "ollama"}

func connect(t testing.TB, protocol, url string) model.Provider {
	t.Helper()
	if protocol == "ollama" {
		return ollama.New(url, modeltest.Key)
	}
	open := gemini.Open
	if protocol == "anthropic" {
		open = anthropic.Open
	} else if protocol != "gemini" {
		return openai.New(url+"/v1", modeltest.Key)
	}
	connected, err := open(t.Context(), url, modeltest.Key)
	if err != nil {
		t.Fatal(err)
	}
	return connected
}

func onAll(t *testing.T, test func(t *testing.T, protocol string)) {
	for _, protocol := range protocols {
		t.Run(protocol, func(t *testing.T) { test(t, protocol) })
	}
}

func answering(t *testing.T, protocol string, response modeltest.Response) (model.Provider, *modeltest.Server) {
	server := modeltest.New(t, func(modeltest.Request) modeltest.Response { return response })
	return connect(t, protocol, server.URL), server
}

func serving(t testing.TB, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestARequestArrivesWholeWithItsPropertiesInOrder(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		provider, server := answering(t, protocol, modeltest.Response{})
		request := ask("")
		request.System, request.Messages[0].Parts = "Say \"é\" <b>\n", []string{"one, ", "two"}
		request.Schema = json.RawMessage(`{"type":"object","required":["why","answer"],` +
			`"properties":{"why":{"type":"string"},"answer":{"type":"integer"}}}`)
		reply, err := provider.Generate(t.Context(), request)
		if err != nil || reply.Text != `{"answer":1,"why":"text"}` || reply.Served != "gpt-6-luna" ||
			*reply.Tokens.Input != server.Delivered().InputTokens {
			t.Fatalf("%+v, %v", reply, err)
		}
		got := server.Requests()[0]
		if got.Protocol != protocol || got.Key != modeltest.Key || !strings.HasPrefix(got.System, request.System) ||
			got.User != "one, two" || got.MaxTokens != 1000 ||
			!strings.Contains(string(got.Schema), `"properties":{"why":{"type":"string"},"answer"`) {
			t.Errorf("sent %s", got.Body)
		}
		if strings.Count(string(got.Body), `"messages"`)+strings.Count(string(got.Body), `"contents"`) != 1 {
			t.Errorf("the conversation is not sent exactly once: %s", got.Body)
		}
	})
}

func TestAReplyThatIsNoObjectComesBackAsItsSchemaSays(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		provider, _ := answering(t, protocol, modeltest.Response{})
		request := ask("hi")
		request.Schema = json.RawMessage(`{"type":"array","items":{"const":"a"}}`)
		if reply, err := provider.Generate(t.Context(), request); err != nil || reply.Text != `["a"]` {
			t.Errorf("%+v, %v", reply, err)
		}
	})
}

func TestToolCallsGoBackWithTheirResults(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		provider, server := answering(t, protocol, modeltest.Response{
			ToolCalls: []model.ToolCall{{Name: "tax", Arguments: `{"income":5}`}, {Name: "tax", Arguments: "{}"}},
		})
		request := ask("hi")
		request.Tools = []model.Tool{
			{Name: "tax", Parameters: json.RawMessage(`{"type":"object","properties":{"income":{"type":"number"}}}`)},
		}
		reply, err := provider.Generate(t.Context(), request)
		if err != nil || len(reply.ToolCalls) != 2 || reply.ToolCalls[0].Arguments != `{"income":5}` {
			t.Fatalf("%+v, %v", reply, err)
		}
		request.Messages = append(request.Messages,
			model.Message{Role: model.FromModel, ToolCalls: reply.ToolCalls, Native: reply.Native},
			model.Message{Role: model.FromTool, Parts: []string{"1"}, Answers: &reply.ToolCalls[0]},
			model.Message{Role: model.FromTool, Parts: []string{"2"}, Answers: &reply.ToolCalls[1]})
		_, _ = provider.Generate(t.Context(), request)

		got := server.Requests()[1]
		mark := map[string]string{
			"gemini": `"thoughtSignature":"c2lnbmVk"`, "openai": `"tool_call_id":"c0001`, "ollama": `"tool_name":"tax"`,
			"anthropic": `"tool_use_id":"toolu_`,
		}[protocol]
		if !slices.Equal(got.Tools, []string{"tax"}) || !slices.Equal(got.ToolResults, []string{"1", "2"}) ||
			strings.Count(string(got.Body), mark) != 2 {
			t.Errorf("sent %s", got.Body)
		}
		if (protocol == "gemini" || protocol == "anthropic") && strings.Count(string(got.Body), `"role"`) != 3 {
			t.Errorf("the results are not in one turn: %s", got.Body)
		}
	})
}

func TestEachModelIsSentOnlyWhatItTakes(t *testing.T) {
	for _, c := range []struct {
		protocol, id, thinking string
		tools                  bool
		want, absent           string
		warns                  bool
	}{
		{"openai", "llama3", "", false, `"temperature":0,`, "reasoning_effort", false},
		{"openai", "llama3", "", true, `"max_tokens":1000`, "max_completion_tokens", false},
		{"openai", "o3-mini", "", false, `"max_completion_tokens":1000`, "temperature", true},
		{"openai", "gpt-6-luna", "", false, `"temperature":0,`, `"max_tokens"`, true},
		{"openai", "gpt-6-luna", "", true, `"reasoning_effort":"none"`, `"max_tokens"`, true},
		{"openai", "gpt-6-luna", "high", false, `"reasoning_effort":"high"`, "temperature", true},
		{"ollama", "qwen3", "", false, `"temperature":0}`, `"think"`, false},
		{"ollama", "qwen3", "none", false, `"think":false`, `"tools"`, false},
		{"ollama", "gpt-oss", "High", true, `"think":"high"`, `"parameters":null`, false},
		{"gemini", "gemini-3.1-flash-lite", "low", false, `"thinkingLevel":"LOW"`, "ontinuation", false},
	} {
		provider, server := answering(t, c.protocol, modeltest.Response{})
		request := ask("hi")
		request.Model, request.Thinking, request.Temperature = "any/"+c.id, c.thinking, new(0.0)
		if c.tools {
			request.Tools = []model.Tool{{Name: "tax"}}
		}
		call, err := callerOn(provider, model.Limits{}).Call(t.Context(), "step", request, 0)
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		if body := string(server.Requests()[0].Body); !strings.Contains(body, c.want) || strings.Contains(body, c.absent) ||
			(len(call.Warnings) > 0) != c.warns {
			t.Errorf("%+v: sent %s, warned %q", c, body, call.Warnings)
		}
	}
}

// The OpenAI SDK omits empty content, rounds a temperature, and refuses the names of retired models.
func TestWhatTheOpenAISDKDropsIsSentAllTheSame(t *testing.T) {
	for want, change := range map[string]func(*model.Request){
		`"role":"assistant","content":""`: func(r *model.Request) {
			r.Messages = append(r.Messages, model.Message{Role: model.FromModel, ToolCalls: []model.ToolCall{{Name: "tax"}}})
		},
		`"temperature":0.123456789012,`: func(r *model.Request) { r.Temperature = new(0.123456789012) },
		`"model":"ada"`:                 func(r *model.Request) { r.Model = "local/ada" },
	} {
		provider, server := answering(t, "openai", modeltest.Response{})
		request := ask("hi")
		change(&request)
		if _, err := provider.Generate(t.Context(), request); err != nil {
			t.Fatalf("%s: %v", want, err)
		}
		sent := server.Requests()
		if len(sent) != 1 || !strings.Contains(string(sent[0].Body), want) ||
			sent[0].Key != modeltest.Key || sent[0].User != "hi" {
			t.Errorf("want %s in one request; sent %+v", want, sent)
		}
	}
}

func TestOnlyModelsThatWriteAreListed(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		provider, _ := answering(t, protocol, modeltest.Response{})
		if ids, err := provider.Models(t.Context()); err != nil || !slices.Equal(ids, []string{modeltest.ModelID}) {
			t.Errorf("%v, %v", ids, err)
		}
	})
}

func TestFieldsAreDescribedWhereAServerOnlyEnforcesTheSchema(t *testing.T) {
	for _, c := range []struct {
		protocol, id string
		described    bool
	}{
		{"ollama", "qwen3", true}, {"ollama", "gpt-4-imitation", true}, {"openai", "lab/Model-8B", true},
		{"openai", "gpt-oss-20b", true},
		{"openai", "gpt-6-luna", false}, {"openai", "my-deployment", false},
		{"openai", "google/gemini-3.8-flash", false}, {"gemini", "any", false},
	} {
		provider, server := answering(t, c.protocol, modeltest.Response{})
		request := ask("hi")
		request.Model = "any/" + c.id
		request.Schema = json.RawMessage(`{"required":["why"],"properties":{"why":{"type":"string","description":"The reason"}}}`)
		caller := callerOn(provider, model.Limits{})
		for _, replayed := range []bool{false, true} {
			call, err := caller.Call(t.Context(), "step", request, 0)
			if err != nil {
				t.Fatal(err)
			}
			sent := server.Requests()[0]
			if strings.Contains(sent.System, "- why (text): The reason") != c.described || sent.Schema == nil {
				t.Errorf("%+v: sent %s", c, sent.Body)
			}
			if call.Replayed != replayed || call.Request.System != sent.System || call.FieldsDescribed != c.described {
				t.Errorf("%+v: kept %+v, with the system prompt %q", c, call, call.Request.System)
			}
		}
	}
}

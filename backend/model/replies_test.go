package model_test

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

// reading is what a provider should make of an answer.
type reading struct {
	status int
	// tokens are input, output, thinking and cached, with ? for unknown; empty where no reply came.
	tokens string
	class  model.Class
	text   bool
	wait   float64
}

func checkReading(t *testing.T, protocol string, response modeltest.Response, want reading) {
	t.Helper()
	response.Status = cmp.Or(response.Status, want.status)
	provider, _ := answering(t, protocol, response)
	reply, err := provider.Generate(t.Context(), ask("hi"))

	got := reading{status: want.status, class: classOf(err)}
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		got.wait = failure.WaitSeconds
		if failure.Unbilled != (response.Status >= 400 || failure.Status >= 400) { // the status may stand in the body
			t.Errorf("unbilled is %t for HTTP %d", failure.Unbilled, response.Status)
		}
	} else if err != nil {
		t.Fatalf("an error with no class: %v", err)
	}
	if reply != nil {
		var counts []string
		for _, count := range []*int64{
			reply.Tokens.Input, reply.Tokens.Output, reply.Tokens.Thinking, reply.Tokens.Cached,
		} {
			if counts = append(counts, "?"); count != nil {
				counts[len(counts)-1] = fmt.Sprint(*count)
			}
		}
		got.tokens, got.text = strings.Join(counts, " "), reply.Text != ""
	}
	if got != want {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
}

func TestRecordedRepliesAreReadRightly(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/data/replies/*.json")
	if len(files) == 0 {
		t.Skip("the recorded replies are not in ../shared/data/replies, beside the repository")
	}
	want := map[string]reading{
		"gemini-plain":             {tokens: "14 1 0 0", text: true},
		"gemini-structured":        {tokens: "161 21 51 0", text: true},
		"gemini-thinking":          {tokens: "15 1 72 0", text: true},
		"gemini-cached":            {tokens: "3520 2 42 3512", text: true},
		"gemini-tool-call":         {tokens: "348 10 40 0"},
		"gemini-truncated":         {tokens: "15 0 2 0", class: model.Truncated},
		"gemini-blocked":           {tokens: "14 0 0 0", class: model.Blocked},
		"gemini-429-minute":        {status: 429, class: model.RateLimit, wait: 48},
		"gemini-bad-key":           {status: 400, class: model.BadKey},
		"openai-plain":             {tokens: "8 9 0 0", text: true},
		"openai-structured":        {tokens: "92 15 0 0", text: true},
		"openai-thinking":          {tokens: "7 23 64 0", text: true},
		"openai-cached":            {tokens: "4020 4 0 4012", text: true},
		"openai-tool-call":         {tokens: "71 12 0 0"},
		"openai-truncated":         {tokens: "79 1 0 0", text: true, class: model.Truncated},
		"openai-refusal":           {tokens: "79 12 0 0", class: model.Blocked},
		"openai-bad-key":           {status: 401, class: model.BadKey},
		"compat-ollama-structured": {tokens: "136 15 ? 0", text: true},
		"compat-gemini-tool-call":  {tokens: "35 12 62 0"},
		"compat-openrouter-429":    {status: 429, class: model.RateLimit},
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".json")
		t.Run(name, func(t *testing.T) {
			body, err := os.ReadFile(file)
			if _, known := want[name]; err != nil || !known {
				t.Fatalf("no reading is expected of this file (%v)", err)
			}
			protocol, _, _ := strings.Cut(name, "-")
			checkReading(t, protocol, modeltest.Response{Body: string(body)}, want[name])
		})
	}
}

func geminiQuota(ids ...string) string {
	return `{"error":{"code":429,"message":"check your plan and billing","details":[{"violations":[{"quotaId":"` +
		strings.Join(ids, `"},{"quotaId":"`) + `"}]},{"retryDelay":"7s"}]}}`
}

func openAIUsage(usage string) string {
	return `{"choices":[{"message":{"content":"a"},"finish_reason":"stop"}],"usage":` + usage + `}`
}

// madeUp are bodies that no server was recorded sending.
var madeUp = []struct {
	name, body string
	want       reading
}{
	{"gemini minute quota", geminiQuota("RequestsPerMinute"), reading{status: 429, class: model.RateLimit, wait: 7}},
	{
		"gemini daily quota", geminiQuota("RequestsPerMinute", "GenerateRequestsPerDayPerProjectPerModel-FreeTier"),
		reading{status: 429, class: model.OutOfQuota},
	},
	{
		"gemini bad key", `{"error":{"code":400,"details":[{"reason":"API_KEY_INVALID"}]}}`,
		reading{status: 400, class: model.BadKey},
	},
	{"gemini error in a 200", `{"error":{"code":503,"message":"busy"}}`, reading{class: model.Temporary}},
	{
		"gemini blocked prompt", `{"promptFeedback":{"blockReason":"SAFETY"}}`,
		reading{tokens: "? ? ? ?", class: model.Blocked},
	},
	{
		"gemini new reason", `{"candidates":[{"content":{"parts":[{"text":"a"}]},"finishReason":"NEW"}]}`,
		reading{tokens: "? ? ? ?", text: true, class: model.Unfinished},
	},
	{
		"gemini disabled account", `{"candidates":[{"finishReason":"PUP_LIMITED_DISABLED"}]}`,
		reading{tokens: "? ? ? ?", class: model.BadKey},
	},
	{"gemini thoughts alone",
		`{"candidates":[{"content":{"parts":[{"text":"hm","thought":true}]},"finishReason":"STOP"}],` +
			`"usageMetadata":{"promptTokenCount":5,"toolUsePromptTokenCount":2,"thoughtsTokenCount":3}}`,
		reading{tokens: "7 0 3 0", class: model.Empty}},
	{"gemini odd shape", `{"candidates":["a"]}`, reading{class: model.Temporary}},
	{
		"ollama thinking", `{"message":{"content":"a","thinking":"hm"},"done":true,"prompt_eval_count":5,"eval_count":9}`,
		reading{tokens: "5 9 ? 0", text: true},
	},
	{
		"ollama not done", `{"message":{"content":"aaaa"},"done":false}`,
		reading{tokens: "? ? ? ?", text: true, class: model.Unfinished},
	},
	{"ollama error in a 200", `{"error":"the runner stopped"}`, reading{class: model.Temporary}},
	{
		"ollama out of memory", `{"error":"model requires more system memory (9 GiB) than is available (4 GiB)"}`,
		reading{status: 500, class: model.Rejected},
	},
	{
		"openai rate limit", `{"error":{"message":"slow","code":"rate_limit_exceeded"}}`,
		reading{status: 429, class: model.RateLimit},
	},
	{
		"openai no credit", `{"error":{"message":"pay","type":"insufficient_quota","code":"credit_balance_exhausted"}}`,
		reading{status: 429, class: model.OutOfQuota},
	},
	{
		"openai spend limit", `{"error":{"message":"pay","code":"project_spend_limit_exceeded"}}`,
		reading{status: 429, class: model.OutOfQuota},
	},
	{"openai error in a 200", `{"error":{"message":"busy","code":429}}`, reading{class: model.RateLimit}},
	{
		"openai moderation", `{"error":{"message":"flagged","code":403,"metadata":{"reasons":["violence"]}}}`,
		reading{status: 403, class: model.Blocked},
	},
	{"openai error as text", `{"error":"no such model"}`, reading{status: 404, class: model.UnknownModel}},
	{
		"openai broken off", `{"choices":[{"message":{"content":"a"},"finish_reason":"error"}]}`,
		reading{class: model.Temporary},
	},
	{
		"openai zero usage", openAIUsage(`{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0}`),
		reading{tokens: "? ? ? ?", text: true},
	},
	{"openai input alone", openAIUsage(`{"prompt_tokens":5}`), reading{tokens: "5 ? ? 0", text: true}},
	{
		"openai negative usage", openAIUsage(`{"prompt_tokens":5,"completion_tokens":-9}`),
		reading{tokens: "? ? ? ?", text: true},
	},
	{
		"openai end of a stream", openAIUsage(`{"prompt_tokens":5,"completion_tokens":2}`) + "\n\ndata: [DONE]\n\n",
		reading{tokens: "5 2 0 0", text: true},
	},
	{
		"openai odd cache writes",
		openAIUsage(`{"prompt_tokens":5,"completion_tokens":2,"prompt_tokens_details":{"cache_write_tokens":{}}}`),
		reading{tokens: "5 2 0 0", text: true},
	},
	{
		"openai content in parts", `{"choices":[{"message":{"content":[{"type":"text","text":"a"}]}}]}`,
		reading{tokens: "? ? ? ?", text: true},
	},
	{"openai content of no known kind", `{"choices":[{"message":{"content":{"a":1}}}]}`, reading{class: model.Temporary}},
	{
		"openai thinking outside",
		openAIUsage(`{"prompt_tokens":5,"completion_tokens":2,"total_tokens":37,` +
			`"completion_tokens_details":{"reasoning_tokens":30}}`),
		reading{tokens: "5 2 30 0", text: true},
	},
}

func TestMadeUpRepliesAreReadRightly(t *testing.T) {
	for _, c := range madeUp {
		t.Run(c.name, func(t *testing.T) {
			checkReading(t, strings.Fields(c.name)[0], modeltest.Response{Body: c.body}, c.want)
		})
	}
}

func TestAllProvidersSortCommonFaultsAlike(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		for status, class := range map[int]model.Class{
			400: model.Rejected, 401: model.BadKey, 402: model.OutOfQuota, 404: model.UnknownModel, 408: model.Temporary,
			429: model.RateLimit, 503: model.Temporary,
		} {
			checkReading(t, protocol, modeltest.Response{}, reading{status: status, class: class})
			checkReading(t, protocol, modeltest.Response{Body: "<html>"}, reading{status: status, class: class})
		}
		for _, garbled := range []modeltest.Response{
			{Cut: true}, {Body: `{"choi`}, {Body: "{}"}, {Body: "null"}, {Body: "[]"}, {Body: " "},
		} {
			checkReading(t, protocol, garbled, reading{class: model.Temporary})
		}
		for _, class := range []model.Class{model.Truncated, model.Blocked, model.Empty} {
			if protocol == "ollama" && class == model.Blocked {
				continue // Ollama has no filter
			}
			checkReading(t, protocol, modeltest.Response{Finish: class}, reading{tokens: "3 1 0 0", class: class})
		}
		checkReading(t, protocol, modeltest.Response{NoUsage: true}, reading{tokens: "? ? ? ?", text: true})
		for header, wait := range map[string]float64{
			"3": 3, "0.5": 0.5, "NaN": 0, "-1": 0, "Mon, 02 Jan 2006 15:04:05 GMT": 0,
		} {
			checkReading(t, protocol, modeltest.Response{Header: http.Header{"Retry-After": {header}}},
				reading{status: 429, class: model.RateLimit, wait: wait})
		}
	})
}

func TestCacheWritesAreCounted(t *testing.T) {
	provider, _ := answering(t, "openai", modeltest.Response{
		Body: openAIUsage(`{"prompt_tokens":9,"completion_tokens":1,"prompt_tokens_details":{"cache_write_tokens":7}}`),
	})
	if reply, err := provider.Generate(t.Context(), ask("hi")); err != nil || reply.CacheWrites != 7 {
		t.Errorf("%+v, %v", reply, err)
	}
}

func FuzzAnyBodyIsAUsableReplyOrAFailure(f *testing.F) {
	for _, c := range madeUp {
		f.Add(c.body, c.want.status > 0)
	}
	var response atomic.Pointer[modeltest.Response]
	server := modeltest.New(f, func(modeltest.Request) modeltest.Response { return *response.Load() })
	server.Forget = true
	var providers []model.Provider
	for _, protocol := range protocols {
		providers = append(providers, connect(f, protocol, server.URL))
	}
	f.Fuzz(func(t *testing.T, body string, refused bool) {
		response.Store(&modeltest.Response{Body: body, Status: map[bool]int{true: 429}[refused]})
		for _, provider := range providers {
			reply, err := provider.Generate(t.Context(), ask("hi"))
			if err != nil && classOf(err) == "" || err == nil && (refused || reply.Text == "" && reply.ToolCalls == nil) {
				t.Errorf("%+v, %v", reply, err)
			}
		}
	})
}

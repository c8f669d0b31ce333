package openai

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

// onQuirk runs a test with a response of the project's own, and again with the shared file of that name.
func onQuirk(t *testing.T, name string, own modeltest.Response, test func(*testing.T, modeltest.Response)) {
	t.Run("own", func(t *testing.T) { test(t, own) })
	t.Run(name, func(t *testing.T) {
		const folder = "../../../../shared/data/quirks/"
		if _, err := os.Stat(folder); err != nil {
			t.Skip("the servers' quirks are not in ../shared/data/quirks, beside the repository")
		}
		var quirk struct {
			Status int
			Body   json.RawMessage
		}
		file, err := os.ReadFile(folder + name + ".json")
		if err != nil || json.Unmarshal(file, &quirk) != nil {
			t.Fatalf("%s cannot be read: %v", name, err)
		}
		test(t, modeltest.Response{Status: quirk.Status, Body: string(quirk.Body)})
	})
}

func refusal(status int, body string) modeltest.Response {
	return modeltest.Response{Status: status, Body: body}
}

// wantForm checks that a request ends up in a form, and that the next one starts in it.
func wantForm(b *testbed, request model.Request, want model.Form) {
	b.t.Helper()
	first := b.call(request)
	searched := len(b.Requests())
	if second := b.call(request); first.Form != want || second.Form != want || first.UnknownAttempts() > 0 {
		b.t.Errorf("the forms are %+v and %+v, after %+v", first.Form, second.Form, first.Retries)
	}
	b.wantRequests(searched + 1)
}

func TestARefusedSchemaGoesIntoThePrompt(t *testing.T) {
	test := func(t *testing.T, quirk modeltest.Response) {
		b := newTestbed(t, "/v1", refusing(quirk, has(`"json_schema"`)))
		wantForm(b, withSchema(ask("m")), model.Form{Schema: model.SchemaJSON})
		b.wantSent(`"response_format":{"type":"json_object"}`, `\"verdict\"`)
	}
	onQuirk(t, "no-json-schema", refusal(200, `{"error":"response_format is unavailable"}`), test)
	onQuirk(t, "too-many-unions", refusal(422, `{"detail":[{"loc":["body","response_format"],"msg":"Too complex"}]}`), test)
}

func TestTheCapIsSentUnderTheNameThatTheServerTakes(t *testing.T) {
	own := refusal(400, `{"error":{"message":"No.","code":"unsupported_parameter","param":"max_tokens"}}`)
	onQuirk(t, "max-tokens-refused", own, func(t *testing.T, quirk modeltest.Response) {
		for id, refused := range map[string]string{"my-model": `"max_tokens"`, "gpt-5": `"max_completion_tokens"`} {
			b := newTestbed(t, "/v1", refusing(quirk, has(refused)))
			wantForm(b, ask(id), model.Form{OtherCapName: true})
			b.wantSent(`tokens":32000`)
		}
	})
}

func TestARequestOverAMinutesLimitIsNeverRepeated(t *testing.T) {
	own := refusal(429, `{"error":{"message":"Request too large: Limit 8000, Requested 9000.","code":"rate_limit_exceeded"}}`)
	onQuirk(t, "request-over-minute-limit", own, func(t *testing.T, quirk modeltest.Response) {
		b := newTestbed(t, "/v1", refusing(quirk, func(r modeltest.Request) bool { return 1500+r.MaxTokens > 8000 }))
		wantForm(b, ask("m"), model.Form{MaxTokens: 4096})

		b = newTestbed(t, "/v1", always(quirk))
		if _, err := b.try(ask("m")); fault.CodeOf(err) != fault.Failed || !strings.Contains(err.Error(), "max_tokens") {
			t.Error(err)
		}
		var caps []int
		for _, request := range b.Requests() {
			caps = append(caps, request.MaxTokens)
		}
		if len(slices.Compact(slices.Clone(caps))) != len(caps) {
			t.Errorf("sent the caps %v", caps)
		}
	})
}

func TestSpentCreditPausesAtOnce(t *testing.T) {
	own := refusal(402, `{"error":{"message":"This needs more credits, or fewer max_tokens: you asked for 32000.","code":402}}`)
	onQuirk(t, "credit-spent-400", own, func(t *testing.T, quirk modeltest.Response) {
		b := newTestbed(t, "/v1", always(quirk))
		if _, err := b.try(withSchema(ask("m"))); fault.CodeOf(err) != fault.Stopped || failureIn(err).Class != model.OutOfQuota {
			t.Error(err)
		}
		b.wantRequests(1)
	})
}

func firstTime() func(modeltest.Request) bool {
	var seen atomic.Bool
	return func(modeltest.Request) bool { return !seen.Swap(true) }
}

func TestAWaitInTheBodyIsKept(t *testing.T) {
	own := refusal(429, `{"message":"Slow down, and try again in 44s."}`)
	onQuirk(t, "gemini-compat-429-list", own, func(t *testing.T, quirk modeltest.Response) {
		quirk.Body = strings.Replace(quirk.Body, "44s", "0.044s", 1) // so that the test need not wait
		call := newTestbed(t, "/v1", refusing(quirk, firstTime())).call(ask("m"))
		if got := call.Retries[0]; got.Class != model.RateLimit || got.WaitSeconds != 0.044 ||
			strings.Contains(got.Message, "{") {
			t.Errorf("%+v", got)
		}
	})
}

func TestAReplyThatFailedOnTheServerIsAskedForAgainInTheSameForm(t *testing.T) {
	test := func(t *testing.T, quirk modeltest.Response) {
		b := newTestbed(t, "/v1", refusing(quirk, firstTime()))
		if call := b.call(withSchema(ask("m"))); call.Form != (model.Form{}) || call.UnknownAttempts() != 1 {
			t.Errorf("%+v", call)
		}
		b.wantRequests(2)
	}
	onQuirk(t, "json-validate-failed", refusal(400, `{"error":{"message":"Bad function call.","code":"tool_use_failed"}}`), test)
	for _, body := range []string{
		`{"choices":[{"message":{"content":"{"},"error":{"code":502,"message":"Upstream died"}}]}`,
		`{"choices":[{"message":{"content":"{"},"finish_reason":"error"}]}`,
		`{"choices":[{"message":{"content":"{"},"finish_reason":"insufficient_system_resource"}]}`,
		`{"choices":[],"usage":{"prompt_tokens":5},"error":"Upstream died"}`,
	} {
		test(t, refusal(200, body))
	}
}

func TestAnAnswerInTheReasoningIsUsedOnlyAsJSON(t *testing.T) {
	own := saying(`"content":null,"reasoning":"So: {\"verdict\": \"pass\"}"`)
	onQuirk(t, "answer-in-reasoning", own, func(t *testing.T, quirk modeltest.Response) {
		b := newTestbed(t, "/v1", always(quirk))
		call := b.call(withSchema(ask("m")))
		if text := call.Reply.Text; !json.Valid([]byte(text)) || !strings.Contains(text, "pass") || call.Usage.Thinking != nil {
			t.Errorf("%+v", call.Reply)
		}
		if _, err := b.try(ask("m")); failureIn(err).Class != model.Empty {
			t.Errorf("free text: %v", err)
		}
	})
}

func TestFreeTextHasNoThinking(t *testing.T) {
	own := saying(`"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm."}]},{"type":"text","text":"Keep cash."}]`)
	onQuirk(t, "think-in-free-text", own, func(t *testing.T, quirk modeltest.Response) {
		call := newTestbed(t, "/v1", always(quirk)).call(ask("m"))
		if call.Reply.Text != "Keep cash." || call.Usage.Thinking != nil {
			t.Errorf("%+v", call.Reply)
		}
	})
}

func TestArgumentsMayBeAnObject(t *testing.T) {
	own := saying(`"tool_calls":[{"function":{"name":"tax","arguments":{"wages":85000}}}]`)
	onQuirk(t, "tool-arguments-object", own, func(t *testing.T, quirk modeltest.Response) {
		call := newTestbed(t, "/v1", always(quirk)).call(withTools(ask("m")))
		var got struct{ Wages int }
		if err := json.Unmarshal([]byte(call.Reply.ToolCalls[0].Arguments), &got); err != nil || got.Wages != 85000 {
			t.Errorf("%+v, %v", call.Reply, err)
		}
	})
}

// toolTurn sends a request with tools, which gets the given reply, and then sends the tools' results.
func toolTurn(t *testing.T, first modeltest.Response, then modeltest.Hook) (*testbed, model.Request) {
	b := newTestbed(t, "/v1", func(request modeltest.Request) modeltest.Response {
		if len(request.ToolResults) == 0 {
			return first
		}
		return then(request)
	})
	request := withTools(ask("m"))
	request = answered(t, request, b.call(request).Reply)
	b.call(request)
	return b, request
}

const taxCall = `"tool_calls":[{"id":"a","function":{"name":"tax","arguments":"{}"}}]`

func TestReasoningGoesBackWithAToolsResult(t *testing.T) {
	own := saying(`"reasoning_content":"I need the tax.",` + taxCall)
	onQuirk(t, "tool-reasoning-echo", own, func(t *testing.T, quirk modeltest.Response) {
		b, _ := toolTurn(t, quirk, always(modeltest.Response{}))
		b.wantSent(`}}],"reasoning_content":"I need the tax."}`, `!"reasoning"`, "!extra_content")
	})
}

func TestASignatureGoesBackWithItsToolCall(t *testing.T) {
	const signature = `"extra_content":{"google":{"thought_signature":"c2ln"}}`
	own := saying(`"tool_calls":[{"function":{"name":"a"}},{"function":{"name":"tax"},` + signature + `}]`)
	onQuirk(t, "tool-signature-echo", own, func(t *testing.T, quirk modeltest.Response) {
		b, _ := toolTurn(t, quirk, always(modeltest.Response{}))
		b.wantSent(`"},`+signature+`}]`, "!reasoning")
	})
}

func TestAListOfModelsMayHaveAnyShape(t *testing.T) {
	list := func(t *testing.T, response modeltest.Response) ([]string, error) {
		return New(serving(t, response), "").Models(t.Context())
	}
	onQuirk(t, "models-bare-list", refusal(200, `["a/b"]`), func(t *testing.T, quirk modeltest.Response) {
		if ids, err := list(t, quirk); err != nil || !slices.Equal(ids, []string{"a/b"}) {
			t.Errorf("%v, %v", ids, err)
		}
	})
	for body, want := range map[string]string{
		`{"data":[{"id":"a","name":"A","created":"now"},{"id":7},null,"b"]}`: "a b",
		`{"models":[{"name":"a"}]}`:      "a",
		`{"result":{"data":["a"]}}`:      "a",
		`{"object":"list","data":null}`:  "",
		`{"data":null,"error":"Broken"}`: "the server failed (HTTP 200: Broken)",
	} {
		ids, err := list(t, refusal(200, body))
		if got := strings.Join(ids, " ") + failureIn(err).Message; got != want {
			t.Errorf("%s gave %q", body, got)
		}
	}
}

func TestAzuresQueryAndKeyGoWithEveryRequest(t *testing.T) {
	b := newTestbed(t, "/openai/deployments/mine/?api-version=2025-04-01-preview", refusing(useResponses, chatWithTools))
	b.call(ask("m"))
	b.call(withTools(ask("m")))
	b.wantSent(`"model":"mine"`)
	if _, err := b.provider.Models(t.Context()); err != nil {
		t.Fatal(err)
	}
	const chat = "/openai/deployments/mine/chat/completions"
	for i, path := range []string{chat, chat, "/openai/responses", "/openai/deployments/mine/models"} {
		got := b.arrived[i]
		if got.RequestURI != path+"?api-version=2025-04-01-preview" ||
			got.Header.Get("Api-Key") != modeltest.Key || got.Header.Get("Authorization") != "" {
			t.Errorf("sent %s with %v", got.RequestURI, got.Header)
		}
	}
}

func TestADeploymentWithoutAVersionIsToldSo(t *testing.T) {
	onQuirk(t, "azure-api-version", refusal(404, `{"message":"Not found"}`), func(t *testing.T, quirk modeltest.Response) {
		_, err := newTestbed(t, "/openai/deployments/mine", always(quirk)).try(ask("m"))
		if got := failureIn(err); got.Class != model.UnknownModel || !strings.Contains(got.Message, "?api-version=") {
			t.Error(err)
		}
	})
}

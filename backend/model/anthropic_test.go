package model_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

const haiku = "anthropic/claude-haiku-5-5"

// callThrough makes a call as a run does, so that the provider's first form and the ladder apply.
func callThrough(t *testing.T, provider model.Provider, request model.Request) *model.Call {
	t.Helper()
	call, err := callerOn(provider, model.Limits{}).Call(t.Context(), "step", request, 0)
	if err != nil {
		t.Fatal(err)
	}
	return call
}

// setting is a row of a table of what a model is sent, for an agent with a temperature of 0.
type setting struct {
	id, thinking, want, absent, warning string
}

func checkSettings(t *testing.T, protocol string, rows []setting) {
	for _, c := range rows {
		provider, server := answering(t, protocol, modeltest.Response{})
		request := ask("hi")
		request.Model, request.Thinking, request.MaxTokens = protocol+"/"+c.id, c.thinking, 16000
		if c.thinking == "" || strings.Contains(c.want+c.absent, "temperature") {
			request.Temperature = new(0.0)
		}
		warned := strings.Join(callThrough(t, provider, request).Warnings, " ")
		if body := string(server.Requests()[0].Body); !strings.Contains(body, c.want) || strings.Contains(body, c.absent) ||
			!strings.Contains(warned, c.warning) || c.warning == "" && warned != "" {
			t.Errorf("%+v: sent %s, warned %q", c, body, warned)
		}
	}
}

func TestEachClaudeIsSentOnlyWhatItTakes(t *testing.T) {
	checkSettings(t, "anthropic", []setting{
		{"claude-haiku-4-5-20251001", "", `"temperature":0`, "thinking", ""},
		{"claude-opus-4-20250514", "", `"temperature":0`, "thinking", ""},
		{"claude-3-5-haiku-latest", "", `"temperature":0`, "thinking", ""},
		{"deepseek-flash", "", `"temperature":0`, "thinking", ""},
		{"claude-opus-4-7", "", `"max_tokens":16000`, "temperature", "temperature was not sent"},
		{"claude-sonnet-5", "", `"max_tokens":16000`, "temperature", "temperature was not sent"},
		{"claude-haiku-4-5", "none", `"temperature":0,"thinking":{"type":"disabled"}`, "effort", ""},
		{"claude-haiku-4-5", "low", `{"type":"enabled","budget_tokens":2048}`, "temperature", "temperature was not sent"},
		{"claude-haiku-4-5", "max", `"budget_tokens":12000`, "effort", ""},
		{"claude-sonnet-4-6", "xhigh", `"effort":"high"`, "budget", "does not take xhigh"},
		{"claude-sonnet-5-5", "XHigh", `{"type":"adaptive"},"output_config":{"effort":"xhigh"}`, "budget", ""},
		{"claude-haiku-5-5", "minimal", `"effort":"low"`, "disabled", "does not take minimal"},
		{"claude-haiku-5-5", "none", `{"type":"disabled"}`, "effort", ""},
		{"claude-sonnet-5-5", "none", `{"type":"between_tools"}`, "effort", ""},
		{"claude-opus-5-5", "none", `"effort":"low"`, "disabled", "does not take none"},
		{"claude-fable-5", "none", `"effort":"low"`, "disabled", "does not take none"},
	})
}

func TestThinkingIsLeftOffWhereTheCapHasNoRoomForItsBudget(t *testing.T) {
	provider, server := answering(t, "anthropic", modeltest.Response{})
	request := ask("hi")
	request.Model, request.Thinking = "anthropic/claude-haiku-4-5", "high"
	call := callThrough(t, provider, request)
	if body := string(server.Requests()[0].Body); strings.Contains(body, "thinking") || len(call.Warnings) != 1 {
		t.Errorf("sent %s, warned %q", body, call.Warnings)
	}
}

func TestTheSystemPromptIsMarkedForClaudesCacheUnlessTheServerRefuses(t *testing.T) {
	const mark = `"system":[{"type":"text","text":"Be brief.","cache_control":{"type":"ephemeral"}}]`
	server := modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		if strings.Contains(string(request.Body), "cache_control") {
			return modeltest.Response{Status: 400, Text: "system.0.cache_control: Extra inputs are not permitted"}
		}
		return modeltest.Response{}
	})
	call := callThrough(t, connect(t, "anthropic", server.URL+"/v1/"), ask("hi"))
	if sent := server.Requests(); len(sent) != 2 || !strings.Contains(string(sent[0].Body), mark) ||
		call.Form != (model.Form{NoCacheMarks: true}) {
		t.Errorf("the form is %+v after %d requests; the first was %s", call.Form, len(sent), sent[0].Body)
	}
}

func nullableFields(count int) json.RawMessage {
	var fields, names []string
	for i := range count {
		fields, names = append(fields, fmt.Sprintf(`"f%d":{"type":["number","null"]}`, i)), append(names, fmt.Sprintf(`"f%d"`, i))
	}
	return json.RawMessage(
		`{"type":"object","properties":{` + strings.Join(fields, ",") + `},"required":[` + strings.Join(names, ",") + `]}`)
}

func TestASchemaThatClaudeCannotEnforceGoesIntoThePromptAtOnce(t *testing.T) {
	for _, c := range []struct {
		name   string
		schema json.RawMessage
		want   model.SchemaForm
	}{
		{haiku, nullableFields(16), ""},
		{haiku, nullableFields(17), model.SchemaPrompt},
		{haiku, json.RawMessage(`{"type":"object","additionalProperties":{"type":"number"}}`), model.SchemaPrompt},
		{"anthropic/claude-3-5-haiku-latest", nullableFields(1), model.SchemaPrompt},
	} {
		provider, server := answering(t, "anthropic", modeltest.Response{})
		request := ask("hi")
		request.Model, request.Schema = c.name, c.schema
		call := callThrough(t, provider, request)
		sent, inPrompt := server.Requests()[0], c.want == model.SchemaPrompt
		if call.Form.Schema != c.want || call.Retries != nil || (sent.Schema == nil) != inPrompt ||
			strings.Contains(sent.System, string(c.schema)) != inPrompt {
			t.Errorf("%s has the form %+v after %v: %s", c.name, call.Form, call.Retries, sent.Body)
		}
	}
}

// Claude 5.6 has no limit on unions, but the fake server keeps it.
func TestASchemaThatClaudeRefusesAllTheSameMovesIntoThePrompt(t *testing.T) {
	provider, server := answering(t, "anthropic", modeltest.Response{})
	request := ask("hi")
	request.Model, request.Schema = "anthropic/claude-sonnet-5-6", nullableFields(17)
	if call := callThrough(t, provider, request); len(call.Retries) != 1 ||
		!strings.Contains(server.Requests()[0].System, string(request.Schema)) {
		t.Errorf("the form is %+v after %v", call.Form, call.Retries)
	}
}

func TestOneLargeSchemaDoesNotMoveOthersIntoThePrompt(t *testing.T) {
	server := modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		if request.MaxTokens > 8192 {
			return modeltest.Response{Status: 400, Text: "max_tokens: 16000 > 8192, which is the maximum allowed number " +
				"of output tokens for claude-haiku-5-5"}
		}
		return modeltest.Response{}
	})
	caller := callerOn(connect(t, "anthropic", server.URL), model.Limits{})
	for _, c := range []struct {
		unions int
		want   model.SchemaForm
	}{{17, model.SchemaPrompt}, {16, ""}} {
		request := ask("hi")
		request.Model, request.Schema, request.MaxTokens = haiku, nullableFields(c.unions), 16000
		call, err := caller.Call(t.Context(), "step", request, 0)
		if err != nil || call.Form != (model.Form{Schema: c.want, MaxTokens: 8192}) {
			t.Errorf("%d unions: %+v, %v", c.unions, call, err)
		}
	}
}

func TestClaudesThinkingGoesBackWholeWhileItIsValid(t *testing.T) {
	const thinking = `{"type":"thinking","thinking":"a < b","signature":"` + modeltest.Signature + `","new":1},` +
		`{"type":"redacted_thinking","data":"xyz"},`
	const use = `{"type":"tool_use","id":"toolu_1","name":"tax","input":{"b":1,"a":12345678901234567890}}`
	provider, server := answering(t, "anthropic", modeltest.Response{
		Body: `{"content":[` + thinking + `{"type":"text","text":""},` + use + `],"stop_reason":"tool_use"}`,
	})
	request := ask("hi")
	request.Model = haiku
	reply, err := provider.Generate(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	request.Messages = append(request.Messages,
		model.Message{Role: model.FromModel, ToolCalls: reply.ToolCalls, Native: reply.Native},
		model.Message{Role: model.FromTool, Parts: []string{"1"}, Answers: &reply.ToolCalls[0]},
		model.Message{Role: model.FromUser, Parts: []string{"Answer now."}})
	const rest = use + `]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_1","content":"1"},` +
		`{"type":"text","text":"Answer now."}]}]`

	for i, want := range []string{`"content":[` + thinking + rest, `"content":[` + rest} {
		if _, err := provider.Generate(t.Context(), request); err != nil {
			t.Fatal(err)
		}
		if body := string(server.Requests()[i+1].Body); !strings.Contains(body, want) {
			t.Errorf("sent %s\nwant %s", body, want)
		}
		request.System += " Follow this schema."
	}
}

func claudeReply(stop, usage string) string {
	return `{"model":"claude-haiku-4-5-20251001","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"a"}],` +
		`"stop_reason":"` + stop + `","stop_details":null,"usage":` + usage + `}`
}

func claudeError(kind, message, code string) string {
	return fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%q,"details":{"error_code":%q}}}`, kind, message, code)
}

const claudeUsage = `{"input_tokens":10,"cache_read_input_tokens":200,"cache_creation_input_tokens":3000,"output_tokens":50,` +
	`"output_tokens_details":{"thinking_tokens":45}}`

func TestClaudesEndingsAndCountsAreReadRightly(t *testing.T) {
	for stop, class := range map[string]model.Class{
		"end_turn": "", "stop_sequence": "", "max_tokens": model.Truncated, "model_context_window_exceeded": model.Truncated,
		"refusal": model.Blocked, "pause_turn": model.Unfinished, "schema_enforcement_failed": model.Unfinished,
		"": model.Unfinished,
	} {
		checkReading(t, "anthropic", modeltest.Response{Body: claudeReply(stop, claudeUsage)},
			reading{tokens: "3210 5 45 200", text: true, class: class})
	}
	for usage, tokens := range map[string]string{
		`{"input_tokens":10,"cache_read_input_tokens":null,"output_tokens":50}`:                "10 50 ? 0",
		`{"input_tokens":0,"cache_read_input_tokens":9,"output_tokens":50}`:                    "9 50 ? 9",
		`{"input_tokens":10,"cache_creation_input_tokens":-5,"output_tokens":50}`:              "? ? ? ?",
		`{"input_tokens":10,"output_tokens":5,"output_tokens_details":{"thinking_tokens":45}}`: "? ? ? ?",
		`{"input_tokens":10}`: "10 ? ? 0",
	} {
		checkReading(t, "anthropic", modeltest.Response{Body: claudeReply("end_turn", usage)},
			reading{tokens: tokens, text: true})
	}
}

func TestClaudesCacheIsBilledAtItsOwnRates(t *testing.T) {
	provider, _ := answering(t, "anthropic", modeltest.Response{Body: claudeReply("end_turn", claudeUsage)})
	request := ask("hi")
	request.Model = "anthropic/claude-haiku-4-5"
	wantUSD(t, "the cost", callThrough(t, provider, request).Usage.CostUSD, (10*1+200*0.1+3000*1.25+50*5)/1e6)
}

func TestClaudesErrorsAreSortedByWhatHelps(t *testing.T) {
	const invalid = "invalid_request_error"
	for _, c := range []struct {
		status              int
		kind, message, code string
		want                model.Class
	}{
		{400, invalid, "Your credit balance is too low to access the Anthropic API.", "", model.OutOfQuota},
		{400, invalid, "You have reached your specified API usage limits.", "", model.OutOfQuota},
		{400, invalid, "You have reached your specified workspace API usage limits.", "", model.OutOfQuota},
		{400, invalid, "Made up.", "organization_on_hold", model.BadKey},
		{400, invalid, "messages: at least one message is required", "", model.Rejected},
		{402, "billing_error", "Made up.", "", model.OutOfQuota},
		{404, "not_found_error", "model: claude-2", "", model.UnknownModel},
		{413, "request_too_large", "Request exceeds the maximum size", "", model.Rejected},
		{429, "rate_limit_error", "Made up.", "enforced_spend_limit_reached", model.OutOfQuota},
		{429, "rate_limit_error", "Made up.", "contract_spend_limit_reached", model.OutOfQuota},
		{429, "rate_limit_error", "Made up.", "ramp_limit_exceeded", model.RateLimit},
		{429, "rate_limit_error", "This request would exceed your rate limit of 50,000 input tokens per minute. " +
			"Reduce the prompt length or the maximum tokens requested, or try again later.", "", model.RateLimit},
		{529, "overloaded_error", "Overloaded", "", model.Temporary},
		{0, "overloaded_error", "Overloaded", "", model.Temporary},
		{0, "authentication_error", "invalid x-api-key", "", model.BadKey},
	} {
		t.Run(c.message+c.code, func(t *testing.T) {
			checkReading(t, "anthropic", modeltest.Response{Body: claudeError(c.kind, c.message, c.code)},
				reading{status: c.status, class: c.want})
		})
	}
}

func TestAPromptThatIsTooLongByItselfIsSentOnce(t *testing.T) {
	for protocol, body := range map[string]string{
		"anthropic": claudeError("invalid_request_error", "prompt is too long: 250000 tokens > 200000 maximum", ""),
		"gemini": `{"error":{"code":400,"status":"INVALID_ARGUMENT","message":` +
			`"The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."}}`,
	} {
		provider, server := answering(t, protocol, modeltest.Response{Status: 400, Body: body})
		request := ask("hi")
		request.MaxTokens = model.DefaultMaxTokens
		_, err := callerOn(provider, model.Limits{}).Call(t.Context(), "step", request, 0)
		if failure, ok := errors.AsType[*model.Failure](err); !ok || !strings.Contains(failure.Message, "read less") ||
			len(server.Requests()) != 1 {
			t.Errorf("%s: %d requests: %v", protocol, len(server.Requests()), err)
		}
	}
}

func TestEveryPageOfClaudesModelsIsListed(t *testing.T) {
	url := serving(t, func(w http.ResponseWriter, r *http.Request) {
		page := map[string]string{
			"":    `{"data":[{"id":"a"},{"id":"b&c"}],"has_more":true,"last_id":"b&c"}`,
			"b&c": `{"data":[{"id":"` + modeltest.Key + `"}],"has_more":false,"last_id":"d"}`,
		}[r.URL.Query().Get("after_id")]
		_, _ = w.Write([]byte(page))
	})
	if ids, err := connect(t, "anthropic", url).Models(t.Context()); err != nil ||
		!slices.Equal(ids, []string{"a", "b&c", "[key]"}) {
		t.Errorf("%v, %v", ids, err)
	}
}

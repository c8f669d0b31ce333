package model_test

import (
	"strings"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestEachGeminiIsSentOnlyWhatItTakes(t *testing.T) {
	checkSettings(t, "gemini", []setting{
		{"gemini-2.5-flash", "", `"temperature":0`, "thinking", ""},
		{"gemini-3-flash-preview", "", `"temperature":0`, "thinking", ""},
		{"gemini-3.1-flash-lite", "", `"temperature":0`, "thinking", ""},
		{"gemini-3.5-flash-lite", "", `"maxOutputTokens":16000`, "temperature", "temperature was not sent"},
		{"gemini-4-neon", "", `"maxOutputTokens":16000`, "temperature", "temperature was not sent"},
		{"gemini-3.5-flash-lite", "minimal", `"thinkingLevel":"MINIMAL"`, "Budget", ""},
		{"gemini-3.5-flash-lite", "none", `"thinkingLevel":"MINIMAL"`, "Budget", "does not take none"},
		{"gemini-3.8-flash", "minimal", `"thinkingLevel":"LOW"`, "Budget", "does not take minimal"},
		{"gemini-3.8-flash", "xhigh", `"thinkingLevel":"HIGH"`, "Budget", "does not take xhigh"},
		{"gemini-4-neon", "Max", `"thinkingLevel":"XHIGH"`, "Budget", "does not take max"},
		{"gemini-9-new", "none", `"thinkingLevel":"LOW"`, "Budget", "does not take none"},
		{"gemma-4-31b-it", "medium", `"thinkingLevel":"HIGH"`, "Budget", "does not take medium"},
		{"gemini-helium", "none", `"thinkingBudget":0`, "Level", ""},
		{"gemini-2.5-flash", "none", `"thinkingBudget":0`, "Level", ""},
		{"gemini-2.5-flash-lite", "medium", `"thinkingBudget":8192`, "Level", ""},
		{"gemini-2.5-pro", "none", `"thinkingBudget":1024`, "Level", "does not take none"},
	})
}

func TestATemperatureThatTheAnsweringModelIgnoresIsReported(t *testing.T) {
	provider, server := answering(t, "gemini", modeltest.Response{Served: "gemini-3.8-flash"})
	request := ask("hi")
	request.Model, request.Temperature = "gemini/gemini-flash-latest", new(0.7)
	call := callThrough(t, provider, request)
	if body := string(server.Requests()[0].Body); !strings.Contains(body, `"temperature":0.7}`) ||
		len(call.Warnings) != 1 || !strings.Contains(call.Warnings[0], "no effect") {
		t.Errorf("sent %s, warned %q", body, call.Warnings)
	}
}

func TestGeminiIsSentAnotherFormOfWhatItRefuses(t *testing.T) {
	for _, c := range []struct {
		refused, message, kept string
		tools                  []model.Tool
		want                   model.Form
	}{
		{
			"responseMimeType", "Function calling with a response mime type: 'application/json' is unsupported",
			"functionDeclarations", []model.Tool{{Name: "tax"}}, model.Form{ToolsAlone: true},
		},
		{
			"responseJsonSchema", "The specified schema produces a constraint that has too many states for serving.",
			`"responseMimeType":"application/json"`, nil, model.Form{Schema: model.SchemaJSON},
		},
		{
			"responseMimeType", "JSON mode is not enabled for models/gemma-3-27b-it",
			"JSON Schema", nil, model.Form{Schema: model.SchemaPrompt},
		},
		{
			"thinkingConfig", "Thinking level is not supported for this model.",
			"responseJsonSchema", nil, model.Form{NoThinking: true},
		},
	} {
		server := modeltest.New(t, func(request modeltest.Request) modeltest.Response {
			if strings.Contains(string(request.Body), c.refused) {
				return modeltest.Response{
					Status: 400, Body: `{"error":{"code":400,"message":"` + c.message + `","status":"INVALID_ARGUMENT"}}`,
				}
			}
			return modeltest.Response{}
		})
		request := ask("hi")
		request.Model, request.Thinking = "gemini/gemini-2.5-flash", "low"
		request.Schema, request.Tools = nullableFields(1), c.tools
		call := callThrough(t, connect(t, "gemini", server.URL), request)
		if last := server.Requests()[len(call.Retries)].Body; call.Form != c.want || !strings.Contains(string(last), c.kept) {
			t.Errorf("%s: the form is %+v: %s", c.message, call.Form, last)
		}
	}
}

func TestAGeminiModelWithoutAFreeTierPausesTheWorkAndSaysWhy(t *testing.T) {
	provider, server := answering(t, "gemini", modeltest.Response{Status: 429, Body: strings.Replace(
		geminiQuota("RequestsPerMinute-FreeTier", "RequestsPerDay-FreeTier"), "billing",
		`billing. \n* Quota exceeded for metric: example.test/generate_content_free_tier_requests, limit: 0, model: m`, 1)})
	_, err := callerOn(provider, model.Limits{}).Call(t.Context(), "step", ask("hi"), 0)
	if fault.CodeOf(err) != fault.Stopped || !strings.Contains(err.Error(), "no free tier") ||
		strings.Contains(err.Error(), "reset") || len(server.Requests()) != 1 {
		t.Errorf("%d requests: %v", len(server.Requests()), err)
	}
}

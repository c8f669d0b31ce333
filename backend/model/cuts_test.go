package model_test

import (
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestACutThatAServerReportsFailsAtOnceAndSaysWhatToDo(t *testing.T) {
	const reply = `{"choices":[{"message":{"content":"a"},`
	for _, c := range []struct {
		protocol, body, advice string
		status                 int
	}{
		{"openai", reply + `"finish_reason":"stop"}],"truncated":true}`, "larger context", 200},
		{
			"openai", reply + `"finish_reason":"stop","native_finish_reason":"MAX_TOKENS"}]}`,
			"raise the agent's max_tokens", 200,
		},
		{
			"openai", reply + `"finish_reason":"model_length"}],"usage":{"prompt_tokens":4000,"completion_tokens":96}}`,
			"larger context", 200,
		},
		{
			"openai", reply + `"finish_reason":"length"}],"usage":{"prompt_tokens":9,"completion_tokens":1000}}`,
			"raise the agent's max_tokens", 200,
		},
		{"openai", `{"error":{"message":"long","type":"exceed_context_size_error"}}`, "larger context", 500},
		{"openai", `{"error":{"message":"long","code":"context_length_exceeded"}}`, "larger context", 400},
		{"gemini", `{"candidates":[{"finishReason":"MAX_TOKENS"}]}`, "raise the agent's max_tokens", 200},
		{"ollama", `{"error":"the input length exceeds the context length"}`, "context of 8192 tokens", 400},
		{"ollama", `{"error":"{\"error\":{\"type\":\"exceed_context_size_error\"}}"}`, "larger context", 400},
		{
			"ollama",
			`{"message":{"content":"a"},"done":true,"done_reason":"length","prompt_eval_count":8000,"eval_count":192}`,
			"larger context", 200,
		},
	} {
		provider, server := answering(t, c.protocol, modeltest.Response{Body: c.body, Status: c.status})
		_, err := callerOn(provider, model.Limits{}).Call(t.Context(), "step", ask("hi"), 0)
		if err == nil || !strings.Contains(err.Error(), c.advice) || len(server.Requests()) != 1 {
			t.Errorf("%s gave %v, after %d requests", c.body, err, len(server.Requests()))
		}
	}
}

func TestACutThatIsOnlySuspectedIsAWarning(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		for _, c := range []struct {
			bytes     int
			counted   int64
			suspected bool
		}{{20_000, 4100, false}, {40_000, 4100, true}, {20_000, 4096, true}, {15_000, 4096, false}, {2000, 10, false}} {
			provider, _ := answering(t, protocol, modeltest.Response{InputTokens: c.counted})
			call, err := callerOn(provider, model.Limits{}).Call(t.Context(), "step", ask(strings.Repeat("a", c.bytes)), 0)
			if err != nil || call.CutSuspected != c.suspected || (len(call.Warnings) == 1) != c.suspected {
				t.Errorf("%+v: %v, %q", c, err, call.Warnings)
			}
		}
	})
}

func TestAnOllamaThatCountsPastItsContextIsSuspected(t *testing.T) {
	provider, _ := answering(t, "ollama", modeltest.Response{InputTokens: 8192, Text: "A reply of several tokens."})
	reply, err := provider.Generate(t.Context(), ask("hi"))
	if err != nil || !reply.CutSuspected {
		t.Errorf("%+v, %v", reply, err)
	}
}

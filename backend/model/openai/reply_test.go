package openai

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

// counts gives the input, output, thinking and cached tokens, with ? for unknown.
func counts(reply *model.Reply) string {
	var all []string
	for _, count := range []*int64{reply.Tokens.Input, reply.Tokens.Output, reply.Tokens.Thinking, reply.Tokens.Cached} {
		if count == nil {
			all = append(all, "?")
		} else {
			all = append(all, fmt.Sprint(*count))
		}
	}
	return strings.Join(all, " ")
}

func TestCountsAreReadUnderAnyName(t *testing.T) {
	for usage, want := range map[string]string{
		`{"prompt_tokens":9,"completion_tokens":5,"prompt_cache_hit_tokens":4,"prompt_cache_miss_tokens":5}`: "9 5 0 4",
		`{"prompt_tokens":9,"completion_tokens":5,"cached_tokens":4,"reasoning_tokens":2}`:                   "9 3 2 4",
		`{"prompt_tokens":"9","completion_tokens":5.0,"total_tokens":null,"prompt_tokens_details":null}`:     "9 5 0 0",
		`{"input_tokens":9,"output_tokens":5}`:                                                               "9 5 0 0",
		`{"prompt_tokens":9,"completion_tokens":"many"}`:                                                     "? ? ? ?",
		`{"prompt_tokens":9,"completion_tokens":"many","total_tokens":14}`:                                   "? ? ? ?",
		`null`: "? ? ? ?",
		`[]`:   "? ? ? ?",
	} {
		b := newTestbed(t, "/v1", always(modeltest.Response{Body: `{"choices":[{"message":{"content":"a"}}],"usage":` + usage + `}`}))
		if got := counts(b.call(ask("m")).Reply); got != want {
			t.Errorf("%s gave %s", usage, got)
		}
	}
}

var thinkingFields = []string{
	`"content":"a","reasoning_content":"Hm."`,
	`"content":"a","reasoning":{"text":"Hm."}`,
	`"content":"a","thinking":"Hm."`,
	`"content":"a","reasoning_details":[{"type":"reasoning.encrypted","data":"x"}]`,
	`"content":[{"type":"reasoning","text":"Hm."},{"type":"text","text":"a"}]`,
	`"content":[{"text":"Hm.","thought":true},"a"]`,
	`"content":[{"type":"redacted_thinking","data":"x"},{"type":"output_text","text":"a"}],"refusal":false,"tool_calls":{}`,
}

func TestThinkingInAnyFieldIsNeitherAnswerNorZero(t *testing.T) {
	for _, fields := range thinkingFields {
		reply := newTestbed(t, "/v1", always(saying(fields))).call(ask("m")).Reply
		if reply.Text != "a" || counts(reply) != "9 5 ? 0" || reply.Native != nil || reply.ToolCalls != nil {
			t.Errorf("%s gave %+v, with the counts %s", fields, reply, counts(reply))
		}
	}
}

var toolCallShapes = map[string]string{
	`"tool_calls":[{"id":7,"function":{"name":"tax","arguments":null}}]`:              `{}`,
	`"tool_calls":[{"function":{"name":"tax","arguments":""}}]`:                       `{}`,
	`"tool_calls":[{"function":{"name":"tax","arguments":"\"{\\\"a\\\":1}\""}}]`:      `{"a":1}`,
	`"tool_calls":[{"function":{"name":"tax","arguments":"{oops"}}]`:                  `{oops`,
	`"tool_calls":{"function":{"name":"tax","arguments":{"a":12345678901234567890}}}`: `{"a":12345678901234567890}`,
	`"tool_calls":[{"name":"tax","arguments":{"a":1}}]`:                               `{"a":1}`,
	`"tool_calls":null,"function_call":{"name":"tax","arguments":"{\"a\":1}"}`:        `{"a":1}`,
}

func TestAToolCallMayHaveAnyShape(t *testing.T) {
	for fields, want := range toolCallShapes {
		calls := newTestbed(t, "/v1", always(saying(fields))).call(withTools(ask("m"))).Reply.ToolCalls
		if len(calls) != 1 || calls[0].ID == "" || calls[0].Name != "tax" || calls[0].Arguments != want {
			t.Errorf("%s gave %+v", fields, calls)
		}
	}
}

func TestContentThatTheServerDecodedIsJSONAgain(t *testing.T) {
	for _, content := range []string{`{"verdict":"pass","text":"a","n":12345678901234567890}`, `[{"verdict":"pass"}]`} {
		b := newTestbed(t, "/v1", always(saying(`"content":`+content)))
		if got := b.call(withSchema(ask("m"))).Reply.Text; got != content {
			t.Errorf("%s gave %s", content, got)
		}
	}
}

func TestAnEndingIsKnownByItsWords(t *testing.T) {
	for reason, want := range map[string]model.Class{
		`"STOP"`: "", `null`: "", `0`: "", `{"type":"stop"}`: "", `"COMPLETE"`: "", `"new"`: "",
		`"MAX_TOKENS"`: model.Truncated, `{"type":"length"}`: model.Truncated, `"stop","native_finish_reason":"max_tokens"`: model.Truncated,
		`"SAFETY"`: model.Blocked, `"content_filtered"`: model.Blocked, `"abort"`: model.Unfinished,
	} {
		body := `{"model":7,"error":null,"choices":[{"message":{"content":"a"},"error":{},"finish_reason":` + reason + `}]}`
		call, err := newTestbed(t, "/v1", always(modeltest.Response{Body: body})).try(ask("m"))
		if failureIn(err).Class != want || call.Reply == nil || (len(call.Warnings) > 0) != (reason == `"new"`) {
			t.Errorf("%s gave %+v, %v", reason, call, err)
		}
	}
}

func FuzzAnyReplyIsUsableAndCanBeSentBack(f *testing.F) {
	for _, fields := range thinkingFields {
		f.Add(saying(fields+","+taxCall).Body, false)
	}
	for fields := range toolCallShapes {
		f.Add(saying(fields).Body, false)
	}
	for fields := range responseEndings {
		f.Add("{"+fields+"}", true)
	}
	f.Add(`{"output":[{"type":"function_call","name":"tax"}]}`, true)
	var body atomic.Value
	server := modeltest.New(f, func(modeltest.Request) modeltest.Response {
		return modeltest.Response{Body: body.Load().(string)}
	})
	server.Forget = true
	provider := New(server.URL, "")
	f.Fuzz(func(t *testing.T, text string, responses bool) {
		body.Store(text)
		request := withSchema(withTools(ask("m")))
		request.Form.Responses = responses
		reply, err := provider.Generate(t.Context(), request)
		if err != nil {
			if failureIn(err).Class == "" {
				t.Fatal(err)
			}
			return
		}
		if reply.Text == "" && reply.ToolCalls == nil || reply.Native != nil && !json.Valid(reply.Native) {
			t.Fatalf("%+v", reply)
		}
		request = answered(t, request, reply)
		j := provider.newJob(&request)
		if _, err := json.Marshal([]any{provider.newChat(j).full(), provider.newResponseRequest(j)}); err != nil {
			t.Fatal(err)
		}
	})
}

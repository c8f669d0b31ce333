package openai

import (
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

var useResponses = refusal(400, `{"error":{"message":"Function tools with reasoning_effort are not supported here. `+
	`Use /v1/responses or set reasoning_effort to 'none'.","param":"reasoning_effort"}}`)

func chatWithTools(r modeltest.Request) bool {
	return !r.Responses && len(r.Tools) > 0 && !has(`"reasoning_effort":"none"`)(r)
}

func TestAModelKeepsItsThinkingThroughAToolTurn(t *testing.T) {
	const (
		thinking = `{"encrypted_content":"abc","id":"rs_1","summary":[],"type":"reasoning"}`
		comment  = `{"content":[{"text":"One moment.","type":"output_text"}],"phase":"commentary","role":"assistant","type":"message"}`
		call     = `{"arguments":"{\"a\":1}","call_id":"c","id":"fc_1","name":"tax","type":"function_call"}`
		output   = thinking + "," + comment + "," + call
	)
	first := modeltest.Response{Body: `{"model":"gpt-5.6-x","status":"completed","error":null,"incomplete_details":null,` +
		`"output":[` + output + `],"usage":{"input_tokens":100,"output_tokens":30,"total_tokens":130,` +
		`"input_tokens_details":{"cached_tokens":60,"cache_write_tokens":10},"output_tokens_details":{"reasoning_tokens":25}}}`}
	b := newTestbed(t, "/v1", refusing(first, firstTime())).as(BaseURL)
	request := withSchema(withTools(ask("gpt-5.6")))
	reply := b.call(request).Reply
	if reply.Text != "" || reply.ToolCalls[0] != (model.ToolCall{ID: "c", Name: "tax", Arguments: `{"a":1}`}) ||
		counts(reply) != "100 5 25 60" || reply.CacheWrites != 10 || reply.Served != "gpt-5.6-x" {
		t.Errorf("%+v, with the counts %s", reply, counts(reply))
	}
	if text := b.call(answered(t, request, reply)).Reply.Text; text != `{"verdict":"text"}` {
		t.Error(text)
	}
	b.wantSent(output+`,{"type":"function_call_output","call_id":"c","output":"42"}]`, `"store":false`, `"strict":false`,
		`"include":["reasoning.encrypted_content"]`, `"format":{"type":"json_schema","name":"reply"`, "!instructions")
}

func TestAServerThatAsksForTheResponsesAPIGetsIt(t *testing.T) {
	for _, id := range []string{"gpt-5.6", "gpt-6.2-sol", "my-deployment"} {
		b := newTestbed(t, "/v1", refusing(useResponses, chatWithTools))
		wantForm(b, withTools(ask(id)), model.Form{Responses: true})
		b.wantSent("!none")
	}
}

func TestAConversationThatBeganAsAChatGoesOnAsResponses(t *testing.T) {
	b, _ := toolTurn(t, saying(`"content":"Wait.","reasoning":"Hm.",`+taxCall), refusing(useResponses, chatWithTools))
	b.wantSent(`{"role":"assistant","content":"Wait."},{"type":"function_call","call_id":"a","name":"tax","arguments":"{}"}`, "!Hm.")
}

func TestAServerWithoutTheResponsesAPIStillWorks(t *testing.T) {
	missing := refusal(404, "404 page not found")
	isResponses := func(r modeltest.Request) bool { return r.Responses }
	b := newTestbed(t, "/v1", refusing(missing, isResponses))
	if call := b.call(withTools(ask("gpt-6.2-sol"))); call.Form != (model.Form{}) {
		t.Errorf("%+v", call.Form)
	}
	b.wantRequests(1)

	b = newTestbed(t, "/v1", func(r modeltest.Request) modeltest.Response {
		if r.Responses {
			return missing
		}
		return refusing(useResponses, chatWithTools)(r)
	})
	wantForm(b, withTools(ask("gpt-5.6")), model.Form{})
	if warnings := b.call(withTools(ask("gpt-5.6"))).Warnings; !strings.Contains(strings.Join(warnings, ""), "turned off") {
		t.Errorf("warned %q", warnings)
	}
	b.call(ask("gpt-5.6"))
	b.wantSent("!reasoning_effort")
}

var responseEndings = map[string]model.Class{
	`"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"},"output":[]`:                       model.Truncated,
	`"status":"incomplete","incomplete_details":{"reason":"content_filter"},"output":[]`:                          model.Blocked,
	`"status":"incomplete","incomplete_details":{"reason":"steered"},"output":[{"type":"message","content":"a"}]`: model.Unfinished,
	`"status":"completed","output":[{"type":"message","content":[{"type":"refusal","refusal":"No."}]}]`:           model.Blocked,
	`"status":"completed","output":[{"type":"reasoning","summary":[{"text":"Hm."}]},7,{"type":{}}]`:               model.Empty,
	`"status":"failed","error":{"code":"server_error","message":"Oops"},"output":[]`:                              model.Temporary,
	`"status":"failed","output":[]`: model.Temporary,
}

func TestAResponseThatCannotBeUsedSaysWhy(t *testing.T) {
	for fields, want := range responseEndings {
		b := newTestbed(t, "/v1", always(modeltest.Response{Body: "{" + fields + "}"})).as(BaseURL)
		if _, err := b.try(ask("o3-pro")); failureIn(err).Class != want || failureIn(err).Unbilled {
			t.Errorf("%s gave %v", fields, err)
		}
	}
}

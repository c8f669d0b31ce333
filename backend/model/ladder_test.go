package model_test

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// picky is a server that refuses some requests. refuses returns the words of the refusal, or "".
type picky struct {
	refuses func(model.Request) string
	text    func(model.Request) string

	mu                sync.Mutex
	refused, accepted []model.Request
}

func (p *picky) Generate(_ context.Context, request model.Request) (*model.Reply, error) {
	time.Sleep(time.Second)
	p.mu.Lock()
	defer p.mu.Unlock()
	if words := p.refuses(request); words != "" {
		p.refused = append(p.refused, request)
		return nil, &model.Failure{Class: model.Rejected, Message: words, Cause: words, Status: 400, Unbilled: true}
	}
	p.accepted = append(p.accepted, request)
	reply := goodReply()
	reply.Text = `{"age":31}`
	if p.text != nil {
		reply.Text = p.text(request)
	}
	return reply, nil
}

func when(holds bool, words string) string {
	if holds {
		return words
	}
	return ""
}

const ageSchema = `{"type":"object","required":["age"],"properties":{"age":{"type":"number"}}}`

// demanding has everything that a server may refuse.
func demanding() model.Request {
	request := ask("hi")
	request.Schema, request.Tools = json.RawMessage(ageSchema), []model.Tool{{Name: "tax"}}
	request.Temperature, request.Thinking, request.MaxTokens = new(0.0), "low", 0
	return request
}

func TestARefusedFormIsReplacedByTheLeastChangeThatWorksAndKept(t *testing.T) {
	for _, c := range []struct {
		words   string
		refuses func(model.Request) bool
		want    model.Form
		// wantWithoutHint is the form that is found if the refusal says nothing. It is nil if none is.
		wantWithoutHint *model.Form
	}{
		{
			"This response_format type is unavailable", func(r model.Request) bool { return r.Schema != nil },
			model.Form{Schema: model.SchemaJSON}, &model.Form{ToolsAlone: true},
		},
		{
			"json mode cannot be combined with tool calling",
			func(r model.Request) bool { return r.Schema != nil || r.Form.Schema == model.SchemaJSON },
			model.Form{ToolsAlone: true}, &model.Form{ToolsAlone: true},
		},
		{
			"unsupported_parameter max_tokens", func(r model.Request) bool { return !r.Form.OtherCapName },
			model.Form{OtherCapName: true}, &model.Form{OtherCapName: true},
		},
		{
			"'max_tokens' or 'max_completion_tokens' is too large", func(r model.Request) bool { return r.MaxTokens > 8000 },
			model.Form{MaxTokens: 4096}, &model.Form{MaxTokens: 4096},
		},
		{
			"max_tokens: expected a value <= 8192, but got 32000 instead",
			func(r model.Request) bool { return r.MaxTokens > 8192 },
			model.Form{MaxTokens: 8192}, &model.Form{MaxTokens: 8192},
		},
		{
			"'temperature' does not support 0", func(r model.Request) bool { return r.Temperature != nil },
			model.Form{NoTemperature: true}, &model.Form{NoTemperature: true},
		},
		{
			"unknown field reasoning_effort", func(r model.Request) bool { return r.Thinking != "" },
			model.Form{NoThinking: true}, &model.Form{NoThinking: true},
		},
		{
			"System role not supported", func(r model.Request) bool { return r.System != "" },
			model.Form{NoSystem: true}, nil,
		},
		{
			"To use function tools, use /v1/responses", func(r model.Request) bool { return !r.Form.Responses },
			model.Form{Responses: true}, nil,
		},
		{
			"prompt_cache_options is not supported", func(r model.Request) bool { return !r.Form.NoCacheMarks },
			model.Form{NoCacheMarks: true}, &model.Form{NoCacheMarks: true},
		},
	} {
		for words, want := range map[string]*model.Form{c.words: &c.want, "Bad request": c.wantWithoutHint} {
			synctest.Test(t, func(t *testing.T) {
				server := &picky{refuses: func(r model.Request) string { return when(c.refuses(r), words) }}
				caller := callerOn(server, model.Limits{})
				first, err := caller.Call(t.Context(), "a", demanding(), 0)
				if want == nil {
					if fault.CodeOf(err) != fault.Failed {
						t.Errorf("%s, with no hint: %v", c.words, err)
					}
					return
				}
				refusals := len(server.refused)
				second, _ := caller.Call(t.Context(), "b", demanding(), 0)
				if err != nil || first.Form != *want || second.Form != *want || len(server.refused) != refusals ||
					len(first.Retries) != refusals {
					t.Errorf("%s, as %q: %+v and then %+v, after %d and %d refusals (%v)",
						c.words, words, first.Form, second.Form, refusals, len(server.refused), err)
				}
			})
		}
	}
}

func TestASchemaThatIsNotEnforcedIsInThePromptAndTheKeyStays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &picky{refuses: func(r model.Request) string {
			return when(r.Schema != nil || r.Form.Schema == model.SchemaJSON, "no response_format here")
		}}
		caller, request := callerOn(server, model.Limits{}), ask("hi")
		request.Schema = json.RawMessage(ageSchema)
		call, err := caller.Call(t.Context(), "a", request, 0)
		if err != nil || call.Form.Schema != model.SchemaPrompt || !strings.Contains(server.accepted[0].System, ageSchema) ||
			call.Request.System != server.accepted[0].System || !call.MadeAt("test", "a") {
			t.Fatalf("%+v, %v", call, err)
		}
		if again, _ := caller.Call(t.Context(), "a", request, 0); !again.Replayed {
			t.Error("the call was sent again")
		}
	})
}

func TestManyCallsSearchForAFormOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &picky{refuses: func(r model.Request) string {
			return when(r.MaxTokens > 2048, "the context is 4096 tokens") + when(r.Schema != nil, "no schema")
		}}
		caller := callerOn(server, model.Limits{})
		codes := together(50, func(i int) error {
			_, err := caller.Call(t.Context(), strconv.Itoa(i), demanding(), 0)
			return err
		})
		differs := func(r model.Request) bool { return r.Form != server.accepted[0].Form }
		if codes[""] != 50 || len(server.refused) > 50+6 || slices.ContainsFunc(server.accepted, differs) {
			t.Errorf("%v after %d refusals", codes, len(server.refused))
		}
	})
}

func TestALongPromptsSmallCapIsNotForcedOnShortPrompts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &picky{refuses: func(r model.Request) string {
			return when(r.Bytes()/4+r.MaxTokens > 8192, "the maximum context length is 8192 tokens")
		}}
		caller := callerOn(server, model.Limits{})
		for i, c := range []struct{ tokens, want int }{{7000, 1024}, {2000, 4096}, {5500, 1024}, {4500, 3072}, {9000, 0}} {
			request := ask(strings.Repeat("word", c.tokens))
			request.MaxTokens = 0
			call, err := caller.Call(t.Context(), strconv.Itoa(i), request, 0)
			if (err == nil) != (c.want > 0) || err == nil && call.SentCap() != c.want {
				t.Errorf("%+v: a cap of %d (%v)", c, call.SentCap(), err)
			}
		}
	})
}

func TestARequestThatIsRefusedForItsContentChangesNoForm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &picky{refuses: func(r model.Request) string { return when(r.Messages[0].Parts[0] == "ho", "Not that.") }}
		caller, bad := callerOn(server, model.Limits{}), demanding()
		bad.Messages[0].Parts[0] = "ho"
		_, err := caller.Call(t.Context(), "a", bad, 0)
		good, _ := caller.Call(t.Context(), "b", demanding(), 0)
		refusals := len(server.refused)
		_, again := caller.Call(t.Context(), "c", bad, 0)
		if classOf(err) != model.Rejected || classOf(again) != model.Rejected || good.Form != (model.Form{}) ||
			len(server.refused) != refusals+1 {
			t.Errorf("%v, %+v, %v after %d and %d refusals", err, good.Form, again, refusals, len(server.refused))
		}
	})
}

func TestAServerThatIgnoresSchemasIsSoonShownThemInThePrompt(t *testing.T) {
	for name, c := range map[string]struct {
		follows func(call int) bool
		want    model.SchemaForm
	}{
		"never follows": {func(int) bool { return false }, model.SchemaShown},
		"slips later":   {func(call int) bool { return call == 1 }, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			calls := 0
			server := &picky{refuses: func(model.Request) string { return "" }, text: func(model.Request) string {
				calls++
				return "Here you are: " + when(c.follows(calls), `{"age":31}`)
			}}
			caller := callerOn(server, model.Limits{})
			var last *model.Call
			for i := range 4 {
				last, _ = caller.Call(t.Context(), strconv.Itoa(i), demanding(), 0)
			}
			if last.Form.Schema != c.want || server.accepted[3].Schema == nil {
				t.Errorf("%s: %+v", name, last.Form)
			}
		})
	}
}

func TestAReplyCutOffAtTheServersLimitDoesNotAskForAHigherCap(t *testing.T) {
	caller := callerOn(generator(func(ctx context.Context, request model.Request) (*model.Reply, error) {
		if request.MaxTokens > 4096 {
			return nil, &model.Failure{Class: model.Rejected, Cause: "max_tokens is at most 4096", Unbilled: true}
		}
		return writing(5000)(ctx, request)
	}), model.Limits{})
	own, _ := caller.Call(t.Context(), "a", ask("hi"), 0)
	servers, err := caller.Call(t.Context(), "b", uncapped(), 0)
	if own.Failure.AtLimit || !servers.Failure.AtLimit || !strings.Contains(err.Error(), "4096 tokens, the most") {
		t.Errorf("%+v, then %+v", own.Failure, servers.Failure)
	}
}

func TestAFormMayBeRefusedWithAnyStatusOrForTwoThingsAtOnce(t *testing.T) {
	hasSchema := func(r model.Request) bool { return r.Schema != nil }
	for _, c := range []struct {
		status  int
		words   string
		refuses func(model.Request) bool
	}{
		{500, "Failed to parse grammar", hasSchema},
		{501, "Structured outputs are not implemented", hasSchema},
		{404, "No endpoints found that can handle the requested parameters", hasSchema},
		{403, "Your plan does not include json_schema", hasSchema},
		{500, "Requested tokens exceed context window of 8192", func(r model.Request) bool { return r.MaxTokens > 4096 }},
		{400, "Bad request", func(r model.Request) bool { return r.Temperature != nil || !r.Form.OtherCapName }},
		{400, "Bad request", func(r model.Request) bool { return r.Temperature != nil || r.Schema != nil }},
	} {
		caller := callerOn(generator(func(_ context.Context, request model.Request) (*model.Reply, error) {
			if c.refuses(request) {
				return nil, &model.Failure{Class: wire.ClassOf(c.status), Cause: c.words, Status: c.status, Unbilled: true}
			}
			return goodReply(), nil
		}), model.Limits{})
		if _, err := caller.Call(t.Context(), "a", demanding(), 0); err != nil {
			t.Errorf("%d %s: %v", c.status, c.words, err)
		}
	}
}

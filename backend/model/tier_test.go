package model_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func onFlex(provider model.Model) *model.Caller {
	caller := callerOn(provider, model.Limits{})
	caller.Tier = model.Flex
	return caller
}

func TestACallIsPricedByTheTierThatServedIt(t *testing.T) {
	const unknown = -1
	const standard = 600*0.1 + 400*0.01 + 100*0.5
	for _, c := range []struct {
		asked      string
		tier       model.Tier
		perMillion float64
		warning    string
	}{
		{luna, model.Flex, standard / 2, ""},
		{luna, "", standard, "did not say that the flex tier served it"},
		{luna, model.Priority, unknown, "priority tier"},
		{"gemini/gemini-2.5-flash", model.Flex, 600*0.15 + 400*0.03 + 100*1.25, ""},
		{"openai/gpt-6.2-sol", "", 600*2 + 400*0.1 + 100*10, "has no flex tier"},
		{"openai/gpt-6.2-sol", model.Flex, unknown, "has no flex tier"},
		{"azure/gpt-6-luna", model.Flex, standard, "has no flex tier"},
	} {
		request := ask("hi")
		request.Model = c.asked
		reply := &model.Reply{Text: "yes", Tier: c.tier, Tokens: counted(1000, 100, 0, 400)}
		call, _ := onFlex(always(reply, nil)).Call(t.Context(), "step", request, 0)
		if c.perMillion != unknown {
			wantUSD(t, c.asked+" on "+string(c.tier), call.Usage.CostUSD, c.perMillion/1e6)
		} else if call.Usage.CostUSD != nil {
			t.Errorf("%s on %q costs %g, want unknown", c.asked, c.tier, *call.Usage.CostUSD)
		}
		if said := strings.Join(call.Warnings, " "); !strings.Contains(said, c.warning) || c.warning == "" && said != "" {
			t.Errorf("%s on %q warns %q", c.asked, c.tier, said)
		}
	}
}

// inForm is a provider whose requests all start in one form.
type inForm struct {
	model.Model
	form model.Form
}

func (p inForm) FirstForm(context.Context, *model.Request) model.Form { return p.form }

func TestFlexIsAskedForAndReadBackInEachProtocol(t *testing.T) {
	for _, c := range []struct {
		protocol, model string
		responses       bool
	}{{"openai", luna, false}, {"openai", luna, true}, {"gemini", "gemini/gemini-3.8-flash", false}} {
		for served, want := range map[string]model.Tier{"flex": model.Flex, "default": "", "standard": ""} {
			provider, server := answering(t, c.protocol, modeltest.Response{Tier: served})
			request := ask("hi")
			request.Model = c.model
			call, err := onFlex(inForm{provider, model.Form{Responses: c.responses}}).Call(t.Context(), "step", request, 0)
			if err != nil {
				t.Fatal(err)
			}
			sent := server.Requests()[0]
			if sent.Tier != "flex" || sent.Responses != c.responses || !call.Flex || call.Reply.Tier != want {
				t.Errorf("%s was sent %s, and its %s was read as %q", c.protocol, sent.Body, served, call.Reply.Tier)
			}
		}
	}
}

func TestOnlyFlexWorkNamesATierAndItsKeyIsTheSame(t *testing.T) {
	provider, server := answering(t, "openai", modeltest.Response{})
	caller := callerOn(provider, model.Limits{})
	_, _ = caller.Call(t.Context(), "step", ask("hi"), 0)
	caller.Tier = model.Flex
	call, err := caller.Call(t.Context(), "step", ask("hi"), 0)
	if sent := server.Requests(); err != nil || !call.Replayed || len(sent) != 1 || sent[0].Tier != "" {
		t.Errorf("%v after %d requests", err, len(sent))
	}
}

func TestAFlexCallMayTakeFifteenMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := &scripted{answer: func(ctx context.Context, _ int64) (*model.Reply, error) {
			select {
			case <-time.After(14 * time.Minute):
				return goodReply(), nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}}
		if _, err := onFlex(slow).Call(t.Context(), "step", ask("hi"), 0); err != nil || slow.sent.Load() != 1 {
			t.Errorf("%v after %d attempts", err, slow.sent.Load())
		}
	})
}

func tooManyRequests(cause string) error {
	return &model.Failure{Class: model.RateLimit, Status: http.StatusTooManyRequests, Cause: cause, Unbilled: true}
}

func TestABusyFlexTierSlowsNoOtherCallButARateLimitDoes(t *testing.T) {
	for cause, wantAtOnce := range map[string]bool{"resource_unavailable": true, "rate_limit_exceeded": false} {
		synctest.Test(t, func(t *testing.T) {
			const calls = 16
			provider := &scripted{answer: func(_ context.Context, attempt int64) (*model.Reply, error) {
				if attempt <= 2*calls {
					time.Sleep(time.Second)
					return nil, tooManyRequests(cause)
				}
				time.Sleep(time.Minute)
				return goodReply(), nil
			}}
			caller, began := onFlex(provider), time.Now()
			together(calls, func(i int) error {
				_, err := caller.Call(t.Context(), strings.Repeat("s", i), ask("hi"), 0)
				return err
			})
			if took := time.Since(began); (took < 90*time.Second && provider.sent.Load() == 3*calls) != wantAtOnce {
				t.Errorf("after %s, %d attempts took %s", cause, provider.sent.Load(), took)
			}
		})
	}
}

func TestAFlexTierThatStaysBusyOrIsRefusedPausesTheWork(t *testing.T) {
	for _, c := range []struct {
		failure     error
		least, most time.Duration
	}{
		{tooManyRequests("resource_unavailable"), 5 * time.Minute, 15 * time.Minute},
		{&model.Failure{Class: model.Temporary, Status: 503, Unbilled: true}, 5 * time.Minute, 15 * time.Minute},
		{&model.Failure{Class: model.Rejected, Status: 400, Cause: "Invalid service_tier argument", Unbilled: true}, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			_, err := onFlex(always(nil, c.failure)).Call(t.Context(), "step", ask("hi"), 0)
			took := time.Since(began)
			if fault.CodeOf(err) != fault.Stopped || !strings.Contains(err.Error(), "--tier standard") ||
				took < c.least || took > c.most {
				t.Errorf("%v after %s", err, took)
			}
		})
	}
}

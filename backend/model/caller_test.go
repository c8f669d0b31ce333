package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestAJournalledCallIsNotSentAgain(t *testing.T) {
	provider := always(goodReply(), nil)
	caller := callerOn(provider, model.Limits{})
	first, _ := caller.Call(t.Context(), "step", ask("hi"), 0)
	second, err := caller.Call(t.Context(), "step", ask("hi"), 0)
	if err != nil || provider.sent.Load() != 1 || first.Replayed || !second.Replayed || second.Reply.Text != "yes" {
		t.Fatalf("sent %d, first %+v, second %+v, %v", provider.sent.Load(), first, second, err)
	}
	wantUSD(t, "the replayed cost", second.Usage.CostUSD, (100*0.1+10*0.5)/1e6)
}

func TestEveryPartOfACallIsInItsKey(t *testing.T) {
	type parts struct {
		thread, place string
		model.Request
	}
	changes := map[string]func(*parts){
		"nothing":     func(*parts) {},
		"thread":      func(p *parts) { p.thread = "t" },
		"place":       func(p *parts) { p.place = "q" },
		"their seam":  func(p *parts) { p.thread, p.place = "sp", "" },
		"model":       func(p *parts) { p.Model = "ollama/gpt-6-luna" },
		"system":      func(p *parts) { p.System += " " },
		"text":        func(p *parts) { p.Messages[0].Parts[0] = "ho" },
		"role":        func(p *parts) { p.Messages[0].Role = model.FromModel },
		"native":      func(p *parts) { p.Messages[0].Native = json.RawMessage(`{}`) },
		"tool call":   func(p *parts) { p.Messages[0].ToolCalls = []model.ToolCall{{Name: "tax"}} },
		"answer":      func(p *parts) { p.Messages[0].Answers = &model.ToolCall{Name: "tax"} },
		"schema":      func(p *parts) { p.Schema = json.RawMessage(`{}`) },
		"tools":       func(p *parts) { p.Tools = []model.Tool{{Name: "tax"}} },
		"temperature": func(p *parts) { p.Temperature = new(0.0) },
		"thinking":    func(p *parts) { p.Thinking = "low" },
		"cap":         func(p *parts) { p.MaxTokens++ },
	}
	caller, keys := callerOn(always(goodReply(), nil), model.Limits{}), map[string]string{}
	for name, change := range changes {
		p := parts{"s", "p", ask("hi")}
		change(&p)
		caller.Thread = p.thread
		call, _ := caller.Call(t.Context(), p.place, p.Request, 0)
		if other, taken := keys[call.Key]; taken {
			t.Errorf("changing %s and changing %s give one key", name, other)
		}
		keys[call.Key] = name
	}
	if keys["e5817aac352376e574dfe125e83d5974"] != "nothing" {
		t.Errorf("the key has changed, so journals on disk would be paid for again: %v", keys)
	}
}

func TestAFinalFailureKeepsItsUsageAndFailsAgainAlike(t *testing.T) {
	provider := always(goodReply(), &model.Failure{Class: model.Truncated, Message: "cut off"})
	caller := callerOn(provider, model.Limits{})
	call, first := caller.Call(t.Context(), "step", ask("hi"), 0)
	_, second := caller.Call(t.Context(), "step", ask("hi"), 0)
	if fault.CodeOf(second) != fault.Failed || first.Error() != second.Error() || classOf(second) != model.Truncated ||
		provider.sent.Load() != 1 {
		t.Fatalf("%v, then %v, after %d requests", first, second, provider.sent.Load())
	}
	if call.Usage.Calls != 1 || *call.Usage.Total != 110 {
		t.Errorf("usage %+v", call.Usage)
	}
}

func TestEachClassIsRetriedFailedOrStopped(t *testing.T) {
	for _, c := range []struct {
		class    model.Class
		wait     float64
		code     fault.Code
		attempts int64
		advice   string
	}{
		{model.BadKey, 0, fault.Stopped, 1, "API key"},
		{model.OutOfQuota, 0, fault.Stopped, 1, "quota to reset"},
		{model.Unreachable, 0, fault.Stopped, 3, "server is running"},
		{model.RateLimit, 48, fault.Stopped, 8, "requests a minute"},
		{model.RateLimit, 3600, fault.Stopped, 1, "60 minutes"},
		{model.Temporary, 0, fault.Failed, 6, ""},
		{model.UnknownModel, 0, fault.Failed, 1, ""},
		{model.Rejected, 0, fault.Failed, 1, ""},
		{model.TooLarge, 0, fault.Failed, 1, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			provider := always(nil, refusal(c.class, c.wait))
			caller := callerOn(provider, model.Limits{})
			call, err := caller.Call(t.Context(), "step", ask("hi"), 0)
			if fault.CodeOf(err) != c.code || classOf(err) != c.class || provider.sent.Load() != c.attempts ||
				!strings.Contains(err.Error(), c.advice) {
				t.Fatalf("%s: %s after %d attempts: %v", c.class, fault.CodeOf(err), provider.sent.Load(), err)
			}
			if c.code == fault.Failed &&
				(call.Usage.Calls != 0 || *call.Usage.Total != 0 || len(call.Retries) != int(c.attempts)-1) {
				t.Errorf("%s: %+v", c.class, call)
			}

			provider.answer = always(goodReply(), nil).answer
			if _, err := caller.Call(t.Context(), "step", ask("hi"), 0); (err == nil) != (c.code == fault.Stopped) {
				t.Errorf("%s: only a stop is tried again on resuming; got %v", c.class, err)
			}
		})
	}
}

func TestTheProvidersWaitIsHonouredAndLeftOutOfTheCallsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		provider := &scripted{answer: func(_ context.Context, attempt int64) (*model.Reply, error) {
			if attempt == 1 {
				return nil, refusal(model.RateLimit, 48)
			}
			time.Sleep(2 * time.Second)
			return goodReply(), nil
		}}
		start := time.Now()
		call, err := callerOn(provider, model.Limits{}).Call(t.Context(), "step", ask("hi"), 0)
		if err != nil || time.Since(start) != 50*time.Second || call.Seconds != 2 || len(call.Retries) != 1 ||
			call.Failure != nil {
			t.Fatalf("%+v, %v, after %s", call, err, time.Since(start))
		}
	})
}

func silent() *scripted {
	return &scripted{answer: func(ctx context.Context, _ int64) (*model.Reply, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}}
}

func TestSilenceTimesOutButCancellingStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		caller := callerOn(silent(), model.Limits{})
		if _, err := caller.Call(t.Context(), "a", ask("hi"), time.Second); fault.CodeOf(err) != fault.Failed ||
			classOf(err) != model.TimedOut {
			t.Errorf("silence: %v", err)
		}
		cause := errors.New("cancelled by the user")
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, cause)
		defer cancel()
		if call, err := caller.Call(ctx, "b", ask("hi"), 0); call != nil || fault.CodeOf(err) != fault.Stopped ||
			!errors.Is(err, cause) {
			t.Errorf("cancelling: %v, %v", call, err)
		}
	})
}

func TestAReplyIsRecordedThoughTheContextHasJustEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	caller := callerOn(&scripted{answer: func(context.Context, int64) (*model.Reply, error) {
		cancel()
		return goodReply(), nil
	}}, model.Limits{})
	call, err := caller.Call(ctx, "step", ask("hi"), 0)
	if err != nil {
		t.Fatal(err)
	}
	if _, found := caller.Journal.Find(call.Key); !found {
		t.Error("the paid reply was lost")
	}
}

func TestAGateLetsTheCallInFlightFinishAndEndsEveryWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		provider := &scripted{answer: func(ctx context.Context, attempt int64) (*model.Reply, error) {
			if attempt == 1 {
				return nil, refusal(model.Temporary, 100)
			}
			time.Sleep(time.Minute)
			return goodReply(), ctx.Err()
		}}
		caller, paused := callerOn(provider, model.Limits{Concurrency: 1}), errors.New("paused")
		gate, cancel := context.WithTimeoutCause(t.Context(), time.Second, paused)
		defer cancel()
		caller.Gate = gate

		start := time.Now()
		codes := together(4, func(i int) error {
			_, err := caller.Call(t.Context(), string(rune('a'+i)), ask("hi"), 0)
			if err != nil && (!errors.Is(err, paused) || time.Since(start) != time.Second) {
				t.Errorf("%v after %s", err, time.Since(start))
			}
			return err
		})
		if codes[""] != 1 || codes[fault.Stopped] != 3 || provider.sent.Load() != 2 {
			t.Errorf("%v after %d requests", codes, provider.sent.Load())
		}
	})
}

// deadlineReader notes how long it is given to answer.
type deadlineReader struct{ given time.Duration }

func (d *deadlineReader) Generate(ctx context.Context, _ model.Request) (*model.Reply, error) {
	deadline, _ := ctx.Deadline()
	d.given = time.Until(deadline)
	return &model.Reply{Text: "a"}, nil
}

func TestALocalModelHasTimeToWriteItsWholeCapSlowly(t *testing.T) {
	const tokensASecond = 2
	reader := &deadlineReader{}
	endpoint := model.NewEndpoint(reader, model.Limits{})
	endpoint.Local = true
	caller := model.Caller{Journal: &modeltest.Journal{}, Endpoints: oneEndpoint{endpoint}}
	_, err := caller.Call(t.Context(), "step", model.Request{Model: "ollama/slow"}, 0)
	if err != nil || reader.given.Seconds()*tokensASecond < model.DefaultMaxTokens {
		t.Errorf("it was given %s (%v)", reader.given, err)
	}
}

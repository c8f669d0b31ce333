package model_test

import (
	"context"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// slow answers after a second.
func slow() *scripted {
	return &scripted{answer: func(context.Context, int64) (*model.Reply, error) {
		time.Sleep(time.Second)
		return goodReply(), nil
	}}
}

// burst makes n calls at once, and returns their codes and the time that they took.
func burst(t *testing.T, caller *model.Caller, n int) (map[fault.Code]int, time.Duration) {
	start := time.Now()
	codes := together(n, func(i int) error {
		_, err := caller.Call(t.Context(), start.String()+strconv.Itoa(i), ask("hi"), 0)
		return err
	})
	return codes, time.Since(start)
}

func TestAnEndpointKeepsItsLimitsAndNoOthers(t *testing.T) {
	for limits, want := range map[model.Limits]time.Duration{
		{}:                      time.Second,
		{Concurrency: 64}:       4 * time.Second,
		{RequestsPerMinute: 60}: 256 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			if codes, took := burst(t, callerOn(slow(), limits), 256); codes[""] != 256 || took != want {
				t.Errorf("%+v: %v in %s, want %s", limits, codes, took, want)
			}
		})
	}
}

func TestAnEndpointFindsAnUnstatedRateLimitAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const perMinute, calls = 15, 256
		var mu sync.Mutex
		used := map[time.Time]int{}
		provider := &scripted{answer: func(context.Context, int64) (*model.Reply, error) {
			minute := time.Now().Truncate(time.Minute)
			mu.Lock()
			used[minute]++
			over := used[minute] > perMinute
			mu.Unlock()
			if over {
				time.Sleep(50 * time.Millisecond)
				return nil, refusal(model.RateLimit, time.Until(minute.Add(time.Minute)).Seconds())
			}
			time.Sleep(time.Second)
			return goodReply(), nil
		}}
		caller := callerOn(provider, model.Limits{})
		codes, took := burst(t, caller, calls)
		if codes[""] != calls || took > (calls/perMinute+1)*time.Minute || provider.sent.Load() > 4*calls {
			t.Errorf("%v in %s, with %d requests", codes, took, provider.sent.Load())
		}
		t.Logf("%d requests in %s", provider.sent.Load(), took)

		provider.answer = slow().answer
		burst(t, caller, calls)
		if _, took := burst(t, caller, calls); took != time.Second {
			t.Errorf("once the limit is gone, a burst takes %s", took)
		}
	})
}

func TestAnEndlessRateLimitStopsAWholeQueueInMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		codes, took := burst(t, callerOn(always(nil, refusal(model.RateLimit, 48)), model.Limits{}), 256)
		if codes[fault.Stopped] != 256 || took > 10*time.Minute {
			t.Errorf("%v in %s", codes, took)
		}
	})
}

func TestStrayRefusalsBarelySlowAnEndpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		provider := &scripted{answer: func(ctx context.Context, attempt int64) (*model.Reply, error) {
			if attempt%20 == 0 {
				return nil, refusal(model.RateLimit, 1)
			}
			return slow().answer(ctx, attempt)
		}}
		if codes, took := burst(t, callerOn(provider, model.Limits{Concurrency: 16}), 1600); codes[""] != 1600 ||
			took > 125*time.Second {
			t.Errorf("%v in %s, where 100 s is the least", codes, took)
		}
	})
}

package model_test

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
)

func serverError(status int) error {
	return &model.Failure{Class: model.Temporary, Message: "down", Status: status, Unbilled: true}
}

func TestUnwatchedWorkWaitsOutAnOutageOrPauses(t *testing.T) {
	for _, c := range []struct {
		status, calls int
		lasts         time.Duration
		want          fault.Code
	}{
		{503, 64, 15 * time.Second, ""},
		{500, 64, 15 * time.Second, ""},
		{503, 1, 15 * time.Second, ""},
		{503, 64, time.Hour, fault.Stopped},
		{500, 64, time.Hour, fault.Failed},
		{503, 1, time.Hour, fault.Failed},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			caller := callerOn(&scripted{answer: func(context.Context, int64) (*model.Reply, error) {
				if time.Since(start) < c.lasts {
					return nil, serverError(c.status)
				}
				return goodReply(), nil
			}}, model.Limits{})
			gate, pause := context.WithCancel(t.Context())
			defer pause()
			caller.WaitsOutOutages, caller.Gate = true, gate
			codes := together(c.calls, func(i int) error {
				_, err := caller.Call(t.Context(), strconv.Itoa(i), ask("hi"), 0)
				if fault.CodeOf(err) == fault.Stopped {
					pause() // as a job does
				}
				return err
			})
			if codes[c.want] != c.calls {
				t.Errorf("%+v: %v", c, codes)
			}
		})
	}
}

func TestACallThatAloneGetsA500FailsWithoutWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		caller := callerOn(&scripted{answer: func(_ context.Context, attempt int64) (*model.Reply, error) {
			if attempt == 2 {
				return goodReply(), nil
			}
			return nil, serverError(500)
		}}, model.Limits{})
		caller.WaitsOutOutages = true
		together(2, func(i int) error {
			time.Sleep(time.Duration(i) * time.Millisecond)
			call, err := caller.Call(t.Context(), strconv.Itoa(i), ask("hi"), 0)
			if i == 0 && (fault.CodeOf(err) != fault.Failed || len(call.Retries) != 5) {
				t.Errorf("%+v, %v", call, err)
			}
			return err
		})
	})
}

func TestAServerThatTurnsMostCallsAwayForAWhileFailsNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		caller := callerOn(&scripted{answer: func(_ context.Context, attempt int64) (*model.Reply, error) {
			if time.Since(start) < 15*time.Second && attempt%10 != 0 {
				return nil, serverError(503)
			}
			return goodReply(), nil
		}}, model.Limits{})
		caller.WaitsOutOutages = true
		if codes, _ := burst(t, caller, 64); codes[""] != 64 {
			t.Error(codes)
		}
	})
}

func TestAnOutageWhoseAttemptsMayBeBilledPausesWithoutMoreOfThem(t *testing.T) {
	for calls, want := range map[int]fault.Code{64: fault.Stopped, 1: fault.Failed} {
		synctest.Test(t, func(t *testing.T) {
			provider := always(nil, &model.Failure{Class: model.Temporary, NoAnswer: true})
			caller := callerOn(provider, model.Limits{})
			gate, pause := context.WithCancel(t.Context())
			defer pause()
			caller.WaitsOutOutages, caller.Gate = true, gate
			codes := together(calls, func(i int) error {
				defer pause()
				_, err := caller.Call(t.Context(), strconv.Itoa(i), ask("hi"), 0)
				return err
			})
			if codes[want] != calls || provider.sent.Load() > int64(6*calls) {
				t.Errorf("%v after %d requests", codes, provider.sent.Load())
			}
		})
	}
}

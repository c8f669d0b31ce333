package model_test

import (
	"context"
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

const (
	today = "2027-01-02"
	luna  = "openai/gpt-6-luna"
)

// scripted is a model without a network, so that tests of waiting can run on a fake clock.
type scripted struct {
	sent   atomic.Int64
	answer func(ctx context.Context, attempt int64) (*model.Reply, error)
}

func (s *scripted) Generate(ctx context.Context, _ model.Request) (*model.Reply, error) {
	return s.answer(ctx, s.sent.Add(1))
}

func always(reply *model.Reply, err error) *scripted {
	return &scripted{answer: func(context.Context, int64) (*model.Reply, error) { return reply, err }}
}

func counted(input, output, thinking, cached int64) model.Tokens {
	return model.Tokens{
		Input: &input, Output: &output, Thinking: &thinking, Cached: &cached, Total: new(input + output + thinking),
	}
}

func goodReply() *model.Reply { return &model.Reply{Text: "yes", Tokens: counted(100, 10, 0, 0)} }

func refusal(class model.Class, waitSeconds float64) error {
	return &model.Failure{Class: class, Message: "made up " + string(class), WaitSeconds: waitSeconds, Unbilled: true}
}

type oneEndpoint struct{ endpoint *model.Endpoint }

func (o oneEndpoint) Endpoint(context.Context, string) (*model.Endpoint, error) {
	return o.endpoint, nil
}

func callerOn(provider model.Model, limits model.Limits) *model.Caller {
	return &model.Caller{
		Thread: "test", Journal: &modeltest.Journal{}, Endpoints: oneEndpoint{model.NewEndpoint(provider, limits)},
		Prices: model.ListPrices(today),
	}
}

func ask(text string) model.Request {
	return model.Request{
		Model: luna, System: "Be brief.", Messages: []model.Message{{Role: model.FromUser, Parts: []string{text}}},
		MaxTokens: 1000,
	}
}

// together runs n calls at once, and returns how many ended with each code.
func together(n int, call func(i int) error) map[fault.Code]int {
	var (
		group sync.WaitGroup
		mu    sync.Mutex
	)
	codes := map[fault.Code]int{}
	for i := range n {
		group.Go(func() {
			code := fault.CodeOf(call(i))
			mu.Lock()
			defer mu.Unlock()
			codes[code]++
		})
	}
	group.Wait()
	return codes
}

func classOf(err error) model.Class {
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		return failure.Class
	}
	return ""
}

func wantUSD(t *testing.T, what string, got *float64, want float64) {
	t.Helper()
	if got == nil {
		t.Errorf("%s is unknown, want %g", what, want)
	} else if math.Abs(*got-want) > 1e-12 {
		t.Errorf("%s = %g, want %g", what, *got, want)
	}
}

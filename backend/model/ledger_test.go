package model_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// generator is a model that a test writes as a function.
type generator func(context.Context, model.Request) (*model.Reply, error)

func (g generator) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	return g(ctx, request)
}

// writing is a model that wants to write so many tokens, and is cut off at a lower cap.
func writing(tokens int64) generator {
	return func(_ context.Context, request model.Request) (*model.Reply, error) {
		reply := &model.Reply{Text: "yes", Tokens: counted(100, min(tokens, int64(request.MaxTokens)), 0, 0)}
		if tokens > int64(request.MaxTokens) {
			return reply, &model.Failure{Class: model.Truncated, Message: "cut off"}
		}
		return reply, nil
	}
}

func uncapped() model.Request {
	request := ask("hi")
	request.MaxTokens = 0
	return request
}

// resumed returns the budget that a later process would read from the ledger.
func (l *ledger) resumed(limit float64) *model.Budget {
	return model.NewBudget(limit, l.total, l.seen, l)
}

func TestABudgetALittleAboveTheCostIsEnough(t *testing.T) {
	const calls, cost = 100, (100*0.1 + 400*0.5) / 1e6
	caller, book := budgeted(writing(400), 1.05*calls*cost)
	codes := together(calls, func(i int) error {
		_, err := caller.Call(t.Context(), strconv.Itoa(i), uncapped(), 0)
		return err
	})
	if codes[""] != calls || book.peak > 1.05*calls*cost {
		t.Errorf("%v, with at most %g set aside", codes, book.peak)
	}
}

func TestAReplyThatTheBudgetsCapCutOffPausesAndIsAskedForAgain(t *testing.T) {
	caller, book := budgeted(writing(10_000), 3000*0.5/1e6)
	_, err := caller.Call(t.Context(), "a", uncapped(), 0)
	if !errors.Is(err, model.ErrBudget) || book.total == 0 {
		t.Fatalf("%v, with %g spent", err, book.total)
	}
	caller.Budget = book.resumed(1)
	if call, err := caller.Call(t.Context(), "a", uncapped(), 0); err != nil || call.Form.MaxTokens != 0 {
		t.Errorf("%+v, %v", call, err)
	}
}

func TestOneCallGoesOutUntilTheModelHasAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		provider := slow()
		caller, _ := budgeted(provider, 1)
		var calls sync.WaitGroup
		calls.Go(func() { burst(t, caller, 20) })
		synctest.Wait()
		if sent := provider.sent.Load(); sent != 1 {
			t.Errorf("%d calls went out", sent)
		}
		calls.Wait()
	})
}

func TestAServedNameWithoutAPriceStopsOnceAndIsChargedWhenItHasOne(t *testing.T) {
	provider := always(&model.Reply{Text: "yes", Served: "other", Tokens: counted(100, 10, 0, 0)}, nil)
	caller, book := budgeted(provider, 1)
	codes := together(20, func(i int) error {
		_, err := caller.Call(t.Context(), strconv.Itoa(i), ask("hi"), 0)
		if err != nil && (!strings.Contains(err.Error(), "price of openai/other") || !fault.IsInSettings(err)) {
			t.Error(err)
		}
		return err
	})
	if codes[fault.Stopped] != 19 || provider.sent.Load() != 1 {
		t.Fatalf("%v after %d requests", codes, provider.sent.Load())
	}
	caller.Budget = book.resumed(1)
	caller.Prices.Models["openai/other"] = model.Price{Rates: model.Rates{Input: 7, Output: 9}}
	if _, err := caller.Call(t.Context(), "next", ask("hi"), 0); err != nil {
		t.Fatal(err)
	}
	wantUSD(t, "both calls", &book.total, 2*(100*7+10*9)/1e6)
}

// A kill leaves the ledger as it is at that moment. So the ledger is checked whenever the server bills, which covers a
// kill at any time. Only a dearer model's first reply can cost more than was set aside, and is corrected on its arrival.
func TestTheLedgerIsNeverBelowWhatTheServerBilled(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		served := rapid.SampledFrom([]string{"gpt-6-luna", "gpt-4.1-nano", "gpt-6-sol", "gpt-6-astra"}).Draw(r, "served")
		faults := rapid.SliceOfN(rapid.IntRange(0, 11), 64, 64).Draw(r, "faults")
		outputs := rapid.SliceOfN(rapid.Int64Range(1, 6000), 64, 64).Draw(r, "outputs")
		raises := rapid.SliceOfN(rapid.Float64Range(0, 2), 1, 5).Draw(r, "raises")
		lives := rapid.SliceOfN(rapid.IntRange(1, 60), 5, 5).Draw(r, "seconds until each cancel")
		var problems []string
		synctest.Test(t, func(t *testing.T) {
			server := &billing{served: served, faults: faults, outputs: outputs}
			caller, book := budgeted(server, 0)
			server.book, server.price = book, caller.Prices.Models["openai/"+served]
			limit := 0.0
			for i, raise := range raises {
				limit += raise
				caller.Budget, server.limit = book.resumed(limit), limit
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(lives[i])*time.Second+time.Millisecond)
				together(12, func(i int) error {
					_, err := caller.Call(ctx, strconv.Itoa(i), uncapped(), 5*time.Second)
					return err
				})
				cancel()
				server.check()
			}
			problems = server.problems
		})
		if problems != nil {
			r.Fatal(problems)
		}
	})
}

// billing is a server with faults that keeps its own bill.
type billing struct {
	served  string
	price   model.Price
	faults  []int
	outputs []int64
	book    *ledger
	limit   float64

	mu                sync.Mutex
	requests          int
	billed, firstCost float64
	problems          []string
}

func (b *billing) check() {
	b.book.mu.Lock()
	defer b.book.mu.Unlock()
	if b.book.total < b.billed-1e-9 {
		b.problems = append(b.problems, "the ledger is below the bill")
	}
	if b.billed > b.limit+b.firstCost+1e-9 {
		b.problems = append(b.problems, "the bill is above the limit")
	}
}

func (b *billing) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	b.mu.Lock()
	n, first := b.requests%len(b.faults), b.billed == 0
	b.requests++
	kind := b.faults[n]
	if kind <= 1 {
		b.mu.Unlock()
		return nil, []error{serverError(503), refusal(model.RateLimit, 1)}[kind]
	}
	reply, err := writing(b.outputs[n])(ctx, request)
	reply.Served = b.served
	cost := (100*b.price.Input + float64(*reply.Tokens.Output)*b.price.Output) / 1e6
	b.billed += cost
	if first {
		b.firstCost = cost
		b.mu.Unlock()
		return reply, err
	}
	b.check()
	b.mu.Unlock()

	switch kind {
	case 2:
		return nil, &model.Failure{Class: model.Temporary, Message: "the connection was cut"}
	case 3:
		reply.Tokens = model.Tokens{}
	}
	select {
	case <-time.After(time.Duration(kind-3) * time.Second): // the longest of these time out
		return reply, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestAPauseStatesWhatTheCallsInFlightCostToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		caller, book := budgeted(&scripted{answer: func(_ context.Context, attempt int64) (*model.Reply, error) {
			time.Sleep(time.Duration(attempt) * time.Second)
			reply := goodReply()
			if attempt > 1 {
				reply.Served = "gpt-6-astra"
			}
			return reply, nil
		}}, 10*worstCase)
		errs := make([]error, 20)
		together(len(errs), func(i int) error {
			_, errs[i] = caller.Call(t.Context(), strconv.Itoa(i), ask("hi"), 0)
			return errs[i]
		})
		want := fmt.Sprintf("$%.4f of", book.total)
		said := errors.Join(errs...)
		if said == nil || strings.Count(said.Error(), want) != strings.Count(said.Error(), " of $") {
			t.Errorf("the ledger has %g, but: %v", book.total, said)
		}
	})
}

func TestAGatewayThatGaveUpWaitingMayHaveBeenBilled(t *testing.T) {
	for after, unknown := range map[time.Duration]int{time.Minute: 1, time.Second: 0} {
		synctest.Test(t, func(t *testing.T) {
			caller, book := budgeted(&scripted{answer: func(_ context.Context, attempt int64) (*model.Reply, error) {
				if attempt > 1 {
					return goodReply(), nil
				}
				time.Sleep(after)
				return nil, serverError(504)
			}}, 1)
			call, err := caller.Call(t.Context(), "a", ask("hi"), 0)
			if err != nil || call.UnknownAttempts() != unknown {
				t.Fatalf("after %s: %+v, %v", after, call, err)
			}
			wantUSD(t, "the ledger", &book.total, goodCost+float64(unknown)*worstCase)
		})
	}
}

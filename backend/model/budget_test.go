package model_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"turnout/backend/fault"
	"turnout/backend/model"
	_ "turnout/backend/seeded"
)

type ledger struct {
	mu          sync.Mutex
	total, peak float64
	seen        map[string]model.Seen
	err         error
}

func (l *ledger) Reserve(ctx context.Context, usd float64) error { return l.Correct(ctx, usd, nil) }

func (l *ledger) Correct(_ context.Context, usd float64, seen map[string]model.Seen) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if seen != nil {
		l.seen = seen
	}
	if l.err == nil {
		l.total += usd
		l.peak = max(l.peak, l.total)
	}
	return l.err
}

func budgeted(provider model.Model, limit float64) (*model.Caller, *ledger) {
	caller, book := callerOn(provider, model.Limits{}), &ledger{}
	caller.Budget = model.NewBudget(limit, 0, nil, book)
	return caller, book
}

const (
	// worstCase is the cost of ask("hi") if every byte is a token that is written to the cache, and the output
	// reaches its cap.
	worstCase = ((512+64+11)*0.125 + 1000*0.5) / 1e6
	goodCost  = (100*0.1 + 10*0.5) / 1e6
)

func TestWhatStaysSpentIsTheMostThatAnAttemptCanHaveCost(t *testing.T) {
	for name, c := range map[string]struct {
		provider *scripted
		want     float64
	}{
		"a reply":  {always(goodReply(), nil), goodCost},
		"no usage": {always(&model.Reply{Text: "yes"}, nil), worstCase},
		"an unknown model": {
			always(&model.Reply{Text: "yes", Served: "other", Tokens: counted(100, 10, 0, 0)}, nil),
			(100*0.125 + 10*0.5) / 1e6, // at the requested model's price, until its own is entered
		},
		"an HTTP error":    {always(nil, refusal(model.Temporary, 0)), 0},
		"a cut connection": {always(nil, &model.Failure{Class: model.Temporary}), 2 * worstCase},
		"a time-out":       {silent(), 2 * worstCase},
	} {
		synctest.Test(t, func(t *testing.T) {
			caller, book := budgeted(c.provider, 1)
			caller.Retry.Attempts = 2
			_, _ = caller.Call(t.Context(), "step", ask("hi"), time.Second)
			wantUSD(t, name, &book.total, c.want)
		})
	}
}

func TestAReservationIsInTheLedgerBeforeTheRequestIsSent(t *testing.T) {
	provider := &scripted{}
	caller, book := budgeted(provider, 1)
	provider.answer = func(context.Context, int64) (*model.Reply, error) {
		wantUSD(t, "the ledger", &book.total, worstCase)
		return goodReply(), nil
	}
	if _, err := caller.Call(t.Context(), "a", ask("hi"), 0); err != nil {
		t.Fatal(err)
	}
	book.err = errors.New("disk full")
	if _, err := caller.Call(t.Context(), "b", ask("hi"), 0); fault.CodeOf(err) != fault.Stopped ||
		provider.sent.Load() != 1 {
		t.Errorf("%v after %d requests", err, provider.sent.Load())
	}
}

func TestACallWaitsForOthersReservationsRatherThanStopping(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		caller, book := budgeted(slow(), worstCase+20*goodCost)
		if codes, _ := burst(t, caller, 20); codes[""] != 20 {
			t.Errorf("%v", codes)
		}
		wantUSD(t, "the ledger", &book.total, 20*goodCost)
	})
}

func TestSpendingNeverPassesTheBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.Float64Range(0, 20*worstCase).Draw(t, "limit")
		outputs := rapid.SliceOfN(rapid.Int64Range(0, 1000), 40, 40).Draw(t, "outputs")
		caller, book := budgeted(&scripted{answer: func(_ context.Context, attempt int64) (*model.Reply, error) {
			return &model.Reply{Text: "yes", Tokens: counted(500, outputs[attempt-1], 0, 0), CacheWrites: 500}, nil
		}}, limit)
		together(len(outputs), func(i int) error {
			_, err := caller.Call(context.Background(), strconv.Itoa(i), ask("hi"), 0)
			if err != nil && (!errors.Is(err, model.ErrBudget) || fault.CodeOf(err) != fault.Stopped) {
				t.Errorf("%v", err)
			}
			return err
		})
		if book.peak > limit+1e-12 {
			t.Fatalf("spent %g of %g", book.peak, limit)
		}
	})
}

func TestAReroutedModelIsReservedAtItsNewPrice(t *testing.T) {
	provider := always(&model.Reply{Text: "yes", Served: "gpt-6-astra", Tokens: counted(1, 1, 0, 0)}, nil)
	caller, _ := budgeted(provider, 10*worstCase)
	_, first := caller.Call(t.Context(), "a", ask("hi"), 0)
	if _, err := caller.Call(t.Context(), "b", ask("hi"), 0); first != nil || !errors.Is(err, model.ErrBudget) {
		t.Errorf("%v, then %v", first, err)
	}
}

func TestABudgetRefusesAnUnknownPriceButNotALocalModel(t *testing.T) {
	provider := always(goodReply(), nil)
	caller, book := budgeted(provider, 0)
	request := ask("hi")
	request.Model = "lab/mystery"
	if _, err := caller.Call(t.Context(), "a", request, 0); fault.CodeOf(err) != fault.Stopped ||
		!strings.Contains(err.Error(), "no known price") || provider.sent.Load() != 0 {
		t.Errorf("%v", err)
	}
	for name, want := range map[string]fault.Code{
		"lab/mystery": fault.Invalid, luna: "", "ollama/any": "", model.Builtin: "",
	} {
		if got := fault.CodeOf(caller.Prices.CheckBudget(name)); got != want {
			t.Errorf("CheckBudget(%s) = %q", name, got)
		}
	}

	caller.Endpoints.(oneEndpoint).endpoint.Local = true
	call, err := caller.Call(t.Context(), "a", request, 0)
	if err != nil || book.peak != 0 {
		t.Fatalf("%v, with %g reserved", err, book.peak)
	}
	wantUSD(t, "a local call", call.Usage.CostUSD, 0)
}

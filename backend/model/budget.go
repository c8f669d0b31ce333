package model

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"turnout/backend/fault"
)

// ErrBudget is wrapped in the error with which a budget pauses the work.
var ErrBudget = errors.New("the budget does not cover the next call")

// Ledger stores what a budget's owner has spent.
type Ledger interface {
	// Charge durably adds to the total. A negative amount releases a reservation.
	Charge(ctx context.Context, usd float64) error
}

// Budget keeps the cost of the calls that share it under a limit, by reserving
// each attempt's worst case before it is sent. It is safe for concurrent use.
type Budget struct {
	limit  float64
	ledger Ledger

	mu       sync.Mutex
	spent    float64 // includes the worst case of each attempt whose cost is unknown
	reserved float64
	inFlight int
	settled  chan struct{} // closed and replaced at each settlement

	// rerouted maps a requested model to the Price of a different model that answered in its place.
	rerouted sync.Map
}

// NewBudget returns a budget of which spentUSD, the ledger's total so far, is already spent.
func NewBudget(limitUSD, spentUSD float64, ledger Ledger) *Budget {
	return &Budget{limit: limitUSD, spent: spentUSD, ledger: ledger, settled: make(chan struct{})}
}

// CheckBudget returns a fault.Invalid error if a budget cannot bound the model's cost.
func (p Prices) CheckBudget(model string) error {
	if _, known := p.Of(model); known || model == Builtin {
		return nil
	}
	return errNoPrice(model)
}

func errNoPrice(model string) error {
	return fault.InSettings(fault.New(fault.Invalid, "%s has no known price, so a budget cannot bound its cost; "+
		"enter its price or mark its connection as local in Settings, or go without a budget", model))
}

// Unaccounted returns the most that a finished call can have cost beyond its recorded usage. It counts each attempt
// of unknown cost at its worst case, as a budget would have reserved it.
func (p Prices) Unaccounted(call *Call) (float64, error) {
	attempts := 0
	for _, retried := range call.Retries {
		if !retried.Unbilled {
			attempts++
		}
	}
	if call.Usage.CostUSD == nil || call.Reply == nil && call.Failure != nil && !call.Failure.Unbilled {
		attempts++
	}
	if attempts == 0 {
		return 0, nil
	}
	price, known := p.Of(call.Request.Model)
	if !known {
		return 0, errNoPrice(call.Request.Model)
	}
	return float64(attempts) * price.ceiling(maxInputTokens(call.Request), int64(call.Request.MaxTokens)), nil
}

// reservation is the worst-case cost of one attempt, which is already charged to the ledger.
type reservation struct {
	budget *Budget
	prices Prices
	usd    float64
}

func (b *Budget) reserve(stop stopper, prices Prices, request *Request) (*reservation, error) {
	price, known := prices.listed(request.Model)
	if !known {
		return nil, errNoPrice(request.Model)
	}
	input, output := maxInputTokens(request), int64(request.MaxTokens)
	usd := price.ceiling(input, output)
	if served, ok := b.rerouted.Load(request.Model); ok {
		usd = max(usd, served.(Price).ceiling(input, output))
	}
	if err := b.hold(stop, usd); err != nil {
		return nil, err
	}
	// The charge cannot be cancelled, because the ledger's total would then be unknown.
	if err := b.ledger.Charge(context.WithoutCancel(stop.ctx), usd); err != nil {
		b.release(usd, 0)
		return nil, fmt.Errorf("the budget could not be saved: %w", err)
	}
	reserved := &reservation{budget: b, prices: prices, usd: usd}
	if err := stop.err(); err != nil {
		return nil, errors.Join(err, reserved.settleAt(stop.ctx, 0))
	}
	return reserved, nil
}

// hold sets an amount aside. If the amount does not fit only because calls in flight have reservations, hold waits
// for those calls to finish.
func (b *Budget) hold(stop stopper, usd float64) error {
	for {
		b.mu.Lock()
		spent, settled := b.spent, b.settled
		fits := spent+b.reserved+usd <= b.limit
		if fits {
			b.reserved += usd
			b.inFlight++
		}
		cannotFit := b.inFlight == 0 || spent+usd > b.limit
		b.mu.Unlock()

		if fits {
			return nil
		}
		if cannotFit {
			return fmt.Errorf("%w: $%.4f of $%.4f is spent, counting any call of unknown cost at its worst, "+
				"and the call may cost $%.4f. Raise the budget, then resume", ErrBudget, spent, b.limit, usd)
		}
		if err := await(stop, settled); err != nil {
			return err
		}
	}
}

func (b *Budget) release(reserved, spent float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent += spent
	b.reserved -= reserved
	b.inFlight--
	if b.inFlight == 0 {
		b.reserved = 0 // drops rounding errors
	}
	close(b.settled)
	b.settled = make(chan struct{})
}

// settle replaces the reservation with the most that the attempt can have cost.
// Without a budget there is no reservation, and nothing to do.
func (r *reservation) settle(ctx context.Context, call *Call) error {
	switch {
	case r == nil:
		return nil
	case call.Reply != nil:
		return r.settleReply(ctx, call)
	case call.Failure != nil && call.Failure.Unbilled:
		return r.settleAt(ctx, 0)
	default:
		return r.settleAt(ctx, r.usd)
	}
}

func (r *reservation) settleReply(ctx context.Context, call *Call) error {
	price, known := r.prices.served(call.Request.Model, call.Reply.Served)
	if _, id := SplitName(call.Request.Model); known && call.Reply.Served != id {
		r.budget.rerouted.Store(call.Request.Model, price)
	}
	if cost := call.Usage.CostUSD; cost != nil {
		return r.settleAt(ctx, *cost)
	}
	if input, output, counted := call.Reply.Tokens.billed(); known && counted {
		return r.settleAt(ctx, price.ceiling(input, output))
	}
	return r.settleAt(ctx, r.usd)
}

func (r *reservation) settleAt(ctx context.Context, usd float64) error {
	if usd != r.usd {
		if err := r.budget.ledger.Charge(context.WithoutCancel(ctx), usd-r.usd); err != nil {
			r.budget.release(r.usd, max(usd, r.usd))
			return fmt.Errorf("the budget could not be saved: %w", err)
		}
	}
	r.budget.release(r.usd, usd)
	return nil
}

// maxInputTokens returns an upper bound on a request's input tokens, given that no token is shorter than a byte.
// Schemas count twice, because providers restate them, and each turn adds some tokens of framing.
func maxInputTokens(request *Request) int64 {
	const preamble, framing = 512, 64
	size := preamble + request.PromptBytes() + 2*len(request.Schema)
	for _, tool := range request.Tools {
		size += framing + len(tool.Name) + len(tool.Description) + 2*len(tool.Parameters)
	}
	for _, message := range request.Messages {
		size += framing*(1+len(message.ToolCalls)) + len(message.Native)
		if call := message.Answers; call != nil {
			size += len(call.ID) + len(call.Name)
		}
	}
	return int64(size)
}

package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"

	"turnout/backend/fault"
)

// ErrBudget is wrapped in the error with which a budget pauses the work.
var ErrBudget = errors.New("the budget does not cover the next call")

// Ledger stores what a budget's owner has spent.
type Ledger interface {
	// Reserve durably adds to the total, unless that would pass the limit.
	Reserve(ctx context.Context, usd float64) error
	// Correct durably changes the total, whatever the limit, because the money is spent already. In the same write it
	// stores seen, unless that is nil.
	Correct(ctx context.Context, usd float64, seen map[string]Seen) error
}

// Seen is what a budget has learnt from the replies of one requested model. It outlasts a resume.
type Seen struct {
	// Served is the dearest other model that has answered in its place.
	Served string `json:"served,omitempty"`
	// LongestOutput is in tokens, thinking included.
	LongestOutput int64 `json:"longest_output,omitempty"`
	// Unpriced is the replies of a model that had no price. No call is sent until it has one.
	Unpriced UnpricedReplies `json:"unpriced,omitzero"`
}

// UnpricedReplies sums some replies that were charged at the requested model's price, for want of their own.
type UnpricedReplies struct {
	Served     string  `json:"served"`
	Input      int64   `json:"input"`
	Output     int64   `json:"output"`
	ChargedUSD float64 `json:"charged_usd"`
}

// Budget keeps the cost of the calls that share it under a limit, by reserving
// each attempt's worst case before it is sent. It is safe for concurrent use.
type Budget struct {
	limit  float64
	ledger Ledger
	// learning is held while seen is changed and stored, so that an older version never overwrites a newer one.
	learning sync.Mutex

	mu       sync.Mutex
	spent    float64 // includes the worst case of each attempt whose cost is unknown
	reserved float64
	inFlight int
	settled  chan struct{}   // closed and replaced at each settlement
	seen     map[string]Seen // by requested model; replaced, never changed
	// A model gets one call at a time until it has answered, because only its reply shows at what price it is served.
	answered, asked map[string]bool
}

// NewBudget returns a budget of which spentUSD, the ledger's total so far, is already spent.
func NewBudget(limitUSD, spentUSD float64, seen map[string]Seen, ledger Ledger) *Budget {
	return &Budget{
		limit: limitUSD, spent: spentUSD, seen: seen, ledger: ledger, settled: make(chan struct{}),
		answered: map[string]bool{}, asked: map[string]bool{},
	}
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

func errServedNoPrice(requested, served string) error {
	connection, _ := SplitName(requested)
	return fault.InSettings(fault.New(fault.Invalid, "the server answered for %s as %s/%s, which has no known price, "+
		"so the budget cannot bound its cost. Enter the price of %[2]s/%[3]s in Settings, then resume",
		requested, connection, served))
}

// reserve sets an attempt's worst case aside, in memory and in the ledger.
func (b *Budget) reserve(stop stopper, prices Prices, request *Request) (*reservation, error) {
	if _, known := prices.listed(request.Model); !known {
		return nil, errNoPrice(request.Model)
	}
	reserved, err := b.hold(stop, prices, request)
	if err != nil {
		return nil, err
	}
	// The charge cannot be cancelled, because the ledger's total would then be unknown.
	if err := b.ledger.Reserve(context.WithoutCancel(stop.ctx), reserved.usd); err != nil {
		b.release(reserved, 0, false)
		return nil, fmt.Errorf("the budget could not be saved: %w", err)
	}
	if err := stop.err(); err != nil {
		return nil, errors.Join(err, reserved.settle(stop.ctx, &Call{}))
	}
	return reserved, nil
}

// hold sets an amount aside in memory. If it must wait for calls in flight, it does.
func (b *Budget) hold(stop stopper, prices Prices, request *Request) (*reservation, error) {
	for {
		if err := b.chargeUnpriced(stop.ctx, prices, request.Model); err != nil {
			return nil, err
		}
		reserved, settled, err := b.tryHold(prices, request)
		if reserved != nil || err != nil {
			return reserved, err
		}
		if err := await(stop, settled); err != nil {
			return nil, err
		}
	}
}

// tryHold returns a reservation, or else a channel that is closed when it is worth trying again.
func (b *Budget) tryHold(prices Prices, request *Request) (*reservation, <-chan struct{}, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	name := request.Model
	if b.asked[name] && !b.answered[name] {
		return nil, b.settled, nil
	}
	worst := worstCaseOf(prices, request, b.seen[name])
	if least := worst.at(worst.leastCap); b.spent+least > b.limit {
		if b.inFlight > 0 { // the error must state all that was spent, since the user chooses the next budget by it
			return nil, b.settled, nil
		}
		return nil, nil, fmt.Errorf("%w: $%.4f of $%.4f is spent, counting any call of unknown cost at its worst, "+
			"and the call may cost $%.4f. Raise the budget, then resume", ErrBudget, b.spent, b.limit, least)
	}
	maxTokens := worst.capWithin(b.limit-b.spent-b.reserved, b.inFlight > 0)
	if maxTokens == 0 {
		return nil, b.settled, nil
	}
	reserved := &reservation{
		budget: b, prices: prices, model: name, worst: worst, maxTokens: maxTokens, usd: worst.at(maxTokens),
	}
	b.reserved += reserved.usd
	b.inFlight++
	b.asked[name] = true
	return reserved, nil, nil
}

func (b *Budget) release(r *reservation, spent float64, answered bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent += spent
	b.reserved -= r.usd
	b.inFlight--
	if b.inFlight == 0 {
		b.reserved = 0 // drops rounding errors
	}
	b.asked[r.model], b.answered[r.model] = false, b.answered[r.model] || answered
	close(b.settled)
	b.settled = make(chan struct{})
}

func (b *Budget) seenOf(model string) Seen {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.seen[model]
}

// correct changes the ledger's total, and what is known of a model.
func (b *Budget) correct(ctx context.Context, usd float64, model string, learn func(Seen) Seen) error {
	var all map[string]Seen
	if known := b.seenOf(model); learn(known) != known {
		b.learning.Lock()
		defer b.learning.Unlock()
		all = b.remember(model, learn(b.seenOf(model)))
	}
	if usd == 0 && all == nil {
		return nil
	}
	if err := b.ledger.Correct(context.WithoutCancel(ctx), usd, all); err != nil {
		return fmt.Errorf("the budget could not be saved: %w", err)
	}
	return nil
}

func (b *Budget) remember(model string, seen Seen) map[string]Seen {
	b.mu.Lock()
	defer b.mu.Unlock()
	all := map[string]Seen{}
	maps.Copy(all, b.seen)
	all[model], b.seen = seen, all
	return all
}

// chargeUnpriced stops the work while the model that answers has no price. Once it has one, the replies that it gave
// before are charged at that price.
func (b *Budget) chargeUnpriced(ctx context.Context, prices Prices, model string) error {
	if b.seenOf(model).Unpriced.Served == "" {
		return nil
	}
	b.learning.Lock()
	defer b.learning.Unlock()
	seen := b.seenOf(model)
	replies := seen.Unpriced
	price, known := prices.served(model, replies.Served)
	if !known {
		return errServedNoPrice(model, replies.Served)
	}
	usd := price.ceiling(replies.Input, replies.Output) - replies.ChargedUSD
	seen.Served, seen.Unpriced = prices.dearer(model, seen.Served, replies.Served), UnpricedReplies{}
	b.mu.Lock()
	b.spent += usd
	b.mu.Unlock()
	return b.ledger.Correct(context.WithoutCancel(ctx), usd, b.remember(model, seen))
}

package model

import (
	"cmp"
	"context"
)

// reservation is the worst-case cost of one attempt, which is already charged to the ledger. Its methods accept nil,
// which stands for an attempt without a budget.
type reservation struct {
	budget    *Budget
	prices    Prices
	model     string
	worst     worstCase
	maxTokens int // the cap on output that it covers
	usd       float64
}

// cutShort reports whether a reply was cut off only because the budget had lowered its cap.
func (r *reservation) cutShort(call *Call) bool {
	if r == nil || r.maxTokens == r.worst.fullCap || call.Reply == nil || call.Failure == nil {
		return false
	}
	_, output, counted := call.Reply.Tokens.billed()
	return call.Failure.Class == Truncated && (!counted || output >= int64(r.maxTokens)*9/10)
}

// settle replaces the reservation with the most that the attempt can have cost.
func (r *reservation) settle(ctx context.Context, call *Call) error {
	if r == nil {
		return nil
	}
	usd, learn := 0.0, func(seen Seen) Seen { return seen }
	if call.Reply != nil {
		usd, learn = r.replyCost(call)
	} else if call.Failure != nil && !call.Failure.Unbilled {
		usd = r.usd
	}
	err := r.budget.correct(ctx, usd-r.usd, r.model, learn)
	if err != nil {
		usd = max(usd, r.usd)
	}
	r.budget.release(r, usd, call.Reply != nil)
	return err
}

// replyCost returns the most that a reply can have cost, and what the budget learns from it.
func (r *reservation) replyCost(call *Call) (usd float64, learn func(Seen) Seen) {
	input, output, counted := call.Reply.Tokens.billed()
	longest := output
	if !counted {
		input, output = r.worst.input, int64(r.maxTokens)
	}
	if r.cutShort(call) {
		longest = 2 * int64(r.maxTokens) // so that the next attempt has far more room, or is not paid for at all
	}
	served := call.Reply.Served
	price, known := r.prices.served(r.model, served)
	if !known {
		price, _ = r.prices.listed(r.model)
	}
	usd = *cmp.Or(call.Usage.CostUSD, new(price.ceiling(input, output)))

	return usd, func(seen Seen) Seen {
		seen.LongestOutput = max(seen.LongestOutput, longest)
		if known {
			seen.Served = r.prices.dearer(r.model, seen.Served, served)
			return seen
		}
		earlier := seen.Unpriced
		seen.Unpriced = UnpricedReplies{served, earlier.Input + input, earlier.Output + output, earlier.ChargedUSD + usd}
		return seen
	}
}

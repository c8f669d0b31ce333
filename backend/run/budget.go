package run

import (
	"context"
	"math"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// CheckBudget refuses a budget that is no valid amount, or that cannot be enforced because a model has no price. A nil
// limit means that there is no budget.
func CheckBudget(limitUSD *float64, pipelines ...*Pinned) error {
	if limitUSD == nil {
		return nil
	}
	if !(*limitUSD >= 0) || math.IsInf(*limitUSD, 1) {
		return fault.New(fault.Invalid, "the budget is %v; give an amount of US dollars, 0 or more", *limitUSD)
	}
	for _, pinned := range pipelines {
		for _, name := range pinned.Models {
			if err := pinned.Prices.CheckBudget(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// SetBudget gives a run or an experiment a new limit. A nil limit leaves its budget as it is.
func (r *Runner) SetBudget(ctx context.Context, payer string, limitUSD *float64, pipelines ...*Pinned) error {
	if err := CheckBudget(limitUSD, pipelines...); err != nil || limitUSD == nil {
		return err
	}
	return r.store.SetBudget(ctx, payer, *limitUSD, func(call *model.Call) (usd float64, err error) {
		for _, pinned := range pipelines {
			usd, err = pinned.Prices.Unaccounted(call)
			if err == nil {
				break
			}
		}
		return usd, err
	})
}

// Spending is a budget, and how much of it is spent. Both are nil where there is none.
type Spending struct {
	LimitUSD *float64 `json:"limit_usd"`
	SpentUSD *float64 `json:"spent_usd"`
}

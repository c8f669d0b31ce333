package store

import (
	"context"

	"turnout/backend/run"
)

// Spending returns a payer's budget, and how much of it is spent.
func (s *Store) Spending(ctx context.Context, payer string) (run.Spending, error) {
	spending, err := first(ctx, s, func(b *run.Spending) []any { return []any{&b.LimitUSD, &b.SpentUSD} },
		`SELECT limit_usd, spent_usd FROM budgets WHERE payer = ?`, payer)
	if spending == nil {
		return run.Spending{}, err
	}
	return *spending, nil
}

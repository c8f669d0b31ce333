package store

import (
	"context"
	"fmt"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/model"
)

// Budget returns a payer's budget, or nil if it has none.
func (s *Store) Budget(ctx context.Context, payer string) (*model.Budget, error) {
	row, err := first(ctx, s, func(b *[2]float64) []any { return []any{&b[0], &b[1]} },
		`SELECT limit_usd, spent_usd FROM budgets WHERE payer = ?`, payer)
	if row == nil {
		return nil, err
	}
	return model.NewBudget(row[0], row[1], ledger{s, payer}), nil
}

// SetBudget gives a payer a limit. What it has spent already counts against it.
func (s *Store) SetBudget(_ context.Context, payer string, limitUSD float64) error {
	return s.writer.commit(func(t *tx) error { return setBudget(t, payer, &limitUSD) })
}

func setBudget(t *tx, payer string, limitUSD *float64) error {
	if limitUSD == nil {
		return nil
	}
	return t.exec(`INSERT INTO budgets SELECT ?1, ?2, total(cost_usd) FROM calls WHERE payer IN (?1, ?3) AND `+inThreadsOf+`
		ON CONFLICT DO UPDATE SET limit_usd = ?2`, payer, limitUSD, experiment.JudgePayer(payer))
}

type ledger struct {
	store *Store
	payer string
}

// Charge checks the limit again, since two jobs may spend one budget: an
// experiment, and a run of it that a person has just approved.
func (l ledger) Charge(_ context.Context, usd float64) error {
	return l.store.writer.commit(func(t *tx) error {
		fits, err := t.change(`UPDATE budgets SET spent_usd = spent_usd + ?1
			WHERE payer = ?2 AND (?1 <= 0 OR spent_usd + ?1 <= limit_usd + 1e-9)`, usd, l.payer)
		if err == nil && !fits {
			return fault.New(fault.Stopped, "the budget is spent; resume with a larger one")
		}
		return err
	})
}

// inThreadsOf says where the calls of the payer ?1 are: in its own threads, whose
// names start with its id, or in the thread of the run that it was forked from.
const inThreadsOf = `(thread >= ?1 AND thread < ?1 || '.' OR thread = (SELECT thread FROM runs WHERE id = ?1))`

// Billed returns what was really sent for a run or an experiment.
func (s *Store) Billed(ctx context.Context, payer string) (model.Usage, error) {
	var sums []string
	for column := range strings.SplitSeq(usageColumns, ", ") {
		sums = append(sums, fmt.Sprintf("iif(count(%s) = count(*), coalesce(sum(%[1]s), 0), NULL)", column)) // unknown if any term is
	}
	billed, err := first(ctx, s, usageFields, `SELECT `+strings.Join(sums, ", ")+` FROM calls WHERE payer = ?1 AND `+inThreadsOf, payer)
	if err != nil {
		return model.Usage{}, err
	}
	return *billed, nil
}

package store

import (
	"context"
	"fmt"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/run"
)

// Budget returns a payer's budget, or nil if it has none.
func (s *Store) Budget(ctx context.Context, payer string) (*model.Budget, error) {
	type stored struct {
		limit, spent float64
		seen         map[string]model.Seen
	}
	row, err := first(ctx, s, func(b *stored) []any { return []any{&b.limit, &b.spent, asJSON{&b.seen}} },
		`SELECT limit_usd, spent_usd, seen FROM budgets WHERE payer = ?`, payer)
	if row == nil {
		return nil, err
	}
	return model.NewBudget(row.limit, row.spent, row.seen, ledger{s, payer}), nil
}

// SetBudget sets a payer's limit. The cost of its calls so far counts against the limit. If the payer had no budget
// before, so does the amount that unknownCost returns for each of those calls.
func (s *Store) SetBudget(
	ctx context.Context, payer string, limitUSD float64, unknownCost func(*model.Call) (float64, error),
) error {
	existing, err := s.Budget(ctx, payer)
	if err != nil {
		return err
	}
	var unknownUSD float64
	if existing == nil { // an existing budget has counted the calls already
		err = s.eachCallPaidBy(ctx, payer, func(call *model.Call) error {
			usd, err := unknownCost(call)
			unknownUSD += usd
			return err
		})
	}
	if err != nil {
		return err
	}
	return s.writer.commit(func(t *tx) error { return openBudget(t, payer, limitUSD, unknownUSD) })
}

// setBudget gives a new payer its limit, unless that is nil.
func setBudget(t *tx, payer string, limitUSD *float64) error {
	if limitUSD == nil {
		return nil
	}
	return openBudget(t, payer, *limitUSD, 0)
}

// openBudget sets a limit. It also raises a total that is below the recorded calls' cost, as 0.1.0 could leave it.
func openBudget(t *tx, payer string, limitUSD, unknownUSD float64) error {
	return t.exec(`INSERT INTO budgets (payer, limit_usd, spent_usd)
		SELECT ?1, ?3, ?4 + total(cost_usd) FROM calls WHERE payer IN (?1, ?2) AND `+
		inThreadsOf+`
		ON CONFLICT DO UPDATE SET limit_usd = ?3, spent_usd = max(spent_usd, excluded.spent_usd)`,
		payer, experiment.JudgePayer(payer), limitUSD, unknownUSD)
}

// eachCallPaidBy visits the calls of a payer and of its judges. It holds one thread in memory at a time.
func (s *Store) eachCallPaidBy(ctx context.Context, payer string, visit func(*model.Call) error) error {
	judges := experiment.JudgePayer(payer)
	threads, err := collect(ctx, s, plain[string],
		`SELECT DISTINCT thread FROM calls WHERE payer IN (?1, ?2) AND `+inThreadsOf, payer, judges)
	if err != nil {
		return err
	}
	for _, thread := range threads {
		text, err := s.personaTextOf(ctx, payer, thread)
		if err != nil {
			return err
		}
		j, err := readJournal(ctx, s, thread, text)
		if err != nil {
			return err
		}
		for key, call := range j.calls {
			if j.payers[key] != payer && j.payers[key] != judges {
				continue
			}
			if err := visit(call); err != nil {
				return err
			}
		}
	}
	return nil
}

// personaTextOf returns the persona's text, which is needed to read a thread's calls. A judge's thread has none. If
// an experiment was killed, a thread may have no run, and the text comes from the experiment.
func (s *Store) personaTextOf(ctx context.Context, payer, thread string) (string, error) {
	if strings.HasPrefix(thread, experiment.JudgePayer(payer)) {
		return "", nil
	}
	text, err := personaOfRuns(ctx, s, thread)
	if err != nil {
		return "", err
	}
	if text != nil {
		return *text, nil
	}
	design, err := first(ctx, s, decoded[experiment.Design], `SELECT body FROM experiments WHERE id = ?`, payer)
	if design == nil {
		return "", err
	}
	who, err := s.ExperimentPersona(ctx, payer, design.Place(thread)/(design.Repeats*len(design.Arms)))
	if err != nil {
		return "", err
	}
	return who.Text, nil
}

type ledger struct {
	store *Store
	payer string
}

// Reserve implements model.Ledger. It checks the limit again, because two jobs can spend one budget: an experiment,
// and one of its runs that a person has just approved.
func (l ledger) Reserve(_ context.Context, usd float64) error {
	return l.store.writer.commit(func(t *tx) error {
		fits, err := t.change(`UPDATE budgets SET spent_usd = spent_usd + ?1
			WHERE payer = ?2 AND spent_usd + ?1 <= limit_usd + 1e-9`, usd, l.payer)
		if err == nil && !fits {
			return fault.New(fault.Stopped, "the budget is spent; resume with a larger one")
		}
		return err
	})
}

// Correct implements model.Ledger.
func (l ledger) Correct(_ context.Context, usd float64, seen map[string]model.Seen) error {
	return l.store.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE budgets SET spent_usd = spent_usd + ?, seen = coalesce(?, seen) WHERE payer = ?`,
			usd, asJSON{seen}, l.payer)
	})
}

// inThreadsOf is the condition that finds the calls of the payer ?1 by index. They are in threads whose names start
// with its id, or, for a fork, in the thread of the run that it was forked from.
const inThreadsOf = `(thread >= ?1 AND thread < ?1 || '.' OR thread = (SELECT thread FROM runs WHERE id = ?1))`

// Billed sums the calls that a run or an experiment paid for, without those that it shared.
func (s *Store) Billed(ctx context.Context, payer string) (model.Bill, error) {
	var sums []string
	for column := range strings.SplitSeq(usageColumns, ", ") {
		// A sum is unknown if any of its terms is.
		sums = append(sums, fmt.Sprintf("iif(count(%s) = count(*), coalesce(sum(%[1]s), 0), NULL)", column))
	}
	billed, err := first(ctx, s, func(b *model.Bill) []any { return append(usageFields(&b.Usage), &b.UnknownAttempts) },
		`SELECT `+strings.Join(sums, ", ")+`, coalesce(sum(unknown_attempts), 0) FROM calls WHERE payer = ?1 AND `+
			inThreadsOf, payer)
	if err != nil {
		return model.Bill{}, err
	}
	return *billed, nil
}

// Spending returns a payer's budget, and how much of it is spent.
func (s *Store) Spending(ctx context.Context, payer string) (run.Spending, error) {
	spending, err := first(ctx, s, func(b *run.Spending) []any { return []any{&b.LimitUSD, &b.SpentUSD} },
		`SELECT limit_usd, spent_usd FROM budgets WHERE payer = ?`, payer)
	if spending == nil {
		return run.Spending{}, err
	}
	return *spending, nil
}

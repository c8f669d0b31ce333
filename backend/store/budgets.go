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

// SetBudget gives a payer a limit. What it has spent already counts against it,
// and so does what unknownCost says of each of its calls so far.
func (s *Store) SetBudget(
	ctx context.Context, payer string, limitUSD float64, unknownCost func(*model.Call) (float64, error),
) error {
	kept, err := s.Budget(ctx, payer)
	if err != nil {
		return err
	}
	var unknownUSD float64
	if kept == nil { // else its ledger has counted them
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

func openBudget(t *tx, payer string, limitUSD, unknownUSD float64) error {
	return t.exec(`INSERT INTO budgets SELECT ?1, ?3, ?4 + total(cost_usd) FROM calls WHERE payer IN (?1, ?2) AND `+
		inThreadsOf+`
		ON CONFLICT DO UPDATE SET limit_usd = ?3`, payer, experiment.JudgePayer(payer), limitUSD, unknownUSD)
}

// eachCallPaidBy visits a payer's calls and its judges', a thread at a time.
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

// personaTextOf gives the text that a thread's calls refer to. A judge's thread
// has none, and a kill may have left an experiment's without a run.
func (s *Store) personaTextOf(ctx context.Context, payer, thread string) (string, error) {
	if strings.HasPrefix(thread, experiment.JudgePayer(payer)) {
		return "", nil
	}
	text, err := first(ctx, s, plain[string],
		`SELECT text FROM runs JOIN persona_texts ON persona_texts.id = persona_text WHERE thread = ? LIMIT 1`, thread)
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
		// Unknown if any term is.
		sums = append(sums, fmt.Sprintf("iif(count(%s) = count(*), coalesce(sum(%[1]s), 0), NULL)", column))
	}
	billed, err := first(ctx, s, usageFields,
		`SELECT `+strings.Join(sums, ", ")+` FROM calls WHERE payer = ?1 AND `+inThreadsOf, payer)
	if err != nil {
		return model.Usage{}, err
	}
	return *billed, nil
}

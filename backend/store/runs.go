package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"turnout/backend/fault"
	"turnout/backend/run"
	"turnout/backend/study"
)

const (
	summaryColumns = `runs.id, pipeline, model, repeat, persona_id, text, labels, status, error, created_at,
		coalesce(experiment, ''), arm, coalesce(parent, ''), imported, skipped, audit_score,
		nullif(seconds, -1), audit_version, made_elsewhere, ` + usageColumns
	fromRuns = ` FROM runs CROSS JOIN persona_texts ON persona_texts.id = persona_text `
)

// notParticipants is the condition that leaves out the runs on what a study's participants wrote about themselves.
// SQLite uses the partial index runs_by_route only if a query contains exactly this text.
const notParticipants = `runs.thread NOT GLOB '` + study.ThreadPrefix + `*'`

func summaryFields(r *run.Summary) []any {
	return append([]any{
		&r.ID, &r.Pipeline, &r.Model, &r.Repeat, &r.Persona.ID, &r.Persona.Text, asJSON{&r.Persona.Labels},
		&r.Status, &r.Error,
		(*unixMilli)(&r.CreatedAt), &r.Experiment, &r.Arm, &r.Parent, &r.Imported, asJSON{&r.Skipped},
		&r.AuditScore, &r.Seconds, &r.AuditVersion, &r.MadeElsewhere,
	}, usageFields(&r.Usage)...)
}

type unixMilli time.Time

func (u *unixMilli) Scan(column any) error {
	milliseconds, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time column holds %T", column)
	}
	*u = unixMilli(time.UnixMilli(milliseconds).UTC())
	return nil
}

func noSuchRun(id string) error { return fault.New(fault.NotFound, "there is no run %q", id) }

// AddRun stores a new run with its pin and, unless nil, its budget.
func (s *Store) AddRun(_ context.Context, r *run.Run, pin *run.Pin, budgetUSD *float64) error {
	row, err := s.packRun(r, emptyThread(r.Persona.Text))
	if err != nil {
		return err
	}
	return s.writer.commit(func(t *tx) error {
		return errors.Join(addPin(t, pin), row.save(t), setBudget(t, r.ID, budgetUSD))
	})
}

// Run returns a run in full, with each call's request and reply.
func (s *Store) Run(ctx context.Context, id string) (*run.Run, error) {
	r, _, err := s.runWithJournal(ctx, id)
	return r, err
}

func (s *Store) runWithJournal(ctx context.Context, id string) (*run.Run, *journal, error) {
	var body []byte
	var cursor int64
	r, err := first(ctx, s, func(r *run.Run) []any {
		return append(summaryFields(&r.Summary), &r.Pin, &r.Thread, &body, &r.Retried, &cursor)
	}, `SELECT `+summaryColumns+`, pin, thread, body, retried, (SELECT cursor FROM changes)`+fromRuns+`
		JOIN records ON run = seq WHERE runs.id = ?`, id)
	if r == nil {
		return nil, nil, cmp.Or(err, noSuchRun(id))
	}
	j, err := s.journalOf(ctx, r, cursor)
	if err == nil {
		err = fillFromRecord(r, body, j)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read run %s: %w", id, err)
	}
	return r, j, nil
}

// fillFromRecord completes a run that holds only its columns.
func fillFromRecord(r *run.Run, body []byte, j *journal) error {
	packed, err := j.readRecord(body)
	if err != nil {
		return err
	}
	packed.Retried = r.Retried // retrying an experiment's failures changes only the column
	r.Interventions = packed.Interventions
	r.WalkOutput, err = packed.unpack(j)
	if err != nil {
		return err
	}
	r.Derive()
	return nil
}

// Runs lists the runs that a filter selects, newest first.
func (s *Store) Runs(ctx context.Context, filter run.Filter) ([]run.Summary, error) {
	where, args := whereRuns(filter)
	const newestFirst = ` ORDER BY created_at DESC, seq DESC`
	// The inner query picks the page first, so that sorting an experiment's runs does not read all their personas.
	return collect(ctx, s, summaryFields, `SELECT `+summaryColumns+fromRuns+`
		WHERE seq IN (SELECT seq FROM runs `+where+newestFirst+` LIMIT ?)`+newestFirst, append(args, filter.Limit)...)
}

// RunIDs returns the ids of all runs that a filter selects, whatever its limit, in the order in which they were stored.
func (s *Store) RunIDs(ctx context.Context, filter run.Filter) ([]string, error) {
	where, args := whereRuns(filter)
	return collect(ctx, s, plain[string], `SELECT id FROM runs `+where+` ORDER BY seq`, args...)
}

// whereRuns returns the WHERE clause for a filter. A + before a column keeps SQLite from using its index, where
// that would be slower than scanning from the newest run.
func whereRuns(filter run.Filter) (where string, args []any) {
	where = "WHERE " + notParticipants
	and := func(given, condition string, values ...any) {
		if given != "" {
			where += " AND " + condition
			args = append(append(args, given), values...)
		}
	}
	and(string(filter.Status), "status = ?")
	and(filter.Pipeline, "+pipeline = ?")
	and(filter.Model, "model = ?")
	and(filter.Route, `? = CASE skipped WHEN '[]' THEN iif(status = 'succeeded', 'full', 'unfinished')
		WHEN 'null' THEN 'unknown' ELSE 'skipped' END`)
	and(filter.Skipped, `skipped = '["' || replace(?, ',', '","') || '"]'`)
	if filter.Search == "" {
		and(filter.Experiment, "experiment = ?")
	} else {
		and(filter.Experiment, "+experiment = ?")
	}
	and(filter.Parent, "parent = ?")
	and(filter.Before, "(created_at, seq) < (SELECT created_at, seq FROM runs WHERE id = ?)")
	matches, searched := personaMatches(filter.Search)
	and(filter.Search, `(+seq = (SELECT seq FROM runs WHERE id = trim(?)) OR `+matches+`)`, searched...)
	return where, args
}

// ClaimRun marks a run as running in this process. It fails if the run's status has changed since it was read.
func (s *Store) ClaimRun(ctx context.Context, r *run.Run) error {
	claimed := *r
	claimed.Status, claimed.Error = run.Running, ""
	row, err := s.packRun(&claimed, emptyThread(r.Persona.Text))
	if err != nil {
		return err
	}
	return s.writer.commit(func(t *tx) error {
		body, err := first(ctx, t, plain[[]byte],
			`SELECT body FROM runs JOIN records ON run = seq WHERE id = ? AND status = ?`, r.ID, r.Status)
		if err != nil {
			return err
		}
		conflict := fault.New(fault.Conflict, "run %s has just been resumed, answered or deleted elsewhere", r.ID)
		if body == nil {
			return conflict
		}
		if r.Status == run.Waiting {
			// A run that was answered elsewhere may be waiting again, at its next question.
			j, err := readJournal(ctx, t, r.Thread, r.Persona.Text)
			if err != nil {
				return err
			}
			stored, err := j.readRecord(*body)
			if err != nil {
				return err
			}
			if len(stored.Answers) >= len(r.Answers) {
				return conflict
			}
		}
		return row.save(t)
	})
}

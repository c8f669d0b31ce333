package store

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"turnout/backend/experiment"
	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// personasInCommit is the size of the pieces in which a large file is stored. Small pieces keep memory flat, and
// let other writers in between.
const personasInCommit = 500

func noSuchExperiment(id string) error {
	return fault.New(fault.NotFound, "there is no experiment %q", id)
}

// DraftExperiment stores an experiment's personas, and returns their number. If one of them cannot be read, it
// stores nothing.
func (s *Store) DraftExperiment(
	ctx context.Context, id string, personas iter.Seq2[persona.Persona, error],
) (int, error) {
	stored, err := s.storeDraft(id, personas)
	if err != nil && stored > 0 {
		return 0, errors.Join(err, s.DeleteExperiment(context.WithoutCancel(ctx), id))
	}
	return stored, err
}

// storeDraft returns how many personas it has committed, also after an error.
func (s *Store) storeDraft(id string, personas iter.Seq2[persona.Persona, error]) (stored int, err error) {
	var pending []persona.Persona
	flush := func() error {
		if err := s.writer.commit(func(t *tx) error { return s.addToDraft(t, id, stored, pending) }); err != nil {
			return err
		}
		stored += len(pending)
		pending = pending[:0]
		return nil
	}
	for who, err := range personas {
		if err != nil {
			return stored, err
		}
		pending = append(pending, who)
		if len(pending) == personasInCommit {
			if err := flush(); err != nil {
				return stored, err
			}
		}
	}
	err = flush()
	return stored, err
}

// addToDraft adds personas from a position on. The first ones create the draft, so a small file takes one commit.
func (s *Store) addToDraft(t *tx, id string, position int, personas []persona.Persona) error {
	if position == 0 {
		err := t.exec(`INSERT INTO experiments (id, status, owner, error, body) VALUES (?, 'draft', ?, '', '{}')`,
			id, s.owner.name)
		if err != nil {
			return err
		}
	}
	return addExperimentPersonas(t, id, position, personas)
}

func addExperimentPersonas(t *tx, id string, position int, personas []persona.Persona) error {
	for i, who := range personas {
		text, err := addPersonaText(t, who.Text)
		if err != nil {
			return err
		}
		err = t.exec(`INSERT INTO experiment_personas VALUES (?, ?, ?, ?, ?)`, id, position+i, who.ID, text, asJSON{who.Labels})
		if err != nil {
			return err
		}
	}
	return nil
}

// ExperimentPersona returns an experiment's persona by its position, counted from 0.
func (s *Store) ExperimentPersona(ctx context.Context, id string, position int) (persona.Persona, error) {
	found, err := s.ExperimentPersonas(ctx, id, []int{position})
	who, present := found[position]
	if !present {
		return who, cmp.Or(err, noSuchExperiment(id))
	}
	return who, nil
}

// ExperimentPersonas returns the personas at some positions. Deleted ones are missing from the map.
func (s *Store) ExperimentPersonas(ctx context.Context, id string, positions []int) (map[int]persona.Persona, error) {
	all, err := collect(ctx, s, placedPersonaFields, selectPlacedPersonas+`
		WHERE experiment = ? AND position IN (SELECT value FROM json_each(?))`, id, asJSON{positions})
	byPosition := make(map[int]persona.Persona, len(all))
	for _, placed := range all {
		byPosition[placed.Position] = placed.Persona
	}
	return byPosition, err
}

const selectPlacedPersonas = `SELECT position, persona_id, text, labels
			FROM experiment_personas CROSS JOIN persona_texts ON id = persona_text`

func placedPersonaFields(placed *export.PlacedPersona) []any {
	return []any{&placed.Position, &placed.Persona.ID, &placed.Persona.Text, asJSON{&placed.Persona.Labels}}
}

// StartExperiment stores an experiment's design and pins, and marks it as running in this process, unless it
// is running already. It deletes the values of the forgotten measures.
func (s *Store) StartExperiment(_ context.Context, design experiment.Design, pins []*run.Pin, forgotten ...string) error {
	return s.writer.commit(func(t *tx) error {
		err := s.claimExperiment(t, design, pins, len(design.Growth))
		for _, name := range forgotten {
			err = errors.Join(err, forgetMeasure(t, design.ID, name))
		}
		return err
	})
}

// GrowExperiment is StartExperiment for a design with one more growth. The added personas are stored in the same
// commit, so after a crash the experiment has either grown or not.
func (s *Store) GrowExperiment(_ context.Context, design experiment.Design, pins []*run.Pin, added []persona.Persona) error {
	return s.writer.commit(func(t *tx) error {
		if err := s.claimExperiment(t, design, pins, len(design.Growth)-1); err != nil {
			return err
		}
		return addExperimentPersonas(t, design.ID, design.Personas-len(added), added)
	})
}

// claimExperiment stores a design, if the stored one has as many growths as when it was read. Otherwise the
// design would drop runs that another process has added since.
func (s *Store) claimExperiment(t *tx, design experiment.Design, pins []*run.Pin, growths int) error {
	claimed, err := t.change(`UPDATE experiments
		SET status = 'running', owner = ?, error = '', fix_in_settings = FALSE, orderly = FALSE, slow_calls = NULL, body = ?
		WHERE id = ? AND status != 'running' AND coalesce(json_array_length(body, '$.growth'), 0) = ?`,
		s.owner.name, asJSON{design}, design.ID, growths)
	if err == nil && !claimed {
		return fault.New(fault.Conflict, "experiment %s has just been resumed, extended or deleted elsewhere", design.ID)
	}
	for _, pin := range pins {
		err = errors.Join(err, addPin(t, pin), t.exec(`INSERT OR IGNORE INTO experiment_pins VALUES (?, ?)`, design.ID, pin.ID))
	}
	return err
}

// placesOfRuns returns the place in its design of each stored run of an experiment, by the run's id.
func placesOfRuns(ctx context.Context, from preparer, design *experiment.Design) (map[string]int, error) {
	ids, err := collect(ctx, from, plain[string], `SELECT id FROM runs WHERE experiment = ?`, design.ID)
	places := make(map[string]int, len(ids))
	for _, id := range ids {
		places[id] = design.Place(id)
	}
	return places, err
}

// StopExperiment records that this process no longer works on an experiment, and why.
func (s *Store) StopExperiment(_ context.Context, id string, stop experiment.Stop) error {
	reason := ""
	if stop.Cause != nil {
		reason = stop.Cause.Error()
	}
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE experiments SET status = ?, owner = NULL, error = ?, fix_in_settings = ?, cut_off = ?,
				orderly = ?, slow_calls = NULL
			WHERE id = ?`, stop.Status, reason, fault.IsInSettings(stop.Cause), stop.CutOff, stop.Orderly, id)
	})
}

// Experiment returns an experiment with its progress.
func (s *Store) Experiment(ctx context.Context, id string) (*experiment.Experiment, error) {
	return readExperiment(ctx, s, id)
}

func readExperiment(ctx context.Context, from preparer, id string) (*experiment.Experiment, error) {
	found, err := readExperiments(ctx, from, `AND id = ?`, id)
	if len(found) == 0 {
		return nil, cmp.Or(err, noSuchExperiment(id))
	}
	return &found[0], nil
}

// Experiments lists every experiment, newest first.
func (s *Store) Experiments(ctx context.Context) ([]experiment.Experiment, error) {
	return readExperiments(ctx, s, `ORDER BY id DESC`)
}

func readExperiments(ctx context.Context, from preparer, clause string, args ...any) ([]experiment.Experiment, error) {
	type row struct {
		experiment.Experiment
		runs map[run.Status]int
	}
	rows, err := collect(ctx, from, func(r *row) []any {
		return []any{
			asJSON{&r.Design}, &r.Status, &r.Error, &r.FixInSettings, &r.CutOff, &r.Orderly, &r.BudgetUSD, asJSON{&r.runs},
		}
	}, `SELECT body, status, error, fix_in_settings, cut_off, orderly, limit_usd,
			(SELECT json_group_object(status, runs)
				FROM (SELECT status, count(*) AS runs FROM runs WHERE experiment = experiments.id GROUP BY status))
		FROM experiments LEFT JOIN budgets ON payer = id WHERE status != 'draft' `+clause, args...)
	found := make([]experiment.Experiment, len(rows))
	for i, r := range rows {
		r.Count(r.runs)
		found[i] = r.Experiment
	}
	return found, err
}

// RunStatuses returns the status of each stored run of an experiment, by its id.
func (s *Store) RunStatuses(ctx context.Context, id string) (map[string]run.Status, error) {
	statuses, err := first(ctx, s, decoded[map[string]run.Status],
		`SELECT json_group_object(id, status) FROM runs WHERE experiment = ?`, id)
	if err != nil {
		return nil, err
	}
	return *statuses, nil
}

// ReopenFailedRuns gives each failed run of an experiment another attempt, and marks it as paused.
func (s *Store) ReopenFailedRuns(_ context.Context, id string) error {
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE runs SET status = 'paused', retried = retried + 1
			WHERE experiment = ? AND status = 'failed'`, id)
	})
}

package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/export"
	"turnout/backend/run"
)

// PinIDs returns the pins of some runs and experiments, each once.
func (s *Store) PinIDs(ctx context.Context, runIDs, experimentIDs []string) ([]string, error) {
	return collect(ctx, s, plain[string], `
		SELECT pin FROM json_each(?1) AS chosen CROSS JOIN runs ON runs.id = chosen.value UNION
		SELECT pin FROM json_each(?2) AS chosen CROSS JOIN experiment_pins ON experiment = chosen.value`, asJSON{runIDs},
		asJSON{experimentIDs})
}

// RunLabels returns the names of the labels that some runs have, by experiment. A run in none comes under "".
func (s *Store) RunLabels(ctx context.Context, runIDs []string) (map[string][]string, error) {
	pairs, err := collect(ctx, s, func(pair *[2]string) []any { return []any{&pair[0], &pair[1]} }, `
		SELECT DISTINCT coalesce(experiment, ''), label.key
		FROM json_each(?) AS chosen CROSS JOIN runs ON runs.id = chosen.value CROSS JOIN json_each(labels) AS label`,
		asJSON{runIDs})
	names := map[string][]string{}
	for _, pair := range pairs {
		names[pair[0]] = append(names[pair[0]], pair[1])
	}
	return names, err
}

// ExportRun returns a run together with who paid for its calls, its measures, and its calls that no trace shows.
func (s *Store) ExportRun(ctx context.Context, id string) (*export.Run, error) {
	found, j, err := s.runWithJournal(ctx, id)
	if err != nil {
		return nil, err
	}
	r := &export.Run{Run: *found, PaidBy: map[string]string{}}
	for _, call := range r.Calls() {
		if payer := j.payers[call.Key]; payer != r.Payer() {
			r.PaidBy[call.Key] = payer
		}
	}
	if err := s.addMeasuring(ctx, r); err != nil {
		return nil, err
	}
	paid := maps.Clone(j.payers)
	maps.DeleteFunc(paid, func(_, payer string) bool { return payer != r.Payer() })
	keys, err := s.callsInNoTrace(ctx, found, paid)
	for _, key := range keys {
		r.OtherCalls = append(r.OtherCalls, j.calls[key])
	}
	return r, err
}

// addMeasuring adds a run's values of the user's own measures, and the calls of its judges.
func (s *Store) addMeasuring(ctx context.Context, r *export.Run) error {
	if r.Experiment == "" {
		return nil
	}
	scored, err := s.Judged(ctx, r.ID)
	if err != nil {
		return err
	}
	r.Measures, r.Grounds = scored.Scores, scored.Grounds
	judged, err := first(ctx, s, plain[bool], `SELECT EXISTS (SELECT 1 FROM calls WHERE thread = ?)`, r.JudgeThread())
	if err != nil || !*judged {
		return err
	}
	j, err := readJournal(ctx, s, r.JudgeThread(), "")
	if err != nil {
		return fmt.Errorf("cannot read the judges' calls of run %s: %w", r.ID, err)
	}
	for _, key := range slices.Sorted(maps.Keys(j.calls)) {
		r.JudgeCalls = append(r.JudgeCalls, j.calls[key])
	}
	return nil
}

// callsInNoTrace returns the keys of the paid calls that no run of the thread shows, as after a crash. They are
// exported with the thread's first run, so for any other run it returns none.
func (s *Store) callsInNoTrace(ctx context.Context, r *run.Run, paid map[string]string) ([]string, error) {
	removeTraced := func(r *run.Run) {
		for i := range r.Steps {
			if call := r.Steps[i].Call; call != nil {
				delete(paid, call.Key)
			}
		}
	}
	removeTraced(r)
	if len(paid) == 0 || r.Experiment == "" {
		return slices.Sorted(maps.Keys(paid)), nil
	}
	siblings, err := collect(ctx, s, plain[string],
		`SELECT id FROM runs WHERE thread = ? AND +experiment = ? ORDER BY seq`, r.Thread, r.Experiment)
	if err != nil || slices.Index(siblings, r.ID) != 0 {
		return nil, err
	}
	for _, id := range siblings[1:] {
		sibling, err := s.Run(ctx, id)
		if err != nil {
			return nil, err
		}
		removeTraced(sibling)
	}
	return slices.Sorted(maps.Keys(paid)), nil
}

// ExportExperiment returns an experiment with all that its runs do not hold.
func (s *Store) ExportExperiment(ctx context.Context, id string) (*export.Experiment, error) {
	found, err := s.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	e := &export.Experiment{Experiment: *found}
	places, err := placesOfRuns(ctx, s, &e.Design)
	if err != nil {
		return nil, err
	}
	e.NotRun, err = collect(ctx, s, placedPersonaFields, selectPlacedPersonas+`
		WHERE experiment = ? AND position NOT IN (SELECT value / ? FROM json_each(?)) ORDER BY position`,
		id, e.Repeats*len(e.Arms), asJSON{places})
	if err != nil {
		return nil, err
	}
	e.OtherCalls, err = s.callsWithoutRuns(ctx, e)
	return e, err
}

// callsWithoutRuns returns the calls that a killed experiment made for runs that it never stored. The names of
// their threads end in a number, unlike a judge's. The query selects those by range, as ':' sorts just after '9'.
// It also returns the judges' calls that are kept with a run which is not stored yet.
func (s *Store) callsWithoutRuns(ctx context.Context, e *export.Experiment) (others []export.ThreadCall, err error) {
	threads, err := collect(ctx, s, plain[string],
		`SELECT thread FROM (SELECT DISTINCT thread FROM calls WHERE thread BETWEEN ?1 || '-0' AND ?1 || '-:') AS journal
		WHERE NOT EXISTS (SELECT 1 FROM runs WHERE runs.thread = journal.thread)
		UNION SELECT thread FROM calls WHERE thread BETWEEN ?2 || '-0' AND ?2 || '-:'
			AND NOT EXISTS (SELECT 1 FROM runs WHERE id = ?1 || substr(calls.thread, length(?2) + 1))`,
		e.ID, experiment.JudgePayer(e.ID))
	if err != nil {
		return nil, err
	}
	for _, thread := range threads {
		text, err := s.personaTextOf(ctx, e.ID, thread)
		if err != nil {
			return nil, err
		}
		j, err := readJournal(ctx, s, thread, text)
		if err != nil {
			return nil, err
		}
		for _, key := range slices.Sorted(maps.Keys(j.calls)) {
			others = append(others, export.ThreadCall{Thread: thread, PaidBy: j.payers[key], Call: j.calls[key]})
		}
	}
	return others, nil
}

package store

import (
	"context"
	"errors"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/run"
)

// Scores returns the values of the user's own measures, by run id, for each measured run of an experiment.
func (s *Store) Scores(ctx context.Context, id string) (map[string]experiment.Scores, error) {
	scores, err := first(ctx, s, decoded[map[string]experiment.Scores],
		`SELECT json_group_object(id, json(scores)) FROM runs JOIN digests ON run = seq
			WHERE experiment = ? AND status IN ('succeeded', 'waiting')`, id)
	if err != nil {
		return nil, err
	}
	return *scores, nil
}

// SaveScores replaces the values of the user's own measures, and adds their grounds, by run id.
func (s *Store) SaveScores(_ context.Context, byRun map[string]experiment.Scored) error {
	return s.writer.commit(func(t *tx) (err error) {
		for id, scored := range byRun {
			err = errors.Join(err, saveScores(t, id, scored))
		}
		return err
	})
}

func saveScores(t *tx, id string, scored experiment.Scored) error {
	err := t.exec(`UPDATE digests SET scores = ? WHERE run = (SELECT seq FROM runs WHERE id = ?)`, asJSON{scored.Scores}, id)
	for measure, grounds := range scored.Grounds {
		err = errors.Join(err,
			t.exec(`INSERT OR REPLACE INTO grounds SELECT seq, ?, ? FROM runs WHERE id = ?`, measure, asJSON{grounds}, id))
	}
	return err
}

// Judged returns a run's values of the user's own measures, and their grounds. It leaves out the grounds of a value
// that was cleared because the run changed.
func (s *Store) Judged(ctx context.Context, runID string) (experiment.Scored, error) {
	found, err := first(ctx, s, func(s *experiment.Scored) []any { return []any{asJSON{&s.Scores}, asJSON{&s.Grounds}} },
		`SELECT scores, (SELECT json_group_object(measure, json(grounds.body)) FROM grounds
				WHERE grounds.run = seq AND measure IN (SELECT key FROM json_each(scores)))
			FROM runs JOIN digests ON run = seq WHERE id = ?`, runID)
	if found == nil {
		return experiment.Scored{}, err
	}
	return *found, nil
}

// Doubts counts the runs of an experiment by each other model and each warning in the grounds of their values.
func (s *Store) Doubts(ctx context.Context, id string) (doubts []comparison.Doubt, err error) {
	err = each(ctx, s, func(d *comparison.Doubt) []any { return []any{&d.Measure, &d.OtherModel, &d.Warning, &d.Runs} },
		func(d *comparison.Doubt) { doubts = append(doubts, *d) },
		// Few grounds have any, and looking for their keys in the text is faster than parsing every one.
		`WITH doubted AS (
			SELECT measure, grounds.body FROM runs JOIN grounds ON grounds.run = seq
			WHERE experiment = ? AND (instr(grounds.body, '"other_models":') OR instr(grounds.body, '"warnings":'))
				AND measure IN (SELECT key FROM digests, json_each(scores) WHERE digests.run = seq))
		SELECT measure, value, '', count(*) FROM doubted, json_each(body, '$.other_models') GROUP BY 1, 2
		UNION ALL
		SELECT measure, '', value, count(*) FROM doubted, json_each(body, '$.warnings') GROUP BY 1, 3
		ORDER BY 4 DESC, 3, 2`, id)
	return doubts, err
}

// forgetMeasure deletes a measure's values and grounds from every run of an experiment.
func forgetMeasure(t *tx, id, name string) error {
	const ofRuns = ` run IN (SELECT seq FROM runs WHERE experiment = ?1)`
	return errors.Join(
		t.exec(`UPDATE digests SET scores = json_patch(scores, json_object(?2, NULL)) WHERE`+ofRuns, id, name),
		t.exec(`DELETE FROM grounds WHERE measure = ?2 AND`+ofRuns, id, name),
	)
}

// SaveReading stores a finished run whose reading has changed. The run keeps the values of the other measures, which
// saving it would otherwise clear.
func (s *Store) SaveReading(ctx context.Context, r *run.Run) error {
	j, err := readJournal(ctx, s, r.Thread, r.Persona.Text)
	if err != nil {
		return err
	}
	row, err := s.packRun(r, j.content())
	if err != nil {
		return err
	}
	return s.writer.commit(func(t *tx) error {
		scores, err := first(ctx, t, decoded[experiment.Scores],
			`SELECT scores FROM runs JOIN digests ON run = seq WHERE id = ? AND status = ?`, r.ID, r.Status)
		if scores == nil { // a person has answered the run since it was read, so it is measured at the next resume
			return err
		}
		delete(*scores, experiment.ReadingMeasure)
		return errors.Join(row.save(t), saveScores(t, r.ID, experiment.Scored{Scores: *scores}))
	})
}

package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"turnout/backend/comparison"
	"turnout/backend/fault"
	"turnout/backend/study"
)

func noSuchStudy(id string) error { return fault.New(fault.NotFound, "there is no study %q", id) }

// AddStudy stores a study that is not frozen yet.
func (s *Store) AddStudy(_ context.Context, added *study.Study, content *study.Content) error {
	body, err := asJSON{content}.Value()
	if err != nil {
		return err
	}
	return s.writer.commit(func(t *tx) error {
		return errors.Join(
			t.exec(`INSERT INTO studies VALUES (?, ?, NULL, ?)`, added.ID, added.Fingerprint, asJSON{added}),
			t.exec(`INSERT INTO study_materials VALUES (?, ?)`, added.ID, body),
		)
	})
}

// ReviseStudy replaces a study. If the study is frozen, it changes nothing and returns false.
func (s *Store) ReviseStudy(_ context.Context, revised *study.Study) (saved bool, err error) {
	err = s.writer.commit(func(t *tx) (err error) {
		saved, err = t.change(`UPDATE studies SET fingerprint = ?, body = ? WHERE id = ? AND frozen_at IS NULL`,
			revised.Fingerprint, asJSON{revised}, revised.ID)
		return err
	})
	return saved, err
}

// AmendStudy replaces a study with one of the same fingerprint, even if it is frozen.
func (s *Store) AmendStudy(_ context.Context, amended *study.Study) error {
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE studies SET body = ? WHERE id = ? AND fingerprint = ?`,
			asJSON{amended}, amended.ID, amended.Fingerprint)
	})
}

// Study returns a study without its content.
func (s *Store) Study(ctx context.Context, id string) (*study.Study, error) {
	found, err := s.readStudies(ctx, `WHERE id = ?`, id)
	if len(found) == 0 {
		return nil, cmp.Or(err, noSuchStudy(id))
	}
	return &found[0], nil
}

// Studies lists every study, newest first.
func (s *Store) Studies(ctx context.Context) ([]study.Study, error) {
	return s.readStudies(ctx, `ORDER BY body ->> 'created_at' DESC, id DESC`)
}

func (s *Store) readStudies(ctx context.Context, clause string, args ...any) ([]study.Study, error) {
	type row struct {
		study.Study
		frozenAt *int64
	}
	rows, err := collect(ctx, s, func(r *row) []any {
		return []any{asJSON{&r.Study}, &r.frozenAt}
	}, `SELECT body, frozen_at FROM studies `+clause, args...)
	found := make([]study.Study, len(rows))
	for i, r := range rows {
		r.FrozenAt = nil // the column counts, not the JSON
		if r.frozenAt != nil {
			r.FrozenAt = new(time.UnixMilli(*r.frozenAt).UTC())
		}
		found[i] = r.Study
	}
	return found, err
}

// Picks returns what participants chose in each study of an experiment that asks for a choice, newest first.
func (s *Store) Picks(ctx context.Context, experiment string) (all []comparison.StudyPicks, err error) {
	studies, err := s.readStudies(ctx, `WHERE body ->> 'experiment' = ? ORDER BY body ->> 'created_at' DESC, id DESC`, experiment)
	for _, one := range studies {
		participants, err := s.Participants(ctx, one.ID)
		if err != nil {
			return nil, err
		}
		if picks, asksForChoice := one.Picks(participants, time.Now()); asksForChoice {
			all = append(all, picks)
		}
	}
	return all, err
}

// StudyState returns a text that changes whenever the study does.
func (s *Store) StudyState(ctx context.Context, id string) (string, error) {
	state, err := first(ctx, s, plain[string],
		`SELECT concat(fingerprint, ' ', frozen_at, ' ', body ->> 'amendments') FROM studies WHERE id = ?`, id)
	if state == nil {
		return "", cmp.Or(err, noSuchStudy(id))
	}
	return *state, nil
}

// StudyContent returns what a study shows.
func (s *Store) StudyContent(ctx context.Context, id string) (*study.Content, error) {
	content, err := first(ctx, s, decoded[study.Content], `SELECT body FROM study_materials WHERE study = ?`, id)
	if content == nil {
		return nil, cmp.Or(err, noSuchStudy(id))
	}
	return content, nil
}

// freeze marks a study as frozen. It fails if the study has been revised since the caller read it.
func freeze(t *tx, frozen *study.Study, at time.Time) error {
	same, err := t.change(`UPDATE studies SET frozen_at = coalesce(frozen_at, ?) WHERE id = ? AND fingerprint = ?`,
		at.UnixMilli(), frozen.ID, frozen.Fingerprint)
	if err == nil && !same {
		return study.ErrRevised
	}
	return err
}

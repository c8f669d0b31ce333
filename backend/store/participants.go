package store

import (
	"context"
	"errors"
	"time"

	"turnout/backend/run"
	"turnout/backend/study"
)

const (
	enrolmentColumns   = `status, slot, started_at, seen_at, cost_usd, session IS NULL AND source = 'lab'`
	participantColumns = enrolmentColumns + `, id, page, source, terms, prolific, situation, plans, study`
	selectWithAnswers  = `SELECT ` + participantColumns +
		`, (SELECT '[' || group_concat(body ORDER BY page) || ']' FROM answers WHERE participant = seq) FROM participants `
)

func enrolmentFields(p *study.Enrolment) []any {
	return []any{&p.Status, &p.Slot, (*unixMilli)(&p.StartedAt), (*unixMilli)(&p.SeenAt), &p.CostUSD, &p.Abandoned}
}

func participantFields(p *study.Participant) []any {
	return append(enrolmentFields(&p.Enrolment), &p.ID, &p.Page, &p.Source, &p.Terms, asJSON{&p.Prolific},
		&p.Situation, asJSON{&p.Plans}, &p.Study)
}

func withAnswers(p *study.Participant) []any { return append(participantFields(p), asJSON{&p.Answers}) }

// Enrolments returns the enrolment of everyone who has consented to a study.
func (s *Store) Enrolments(ctx context.Context, studyID string) ([]study.Enrolment, error) {
	return enrolments(ctx, s, studyID)
}

func enrolments(ctx context.Context, from preparer, studyID string) ([]study.Enrolment, error) {
	return collect(ctx, from, enrolmentFields,
		`SELECT `+enrolmentColumns+` FROM participants WHERE study = ? AND status != 'refused'`, studyID)
}

func addParticipant(t *tx, studyID string, p *study.Participant) error {
	return t.exec(`INSERT INTO participants (status, slot, started_at, seen_at, cost_usd, id, page, source, terms,
		prolific, situation, plans, study, session, person) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`,
		p.Status, p.Slot, p.StartedAt.UnixMilli(), p.SeenAt.UnixMilli(), p.CostUSD, p.ID, len(p.Answers), p.Source, p.Terms,
		asJSON{p.Prolific}, p.Situation, asJSON{p.Plans}, studyID, orNull(p.Session), orNull(p.Person))
}

// Admit freezes the study, and adds a participant in the slot that pickSlot returns. It does nothing if her browser
// or her Prolific id is already known.
func (s *Store) Admit(
	ctx context.Context, to *study.Study, p *study.Participant, pickSlot func([]study.Enrolment) (int, error),
) error {
	ctx = context.WithoutCancel(ctx)
	// If the participant is turned away, that error is kept here and not returned from the write. A failed write would
	// make all the writes of its group run again.
	var refusal error
	err := s.writer.commit(func(t *tx) error {
		refusal = nil
		known, err := first(ctx, t, plain[int], `SELECT 1 FROM participants WHERE session = ? OR person = ?`, p.Session, p.Person)
		if err != nil || known != nil {
			return err
		}
		taken, err := enrolments(ctx, t, to.ID)
		if err != nil {
			return err
		}
		p.Slot, refusal = pickSlot(taken)
		if refusal != nil {
			return nil //nolint:nilerr // returned after the commit
		}
		if err := freeze(t, to, p.StartedAt); err != nil {
			return err
		}
		return addParticipant(t, to.ID, p)
	})
	return errors.Join(err, refusal)
}

// AddRefusal counts a refusal once.
func (s *Store) AddRefusal(_ context.Context, studyID string, p *study.Participant) error {
	return s.writer.commit(func(t *tx) error { return addParticipant(t, studyID, p) })
}

// FindParticipant returns a visitor's record in any version of a study, without her answers, or nil. Her browser's
// secret counts before her Prolific id.
func (s *Store) FindParticipant(ctx context.Context, who study.Identity) (*study.Participant, error) {
	found, err := first(ctx, s,
		func(p *study.Participant) []any { return append(participantFields(p), &p.Session, &p.Person) },
		`SELECT `+participantColumns+`, coalesce(session, ''), coalesce(person, '') FROM participants
		WHERE session = ?1 OR session = ?2 OR person = ?3 ORDER BY session IN (?1, ?2) DESC`,
		who.Session, who.FormerSession, who.Person)
	if found != nil || err != nil {
		return found, err
	}
	return s.withdrawnAs(who)
}

// MoveSession ties a participant's session to another browser.
func (s *Store) MoveSession(_ context.Context, participant, session string) error {
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE participants SET session = ? WHERE id = ? AND situation = ''`, session, participant)
	})
}

// Abandon unties a participant's session from the lab's screen.
func (s *Store) Abandon(_ context.Context, participant string) error {
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE participants SET session = NULL WHERE id = ?`, participant)
	})
}

// Participants returns a study's participants in order of arrival, with their answers.
func (s *Store) Participants(ctx context.Context, studyID string) ([]study.Participant, error) {
	return collect(ctx, s, withAnswers, selectWithAnswers+`WHERE study = ? ORDER BY started_at, seq`, studyID)
}

// Answers returns a participant's answers in order.
func (s *Store) Answers(ctx context.Context, participant string) ([]study.PageAnswer, error) {
	return collect(ctx, s, decoded[study.PageAnswer],
		`SELECT body FROM answers JOIN participants ON seq = participant WHERE id = ? ORDER BY answers.page`, participant)
}

// AddAnswer stores an answer and the participant's new status, and moves her to the next page. It does nothing, and
// returns false, if the answer is not for the page that she is on.
func (s *Store) AddAnswer(
	_ context.Context, participant string, answer study.PageAnswer, status study.Status,
) (advanced bool, err error) {
	body, err := asJSON{answer}.Value()
	if err != nil {
		return false, err
	}
	err = s.writer.commit(func(t *tx) (err error) {
		advanced, err = advancePage(t, participant, answer, body, status)
		return err
	})
	return advanced && err == nil, err
}

func advancePage(t *tx, participant string, answer study.PageAnswer, body any, status study.Status) (bool, error) {
	advanced, err := t.change(`UPDATE participants SET page = page + 1, status = ?, seen_at = ?
			WHERE id = ? AND page = ? AND status = 'active'`,
		status, answer.At.UnixMilli(), participant, answer.Page)
	if !advanced {
		return false, err
	}
	return true, addAnswer(t, participant, answer.Page, body)
}

func addAnswer(t *tx, participant string, page int, body any) error {
	return t.exec(`INSERT INTO answers SELECT seq, ?, ? FROM participants WHERE id = ?`, page, body, participant)
}

// AddSituation is AddAnswer for the page on which a participant describes her situation. It also stores her runs
// and her budget. If canAfford returns false, she is marked as unserved, and her description is not stored.
func (s *Store) AddSituation(
	ctx context.Context, studyID string, p *study.Participant, answer study.PageAnswer, runs []run.PinnedRun,
	canAfford func([]study.Enrolment) bool,
) (started bool, err error) {
	rows := make([]runRow, len(runs))
	for i, pinned := range runs {
		rows[i], err = s.packRun(pinned.Run, emptyThread(pinned.Persona.Text))
		if err != nil {
			return false, err
		}
	}
	err = s.writer.commit(func(t *tx) error {
		taken, err := enrolments(context.WithoutCancel(ctx), t, studyID)
		if err != nil {
			return err
		}
		started = false // the write may be running for the second time
		if !canAfford(taken) {
			_, err := advancePage(t, p.ID, answer, asJSON{answer}, study.Unserved)
			return err
		}
		started, err = advancePage(t, p.ID, answer, asJSON{answer}, study.Active)
		if !started || err != nil {
			return err
		}
		for i, pinned := range runs {
			err = errors.Join(err, addPin(t, pinned.Pinned.Pin), rows[i].save(t))
		}
		return errors.Join(err, setBudget(t, study.OwnRunID(p.ID, 0), p.CostUSD),
			t.exec(`UPDATE participants SET situation = ?, cost_usd = ? WHERE id = ?`, p.Situation, p.CostUSD, p.ID))
	})
	return started && err == nil, err
}

// spentBy is an SQL expression for what the run ?2 has spent. If the run's budget has been deleted, it falls back to
// the cost that is stored with the participant.
const spentBy = `coalesce((SELECT max(spent_usd, 0) FROM budgets WHERE payer = ?2), cost_usd)`

// SettleSituation stores the plans that a participant's runs made, and what they cost. If plans is nil, she is
// marked as unserved.
func (s *Store) SettleSituation(_ context.Context, participant string, plans *study.PlanSet, at time.Time) error {
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE participants SET cost_usd = `+spentBy+
			`, plans = ?3, status = iif(?3 IS NULL, 'unserved', status), seen_at = ?4
			WHERE id = ?1 AND status = 'active' AND plans IS NULL`, participant, study.OwnRunID(participant, 0),
			asJSON{plans}, at.UnixMilli())
	})
}

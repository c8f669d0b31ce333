package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/download"
	"turnout/backend/fault"
	"turnout/backend/study"
)

// withdrawalsFile lists everyone who has withdrawn. It is not in the database, so that it outlasts a restore, the
// deletion of a study, and damage.
const withdrawalsFile = "withdrawals.json"

const withdrawalColumns = `id, study, coalesce(session, ''), coalesce(person, ''), slot, started_at, cost_usd`

func withdrawalFields(w *study.Remains) []any {
	return []any{&w.ID, &w.Study, &w.Session, &w.Person, &w.Slot, (*unixMilli)(&w.StartedAt), &w.CostUSD}
}

func readWithdrawals(home string) (all []study.Remains, err error) {
	path := filepath.Join(home, withdrawalsFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = codec.Unmarshal(text, &all)
	}
	if err != nil {
		return nil, fault.New(fault.Failed, "the list of those who withdrew, %s, cannot be read (%w). If you delete it, "+
			"Turnout makes a new one of those whom the database knows", path, err)
	}
	return all, nil
}

// addWithdrawals adds participants to the data folder's list, and returns the whole list.
func addWithdrawals(home string, added []study.Remains) ([]study.Remains, error) {
	lock, err := takeLock(home, "withdrawn")
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	all, err := readWithdrawals(home)
	if err != nil {
		return nil, err
	}
	before, err := codec.MarshalEscaped(all)
	if err != nil {
		return nil, err
	}
	places := map[string]int{}
	for at, w := range all {
		places[w.ID] = at
	}
	for _, w := range added {
		if at, listed := places[w.ID]; listed {
			all[at].CostUSD = w.CostUSD // it is final only once her runs have stopped
		} else {
			all = append(all, w)
		}
	}
	text, err := codec.MarshalEscaped(all)
	if err != nil || bytes.Equal(text, before) {
		return all, err
	}
	return all, download.Replace(filepath.Join(home, withdrawalsFile), func(temp string) error {
		return os.WriteFile(temp, text, 0o600)
	})
}

// withdrawals returns everyone who has withdrawn. It first adds to the list those whom only the database knows: they
// came with an import or a backup, or withdrew under a version that kept no list.
func (s *Store) withdrawals(ctx context.Context) ([]study.Remains, error) {
	stored, err := collect(ctx, s, withdrawalFields,
		`SELECT `+withdrawalColumns+` FROM participants WHERE status = 'withdrawn'`)
	if err != nil && !isDamaged(err) {
		return nil, err
	}
	return addWithdrawals(s.home, stored)
}

// recordsOf returns the pseudonyms under which a database holds data of someone who withdrew. She may have more than
// one, because a restore can forget her and so let her begin again.
func recordsOf(ctx context.Context, from preparer, w study.Remains) ([]string, error) {
	return collect(ctx, from, plain[string], `SELECT id FROM participants
		WHERE (id = ? OR session = ? OR person = ?) AND status NOT IN ('withdrawn', 'refused')`, w.ID, w.Session, w.Person)
}

// applyWithdrawals erases each of the participants from a database. Where it has her study but does not know her, it
// adds her as withdrawn, so that the study's counts and costs stay true.
func applyWithdrawals(t *tx, withdrawn []study.Remains) error {
	for _, w := range withdrawn {
		records, err := recordsOf(context.Background(), t, w)
		for _, participant := range records {
			err = errors.Join(err, eraseParticipant(t, participant))
		}
		err = errors.Join(err,
			t.exec(`DELETE FROM participants WHERE status = 'refused' AND (session = ? OR person = ?)`, w.Session, w.Person),
			t.exec(`INSERT INTO participants (id, study, session, person, slot, started_at, seen_at, cost_usd, status, page,
				source, terms, situation) SELECT ?1, id, ?3, ?4, ?5, ?6, ?6, ?7, 'withdrawn', 0, '', '', ''
				FROM studies WHERE id = ?2 ON CONFLICT DO NOTHING`,
				w.ID, w.Study, orNull(w.Session), orNull(w.Person), w.Slot, w.StartedAt.UnixMilli(), w.CostUSD))
		if err != nil {
			return fmt.Errorf("participant %s cannot be erased: %w", w.ID, err)
		}
	}
	return nil
}

// withdrawnAs returns the record of a visitor who is on the list of withdrawals, or nil.
func (s *Store) withdrawnAs(who study.Identity) (*study.Participant, error) {
	all, err := readWithdrawals(s.home)
	at := slices.IndexFunc(all, who.Matches)
	if at < 0 {
		return nil, err
	}
	return new(all[at].Participant()), nil
}

// FindRecords returns what would remain of each record of a person if she withdrew. It looks in the database, in the
// copies, and in the list of withdrawals.
func (s *Store) FindRecords(ctx context.Context, who study.Identity) ([]study.Remains, error) {
	listed, err := readWithdrawals(s.home)
	if err != nil {
		return nil, err
	}
	found := slices.DeleteFunc(listed, func(w study.Remains) bool { return !who.Matches(w) })
	err = s.eachDatabase(ctx, func(database preparer) error {
		records, err := collect(ctx, database, withdrawalFields, `SELECT `+withdrawalColumns+` FROM participants
			WHERE status != 'refused' AND (session IN (?, ?) OR person = ?
				OR id = ? AND study IN (SELECT id FROM studies WHERE body ->> 'family' = ?))`,
			who.Session, who.FormerSession, who.Person, who.Pseudonym, who.Family)
		found = append(found, records...)
		return err
	})
	return found, err
}

// FamilyOf returns the family of a study that is in the database or in a copy.
func (s *Store) FamilyOf(ctx context.Context, id string) (string, error) {
	var families []string
	err := s.eachDatabase(ctx, func(database preparer) error {
		found, err := collect(ctx, database, plain[string], `SELECT body ->> 'family' FROM studies WHERE id = ?`, id)
		families = append(families, found...)
		return err
	})
	if err != nil {
		return "", err
	}
	if len(families) == 0 {
		return "", noSuchStudy(id)
	}
	return families[0], nil
}

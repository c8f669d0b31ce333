package store

import (
	"context"
	"errors"
	"iter"

	"turnout/backend/fault"
	"turnout/backend/persona"
)

func noSuchSet(name string) error {
	return fault.New(fault.NotFound, "there is no persona set %q; 'turnout personas list' names them", name)
}

func setID(ctx context.Context, from preparer, name string) (int64, error) {
	id, err := first(ctx, from, plain[int64], `SELECT id FROM persona_sets WHERE name = ?`, name)
	if err != nil {
		return 0, err
	}
	if id == nil {
		return 0, noSuchSet(name)
	}
	return *id, nil
}

// ensureStarterSet stores the starter set if it is missing. That is done on first use, so that commands which need
// no personas start faster.
func (s *Store) ensureStarterSet(ctx context.Context) error {
	if _, err := setID(ctx, s, persona.StarterSet); fault.CodeOf(err) != fault.NotFound {
		return err
	}
	starter, note := s.domain.StarterPersonas()
	var members []persona.Member
	for _, p := range starter {
		members = append(members, persona.Member{Persona: p, Tags: []string{}})
	}
	return s.writer.commit(func(t *tx) error {
		if _, err := setID(context.Background(), t, persona.StarterSet); fault.CodeOf(err) != fault.NotFound {
			return err
		}
		_, err := addToSet(t, persona.StarterSet, note, members)
		return err
	})
}

// changeLibrary commits a change to the persona library.
func (s *Store) changeLibrary(ctx context.Context, apply func(*tx) error) error {
	if err := s.ensureStarterSet(ctx); err != nil {
		return err
	}
	return s.writer.commit(apply)
}

// PersonaSets lists the sets: the starter set, then the others by name.
func (s *Store) PersonaSets(ctx context.Context) ([]persona.Set, error) {
	if err := s.ensureStarterSet(ctx); err != nil {
		return nil, err
	}
	return collect(ctx, s, func(set *persona.Set) []any {
		return []any{&set.Name, &set.Note, &set.Count, &set.Labelled, &set.Fire, &set.Gig}
	}, `SELECT name, note, count(key), count(labels),
			count(*) FILTER (WHERE fire), count(*) FILTER (WHERE gig AND fire IS NOT 1)
		FROM persona_sets LEFT JOIN set_members ON persona_set = id
		GROUP BY id ORDER BY name != ?, name`, persona.StarterSet)
}

// PersonaSet yields a set's personas as they are now, in the order in which they were added.
func (s *Store) PersonaSet(ctx context.Context, name string) iter.Seq2[persona.Persona, error] {
	return persona.OfMembers(s.Members(ctx, persona.Selection{Set: name}))
}

// Members yields the members of a set that a selection picks. To pick none is an error.
func (s *Store) Members(ctx context.Context, selection persona.Selection) iter.Seq2[persona.Member, error] {
	return func(yield func(persona.Member, error) bool) {
		members, err := s.setMembers(ctx, selection)
		if err != nil {
			yield(persona.Member{}, err)
			return
		}
		for _, member := range members {
			if !yield(member, nil) {
				return
			}
		}
	}
}

func (s *Store) setMembers(ctx context.Context, selection persona.Selection) ([]persona.Member, error) {
	if selection.Set == "" {
		return nil, noSuchSet("")
	}
	if err := s.ensureStarterSet(ctx); err != nil {
		return nil, err
	}
	members, err := readMembers(ctx, s, selection, 0, -1)
	switch {
	case err != nil || len(members) > 0:
		return members, err
	case selection.Narrows():
		return nil, fault.New(fault.Invalid, "no persona of the set %q matches; choose another tag or search", selection.Set)
	}
	return nil, fault.New(fault.Invalid, "the persona set %q is empty; add personas to it, or choose another", selection.Set)
}

// AddPersonas adds all of the members to a set, or none, and counts what changed. If the set does not exist, it is
// created with the note.
func (s *Store) AddPersonas(
	ctx context.Context, set, note string, members []persona.Member,
) (added persona.Additions, err error) {
	err = s.changeLibrary(ctx, func(t *tx) (err error) {
		added, err = addToSet(t, set, note, members)
		return err
	})
	if err != nil {
		return persona.Additions{}, err
	}
	return added, nil
}

func addToSet(t *tx, name, note string, members []persona.Member) (added persona.Additions, err error) {
	ctx := context.Background()
	name, err = persona.Name("set", name)
	if err != nil {
		return added, err
	}
	if err := t.exec(`INSERT OR IGNORE INTO persona_sets (name, note) VALUES (?, ?)`, name, note); err != nil {
		return added, err
	}
	set, err := setID(ctx, t, name)
	if err != nil {
		return added, err
	}
	for _, member := range members {
		if err := addMember(t, set, member, &added); err != nil {
			return added, err
		}
	}
	size, err := first(ctx, t, plain[int], `SELECT count(*) FROM set_members WHERE persona_set = ?`, set)
	if err == nil && *size > persona.MaxSetSize {
		err = persona.ErrSetTooLarge
	}
	return added, err
}

// ChangePersonaSet gives a set another name or note.
func (s *Store) ChangePersonaSet(ctx context.Context, name, newName, note string) error {
	newName, err := persona.Name("set", newName)
	if err != nil {
		return err
	}
	return s.changeLibrary(ctx, func(t *tx) error {
		set, err := setID(context.Background(), t, name)
		if err != nil {
			return err
		}
		changed, err := t.change(`UPDATE OR IGNORE persona_sets SET name = ?, note = ? WHERE id = ?`, newName, note, set)
		if err == nil && !changed {
			err = fault.New(fault.Conflict, "there is already a set %q; choose another name", newName)
		}
		return err
	})
}

// DeletePersonaSet erases a set with its personas. Past runs keep theirs.
func (s *Store) DeletePersonaSet(ctx context.Context, name string) error {
	return s.erase(ctx, func(t *tx) error {
		set, err := setID(context.Background(), t, name)
		if err != nil {
			return err
		}
		return errors.Join(deleteMembers(t, persona.Selection{Set: name}),
			t.exec(`DELETE FROM persona_sets WHERE id = ?`, set))
	})
}

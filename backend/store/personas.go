package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/persona"
)

// PersonaPage is a part of the personas that a selection picks.
type PersonaPage struct {
	Total    int              `json:"total" doc:"How many the selection picks"`
	Personas []persona.Member `json:"personas" nullable:"false"`
	Tags     []string         `json:"tags" nullable:"false" doc:"Every tag in the set, or else in the library"`
}

func wherePersonas(selection persona.Selection) (where string, args []any) {
	where = " WHERE true"
	and := func(given bool, condition string, values ...any) {
		if given {
			where += " AND " + condition
			args = append(args, values...)
		}
	}
	and(selection.Set != "", "persona_set = (SELECT id FROM persona_sets WHERE name = ?)", selection.Set)
	and(selection.Tag != "", "? IN (SELECT value FROM json_each(tags))", strings.ToLower(selection.Tag))
	matches, searched := personaMatches(selection.Search)
	and(selection.Search != "", matches, searched...)
	and(selection.Keys != nil, "key IN (SELECT value FROM json_each(?))", asJSON{selection.Keys})
	return where, args
}

// readMembers reads a page of the selected personas. A negative limit means no limit.
func readMembers(
	ctx context.Context, from preparer, selection persona.Selection, offset, limit int,
) ([]persona.Member, error) {
	if selection.Set != "" {
		if _, err := setID(ctx, from, selection.Set); err != nil {
			return nil, err
		}
	}
	where, args := wherePersonas(selection)
	return collect(ctx, from, func(m *persona.Member) []any {
		return []any{&m.Key, &m.Set, &m.ID, &m.Text, asJSON{&m.Labels}, asJSON{&m.Tags}}
	}, `SELECT key, name, persona_id, text, labels, tags FROM (SELECT * FROM set_members`+where+
		` ORDER BY key LIMIT ? OFFSET ?)
		CROSS JOIN persona_sets ON persona_sets.id = persona_set
			CROSS JOIN persona_texts ON persona_texts.id = persona_text ORDER BY key`,
		append(args, limit, offset)...)
}

// Personas lists the library's personas, in the order in which they were added.
func (s *Store) Personas(ctx context.Context, selection persona.Selection, offset, limit int) (*PersonaPage, error) {
	if err := s.ensureStarterSet(ctx); err != nil {
		return nil, err
	}
	members, err := readMembers(ctx, s, selection, offset, limit)
	if err != nil {
		return nil, err
	}
	where, args := wherePersonas(selection)
	total, err := first(ctx, s, plain[int], `SELECT count(*) FROM set_members`+where, args...)
	if err != nil {
		return nil, err
	}
	where, args = wherePersonas(persona.Selection{Set: selection.Set})
	tags, err := collect(ctx, s, plain[string], `SELECT DISTINCT value FROM (SELECT tags FROM set_members`+where+
		` AND tags != '[]'), json_each(tags) ORDER BY 1`, args...)
	return &PersonaPage{*total, members, tags}, err
}

// addMember adds a persona to a set, and counts it. If the set has a persona with the same id and text,
// it updates the labels and tags of that one. Runs and experiments keep their own copy of the labels.
func addMember(t *tx, set int64, member persona.Member, counts *persona.Additions) error {
	text, err := addPersonaText(t, member.Text)
	if err != nil {
		return err
	}
	old, err := first(context.Background(), t,
		func(m *persona.Member) []any { return []any{&m.Key, asJSON{&m.Labels}, asJSON{&m.Tags}} },
		`SELECT key, labels, tags FROM set_members WHERE persona_set = ? AND persona_id = ? AND persona_text = ?`,
		set, member.ID, text)
	if err != nil {
		return err
	}
	if old != nil {
		updated, err := old.UpdatedBy(member)
		if err != nil || maps.Equal(updated.Labels.Known(), old.Labels.Known()) && slices.Equal(updated.Tags, old.Tags) {
			return err
		}
		counts.Relabelled++
		return t.exec(`UPDATE set_members SET labels = ?, tags = ? WHERE key = ?`,
			asJSON{updated.Labels}, asJSON{updated.Tags}, old.Key)
	}
	if err := checkDistinct(t, set, 0, text, member.Persona); err != nil {
		return err
	}
	counts.Added++
	return t.exec(`INSERT INTO set_members (persona_set, persona_id, persona_text, labels, tags) VALUES (?, ?, ?, ?, ?)`,
		set, member.ID, text, asJSON{member.Labels}, asJSON{member.Tags})
}

// checkDistinct applies the rules of a personas file to a set: no id may occur twice, and a text may occur twice
// only if each copy has an id that the user gave it.
func checkDistinct(t *tx, set, key, text int64, p persona.Persona) error {
	others, err := collect(context.Background(), t, plain[string], `
		SELECT persona_id FROM set_members WHERE persona_set = ?1 AND key != ?2 AND persona_id = ?3 UNION ALL
		SELECT persona_id FROM set_members WHERE +persona_set = ?1 AND key != ?2 AND persona_text = ?4`,
		set, key, p.ID, text)
	if err != nil || len(others) == 0 {
		return err
	}
	if others[0] == p.ID {
		return fault.New(fault.Conflict,
			"the set already has another persona with the id %q; change the id, or use another set", p.ID)
	}
	unnamed, err := persona.New(p.Text)
	if err == nil && slices.Contains(append(others, p.ID), unnamed.ID) {
		err = fault.New(fault.Conflict,
			"the set already has this text as %q, and a copy is not a second persona; use repeats, or give each its own id",
			others[0])
	}
	return err
}

// EditPersona replaces a persona of the library. Past runs keep the text that they ran on.
func (s *Store) EditPersona(ctx context.Context, key int64, member persona.Member) error {
	return s.erase(ctx, func(t *tx) error {
		old, err := first(context.Background(), t, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} },
			`SELECT persona_set, persona_text FROM set_members WHERE key = ?`, key)
		if err != nil {
			return err
		}
		if old == nil {
			return fault.New(fault.NotFound, "there is no persona %d in the library; it may have just been deleted", key)
		}
		text, err := addPersonaText(t, member.Text)
		if err != nil {
			return err
		}
		if err := checkDistinct(t, old[0], key, text, member.Persona); err != nil {
			return err
		}
		return errors.Join(
			t.exec(`UPDATE set_members SET persona_id = ?, persona_text = ?, labels = ?, tags = ? WHERE key = ?`,
				member.ID, text, asJSON{member.Labels}, asJSON{member.Tags}, key),
			releasePersonaTexts(t, old[1]),
		)
	})
}

// CopyPersonas adds the personas that a selection picks to a set, and returns how many were not in it already.
func (s *Store) CopyPersonas(
	ctx context.Context, selection persona.Selection, set string,
) (added persona.Additions, err error) {
	err = s.changeLibrary(ctx, func(t *tx) error {
		members, err := readMembers(context.Background(), t, selection, 0, -1)
		if err == nil {
			added, err = addToSet(t, set, "", members)
		}
		return err
	})
	return added, err
}

// TagPersonas adds tags to, and removes tags from, the personas that a selection picks.
func (s *Store) TagPersonas(ctx context.Context, selection persona.Selection, add, remove []string) error {
	remove, err := persona.Tags(remove)
	if err != nil {
		return err
	}
	return s.changeLibrary(ctx, func(t *tx) error {
		members, err := readMembers(context.Background(), t, selection, 0, -1)
		if err != nil {
			return err
		}
		for _, member := range members {
			kept := slices.DeleteFunc(member.Tags, func(tag string) bool { return slices.Contains(remove, tag) })
			tags, err := persona.Tags(append(kept, add...))
			if err != nil {
				return err
			}
			if err := t.exec(`UPDATE set_members SET tags = ? WHERE key = ?`, asJSON{tags}, member.Key); err != nil {
				return err
			}
		}
		return nil
	})
}

// DeletePersonas erases the personas that a selection picks. Past runs keep theirs.
func (s *Store) DeletePersonas(ctx context.Context, selection persona.Selection) error {
	if selection.Set == "" && !selection.Narrows() {
		return fault.New(fault.Invalid, "say which personas to delete: give keys, a set, a tag or a search")
	}
	return s.erase(ctx, func(t *tx) error { return deleteMembers(t, selection) })
}

func deleteMembers(t *tx, selection persona.Selection) error {
	where, args := wherePersonas(selection)
	personaTexts, err := collect(context.Background(), t, plain[int64],
		`DELETE FROM set_members`+where+` RETURNING persona_text`, args...)
	if err != nil {
		return err
	}
	return releasePersonaTexts(t, personaTexts...)
}

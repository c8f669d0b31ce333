package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/persona"
)

func newLibrary(t *testing.T) (*Store, func(set string, drafts ...persona.Draft) (int, error)) {
	s, err := Open(t.Context(), t.TempDir(), domain.Finance{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s, func(set string, drafts ...persona.Draft) (int, error) {
		members := make([]persona.Member, len(drafts))
		for i, draft := range drafts {
			if members[i], err = draft.Member(nil); err != nil {
				t.Fatal(err)
			}
		}
		counts, err := s.AddPersonas(t.Context(), set, "", members)
		return counts.Added, err
	}
}

func TestSetKeepsTheRulesOfAPersonasFile(t *testing.T) {
	s, add := newLibrary(t)
	fresh := persona.Draft{Text: "I am new."}
	for _, row := range []struct {
		drafts []persona.Draft
		added  int
		code   fault.Code
	}{
		{[]persona.Draft{{ID: "a", Text: "I rent."}}, 1, ""},
		{[]persona.Draft{{ID: "a", Text: "I rent."}}, 0, ""},
		{[]persona.Draft{fresh, {ID: "a", Text: "I own."}}, 0, fault.Conflict},
		{[]persona.Draft{{ID: "a", Text: "I rent.", Labels: persona.Labels{"age": 30.0}}}, 0, ""},
		{[]persona.Draft{fresh, {Text: "I rent."}}, 0, fault.Conflict},
		{[]persona.Draft{fresh, {ID: "b", Text: "I rent."}}, 2, ""},
	} {
		if added, err := add("pilot", row.drafts...); added != row.added || fault.CodeOf(err) != row.code {
			t.Errorf("%+v: %d added, %v", row.drafts, added, err)
		}
	}
	if members, err := persona.Gather(s.PersonaSet(t.Context(), "Pilot")); err != nil || len(members) != 3 ||
		members[2].ID != "b" {
		t.Errorf("the set is %+v, %v", members, err)
	}
}

func TestTextLeavesTheFileWithItsLastPersona(t *testing.T) {
	s, add := newLibrary(t)
	ctx, secret := t.Context(), persona.Draft{Text: "I keep quokkas."}
	isKept := func() bool {
		file, _ := os.ReadFile(filepath.Join(s.home, "turnout.db"))
		return bytes.Contains(file, []byte("quokkas"))
	}
	for _, set := range []string{"one", "two"} {
		if _, err := add(set, secret); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.DeletePersonaSet(ctx, "one"); err != nil || !isKept() {
		t.Fatal("the other set lost its text", err)
	}
	page, err := s.Personas(ctx, persona.Selection{Search: "quok"}, 0, 10)
	if err != nil || page.Total != 1 {
		t.Fatal(page, err)
	}
	edited, _ := persona.Draft{Text: "I keep cats."}.Member(nil)
	if err := s.EditPersona(ctx, page.Personas[0].Key, edited); err != nil || isKept() {
		t.Error("the old text stays", err)
	}
}

func TestEmptyChoiceDeletesNothingAndTheStarterSetReturns(t *testing.T) {
	s, _ := newLibrary(t)
	ctx := t.Context()
	size := func() int {
		sets, err := s.PersonaSets(ctx)
		if err != nil {
			t.Fatal(err)
		}
		return sets[0].Count
	}
	whole := size()
	if s.DeletePersonas(ctx, persona.Selection{}) == nil ||
		s.DeletePersonas(ctx, persona.Selection{Keys: []int64{}}) != nil || size() != whole {
		t.Error("choosing no persona deleted some")
	}
	if err := s.DeletePersonas(ctx, persona.Selection{Search: "p01"}); err != nil || size() != whole-1 {
		t.Error("one persona was not deleted", err)
	}
	if err := s.DeletePersonaSet(ctx, persona.StarterSet); err != nil || size() != len(generate.Starter()) {
		t.Error("the starter set did not return", err)
	}
}

package store

import (
	"errors"
	"fmt"
	"testing"

	"turnout/backend/persona"
)

func TestADraftIsStoredWholeOrNotAtAll(t *testing.T) {
	unreadable := errors.New("unreadable")
	for _, size := range []int{0, 1, personasInCommit, personasInCommit + 1} {
		for _, last := range []error{nil, unreadable} {
			s := mustOpen(t, t.TempDir())
			count, err := s.DraftExperiment(t.Context(), "draft", func(yield func(persona.Persona, error) bool) {
				for i := range size {
					yield(persona.Persona{ID: fmt.Sprint(i), Text: fmt.Sprint("Person ", i)}, nil)
				}
				if last != nil {
					yield(persona.Persona{}, last)
				}
			})
			rows, countErr := first(t.Context(), s, plain[int], `SELECT (SELECT count(*) FROM experiments) +
				(SELECT count(*) FROM experiment_personas) + (SELECT count(*) FROM persona_texts)`)
			if err := errors.Join(countErr, s.Close()); err != nil {
				t.Fatal(err)
			}
			wantCount, wantRows := size, 1+2*size
			if last != nil {
				wantCount, wantRows = 0, 0
			}
			if fmt.Sprint(err) != fmt.Sprint(last) || count != wantCount || *rows != wantRows {
				t.Errorf("%d personas and then %v: counted %d, left %d rows, and returned %v", size, last, count, *rows, err)
			}
		}
	}
}

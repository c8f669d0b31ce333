package store

import (
	"errors"
	"fmt"
	"testing"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/run"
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

func TestADesignThatWasReadBeforeAnExtensionIsNeverStoredAfterIt(t *testing.T) {
	s, ctx := mustOpen(t, t.TempDir()), t.Context()
	defer s.Close()
	startExperiment(t, s, "x", "The first")
	read, err := s.Experiment(ctx, "x")
	check(t, err)
	grown := read.Design
	grown.Growth, grown.Repeats = []experiment.Growth{{From: read.Size()}}, 2
	check(t, s.GrowExperiment(ctx, grown, nil, nil))
	check(t, s.StopExperiment(ctx, "x", experiment.Stop{Status: run.Paused}))

	rival := read.Design
	rival.Growth, rival.Personas = grown.Growth, 2
	for _, err := range []error{
		s.StartExperiment(ctx, read.Design, nil), s.GrowExperiment(ctx, rival, nil, []persona.Persona{{Text: "The second"}}),
	} {
		if fault.CodeOf(err) != fault.Conflict {
			t.Errorf("a stale design gave %v", err)
		}
	}
	after, err := s.Experiment(ctx, "x")
	personas, personasErr := s.ExperimentPersonas(ctx, "x", []int{0, 1})
	check(t, errors.Join(err, personasErr))
	if after.Size() != grown.Size() || len(personas) != 1 {
		t.Errorf("it has the size %v, and %d personas", after.Size(), len(personas))
	}
}

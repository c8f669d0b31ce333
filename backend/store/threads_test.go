package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"turnout/backend/experiment"
	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// tester is what the tests of Go and of rapid have in common.
type tester interface {
	rapid.TB
	Context() context.Context
}

func check(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openTemporary(t *testing.T) *Store {
	s := mustOpen(t, t.TempDir())
	t.Cleanup(func() { s.Close() })
	return s
}

// addRun stores a paused run without steps, and returns it with its thread's journal.
func addRun(t tester, s *Store, id, thread, personaText string) (*run.Run, run.ThreadJournal) {
	t.Helper()
	summary := run.Summary{ID: id, Persona: persona.Persona{Text: personaText}, Status: run.Paused}
	r := &run.Run{Summary: summary, Pin: "pin", Thread: thread}
	r.Derive()
	check(t, s.AddRun(t.Context(), r, &run.Pin{ID: r.Pin}, nil))
	journal, err := s.OpenThread(t.Context(), r)
	check(t, err)
	return r, journal
}

// addCall stores a call, and saves the run with a step that shows it.
func addCall(t tester, r *run.Run, journal run.ThreadJournal, key string) {
	t.Helper()
	call := callWith(key, r.Persona.Text, strings.Repeat(key, 50))
	check(t, journal.Record(t.Context(), call))
	r.Steps = append(r.Steps, orchestrator.Span{Call: call})
	check(t, journal.Save(t.Context(), r))
}

// transfer imports some runs of one store into another, as one part of a file.
func transfer(t tester, from, to *Store, ids ...string) error {
	t.Helper()
	var runs []*export.Run
	for _, id := range ids {
		r, err := from.ExportRun(t.Context(), id)
		check(t, err)
		r.Imported = true
		runs = append(runs, r)
	}
	store, err := to.Receive().Prepare(nil, runs)
	check(t, err)
	return store()
}

func checkSteps(t tester, s *Store, id string, want []orchestrator.Span) {
	t.Helper()
	got, err := s.Run(t.Context(), id)
	check(t, err)
	if !slices.EqualFunc(got.Steps, want, func(a, b orchestrator.Span) bool { return reflect.DeepEqual(a, b) }) {
		t.Fatalf("run %s has the steps %+v, and not %+v", id, got.Steps, want)
	}
}

// Two processes share a database, and a third imports from it. Each run keeps the journal that it opened,
// which does not know the calls that other runs have stored since.
func TestEveryRunReadsBackWhateverHappensToItsThread(t *testing.T) {
	home := t.TempDir()
	processes, elsewhere := []*Store{mustOpen(t, home), mustOpen(t, home)}, openTemporary(t)
	defer processes[0].Close()
	defer processes[1].Close()
	lastID := 0
	newID := func() string {
		lastID++
		return fmt.Sprint("id", lastID)
	}
	personas := []string{"A nurse", strings.Repeat("A baker. ", 10)}
	outputs := []string{"1", `"` + strings.Repeat("A plan. ", 9) + `"`, `"` + strings.Repeat("Long. ", 6000) + `"`}
	others := []string{"", "#short", "=short", strings.Repeat("看护 \xff", 20)}
	text := rapid.SampledFrom(slices.Concat(outputs, others, personas))

	rapid.Check(t, func(t *rapid.T) {
		ctx, threads := t.Context(), []string{newID(), newID()}
		runs, journals, imported := map[string]*run.Run{}, map[string]run.ThreadJournal{}, map[string][]orchestrator.Span{}
		anyProcess := func(t *rapid.T) *Store { return processes[rapid.IntRange(0, 1).Draw(t, "process")] }
		anyID := func(t *rapid.T) string {
			if len(runs) == 0 {
				t.Skip("there is no run")
			}
			return rapid.SampledFrom(slices.Sorted(maps.Keys(runs))).Draw(t, "run")
		}
		addStep := func(t *rapid.T, r *run.Run, call *model.Call) {
			output := json.RawMessage(rapid.SampledFrom(outputs).Draw(t, "output"))
			r.Steps = append(r.Steps, orchestrator.Span{Call: call, Output: output})
			r.Retried++ // so that an import takes this copy for the later one
		}
		t.Repeat(map[string]func(*rapid.T){
			"start or fork": func(t *rapid.T) {
				id, thread := newID(), rapid.IntRange(0, 1).Draw(t, "thread")
				runs[id], journals[id] = addRun(t, anyProcess(t), id, threads[thread], personas[thread])
			},
			"make calls in parallel": func(t *rapid.T) {
				id := anyID(t)
				var recording errgroup.Group
				for range rapid.IntRange(1, 3).Draw(t, "calls") {
					call := callWith(newID(), text.Draw(t, "prompt"), text.Draw(t, "reply"))
					if call.Reply.Text == "" {
						call.Reply, call.Failure = nil, &model.Failure{Class: model.Empty}
					}
					addStep(t, runs[id], call)
					recording.Go(func() error { return journals[id].Record(ctx, call) })
				}
				check(t, errors.Join(recording.Wait(), journals[id].Save(ctx, runs[id])))
			},
			"share a call, and fail to store it again": func(t *rapid.T) {
				id := anyID(t)
				calls := journals[id].Calls()
				if len(calls) == 0 {
					t.Skip("there is no call")
				}
				call := slices.MinFunc(calls, func(a, b *model.Call) int { return strings.Compare(a.Key, b.Key) })
				if journals[id].Record(ctx, callWith(call.Key, text.Draw(t, "prompt"), "Lost.")) == nil {
					t.Fatalf("call %s was stored twice", call.Key)
				}
				addStep(t, runs[id], call)
				check(t, journals[id].Save(ctx, runs[id]))
			},
			"resume": func(t *rapid.T) {
				id, s := anyID(t), anyProcess(t)
				check(t, s.ClaimRun(ctx, runs[id]))
				checkSteps(t, s, id, runs[id].Steps)
				journal, err := s.OpenThread(ctx, runs[id])
				check(t, err)
				journals[id] = journal
				check(t, journal.Save(ctx, runs[id]))
			},
			"delete": func(t *rapid.T) {
				id := anyID(t)
				check(t, anyProcess(t).DeleteRun(ctx, id))
				delete(runs, id)
			},
			"import": func(t *rapid.T) {
				ids := []string{anyID(t), anyID(t)}
				check(t, transfer(t, anyProcess(t), elsewhere, ids...))
				for _, id := range ids {
					imported[id] = runs[id].Steps
				}
			},
		})
		for id, r := range runs {
			checkSteps(t, anyProcess(t), id, r.Steps)
		}
		for id, steps := range imported {
			checkSteps(t, elsewhere, id, steps)
		}
	})
}

func TestAnImportNeverGivesAThreadASecondPersona(t *testing.T) {
	here, there := openTemporary(t), openTemporary(t)
	addRun(t, here, "ours", "thread", "A nurse")
	theirs, journal := addRun(t, there, "theirs", "thread", "A baker")
	addCall(t, theirs, journal, "key")
	if err := transfer(t, there, here, "theirs"); fault.CodeOf(err) != fault.Conflict {
		t.Errorf("the import gave %v", err)
	}
	checkSteps(t, here, "ours", nil)
}

// startExperiment stores an experiment of one run, which has not begun.
func startExperiment(t *testing.T, s *Store, id, personaText string) {
	t.Helper()
	design := experiment.Design{ID: id, Arms: []experiment.Arm{{}}, Personas: 1, Repeats: 1}
	check(t, s.writer.commit(func(t *tx) error {
		text, err := addPersonaText(t, personaText)
		return errors.Join(err,
			t.exec(`INSERT INTO experiments (id, status, owner, error, body) VALUES (?, 'interrupted', NULL, '', ?)`,
				id, asJSON{design}),
			t.exec(`INSERT INTO experiment_personas VALUES (?, 0, 'p', ?, NULL)`, id, text))
	}))
}

// recordWithoutRun stores a call in a thread that has no run, as a judge or a killed experiment does.
func recordWithoutRun(t *testing.T, s *Store, thread, personaText string) *run.Run {
	t.Helper()
	r := &run.Run{Summary: run.Summary{Persona: persona.Persona{Text: personaText}}, Thread: thread}
	check(t, s.BeginThread(r).Record(t.Context(), callWith("paid", personaText, "A reply.")))
	return r
}

// This happens to someone who restores a backup, and then imports what the experiment did after that backup.
func TestARefusedImportKeepsThePaidCallsOfAKilledExperiment(t *testing.T) {
	s := openTemporary(t)
	startExperiment(t, s, "e", "A nurse")
	killed := recordWithoutRun(t, s, "e-1", "A nurse")

	later := &export.Run{Run: *killed}
	later.ID, later.Experiment, later.Pin, later.Status = "e-1", "e", "pin", run.Paused
	later.Derive()
	receiver := s.Receive()
	store, err := receiver.Prepare(nil, []*export.Run{later})
	check(t, err)
	err = store()
	if err == nil {
		_, err = receiver.Finish(nil)
	}
	if fault.CodeOf(err) != fault.Conflict {
		t.Fatalf("the import gave %v", err)
	}
	check(t, receiver.Undo())

	journal, err := s.OpenThread(t.Context(), killed)
	check(t, err)
	if _, found := journal.Find("paid"); !found {
		t.Error("undoing the import deleted a call that was made here")
	}
}

func TestDamageIsFoundInEachKindOfThreadAndStaysInIt(t *testing.T) {
	judges := experiment.JudgePayer("e") + "-1"
	for thread, named := range map[string]string{"alone": "run alone", judges: "run e-1", "killed-1": "experiment killed"} {
		s, ctx := openTemporary(t), t.Context()
		alone, journal := addRun(t, s, "alone", "alone", "A nurse")
		addCall(t, alone, journal, "key")
		intact, journal := addRun(t, s, "intact", "intact", "A nurse")
		addCall(t, intact, journal, "key")
		startExperiment(t, s, "e", "A nurse")
		addRun(t, s, "e-1", "e-1", "A nurse")
		check(t, s.writer.commit(func(t *tx) error { return t.exec(`UPDATE runs SET experiment = 'e' WHERE id = 'e-1'`) }))
		recordWithoutRun(t, s, judges, "")
		startExperiment(t, s, "killed", "A nurse")
		recordWithoutRun(t, s, "killed-1", "A nurse")
		check(t, s.Check(ctx))

		_, err := s.db.ExecContext(ctx, `UPDATE calls SET body = substr(body, 1, 20) WHERE thread = ?`, thread)
		check(t, err)
		if err := s.Check(ctx); !isDamaged(err) || !strings.Contains(err.Error(), named) {
			t.Errorf("with damage in %s, the check gave %v", thread, err)
		}
		if id, isRun := strings.CutPrefix(named, "run "); isRun {
			if _, err := s.ExportRun(ctx, id); err == nil || !strings.Contains(err.Error(), named) {
				t.Errorf("with damage in %s, the export gave %v", thread, err)
			}
		}
		checkSteps(t, s, intact.ID, intact.Steps)
	}
}

func TestExportingAndImportingForksTakesLinearWork(t *testing.T) {
	allocations := func(forks int) float64 {
		s := openTemporary(t)
		var ids []string
		for i := range forks {
			fork, journal := addRun(t, s, fmt.Sprint("fork", i), "thread", "A nurse")
			addCall(t, fork, journal, fork.ID)
			ids = append(ids, fork.ID)
		}
		return testing.AllocsPerRun(1, func() { check(t, transfer(t, s, openTemporary(t), ids...)) })
	}
	if few, many := allocations(longJournalCalls), allocations(3*longJournalCalls); many > 4*few {
		t.Errorf("three times the forks take %.1f times the allocations", many/few)
	}
}

func TestALongThreadIsReadAgainAfterAnotherProcessChangesIt(t *testing.T) {
	window := openTemporary(t)
	command := mustOpen(t, window.home)
	defer command.Close()
	r, journal := addRun(t, command, "long", "thread", "A nurse")
	for i := range longJournalCalls {
		addCall(t, r, journal, fmt.Sprint("key", i))
	}
	backup, backedUp := filepath.Join(t.TempDir(), "backup.db"), r.Steps
	check(t, command.Backup(t.Context(), backup))
	checkSteps(t, window, r.ID, r.Steps)

	addCall(t, r, journal, "later")
	checkSteps(t, window, r.ID, r.Steps)

	_, err := command.Restore(t.Context(), backup)
	check(t, err)
	restored, err := window.ExportRun(t.Context(), r.ID)
	check(t, err)
	if len(restored.Calls()) != len(backedUp) {
		t.Errorf("after the restore, the run has %d calls and not %d", len(restored.Calls()), len(backedUp))
	}
}

package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/importer"
	"turnout/backend/run"
)

// receiver stores one import. It commits each part separately, so that other writers are not held up.
type receiver struct {
	store   *Store
	summary importer.Summary
	pins    []*run.Pin
	added   []string       // runs
	addedTo map[string]int // the number of added runs, by experiment
}

// Receive begins an import.
func (s *Store) Receive() importer.Receiver {
	return &receiver{store: s, addedTo: map[string]int{}}
}

// importedRun is a run from a file, encoded and ready to be written.
type importedRun struct {
	*export.Run
	store   *Store
	row     runRow
	journal *importedCalls
	judges  *importedCalls
	isNew   bool // set by the writer
}

func (in *receiver) Domain() run.Domain { return in.store.domain }

func (in *receiver) Prepare(pins []*run.Pin, runs []*export.Run) (func() error, error) {
	imported := make([]*importedRun, len(runs))
	for i, r := range runs {
		packed, err := in.pack(r)
		if err != nil {
			return nil, err
		}
		imported[i] = packed
	}
	return func() error {
		if err := in.addNew(pins, imported); err != nil {
			return err
		}
		return in.mergeWithStored(slices.DeleteFunc(imported, func(r *importedRun) bool { return r.isNew }))
	}, nil
}

func (in *receiver) pack(r *export.Run) (next *importedRun, err error) {
	next = &importedRun{
		Run: r, store: in.store,
		journal: newImportedCalls(r.Thread, r.Persona.Text), judges: newImportedCalls(r.JudgeThread(), ""),
	}
	for _, call := range r.Calls() {
		err = errors.Join(err, next.journal.pack(call, cmp.Or(r.PaidBy[call.Key], r.Payer())))
	}
	for _, call := range r.JudgeCalls {
		err = errors.Join(err, next.judges.pack(call, experiment.JudgePayer(r.Experiment)))
	}
	if err != nil {
		return nil, err
	}
	next.row, err = in.store.packRun(&r.Run, next.journal.content)
	return next, err
}

func (in *receiver) addNew(pins []*run.Pin, imported []*importedRun) error {
	in.pins = append(in.pins, pins...)
	err := in.store.writer.commit(func(t *tx) error {
		for _, pin := range pins {
			if err := addPin(t, pin); err != nil {
				return err
			}
		}
		importing := newImportTx(t)
		referred := map[[2]string]bool{} // the pins and experiments that have a row
		for _, r := range imported {
			if err := r.addIfNew(importing, in.store.domain, referred); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, r := range imported {
		if r.isNew {
			in.added = append(in.added, r.ID)
			in.addedTo[r.Experiment]++
		}
	}
	return nil
}

// addIfNew stores the run unless its id is taken. The run's row refers to a pin and an experiment that the file may
// bring later or never, so it first stores a placeholder pin, and a draft experiment that no list shows.
func (r *importedRun) addIfNew(t importTx, domain run.Domain, referred map[[2]string]bool) error {
	stored, err := first(context.Background(), t, plain[int],
		`SELECT 1 FROM runs WHERE id = ?1 UNION ALL SELECT 1 FROM experiments WHERE id = ?1`, r.ID)
	r.isNew = stored == nil
	if !r.isNew || err != nil {
		return err
	}
	if references := [2]string{r.Pin, r.Experiment}; !referred[references] {
		referred[references] = true
		if err := checkMayGainRun(t.tx, r.Experiment); err != nil {
			return err
		}
		placeholder := export.PlaceholderPin(domain, &r.Run.Run)
		if err := errors.Join(addPin(t.tx, placeholder), addDraft(t.tx, r.Experiment)); err != nil {
			return err
		}
	}
	return r.save(t)
}

func (r *importedRun) save(t importTx) error {
	content, err := r.journal.add(t)
	if err != nil {
		return err
	}
	row := r.row
	if !content.precedes(row.record) { // the thread had other calls already
		row, err = r.store.packRun(&r.Run.Run, content)
		if err != nil {
			return err
		}
	}
	return errors.Join(row.save(t.tx), r.addMeasuring(t))
}

// addMeasuring stores the judges' calls and the values of the user's measures. A value that is stored already wins.
func (r *importedRun) addMeasuring(t importTx) error {
	if len(r.JudgeCalls) > 0 {
		if _, err := r.judges.add(t); err != nil {
			return err
		}
	}
	if len(r.Measures) == 0 {
		return nil
	}
	stored, err := first(context.Background(), t, decoded[experiment.Scores],
		`SELECT scores FROM digests WHERE run = (SELECT seq FROM runs WHERE id = ?)`, r.ID)
	if err != nil || stored == nil {
		return err
	}
	merged := experiment.Scored{Scores: maps.Clone(r.Measures), Grounds: maps.Clone(r.Grounds)}
	for name, value := range *stored {
		merged.Scores[name] = cmp.Or(value, merged.Scores[name])
		if value != nil {
			delete(merged.Grounds, name)
		}
	}
	return saveScores(t.tx, r.ID, merged)
}

// mergeWithStored handles runs whose ids were already taken, by an earlier import or earlier in this file.
func (in *receiver) mergeWithStored(imported []*importedRun) error {
	var changes []func(importTx) error
	for _, r := range imported {
		stored, err := in.store.Run(context.Background(), r.ID)
		if fault.CodeOf(err) == fault.NotFound {
			return fault.New(fault.Conflict, "run %s has the id of an experiment that is already here", r.ID)
		}
		if err != nil {
			return err
		}
		relation, err := importer.Relate(r.Run, stored)
		switch {
		case err != nil:
			return err
		case relation == importer.Same:
			in.summary.Present++
			if stored.Imported && len(r.Measures)+len(r.JudgeCalls) > 0 {
				changes = append(changes, r.addMeasuring)
			}
		case relation == importer.Ahead && stored.Imported:
			in.summary.Updated++
			changes = append(changes, r.save)
		default:
			in.summary.Kept++
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return in.store.writer.commit(func(t *tx) error {
		importing := newImportTx(t)
		for _, change := range changes {
			if err := change(importing); err != nil {
				return err
			}
		}
		return nil
	})
}

func (in *receiver) Undo() error {
	ctx := context.Background()
	for ids := range slices.Chunk(in.added, personasInCommit) {
		err := in.store.writer.commit(func(t *tx) error {
			for _, id := range ids {
				if err := deleteRuns(ctx, t, "id", id); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return in.store.erase(ctx, deleteUnreferenced)
}

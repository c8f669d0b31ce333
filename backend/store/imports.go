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

// receiver stores one import, in a commit for each part, so that other writers get their turn.
type receiver struct {
	store  *Store
	tally  importer.Summary
	pins   []*run.Pin
	added  []string       // runs
	gained map[string]int // by experiment: how many runs were added to it
}

// Receive begins an import.
func (s *Store) Receive() importer.Receiver {
	return &receiver{store: s, gained: map[string]int{}}
}

// arrival is an imported run that is ready to be written.
type arrival struct {
	*export.Run
	store   *Store
	row     runRow
	journal *importedCalls
	judges  *importedCalls
	isNew   bool // set by the writer
}

func (in *receiver) Domain() run.Domain { return in.store.domain }

func (in *receiver) Prepare(pins []*run.Pin, runs []*export.Run) (func() error, error) {
	arrivals := make([]*arrival, len(runs))
	for i, r := range runs {
		var err error
		if arrivals[i], err = in.pack(r); err != nil {
			return nil, err
		}
	}
	return func() error {
		if err := in.addNew(pins, arrivals); err != nil {
			return err
		}
		return in.meetStored(slices.DeleteFunc(arrivals, func(a *arrival) bool { return a.isNew }))
	}, nil
}

func (in *receiver) pack(r *export.Run) (next *arrival, err error) {
	next = &arrival{
		Run: r, store: in.store, journal: newImportedCalls(r.Thread, r.Persona.Text), judges: newImportedCalls(r.JudgeThread(), ""),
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

func (in *receiver) addNew(pins []*run.Pin, arrivals []*arrival) error {
	in.pins = append(in.pins, pins...)
	err := in.store.writer.commit(func(t *tx) (err error) {
		for _, pin := range pins {
			err = errors.Join(err, addPin(t, pin))
		}
		referred := map[[2]string]bool{}
		for _, a := range arrivals {
			err = cmp.Or(err, a.addIfNew(t, in.store.domain, referred))
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, a := range arrivals {
		if a.isNew {
			in.added = append(in.added, a.ID)
			in.gained[a.Experiment]++
		}
	}
	return nil
}

// addIfNew first stores whatever the run refers to and the file has not brought: a stand-in
// for its pin, and a draft of its experiment, which no list shows.
func (a *arrival) addIfNew(t *tx, domain run.Domain, referred map[[2]string]bool) error {
	stored, err := first(context.Background(), t, plain[int],
		`SELECT 1 FROM runs WHERE id = ?1 UNION ALL SELECT 1 FROM experiments WHERE id = ?1`, a.ID)
	if a.isNew = stored == nil; !a.isNew || err != nil {
		return err
	}
	if references := [2]string{a.Pin, a.Experiment}; !referred[references] {
		referred[references] = true
		if err := errors.Join(addPin(t, export.PlaceholderPin(domain, &a.Run.Run)), addDraft(t, a.Experiment)); err != nil {
			return err
		}
	}
	return a.save(t)
}

func (a *arrival) save(t *tx) error {
	content, err := a.journal.add(t)
	if err != nil {
		return err
	}
	row := a.row
	if !content.precedes(row.record) { // the thread had other calls already
		row, err = a.store.packRun(&a.Run.Run, content)
		if err != nil {
			return err
		}
	}
	return errors.Join(row.save(t), a.addMeasuring(t))
}

// addMeasuring keeps each value that the run has here already.
func (a *arrival) addMeasuring(t *tx) error {
	if len(a.JudgeCalls) > 0 {
		if _, err := a.judges.add(t); err != nil {
			return err
		}
	}
	if len(a.Measures) == 0 {
		return nil
	}
	const ofRun = ` WHERE run = (SELECT seq FROM runs WHERE id = ?)`
	stored, err := first(context.Background(), t, decoded[experiment.Scores], `SELECT scores FROM digests`+ofRun, a.ID)
	if err != nil || stored == nil {
		return err
	}
	scores := maps.Clone(a.Measures)
	for name, value := range *stored {
		scores[name] = cmp.Or(value, scores[name])
	}
	return t.exec(`UPDATE digests SET scores = ?`+ofRun, asJSON{scores}, a.ID)
}

// meetStored deals with runs whose ids were taken: by an earlier import, or earlier in this file.
func (in *receiver) meetStored(arrivals []*arrival) error {
	var changes []func(*tx) error
	for _, a := range arrivals {
		stored, err := in.store.Run(context.Background(), a.ID)
		if fault.CodeOf(err) == fault.NotFound {
			return fault.New(fault.Conflict, "run %s has the id of an experiment that is already here", a.ID)
		}
		if err != nil {
			return err
		}
		switch relation, err := importer.Relate(a.Run, stored); {
		case err != nil:
			return err
		case relation == importer.Same:
			if in.tally.Present++; stored.Imported && len(a.Measures)+len(a.JudgeCalls) > 0 {
				changes = append(changes, a.addMeasuring)
			}
		case relation == importer.Ahead && stored.Imported:
			in.tally.Updated++
			changes = append(changes, a.save)
		default:
			in.tally.Kept++
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return in.store.writer.commit(func(t *tx) (err error) {
		for _, change := range changes {
			err = cmp.Or(err, change(t))
		}
		return err
	})
}

func (in *receiver) Undo() error {
	ctx := context.Background()
	for ids := range slices.Chunk(in.added, personasInCommit) {
		err := in.store.writer.commit(func(t *tx) (err error) {
			for _, id := range ids {
				err = cmp.Or(err, deleteRuns(ctx, t, "id", id))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return in.store.erase(ctx, sweep)
}

package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/importer"
)

func addDraft(t *tx, id string) error {
	if id == "" {
		return nil
	}
	return t.exec(`INSERT OR IGNORE INTO experiments (id, status, error, body) VALUES (?, 'draft', '', '{}')`, id)
}

func (in *receiver) Finish(experiments []*export.Experiment) (importer.Summary, error) {
	byID := map[string]*export.Experiment{}
	for id := range in.addedTo {
		byID[id] = nil
	}
	delete(byID, "")
	in.summary.Added, in.summary.Experiments = len(in.added), []string{}
	for _, e := range experiments {
		if byID[e.ID] == nil {
			in.summary.Experiments = append(in.summary.Experiments, e.ID)
		}
		byID[e.ID] = e
	}
	return in.summary, in.store.writer.commit(func(t *tx) error {
		// The pins are stored again, because a deletion in the meantime may have removed one that had no runs yet.
		for _, pin := range in.pins {
			if err := addPin(t, pin); err != nil {
				return err
			}
		}
		for _, id := range slices.Sorted(maps.Keys(byID)) {
			if err := mergeExperiment(t, id, byID[id], in.addedTo[id]); err != nil {
				return err
			}
		}
		return nil
	})
}

// mergeExperiment stores an imported experiment, or merges it with the stored one, and checks its runs against it.
// incoming is nil if the file held runs of the experiment but not the experiment itself.
func mergeExperiment(t *tx, id string, incoming *export.Experiment, addedRuns int) error {
	stored, err := readExperiment(context.Background(), t, id)
	switch {
	case err != nil && fault.CodeOf(err) != fault.NotFound:
		return err
	case stored == nil && incoming == nil:
		return nil
	case stored == nil:
		return saveImported(t, incoming)
	case incoming != nil && !isSameDesign(&stored.Design, &incoming.Design):
		return fault.New(fault.Conflict, "experiment %s differs from the experiment of that id which is already here; "+
			"delete that one first, or import into another data folder (TURNOUT_HOME)", id)
	case !stored.Imported && addedRuns > stored.Deleted:
		return hasForeignRuns(id)
	case !stored.Imported || incoming == nil:
		return placeRuns(t, stored.Design)
	}
	merged := *incoming
	merged.Measures = slices.Concat(incoming.Measures,
		slices.DeleteFunc(stored.Measures, func(m experiment.Measure) bool {
			return slices.ContainsFunc(incoming.Measures, m.SameAs)
		}))
	return saveImported(t, &merged)
}

// checkMayGainRun refuses a new run of an experiment that was made here, unless some of its runs were deleted.
// mergeExperiment would refuse it too, but only after its calls had joined the experiment's threads. Undoing that
// would leave them in the experiment's bill, or would delete the paid calls of a thread that has no run yet.
func checkMayGainRun(t *tx, id string) error {
	design, err := first(context.Background(), t, decoded[experiment.Design],
		`SELECT body FROM experiments WHERE id = ? AND status != 'draft'`, id)
	if design != nil && !design.Imported && design.Deleted == 0 {
		return hasForeignRuns(id)
	}
	return err
}

func hasForeignRuns(id string) error {
	return fault.New(fault.Conflict, "experiment %s was made here, and the file has runs of it that were not; "+
		"delete it first, or import into another data folder (TURNOUT_HOME)", id)
}

// isSameDesign compares two designs. Either may have measures that the other lacks, but measures of the same name
// must be equal.
func isSameDesign(a, b *experiment.Design) bool {
	for _, ours := range a.Measures {
		if slices.ContainsFunc(b.Measures,
			func(theirs experiment.Measure) bool { return theirs.Name == ours.Name && !theirs.SameAs(ours) }) {
			return false
		}
	}
	return a.Quality == b.Quality && a.Margin == b.Margin && a.CreatedAt.Equal(b.CreatedAt) && slices.Equal(a.Arms, b.Arms) &&
		a.Personas == b.Personas && a.Repeats == b.Repeats && a.Seed == b.Seed && a.Independent == b.Independent &&
		slices.EqualFunc(a.Growth, b.Growth, func(a, b experiment.Growth) bool { return a.From == b.From })
}

func saveImported(t *tx, e *export.Experiment) error {
	taken, err := first(context.Background(), t, plain[int], `SELECT 1 FROM runs WHERE id = ?`, e.ID)
	if err == nil && taken != nil {
		return fault.New(fault.Conflict, "experiment %s has the id of a run that is already here", e.ID)
	}
	err = errors.Join(err, addDraft(t, e.ID),
		t.exec(`UPDATE experiments SET status = ?, error = ?, fix_in_settings = ?, cut_off = ?, orderly = ? WHERE id = ?`,
			e.Status, e.Error, e.FixInSettings, e.CutOff, e.Orderly, e.ID))
	for _, pin := range e.Pins() {
		pinned, pinErr := first(context.Background(), t, plain[int],
			`SELECT 1 FROM pins WHERE id = ? AND body ->> '$.source.text' != ''`, pin)
		if pinErr == nil && pinned == nil {
			return fault.New(fault.Invalid, "experiment %s lacks its pin %.40q; export it again", e.ID, pin)
		}
		err = errors.Join(err, pinErr, t.exec(`INSERT OR IGNORE INTO experiment_pins VALUES (?, ?)`, e.ID, pin))
	}
	for _, placed := range e.NotRun {
		text, textErr := addPersonaText(t, placed.Persona.Text)
		err = errors.Join(err, textErr, t.exec(`INSERT OR IGNORE INTO experiment_personas VALUES (?, ?, ?, ?, ?)`,
			e.ID, placed.Position, placed.Persona.ID, text, asJSON{placed.Persona.Labels}))
	}
	if err != nil {
		return err
	}
	if err := placeRuns(t, e.Design); err != nil {
		return err
	}
	importing := newImportTx(t)
	for _, other := range e.OtherCalls {
		who, err := first(context.Background(), t, plain[string],
			`SELECT text FROM experiment_personas JOIN persona_texts ON id = persona_text
			WHERE experiment = ? AND position = ?`, e.ID, e.Place(other.Thread)/(e.Repeats*len(e.Arms)))
		if err != nil || who == nil {
			return cmp.Or(err, fault.New(fault.Invalid,
				"experiment %s has a call for none of its personas; export it again", e.ID))
		}
		if strings.HasPrefix(other.Thread, experiment.JudgePayer(e.ID)) { // a judge's thread has no persona
			*who = ""
		}
		journal := newImportedCalls(other.Thread, *who)
		if err := journal.pack(other.Call, other.PaidBy); err != nil {
			return err
		}
		if _, err := journal.add(importing); err != nil {
			return err
		}
	}
	return setBudget(t, e.ID, e.BudgetUSD)
}

// placeRuns fills in an experiment's personas from its runs, and stores its design. Comparisons pair runs by their
// position, so it checks that each run is where the design would have put it.
func placeRuns(t *tx, design experiment.Design) error {
	ctx, runsEach := context.Background(), design.Repeats*len(design.Arms)
	places, err := placesOfRuns(ctx, t, &design)
	if err != nil {
		return err
	}
	const placedRuns = `SELECT runs.*, value AS place FROM json_each(?3) CROSS JOIN runs ON runs.id = key`
	err = t.exec(`INSERT OR IGNORE INTO experiment_personas
		SELECT ?1, place / ?2, persona_id, persona_text, labels FROM (`+placedRuns+`)`,
		design.ID, runsEach, asJSON{places})
	if err != nil {
		return err
	}
	stray, err := first(ctx, t, plain[string], `
		WITH placed AS (`+placedRuns+`),
			arms AS MATERIALIZED (SELECT key, value ->> 'name' AS name, value ->> 'pin' AS pin FROM json_each(?5))
		SELECT id FROM placed WHERE place NOT BETWEEN 0 AND ?2 * ?6 - 1
			OR id != ?1 || '-' || CAST(substr(id, length(?1) + 2) AS INTEGER)
			OR repeat != place % ?2 / ?4 + 1
			OR NOT EXISTS (SELECT 1 FROM arms WHERE key = place % ?4 AND name = arm AND arms.pin = placed.pin)
			OR NOT EXISTS (SELECT 1 FROM experiment_personas AS expected WHERE expected.experiment = ?1 AND position = place / ?2
				AND expected.persona_id = placed.persona_id AND expected.persona_text = placed.persona_text)
		LIMIT 1`, design.ID, runsEach, asJSON{places}, len(design.Arms), asJSON{design.Arms}, design.Personas)
	if err != nil {
		return err
	}
	if stray != nil {
		return fault.New(fault.Invalid,
			"run %s does not have the persona, pipeline or repeat that experiment %s gives it; export it again",
			*stray, design.ID)
	}
	placedCount, err := first(ctx, t, plain[int], `SELECT count(*) FROM experiment_personas WHERE experiment = ?`, design.ID)
	if err != nil {
		return err
	}
	absent := design.Personas - *placedCount
	if absent > 0 && (!design.IsBatch() || absent > design.Deleted) {
		return fault.New(fault.Invalid, "the file lacks %d of experiment %s's personas; export it again", absent, design.ID)
	}
	design.Deleted = absent
	return t.exec(`UPDATE experiments SET body = ? WHERE id = ?`, asJSON{design}, design.ID)
}

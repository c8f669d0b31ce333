package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// record is what a run holds beyond its columns, with references for its texts and calls.
type record struct {
	run.Interventions
	run.WalkOutput
	Result string       `json:"result,omitempty"`
	Steps  []storedSpan `json:"steps"`
}

type storedSpan struct {
	orchestrator.Span
	Output string `json:"output,omitempty"`
	Call   string `json:"call,omitempty"`
}

func packRecord(r *run.Run, long *bundle) record {
	packed := record{r.Interventions, r.WalkOutput, refer(long, r.Result), make([]storedSpan, len(r.Steps))}
	for i, span := range r.Steps {
		packed.Steps[i] = storedSpan{Span: span, Output: refer(long, span.Output)}
		if span.Call != nil {
			packed.Steps[i].Call = span.Call.Key
		}
	}
	return packed
}

func (packed record) unpack(j journal) (run.WalkOutput, error) {
	var err error
	resolve := func(reference string) json.RawMessage {
		if reference == "" {
			return nil
		}
		err = errors.Join(err, j.long.resolve(&reference))
		return json.RawMessage(reference)
	}
	outcome := packed.WalkOutput
	outcome.Result, outcome.Steps = resolve(packed.Result), make([]orchestrator.Span, 0, len(packed.Steps))
	for _, stored := range packed.Steps {
		span := stored.Span
		span.Output, span.Call = resolve(stored.Output), j.calls[stored.Call]
		if stored.Call != "" && span.Call == nil {
			err = errors.Join(err,
				fmt.Errorf("the database lacks call %s: its run has just been deleted, or the file is damaged", stored.Call))
		}
		outcome.Steps = append(outcome.Steps, span)
	}
	return outcome, err
}

// runRow is a run that is ready to be written, so that the writer does no encoding.
type runRow struct {
	run    *run.Run
	owner  any
	record []byte
	digest any // nil unless a comparison measures the run
}

// packRun leaves out of the record the texts that the run's thread holds, which may be nil.
func (s *Store) packRun(r *run.Run, held references) (runRow, error) {
	long := newBundle(held)
	body, err := long.seal(packRecord(r, long))
	digest, digestErr := asJSON{s.measures.Digest(r)}.Value()
	return runRow{r, s.ownerWhile(r.Status), body, digest}, errors.Join(err, digestErr)
}

// ownerWhile returns the owner column of work in the given status.
func (s *Store) ownerWhile(status run.Status) any {
	if status == run.Running {
		return s.owner.name
	}
	return nil
}

const stateColumns = "status, owner, error, retried, skipped, audit_score, seconds, " + usageColumns

func (row runRow) save(t *tx) error {
	r := row.run
	state := append([]any{r.Status, row.owner, r.Error, r.Retried, asJSON{r.Skipped}, r.AuditScore, r.Seconds},
		usageFields(&r.Usage)...)
	seq, err := first(context.Background(), t, plain[int64], `SELECT seq FROM runs WHERE id = ?`, r.ID)
	if err != nil {
		return err
	}
	if seq == nil {
		return row.add(t, state)
	}
	if err := t.exec(`UPDATE runs SET (`+stateColumns+`) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE seq = ?`, append(state, *seq)...); err != nil {
		return err
	}
	return errors.Join(t.exec(`UPDATE records SET body = ? WHERE run = ?`, row.record, *seq), row.saveDigest(t, *seq))
}

func (row runRow) add(t *tx, state []any) error {
	r := row.run
	text, err := addPersonaText(t, r.Persona.Text)
	if err != nil {
		return err
	}
	seq, err := t.insert(`INSERT INTO runs (`+stateColumns+`,
			id, thread, pin, pipeline, model, persona_id, persona_text, labels, repeat, experiment, arm, parent, imported, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		append(state, r.ID, r.Thread, r.Pin, r.Pipeline, r.Model, r.Persona.ID, text, asJSON{r.Persona.Labels}, r.Repeat,
			orNull(r.Experiment), r.Arm, orNull(r.Parent), r.Imported, r.CreatedAt.UnixMilli())...)
	if err != nil {
		return err
	}
	return errors.Join(t.exec(`INSERT INTO records VALUES (?, ?)`, seq, row.record), row.saveDigest(t, seq))
}

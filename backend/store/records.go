package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// record is the JSON value in the body of a run's record: all that the run has beyond its columns. Its texts are
// references, and its calls are keys.
type record struct {
	run.Interventions
	run.WalkOutput
	Result string       `json:"result,omitempty"`
	Steps  []storedSpan `json:"steps"`

	texts texts // of a record that was read: those that its own body holds
}

func (record) keys() string { return recordKeys }

type storedSpan struct {
	*orchestrator.Span
	Output string `json:"output,omitempty"`
	Call   string `json:"call,omitempty"`
}

func packRecord(r *run.Run, writer *bodyWriter) record {
	packed := record{
		Interventions: r.Interventions, WalkOutput: r.WalkOutput,
		Result: writer.refer(string(r.Result)), Steps: make([]storedSpan, len(r.Steps)),
	}
	for i := range r.Steps {
		span := &r.Steps[i]
		packed.Steps[i] = storedSpan{Span: span, Output: writer.refer(string(span.Output))}
		if span.Call != nil {
			packed.Steps[i].Call = span.Call.Key
		}
	}
	return packed
}

func (packed record) unpack(j *journal) (run.WalkOutput, error) {
	var err error
	resolve := func(reference string) json.RawMessage {
		if reference == "" {
			return nil
		}
		if packed.texts.resolve(&reference) != nil {
			err = errors.Join(err, j.bodies.texts.resolve(&reference))
		}
		return json.RawMessage(reference)
	}
	output := packed.WalkOutput
	output.Result, output.Steps = resolve(packed.Result), make([]orchestrator.Span, 0, len(packed.Steps))
	for _, stored := range packed.Steps {
		span := *stored.Span
		span.Output, span.Call = resolve(stored.Output), j.calls[stored.Call]
		if stored.Call != "" && span.Call == nil {
			err = errors.Join(err,
				fmt.Errorf("the database lacks call %s: its run has just been deleted, or the file is damaged", stored.Call))
		}
		output.Steps = append(output.Steps, span)
	}
	return output, err
}

// readRecord reads the body of a run's record. Its texts are kept apart from the journal's: a record is replaced
// whenever its run is saved, so no other body may refer to them.
func (j *journal) readRecord(body []byte) (record, error) {
	reader := *j.bodies
	reader.texts = texts{}
	packed := record{texts: reader.texts}
	_, _, err := reader.read(body, &packed)
	return packed, err
}

// runRow is a run that is already encoded, so that the writer's goroutine only has to insert it.
type runRow struct {
	run    *run.Run
	owner  any
	record []byte
	digest any // nil unless a comparison measures the run
}

// packRun encodes a run. Its record does not repeat what the thread has stored.
func (s *Store) packRun(r *run.Run, thread threadContent) (runRow, error) {
	writer := newBodyWriter(thread)
	body, _, err := writer.finish(packRecord(r, writer))
	digest, digestErr := asJSON{s.measures.Digest(r)}.Value()
	return runRow{r, s.ownerWhile(r.Status), body, digest}, errors.Join(err, digestErr)
}

// ownerWhile returns the value of the owner column for work with a given status. Only running work has an owner.
func (s *Store) ownerWhile(status run.Status) any {
	if status == run.Running {
		return s.owner.name
	}
	return nil
}

const stateColumns = "status, owner, error, retried, skipped, audit_score, audit_version, seconds, " + usageColumns

func (row runRow) save(t *tx) error {
	r := row.run
	state := append([]any{
		r.Status, row.owner, r.Error, r.Retried, skippedValue(r.Skipped), r.AuditScore, r.AuditVersion, secondsValue(r.Seconds),
	}, usageFields(&r.Usage)...)
	seq, err := first(context.Background(), t, plain[int64], `SELECT seq FROM runs WHERE id = ?`, r.ID)
	if err != nil {
		return err
	}
	if seq == nil {
		return row.add(t, state)
	}
	err = t.exec(`UPDATE runs SET (`+stateColumns+`) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE seq = ?`,
		append(state, *seq)...)
	if err != nil {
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
			id, thread, pin, pipeline, model, persona_id, persona_text, labels, repeat, experiment, arm, parent, imported,
			created_at, made_elsewhere)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		append(state, r.ID, r.Thread, r.Pin, r.Pipeline, r.Model, r.Persona.ID, text, asJSON{r.Persona.Labels}, r.Repeat,
			orNull(r.Experiment), r.Arm, orNull(r.Parent), r.Imported, r.CreatedAt.UnixMilli(), r.MadeElsewhere)...)
	if err != nil {
		return err
	}
	return errors.Join(t.exec(`INSERT INTO records VALUES (?, ?)`, seq, row.record), row.saveDigest(t, seq))
}

package store

import (
	"context"
	"errors"

	"turnout/backend/model"
	"turnout/backend/run"
)

// journal is a thread's calls, read in full. Reading a record does not change it, so several readers may share it.
type journal struct {
	calls  map[string]*model.Call // by key
	payers map[string]string      // by key
	bodies *bodyReader            // has read every call, so it can read the thread's records
	latest *history               // that ends with the call which was read last
}

// content returns what a new call or record of the thread can refer to.
func (j *journal) content() threadContent {
	return threadContent{j.bodies.texts.references(), j.latest}
}

// journalRow is a row of the calls table, with its frame.
type journalRow struct {
	stored storedCall
	payer  string
	body   []byte
	frame  model.Request
}

func (r *journalRow) fields() []any {
	frame := &r.frame
	return append([]any{&r.body, &r.stored.Call.Key, &r.payer, &frame.System, (*[]byte)(&frame.Schema), asJSON{&frame.Tools}},
		usageFields(&r.stored.Call.Usage)...)
}

func readJournal(ctx context.Context, from preparer, thread, personaText string) (*journal, error) {
	var rows []*journalRow
	err := each(ctx, from, (*journalRow).fields, func(row *journalRow) { rows = append(rows, row) },
		`SELECT body, key, payer, system, schema, tools, `+usageColumns+`
		FROM calls LEFT JOIN frames ON frames.id = frame WHERE thread = ?`, thread)
	if err != nil {
		return nil, err
	}
	bodies := newBodyReader(personaText)
	j := &journal{calls: map[string]*model.Call{}, payers: map[string]string{}, bodies: bodies, latest: bodies.start}
	if err := j.readBodies(rows); err != nil {
		return nil, err
	}
	// References are resolved last, because a call in an older format does not say which calls it follows.
	for _, row := range rows {
		call, err := row.resolve(bodies.texts)
		if err != nil {
			return nil, err
		}
		j.calls[call.Key], j.payers[call.Key] = call, row.payer
	}
	return j, nil
}

// longJournalCalls is the size from which a journal is worth keeping. A run and a few forks have fewer calls.
const longJournalCalls = 64

// keptJournal is a journal together with the database's cursor from just before it was read.
type keptJournal struct {
	*journal
	thread string
	cursor int64
}

// journalOf returns the journal of a run that was read at the given cursor. The caller must not change it.
//
// A run can be read only with all the calls of its thread, so reading every run of a thread with many forks would
// take quadratic time. The last long journal is therefore kept, and is used until any process commits a change.
func (s *Store) journalOf(ctx context.Context, r *run.Run, cursor int64) (*journal, error) {
	if kept := s.longJournal.Load(); kept != nil && kept.cursor != cursor {
		s.longJournal.Store(nil)
	} else if kept != nil && kept.thread == r.Thread {
		return kept.journal, nil
	}
	j, err := readJournal(ctx, s, r.Thread, r.Persona.Text)
	if err == nil && len(j.calls) >= longJournalCalls {
		s.longJournal.Store(&keptJournal{j, r.Thread, cursor})
	}
	return j, err
}

// readBodies reads each call after the one whose history it was compressed with.
func (j *journal) readBodies(rows []*journalRow) error {
	followers := map[historyID][]*journalRow{}
	for _, row := range rows {
		base, hasBase := baseOf(row.body)
		if !hasBase {
			base = j.bodies.start.id
		}
		followers[base] = append(followers[base], row)
	}
	readable := followers[j.bodies.start.id]
	delete(followers, j.bodies.start.id)
	for len(readable) > 0 {
		row := readable[0]
		content, base, err := j.bodies.read(row.body, &row.stored)
		if err != nil {
			return err
		}
		j.latest = base.withCall(row.stored.Call.Key, row.body, content)
		j.bodies.histories[j.latest.id] = j.latest
		readable = append(readable[1:], followers[j.latest.id]...)
		delete(followers, j.latest.id)
	}
	if len(followers) > 0 {
		return errLacksText
	}
	return nil
}

// resolve returns the call with its frame, and with texts in place of its references.
func (r *journalRow) resolve(all texts) (call *model.Call, err error) {
	call = &r.stored.Call
	request := call.Request
	request.System, request.Schema, request.Tools = r.frame.System, r.frame.Schema, r.frame.Tools
	for _, message := range request.Messages {
		for i := range message.Parts {
			err = errors.Join(err, all.resolve(&message.Parts[i]))
		}
	}
	if call.Reply != nil {
		err = errors.Join(err, all.resolve(&call.Reply.Text))
	}
	return call, err
}

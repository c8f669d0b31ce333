package store

import (
	"context"
	"errors"

	"turnout/backend/model"
)

// journal is a thread's calls, read in full.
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

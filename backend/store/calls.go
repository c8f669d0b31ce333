package store

import (
	"context"
	"errors"
	"slices"

	"turnout/backend/model"
)

// storedCall is a call with references for its texts, less what has a column or a frame.
type storedCall struct {
	model.Call
	Key   struct{} `json:"key,omitzero"`
	Usage struct{} `json:"usage,omitzero"`
}

// callRow is a call that is ready to be written, so that the writer does no encoding.
type callRow struct {
	call    *model.Call
	frameID int64
	tools   any
	body    []byte
	brought references
}

func packCall(call *model.Call, held references) (callRow, error) {
	long := newBundle(held)
	request := *call.Request
	request.System, request.Schema, request.Tools = "", nil, nil
	request.Messages = slices.Clone(request.Messages)
	for i, message := range request.Messages {
		request.Messages[i].Parts = make([]string, len(message.Parts))
		for j, part := range message.Parts {
			request.Messages[i].Parts[j] = refer(long, part)
		}
	}
	stored := storedCall{Call: *call}
	stored.Request = &request
	if call.Reply != nil {
		stored.Reply = new(*call.Reply)
		stored.Reply.Text = refer(long, call.Reply.Text)
	}
	body, bodyErr := long.seal(stored)
	tools, toolsErr := asJSON{call.Request.Tools}.Value()

	return callRow{call, frameID(call.Request, tools), tools, body, long.brought}, errors.Join(bodyErr, toolsErr)
}

func (row callRow) add(t *tx, thread, payer string) error {
	if err := addFrame(t, row.frameID, row.call.Request, row.tools); err != nil {
		return err
	}
	return t.exec(`INSERT INTO calls (thread, key, payer, frame, body, `+usageColumns+
		`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		append([]any{thread, row.call.Key, payer, row.frameID, row.body}, usageFields(&row.call.Usage)...)...)
}

// journal is a thread's calls, whole.
type journal struct {
	calls  map[string]*model.Call // by key, as are payers
	payers map[string]string
	long   texts
}

func newJournal(personaText string) journal {
	return journal{map[string]*model.Call{}, map[string]string{}, textsOf(personaText)}
}

func readJournal(ctx context.Context, from preparer, thread, personaText string) (journal, error) {
	type row struct {
		stored *storedCall
		payer  string
		frame  int64
		body   []byte
	}
	rows, err := collect(ctx, from, func(r *row) []any {
		r.stored = new(storedCall)
		return append([]any{&r.body, &r.stored.Call.Key, &r.payer, &r.frame}, usageFields(&r.stored.Call.Usage)...)
	}, `SELECT body, key, payer, frame, `+usageColumns+` FROM calls WHERE thread = ?`, thread)
	if err != nil {
		return journal{}, err
	}
	j := newJournal(personaText)
	for _, r := range rows {
		if err := j.long.unbundle(r.body, r.stored); err != nil {
			return journal{}, err
		}
	}
	for _, r := range rows {
		call := &r.stored.Call
		err = errors.Join(err, fillFrame(ctx, from, r.frame, call.Request))
		for _, message := range call.Request.Messages {
			for i := range message.Parts {
				err = errors.Join(err, j.long.resolve(&message.Parts[i]))
			}
		}
		if call.Reply != nil {
			err = errors.Join(err, j.long.resolve(&call.Reply.Text))
		}
		j.calls[call.Key], j.payers[call.Key] = call, r.payer
	}
	return j, err
}

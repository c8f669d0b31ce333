package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"turnout/backend/memo"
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

var frameIDs memo.Memo[int64]

func frameID(request *model.Request, tools any) int64 {
	frame := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(frame)
	frame.Reset()
	fmt.Fprintf(frame, "%d %d ", len(request.System), len(request.Schema))
	frame.WriteString(request.System)
	frame.Write(request.Schema)
	fmt.Fprint(frame, tools)
	return memo.Get(&frameIDs, frame.Bytes(), func(whole string) int64 {
		hash := sha256.Sum256([]byte(whole))
		return int64(binary.BigEndian.Uint64(hash[:]))
	})
}

func (row callRow) add(t *tx, thread, payer string) error {
	if request := row.call.Request; !t.frames[row.frameID] {
		err := t.exec(`INSERT OR IGNORE INTO frames VALUES (?, ?, ?, ?)`, row.frameID, request.System, orNull(string(request.Schema)), row.tools)
		if err != nil {
			return err
		}
		t.frames[row.frameID] = true
	}
	return t.exec(`INSERT INTO calls (thread, key, payer, frame, body, `+usageColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		append([]any{thread, row.call.Key, payer, row.frameID, row.body}, usageFields(&row.call.Usage)...)...)
}

// readJournal returns a thread's calls, whole, and its texts.
func readJournal(ctx context.Context, from preparer, thread, personaText string) (map[string]*model.Call, texts, error) {
	type row struct {
		storedCall
		frame model.Request
		body  []byte
	}
	rows, err := collect(ctx, from, func(r *row) []any {
		return append([]any{&r.body, &r.Call.Key, &r.frame.System, (*[]byte)(&r.frame.Schema), asJSON{&r.frame.Tools}}, usageFields(&r.Call.Usage)...)
	}, `SELECT body, key, system, schema, tools, `+usageColumns+` FROM calls JOIN frames ON frames.id = frame WHERE thread = ?`, thread)
	if err != nil {
		return nil, nil, err
	}
	long := textsOf(personaText)
	for i := range rows {
		if err := long.unbundle(rows[i].body, &rows[i].storedCall); err != nil {
			return nil, nil, err
		}
	}

	calls := make(map[string]*model.Call, len(rows))
	for i := range rows {
		call, frame := &rows[i].Call, rows[i].frame
		call.Request.System, call.Request.Schema, call.Request.Tools = frame.System, frame.Schema, frame.Tools
		for _, message := range call.Request.Messages {
			for j := range message.Parts {
				err = errors.Join(err, long.resolve(&message.Parts[j]))
			}
		}
		if call.Reply != nil {
			err = errors.Join(err, long.resolve(&call.Reply.Text))
		}
		calls[call.Key] = call
	}
	return calls, long, err
}

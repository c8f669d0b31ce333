package store

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	codes "modernc.org/sqlite/lib"

	"turnout/backend/model"
)

// storedCall is the JSON value in a call's body. Its texts are references, and it omits the key and the usage,
// which have columns, and the parts of the request that are in its frame.
type storedCall struct {
	model.Call
	Key   struct{} `json:"key,omitzero"`
	Usage struct{} `json:"usage,omitzero"`
}

func (storedCall) keys() string { return callKeys }

// callRow is a call that is already encoded, so that the writer's goroutine only has to insert it.
type callRow struct {
	call     *model.Call
	frameID  int64
	tools    any // as a column
	body     []byte
	newTexts references
	history  *history // that ends with this call
}

func packCall(call *model.Call, thread threadContent) (callRow, error) {
	writer := newBodyWriter(thread)
	request := *call.Request
	request.System, request.Schema, request.Tools = "", nil, nil
	request.Messages = slices.Clone(request.Messages)
	for i, message := range request.Messages {
		request.Messages[i].Parts = make([]string, len(message.Parts))
		for j, part := range message.Parts {
			request.Messages[i].Parts[j] = writer.refer(part)
		}
	}
	stored := storedCall{Call: *call}
	stored.Request = &request
	if call.Reply != nil {
		stored.Reply = new(*call.Reply)
		stored.Reply.Text = writer.refer(call.Reply.Text)
	}
	body, content, err := writer.finish(stored)
	if err != nil {
		return callRow{}, err
	}
	tools, err := asJSON{call.Request.Tools}.Value()
	if err != nil {
		return callRow{}, err
	}
	return callRow{
		call: call, frameID: frameID(call.Request, tools), tools: tools, body: body,
		newTexts: writer.newTexts, history: thread.history.withCall(call.Key, body, content),
	}, nil
}

// frameID returns the id of a request's frame, which is a hash of its content. The frame is the part
// that is the same for every persona, and so is stored once: the system prompt, the schema and the tools.
func frameID(request *model.Request, tools any) int64 {
	hash := sha256.New()
	fmt.Fprintf(hash, "%d %d %s%s%v", len(request.System), len(request.Schema), request.System, []byte(request.Schema), tools)
	return int64(binary.BigEndian.Uint64(hash.Sum(nil)))
}

// add inserts the call, and also its frame if no earlier call has stored that.
func (row callRow) add(t *tx, thread, payer string) error {
	// INSERT … SELECT could look for the frame itself, but SQLite would then copy each page that it changes.
	const insert = `INSERT INTO calls (frame, thread, key, payer, body, unknown_attempts, ` + usageColumns + `)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	values := append([]any{row.frameID, thread, row.call.Key, payer, row.body, row.call.UnknownAttempts()},
		usageFields(&row.call.Usage)...)
	err := t.exec(insert, values...)
	if extendedCode(err) != codes.SQLITE_CONSTRAINT_FOREIGNKEY { // its frame is the only row that a call refers to
		return err
	}
	request := row.call.Request
	err = t.exec(`INSERT INTO frames VALUES (?, ?, ?, ?)`,
		row.frameID, request.System, orNull(string(request.Schema)), row.tools)
	if err != nil {
		return err
	}
	return t.exec(insert, values...)
}

package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync/atomic"

	"turnout/backend/memo"
	"turnout/backend/model"
)

// frame is the part of a request that is the same for every persona. Its id is a hash of the rest.
type frame struct {
	id     int64
	system string
	schema []byte
	tools  []model.Tool
}

var frameIDs memo.Memo[int64]

func frameID(request *model.Request, tools any) int64 {
	whole := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(whole)
	whole.Reset()
	fmt.Fprintf(whole, "%d %d ", len(request.System), len(request.Schema))
	whole.WriteString(request.System)
	whole.Write(request.Schema)
	fmt.Fprint(whole, tools)
	return memo.Get(&frameIDs, whole.Bytes(), func(text string) int64 {
		hash := sha256.Sum256([]byte(text))
		return int64(binary.BigEndian.Uint64(hash[:]))
	})
}

func addFrame(t *tx, id int64, request *model.Request, tools any) error {
	if t.frames[id] {
		return nil
	}
	stored, err := first(context.Background(), t, plain[int], `SELECT 1 FROM frames WHERE id = ?`, id)
	if stored == nil && err == nil {
		err = t.exec(`INSERT INTO frames VALUES (?, ?, ?, ?)`, id, request.System, orNull(string(request.Schema)), tools)
	}
	t.frames[id] = err == nil
	return err
}

// recentFrames spares an export from reading the same few for each call. One that is kept cannot go stale,
// as its id is its hash.
var recentFrames [251]atomic.Pointer[frame]

func fillFrame(ctx context.Context, from preparer, id int64, request *model.Request) (err error) {
	recent := &recentFrames[uint64(id)%uint64(len(recentFrames))]
	found := recent.Load()
	if found == nil || found.id != id {
		found, err = first(ctx, from, func(f *frame) []any { return []any{&f.id, &f.system, &f.schema, asJSON{&f.tools}} },
			`SELECT id, system, schema, tools FROM frames WHERE id = ?`, id)
		if found == nil {
			return cmp.Or(err, errLacksText)
		}
		recent.Store(found)
	}
	request.System, request.Schema, request.Tools = found.system, found.schema, found.tools
	return nil
}

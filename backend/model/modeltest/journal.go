package modeltest

import (
	"context"
	"sync"

	"turnout/backend/model"
)

// Journal is a model.Journal in memory, for tests below the store. Its zero value is empty.
type Journal struct{ calls sync.Map }

// Find returns the call that was recorded under a key.
func (j *Journal) Find(key string) (*model.Call, bool) {
	found, _ := j.calls.Load(key)
	call, ok := found.(*model.Call)
	return call, ok
}

// Record keeps a call. Like a database, it refuses a context that has ended.
func (j *Journal) Record(ctx context.Context, call *model.Call) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	j.calls.Store(call.Key, call)
	return nil
}

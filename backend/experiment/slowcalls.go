package experiment

import (
	"context"
	"reflect"
	"time"

	"turnout/backend/run"
)

const slowCallsInterval = time.Second

// storeSlowCalls keeps the experiment's slow calls in the store until ctx ends, so that any process can show them
// without reading hundreds of runs. It writes nothing while every call is quick.
func (x *execution) storeSlowCalls(ctx context.Context) {
	ticker := time.NewTicker(slowCallsInterval)
	defer ticker.Stop()
	stored := run.SlowCalls{Slowest: []run.PendingCall{}}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		slow := x.job.SlowCalls(run.SlowAfter)
		// A write that fails is tried again at the next tick. The work does not depend on it.
		if !reflect.DeepEqual(slow, stored) && x.store.SaveSlowCalls(ctx, x.ID, slow) == nil {
			stored = slow
		}
	}
}
